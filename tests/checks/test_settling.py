"""What a goal waits for: its own workload and whatever holds room, but never a helper that is stuck."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest

from kubelab.checks.errors import Converging
from kubelab.checks.settling.pods import settle_pod
from kubelab.checks.settling.workloads import Backoff, settle_deployment, settle_everything
from kubelab.checks.transport.view import View

CONTAINER = {"name": "app", "resources": {}}
RUNNING = {"name": "app", "containerID": "c", "restartCount": 0, "state": {"running": {}}}
STARTING = {"name": "app", "restartCount": 0, "state": {"waiting": {"reason": "ContainerCreating"}}}
NODE = {"metadata": {"name": "n"}, "spec": {}, "status": {"allocatable": {"memory": "1Gi", "cpu": "2"}}}


def metadata(name, owner=None, kind="ReplicaSet", **fields):
    references = [{"uid": owner, "kind": kind}] if owner else []
    return {"name": name, "uid": name, "generation": 1, "resourceVersion": "1", "ownerReferences": references} | fields


def pod(name="p", owner=None, state=RUNNING, ready=True, spec=None, scheduled=None, **fields):
    conditions = [
        {"type": "Ready", "status": str(ready)},
        *[{"type": "PodScheduled", "status": scheduled}] * bool(scheduled),
    ]
    base = {"nodeName": "n", "schedulerName": "default-scheduler", "restartPolicy": "Always", "containers": [CONTAINER]}
    return {
        "metadata": metadata(name, owner, **fields),
        "spec": base | (spec or {}),
        "status": {"conditions": conditions, "containerStatuses": [state] * bool(state)},
    }


def workload(name, pods, wanted=1, refusal="", old=None):
    """A Deployment whose controllers have counted its pods. With `old` pods it is halfway through a rollout."""

    def template(image):
        return {"metadata": {}, "spec": {"containers": [CONTAINER | {"image": image}]}}

    def replicaset(image, own, replicas):
        for each in own:
            each["metadata"]["ownerReferences"] = [{"uid": name + image}]
        live = [each for each in own if "deletionTimestamp" not in each["metadata"]]
        status = {
            "observedGeneration": 1,
            "replicas": len(live),
            "availableReplicas": sum(each["status"]["conditions"][0]["status"] == "True" for each in live),
            "conditions": [{"type": "ReplicaFailure", "message": refusal}],
        }
        spec = {"replicas": replicas, "template": template(image)}
        return {"metadata": metadata(name + image, name, "Deployment"), "spec": spec, "status": status}

    strategy = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}
    spec = {"replicas": wanted, "template": template("new"), "strategy": strategy}
    return {
        "deployments": [{"metadata": metadata(name), "spec": spec, "status": {"observedGeneration": 1}}],
        "replicasets": [replicaset("new", pods, wanted), *([replicaset("old", old, len(old))] if old else [])],
        "pods": [*pods, *(old or ())],
    }


def view_of(*parts, clock=""):
    def find(path):
        kind = path.rpartition("/")[2]
        return {"items": [NODE] if kind == "nodes" else [each for part in parts for each in part.get(kind, ())]}

    return View(SimpleNamespace(find=find, run=lambda _: clock), "lab")


def settle(own, *others):
    settle_deployment(view_of(own, *others), own["deployments"][0])


def terminating(grace=30):
    return pod(deletionTimestamp="t", deletionGracePeriodSeconds=grace)


def unplaced(**spec):
    return pod(state=None, ready=False, scheduled="False", spec={"nodeName": "", **spec})


def served():
    return workload("web", [pod("w")])


def waiting_for_room():
    return workload("web", [unplaced(containers=[{"name": "app", "resources": {"requests": {"memory": "9Gi"}}}])])


STUCK = {
    "never starts": {"pods": [pod(state=STARTING, ready=False)]},
    "never ready": {"pods": [pod(ready=False)]},
    "no scheduler": {"pods": [pod(state=None, spec={"nodeName": "", "schedulerName": "nobody"})]},
    "no such node": {"pods": [pod(state=None, spec={"nodeName": "elsewhere"})]},
    "fits nowhere": {"pods": [unplaced(nodeSelector={"gpu": "yes"})]},
    "long in terminating": {"pods": [terminating(900)]},
    "a Deployment that is never ready": workload("tmp", [pod(ready=False)]),
    "a Deployment that backs off": workload("tmp", [], refusal="exceeded quota"),
}


@pytest.mark.parametrize("own", [served, waiting_for_room])
@pytest.mark.parametrize("helper", STUCK.values(), ids=STUCK)
def test_a_stuck_helper_is_not_waited_for(own, helper):
    assert settle(own(), helper) is None


@pytest.mark.parametrize(
    ("own", "reason"),
    [
        (workload("web", [pod(state=STARTING, ready=False)]), "to start"),
        (workload("web", [pod(ready=False)]), "to become ready"),
        (workload("web", [pod("w"), terminating()]), "to terminate"),
        (workload("web", [unplaced()]), "the scheduler"),
        (workload("web", []), "ReplicaSet"),
        (workload("web", [pod("a")], old=[pod("b")]), "the rollout"),
    ],
)
def test_its_own_pods_and_controllers_are(own, reason):
    with pytest.raises(Converging, match=reason):
        settle(own)


@pytest.mark.parametrize(
    "other",
    [{"pods": [terminating()]}, {"pods": [unplaced()]}, workload("archive", [pod("a", ready=False)], old=[pod("b")])],
)
def test_so_is_whatever_may_give_it_room_or_take_it(other):
    with pytest.raises(Converging):
        settle(waiting_for_room(), other)


def test_a_terminating_helper_is_not_waited_for_while_nobody_wants_its_room():
    assert settle(served(), {"pods": [terminating()]}) is None


def test_a_refusal_that_no_longer_holds_names_the_replicaset_to_wake():
    with pytest.raises(Backoff, match="annotate replicaset webnew"):
        settle(workload("web", [], refusal="exceeded quota"))


def test_a_debug_container_does_not_make_a_crash_loop_worth_waiting_for():
    crashed = RUNNING | {"restartCount": 1, "state": {"waiting": {"reason": "CrashLoopBackOff"}}}
    debugged = pod(state=crashed, ready=False, generation=2, spec={"ephemeralContainers": [{}]})
    assert settle(workload("web", [debugged])) is None
    with pytest.raises(Converging, match="to restart"):
        settle(workload("web", [pod(state=crashed, ready=False, generation=2)]))


@pytest.mark.parametrize(
    ("tolerations", "stays"),
    [
        ([], False),
        ([{"key": "other", "operator": "Exists"}, {"key": "k", "value": "other"}], False),
        ([{"key": "k", "operator": "Exists", "effect": "NoSchedule"}], False),
        ([{"operator": "Exists"}], True),
        ([{"key": "k", "value": "v", "effect": "NoExecute", "tolerationSeconds": 300}], True),
    ],
)
def test_a_pod_that_a_taint_is_about_to_remove_has_not_settled(monkeypatch, tolerations, stays):
    monkeypatch.setitem(NODE, "spec", {"taints": [{"key": "k", "value": "v", "effect": "NoExecute"}]})
    with nullcontext() if stays else pytest.raises(Converging, match="a taint"):
        settle(workload("web", [pod(spec={"tolerations": tolerations})]))


def test_a_reader_who_cannot_say_what_matters_waits_for_every_pod():
    with pytest.raises(Converging, match="to start"):
        settle_everything(view_of(served(), STUCK["never starts"]))


def reported(reason, message, count=3):
    return {"events": [{"involvedObject": {"uid": "p"}, "reason": reason, "message": message, "count": count}]}


PROBED = pod(state=RUNNING | {"state": {"running": {"startedAt": "1970-01-01T00:00:00Z"}}}, ready=False)
REFUSED = reported("Unhealthy", "Startup probe failed: dial tcp 10.244.0.9:1053: connect: connection refused")


@pytest.mark.parametrize(("clock", "waits"), [("3", True), ("59", True), ("61", False), ("900\n5 890", True)])
def test_failed_probes_count_only_once_a_container_has_run_for_a_minute(clock, waits):
    with pytest.raises(Converging, match="to become ready") if waits else nullcontext():
        settle_pod(view_of(REFUSED, clock=clock), PROBED)


def test_evidence_of_a_pod_that_was_not_ready_needs_no_clock():
    settle_pod(live := view_of(REFUSED, clock="61"), PROBED)
    (recorded := View(None, "lab")).show(live.readings)
    assert settle_pod(recorded, PROBED) is None


@pytest.mark.parametrize(
    ("message", "waits"),
    [
        ('configmap "absent" not found', False),
        ('configmap "made" not found', True),
        ('secret "made" not found', False),
        ("configmap references non-existent config key: made", False),
        ("failed to sync configmap cache: timed out waiting for the condition", True),
    ],
)
def test_a_failed_mount_counts_only_while_its_cause_remains(message, waits):
    view = view_of(reported("FailedMount", message), {"configmaps": [{"metadata": metadata("made")}]})
    with pytest.raises(Converging, match="to start") if waits else nullcontext():
        settle_pod(view, pod(state=STARTING, ready=False))
