#!/bin/sh
# Runs once inside the engine's new root file system.
set -eu
kernel=$(ls /lib/modules)
mktirfs -o /boot/initrd -m no -M no --include-modules=virtio_blk "$kernel"
mv "/boot/vmlinuz-$kernel" /boot/kernel
echo '127.0.0.1 localhost' > /etc/hosts
echo 'nameserver 10.0.2.3' > /etc/resolv.conf
mkdir -p /etc/dropbear /etc/systemd/system/docker.service.d

# The SSH server forwards ports and no sockets, so the engine also listens on the guest's loopback.
# Emulated, `docker exec` is much quicker with crun. The node keeps runc, like the official image.
cat > /etc/systemd/system/docker.service.d/loopback.conf <<END
[Unit]
After=kubelab-boot.service
[Service]
ExecStart=
ExecStart=/usr/sbin/dockerd --host=fd:// --host=tcp://127.0.0.1:2375 --tls=false \\
  --containerd=/run/containerd/containerd.sock --add-runtime=crun=/usr/bin/crun --default-runtime=crun
END
systemctl add-wants multi-user.target dropbear.service
systemctl mask timers.target getty.target systemd-logind.service
