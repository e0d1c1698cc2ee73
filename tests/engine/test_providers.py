"""Choosing a provider, and what kind refuses. Real kind clusters are in tests/kind."""

import json
import subprocess
import sys

import pytest

from kubelab.catalog import Catalog
from kubelab.checks import Gi
from kubelab.checks.errors import ClusterError
from kubelab.checks.waiting import eventually
from kubelab.fixtures.kind import diagnosis, safety, tidying
from kubelab.fixtures.providers import choose
from kubelab.session import Session

GOOD = {"ServerVersion": "28.0", "CgroupVersion": "2", "MemoryLimit": True, "MemTotal": 8 * Gi, "SecurityOptions": []}
TROUBLES = {
    "systemctl start docker": {"ServerErrors": ["Cannot connect to the Docker daemon"]},
    "usermod -aG docker": {"ServerErrors": ["permission denied while trying to connect"]},
    "rootful engine": GOOD | {"SecurityOptions": ["name=seccomp", "name=rootless"]},
    "unified_cgroup_hierarchy": GOOD | {"CgroupVersion": "1"},
    "cgroup_enable=memory": GOOD | {"MemoryLimit": False},
    "Give it more": GOOD | {"MemTotal": 2 * Gi},
}


@pytest.fixture
def engine(tmp_path, monkeypatch):
    """Stand-ins for the two programs. `docker info` answers as told, and every call is logged."""
    scripts = {
        "kind": "",
        "docker": f'echo "$*" >> {tmp_path}/calls; case $1 in info) cat {tmp_path}/info;; ps) echo id;; esac',
    }
    for name, script in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o700)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.delenv("KUBELAB_PROVIDER")
    return lambda info: (tmp_path / "info").write_text(json.dumps(info))


def test_kind_is_the_default_where_it_answers_unless_the_lab_or_the_user_says_otherwise(engine, monkeypatch):
    engine(GOOD)
    assert str(choose()) == "on kind, since kind and Docker are here"
    assert choose(before="vm").name == choose(["own-disk"], before="kind").name == "vm"
    monkeypatch.setenv("KUBELAB_PROVIDER", " VM")
    assert str(choose(before="kind")) == "in a VM, as you asked"


@pytest.mark.parametrize("fix", TROUBLES)
def test_an_engine_that_cannot_run_the_labs_is_passed_over_and_the_doctor_names_the_fix(engine, learner, fix):
    engine(TROUBLES[fix])
    assert str(choose()).startswith("in a VM, since kind cannot be used: ")
    assert fix in learner("doctor", "--provider=kind", status=3)
    assert fix in learner("start", "1", "--provider=kind", status=3)


def test_the_doctor_notes_low_inotify_limits_and_a_proxy_on_loopback(engine, tmp_path, monkeypatch):
    def notes():
        return " ".join(text for level, text in diagnosis.findings() if level == "note")

    engine(GOOD)
    (tmp_path / "max_user_instances").write_text("128\n")
    monkeypatch.setattr(diagnosis, "INOTIFY", tmp_path)
    monkeypatch.setenv("https_proxy", "http://proxy.invalid")
    monkeypatch.setenv("no_proxy", "example.invalid")
    assert "max_user_instances=512" in notes() and "NO_PROXY" in notes()
    monkeypatch.setenv("no_proxy", "localhost,127.0.0.1")
    assert "NO_PROXY" not in notes()


def test_a_lab_that_kind_cannot_run_names_the_vm_and_discards_nothing(learner):
    learner("answer", "--lab=13", "resource", "mine")
    for verb in ("start", "reset"):
        assert "--provider vm" in learner(verb, "13", status=2, KUBELAB_PROVIDER="kind")
    assert learner.home.answers(Catalog().find("13")).read() == {"resource": "mine"}


def test_work_stored_before_there_was_a_choice_stays_on_the_vm(engine, learner):
    engine(GOOD)
    lab = Catalog().find("1")
    learner.home.folder(lab).mkdir(parents=True)
    stored = {"format": 1, "work": {"revision": 1, "variant": 0, "capacity": 2070073344}, "kubelet_file": None}
    (learner.home.folder(lab) / ".record.json").write_text(json.dumps(stored))
    (learner.home.root / "state.json").write_text('{"format": 1, "learner": "s1", "current": "01-qos"}')
    session = Session(learner.home, Catalog())
    assert [session.choice(each).name for each in (lab, Catalog().find("2"))] == ["vm", "kind"]


@pytest.mark.parametrize("ending", ["os.kill(os.getpid(), 9)", "pass"])
def test_a_cluster_goes_with_its_process_unless_it_was_handed_over(engine, tmp_path, ending):
    care = "custody.take('kept'); custody.take('ours'); custody.hand_over('kept')"
    subprocess.run([sys.executable, "-c", f"import os; from kubelab.fixtures.kind import custody; {care}; {ending}"])
    calls = tmp_path / "calls"
    eventually(lambda: calls.exists() and "rm --force --volumes id" in calls.read_text(), "the removal", 20, 0.05)
    assert "cluster=ours" in calls.read_text() and "kept" not in calls.read_text()


def test_a_nearly_full_disk_refuses_only_the_labs_that_it_would_spoil():
    tenth_free = (4096, 10**7, 10**8, 500, 1000)
    safety.require_disk(*tenth_free, thresholds=False)
    with pytest.raises(ClusterError, match=r"10% of its space free.*--provider vm"):
        safety.require_disk(*tenth_free, thresholds=True)
    with pytest.raises(ClusterError, match=r"0\.0 GB free"):
        safety.require_disk(4096, 100, 10**8, 500, 1000, thresholds=False)
    safety.require_disk(4096, 10**7, 2 * 10**7, 0, 0, thresholds=True)  # btrfs counts no inodes


@pytest.mark.parametrize(
    ("verb", "target", "undoable"),
    [
        ("create", {"resource": "secrets", "namespace": "lab"}, True),
        ("create", {"resource": "priorityclasses", "name": "mine"}, True),
        ("patch", {"resource": "nodes", "name": "node"}, True),
        ("create", {"resource": "secrets", "namespace": "default"}, False),
        ("create", {"resource": "clusterroles", "name": "mine"}, False),
        ("patch", {"resource": "namespaces", "name": "default", "namespace": "default"}, False),
        ("deletecollection", {"resource": "priorityclasses"}, False),
        ("patch", {"resource": "nodes", "name": "node", "subresource": "status"}, False),
        ("delete", {"resource": "nodes", "name": "node"}, False),
    ],
)
def test_a_cluster_is_used_again_only_after_writes_that_tidying_undoes(verb, target, undoable):
    clean = {"namespaces": ["default"], "priorityclasses": ["system-node-critical"]}
    assert tidying.is_undoable({"verb": verb, "objectRef": target, "responseStatus": {"code": 200}}, clean) == undoable
