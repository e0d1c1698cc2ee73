"""The kind node: its commands, its reset, and its cap."""

import json

import pytest

from kubelab.checks import Gi
from kubelab.checks.errors import ClusterError
from kubelab.checks.settling.waiting import eventually
from kubelab.fixtures.connection import Connection
from kubelab.fixtures.kind import cleanup, reaper, safety
from kubelab.fixtures.kind.engine import docker, inspect
from kubelab.fixtures.stage import Stage


def test_commands_work_and_a_reset_undoes_all_and_proves_the_cap(session, learner, tmp_path, monkeypatch):
    (own := tmp_path / "own").mkdir()
    monkeypatch.chdir(own)
    monkeypatch.setenv("KUBECONFIG", str(own / "kubeconfig"))
    lab = session.catalog.find("7")
    session.start(lab)
    info = learner.home.machine.info
    assert "on kind, as you asked" in " ".join(learner("start").split())
    assert "evicts below 100Mi" in learner("top")
    assert "kube-apiserver-node" in learner("kubectl", "top", "pods", "--all-namespaces")
    assert json.loads(learner("inspect", "--json"))["nodes"][0]["budget"]["capacity_bytes"] == 2 * Gi
    assert learner("ssh", "--", "echo", "a  b") == "a  b\n"
    assert "REJECT" in learner("ssh", "command -v vi less && iptables --list-rules OUTPUT")
    container = inspect("container", info.container)
    assert "proxy" not in " ".join(container["Config"]["Env"]).lower()
    [ports] = container["NetworkSettings"]["Ports"].values()
    assert {port["HostIp"] for port in ports} == {"127.0.0.1"}

    learner("kubectl", "taint", "node", "node", "mine=yes:NoSchedule")
    learner("kubectl", "label", "node", "node", "mine=yes")
    learner("kubectl", "create", "priorityclass", "mine", "--value=5")
    learner("kubectl", "create", "namespace", "mine")
    learner("ssh", "echo 'mine: [' >> /var/lib/kubelet/config.yaml; systemctl restart kubelet")
    docker("update", "--memory=3g", "--memory-swap=3g", info.container, doing="Loosening the cap")
    try:
        with pytest.raises(ClusterError, match="not confined"):
            session.reset(lab)
    finally:
        safety.cap(info.container)
    session.start(lab)
    assert learner.home.machine.info.name == info.name
    assert "mine" not in learner("kubectl", "get", "nodes,priorityclasses,namespaces", "--output=yaml")
    assert "mine" not in learner("ssh", "cat /var/lib/kubelet/config.yaml")
    assert not list(own.iterdir())

    with Connection(learner.home.machine) as connection:
        learner("ssh", "touch /etc/mine")
        with pytest.raises(cleanup.Dirty, match="files"):
            cleanup.restore(Stage(connection, "default"), info.baseline)
        learner("ssh", "rm /etc/mine")


def test_the_cap_outlasts_the_kubelet_and_a_restart(session, learner):
    lab = session.catalog.find("7")
    session.start(lab)
    info = learner.home.machine.info

    def kills():
        return learner("ssh", "grep '^oom_kill ' /sys/fs/cgroup/memory.events")

    before = kills()
    hog = "systemd-run --property=OOMScoreAdjust=1000 dd if=/dev/zero of=/dev/null bs=2040M count=1"
    learner("ssh", f"systemctl stop kubelet; {hog}")
    eventually(lambda: kills() != before, "the cap to end the hog", every=2)

    docker("restart", "--time=0", info.container, doing="Restarting the node")
    read = ("exec", info.container, "cat", "/sys/fs/cgroup/memory.max", "/proc/meminfo")
    eventually(lambda: "2097152 kB" in docker(*read, doing="Reading the node"), "the node's own meminfo", every=2)
    assert docker(*read, doing="Reading the node").startswith(f"{2 * Gi}\n")
    assert "has died" in learner("check", status=3)

    learner("stop")
    assert inspect("container", info.container) is None
    reaper.remove_all()
