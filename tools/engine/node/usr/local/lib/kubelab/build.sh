#!/bin/sh
# Runs once inside the stand-in node image. It has no registry to pull from, so one image bears all of kubeadm's names.
set -eu
mkdir -p /kind/manifests
version=$(kubeadm version --output=short)
echo "$version" > /kind/version
printf 'apiVersion: v1\nkind: ConfigMap\nmetadata: {name: no-cni, namespace: kube-system}\n' > /kind/manifests/default-cni.yaml
cp /kind/manifests/default-cni.yaml /kind/manifests/default-storage.yaml

mkdir -p /tmp/plane/bin /tmp/plane/tmp /tmp/pause/bin /tmp/archive /etc/kubernetes/manifests
mv /usr/local/bin/kube-* /tmp/plane/bin/
cp /usr/bin/etcd /tmp/plane/bin/etcd-3.5
ldd /tmp/plane/bin/* 2> /dev/null | grep -o '/lib[^ ]*' | sort -u | xargs cp --parents --dereference -t /tmp/plane
cp /usr/bin/busybox /tmp/pause/bin/sleep
cp /usr/bin/busybox /tmp/plane/bin/sh
cat > /tmp/plane/bin/etcd <<'END'
#!/bin/sh
# Debian's etcd is older than kubeadm expects.
for flag; do
  shift
  case $flag in --feature-gates=* | --watch-progress-*) ;; *) set -- "$@" "$flag" ;; esac
done
exec etcd-3.5 "$@"
END
chmod 755 /tmp/plane/bin/etcd

cd /tmp/archive
for image in plane pause; do
  tar -C /tmp/$image -cf $image.tar .
  printf '{"architecture":"amd64","os":"linux","config":{"Env":["PATH=/bin"],"Cmd":["sleep","inf"]},
    "rootfs":{"type":"layers","diff_ids":["sha256:%s"]}}' "$(sha256sum $image.tar | cut -d' ' -f1)" > $image.json
done
kubeadm config images list --kubernetes-version="$version" > names
jq --null-input --rawfile names names '$names | split("\n") | map(select(length > 0)) as $all | [
  {Config: "plane.json", Layers: ["plane.tar"], RepoTags: ($all | map(select(test("pause") | not)))},
  {Config: "pause.json", Layers: ["pause.tar"], RepoTags: ($all | map(select(test("pause"))))}]' > manifest.json
sed -i "s|PAUSE|$(grep pause names)|" /etc/containerd/config.toml

# Unpacked later, as in the official image.
tar -cf /kind/control-plane.tar manifest.json ./*e.json ./*e.tar
cd /
rm -r /tmp/plane /tmp/pause /tmp/archive /usr/bin/etcd /usr/bin/busybox /usr/local/lib/kubelab/build.sh

rm -f /lib/systemd/system/multi-user.target.wants/* /etc/systemd/system/*.wants/*
echo ReadKMsg=no >> /etc/systemd/journald.conf
systemctl enable containerd.service kubelet.service control-plane-images.service
systemctl mask systemd-binfmt.service
