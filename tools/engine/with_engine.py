"""Runs a command where kind can work: `with_engine.py COMMAND...`.

That is this machine's Docker engine if it suits the labs. Otherwise it is an engine in a VM, as under Docker Desktop,
with a node image built from packages. The command and the kind and docker programs still run here, unemulated.
"""

import os
import re
import subprocess
import sys
import tarfile
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from kubelab.checks.errors import ClusterError, KubelabError
from kubelab.checks.settling.waiting import eventually
from kubelab.fixtures import packages
from kubelab.fixtures.cache import Cache, digest
from kubelab.fixtures.kind import engine
from kubelab.fixtures.processes import dying_with_parent, run
from kubelab.fixtures.versions import BUSYBOX_IMAGE, KUBERNETES
from kubelab.fixtures.vm import base, image
from kubelab.fixtures.vm.machine import VirtualMachine

HERE = Path(__file__).parent
NODE_IMAGE = "stand-in-node:latest"
HOST_PACKAGES = (
    "linux-image-cloud-amd64,tiny-initramfs,systemd,systemd-sysv,dbus,kmod,iproute2,iptables,procps,dropbear-bin,"
    "docker.io,docker-cli,crun,kind,busybox-static"
)
NODE_PACKAGES = (
    "systemd,iproute2,iptables,conntrack,procps,kmod,curl,jq,containerd,runc,containernetworking-plugins,"
    "etcd-server,busybox-static"
)
BORROWED = {
    image.GUEST / "usr/local/lib/kubelab/access.sh": "usr/local/lib/kubelab/boot.sh",
    **{
        image.GUEST / "etc/systemd" / name: f"etc/systemd/{name}"
        for name in ("system/dropbear.service", "system/kubelab-boot.service", "system.conf.d/kubelab.conf")
    },
}
"""From the VM provider's guest, with the place of each."""
IMPORT = f"""
set -e
until docker info > /dev/null 2>&1; do sleep 1; done
docker import --change='ENTRYPOINT ["/usr/local/bin/entrypoint"]' --change='ENV container=docker' \
  --change='ENV PATH=/usr/local/bin:/usr/sbin:/usr/bin' --change='STOPSIGNAL SIGRTMIN+3' /node.tar {NODE_IMAGE}
tar -C /usr -c bin/busybox | docker import - {BUSYBOX_IMAGE}
rm /node.tar; systemctl stop docker.socket docker containerd; sync
"""


def say(doing: str) -> None:
    print(doing, file=sys.stderr, flush=True)


def build(entry: Path) -> None:
    with tempfile.TemporaryDirectory(dir=entry) as folder:
        scratch = Path(folder)
        say("Building a node image from packages")
        binaries = packages.download(scratch, *image.CONDA_PACKAGES)
        files = {binaries / name: f"usr/local/bin/{name}" for name in image.BINARIES}
        packages.install_debian(scratch / "node.tar", NODE_PACKAGES, {HERE / "node": ".", **files})
        say("Building a VM with Docker")
        files = {HERE / "host": ".", scratch / "node.tar": "node.tar", **BORROWED}
        packages.install_debian(entry / "root.tar", HOST_PACKAGES, files)
    with tarfile.open(entry / "root.tar") as root:
        root.extractall(entry, [root.getmember(f"./usr/bin/{name}") for name in ("docker", "kind")], filter="data")
    image.write_disk(entry, "16G")
    with booted(entry / "loaded", entry, (entry / "disk", "raw")) as machine:
        say("Importing the node image")
        run(*machine.login([IMPORT]), doing="Importing the node image", timeout=1200)
    (entry / "loaded" / "ram").unlink()


@contextmanager
def booted(folder: Path, entry: Path, disk: tuple[Path, str]) -> Iterator[VirtualMachine]:
    folder.mkdir()
    vm, machine = base.boot(folder, entry, disk, say, keep_ram=False, mib=6144), VirtualMachine(folder)
    try:
        eventually(lambda: succeeds(machine.login(["true"])), "the engine's VM")
        yield machine
        vm.process.terminate()  # QEMU then writes out its map of the disk, which the guest's `sync` does not ensure
        vm.process.wait(60)
    finally:
        vm.kill()


def succeeds(command: list[str], env: dict[str, str] | None = None) -> bool:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=120, env=env)
    return not done.returncode


@contextmanager
def engine_in_a_vm() -> Iterator[dict[str, str]]:
    """The environment in which kind and docker use it."""
    name = digest(KUBERNETES, HOST_PACKAGES, NODE_PACKAGES, IMPORT, HERE / "host", HERE / "node", *BORROWED)
    entry = Cache().keep(f"engine-{name}", build, say)
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="kubelab-")))
        machine = stack.enter_context(booted(scratch / "vm", entry, (entry / "loaded" / "disk", "qcow2")))
        env = os.environ | {
            "DOCKER_HOST": f"unix://{scratch}/docker.sock",
            "DOCKER_CONFIG": str(scratch / "config"),
            "PATH": f"{entry}/usr/bin{os.pathsep}{os.environ['PATH']}",
            "KUBELAB_NODE_IMAGE": NODE_IMAGE,
        }
        # As behind an office's proxy, which must not reach the node.
        (scratch / "config").mkdir()
        (scratch / "config/config.json").write_text('{"proxies": {"default": {"httpsProxy": "http://127.0.0.1:9"}}}')
        ssh, *options = machine.login([])
        shared = [ssh, "-S", f"{scratch}/ssh"]

        def background(*command: str) -> subprocess.Popen[str]:
            process = subprocess.Popen(
                dying_with_parent(*command), env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True
            )
            stack.callback(process.kill)
            return process

        background(*shared, "-MNq", "-L", f"{scratch}/docker.sock:127.0.0.1:2375", *options)
        eventually(lambda: succeeds(["docker", "info"], env=env), "Docker", every=1)
        starts = background("docker", "events", "--since=0", "--filter=event=start", "--format={{.Actor.ID}}")

        def forward_published_ports() -> None:
            for container in starts.stdout or ():
                listed = subprocess.run(["docker", "port", container.strip()], env=env, capture_output=True, timeout=60)
                for address in re.findall(r"127\.0\.0\.1:\d+", listed.stdout.decode()):
                    succeeds([*shared, "-O", "forward", "-L", f"{address}:{address}", *options])

        threading.Thread(target=forward_published_ports, daemon=True).start()
        yield env


def main(command: list[str]) -> int:
    try:
        say(engine.require_usable())
    except ClusterError as problem:
        say(f"{problem}\nUsing an engine in a VM instead.")
        with engine_in_a_vm() as env:
            return subprocess.call(command, env=env)
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KubelabError as error:
        sys.exit(str(error))
