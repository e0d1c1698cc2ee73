"""`kubelab inspect --from`, on dumps written here."""

import json

import pytest
from click.testing import CliRunner

from kubelab.checks.errors import InputError
from kubelab.checks.quantity import Gi, Mi
from kubelab.checks.rules import DEFAULT_HARD_THRESHOLDS
from kubelab.cli.inspect import inspect

START, END, LATER = "2030-01-01T10:00:00Z", "2030-01-01T10:05:00Z", "2030-01-01T10:30:00Z"


def node(name="n1", **status):
    sizes = {"capacity": {"cpu": "2", "memory": "2Gi"}, "allocatable": {"cpu": "2", "memory": "1648Mi"}}
    conditions = [{"type": "Ready", "status": "True"}, {"type": "MemoryPressure", "status": "True"}]
    return {"kind": "Node", "metadata": {"name": name}, "status": {**sizes, "conditions": conditions, **status}}


def pod(name="p", request=None, limit=None, status=None, **spec):
    resources = {side: {"memory": size} for side, size in (("requests", request), ("limits", limit)) if size}
    return {
        "metadata": {"namespace": "ns", "name": name, "uid": f"uid-{name}"},
        "spec": {"nodeName": "n1", "containers": [{"name": "app", "resources": resources}], **spec},
        "status": status or {"phase": "Running"},
    }


def configz(**changes):
    reserved = {"kubeReserved": {"memory": "200Mi"}, "systemReserved": {"memory": "100Mi"}}
    config = {**reserved, "evictionHard": DEFAULT_HARD_THRESHOLDS, "enforceNodeAllocatable": ["pods"]}
    return {"kubeletconfig": {**config, **changes}}


def summary(used=None, **stats):
    pods = [
        {"podRef": {"namespace": "ns", "name": name, "uid": f"uid-{name}"}, "memory": {"workingSetBytes": size * Mi}}
        for name, size in (used or {}).items()
    ]
    return {"node": {"nodeName": "n1", **stats}, "pods": pods}


def usage(pods, whole, limit=1748):
    memory = {"workingSetBytes": pods * Mi, "availableBytes": (limit - pods) * Mi}
    return summary(memory={"workingSetBytes": whole * Mi}, systemContainers=[{"name": "pods", "memory": memory}])


def event(reason, message, name="p", kind="Pod", time=END, host="n1"):
    about = {"kind": kind, "namespace": "ns", "name": name, "uid": f"uid-{name}"}
    times = {"lastTimestamp": time, "eventTime": None}
    return {"involvedObject": about, "reason": reason, "message": message, "source": {"host": host}, **times}


def exited(reason, code, limit="128Mi"):
    end = {"reason": reason, "exitCode": code, "startedAt": START, "finishedAt": END}
    container = {"name": "app", "restartCount": 2, "state": {"running": {}}, "lastState": {"terminated": end}}
    return pod(limit=limit, status={"phase": "Running", "containerStatuses": [container]})


def failed(reason, message):
    return pod(status={**exited("Error", 137)["status"], "phase": "Failed", "reason": reason, "message": message})


def disrupted(reason):
    return pod(status={"conditions": [{"type": "DisruptionTarget", "status": "True", "reason": reason}]})


@pytest.fixture
def run(tmp_path):
    def run(*options, **files):
        for name, content in {"node": node(), "pods": [], **files}.items():
            if content is not None:
                document = {"kind": "List", "items": content} if isinstance(content, list) else content
                data = content if isinstance(content, bytes) else json.dumps(document).encode()
                (tmp_path / f"{name}.json").write_bytes(data)
        return CliRunner().invoke(inspect, ["--from", str(tmp_path), *options], catch_exceptions=False).stdout

    return run


@pytest.fixture
def report(run):
    return lambda *options, **files: json.loads(run("--json", *options, **files))


@pytest.fixture
def first(report):
    return lambda **files: report(**files)["nodes"][0]


def test_status_line(first):
    config = configz(
        evictionHard={"memory.available": "100Mi", "nodefs.available": "0%"},
        evictionSoft={"memory.available": "25%"},
        evictionSoftGracePeriod={"memory.available": "30s"},
    )
    assert first(configz=config)["status"] == (
        "node=n1 ready=true capacity=2Gi pods-share=80.5% kube-reserved=memory:200Mi system-reserved=memory:100Mi "
        "hard=memory.available<100Mi soft=memory.available<25%/30s pressure=MemoryPressure"
    )


@pytest.mark.parametrize(("daemons", "hard", "soft"), [(100, 1648, 1436), (600, 1348, 936)])
def test_daemons_beyond_their_reservation_bring_eviction_forward(first, daemons, hard, soft):
    budget = first(configz=configz(evictionSoft={"memory.available": "25%"}), summary=usage(500, 500 + daemons))[
        "budget"
    ]
    assert budget == {
        "capacity_bytes": 2 * Gi,
        "allocatable_bytes": 1648 * Mi,
        "kubepods_limit_bytes": 1748 * Mi,
        "pods_working_set_bytes": 500 * Mi,
        "node_working_set_bytes": (500 + daemons) * Mi,
        "eviction_bytes": hard * Mi,
        "soft_eviction_bytes": soft * Mi,
    }


@pytest.mark.parametrize(
    ("files", "limit"),
    [
        ({"configz": configz(enforceNodeAllocatable=["none"])}, 2 * Gi),
        ({"configz": configz(cgroupsPerQOS=False)}, None),
        ({"summary": usage(10, 20, limit=1500)}, 1500 * Mi),
        ({}, None),
    ],
)
def test_kubepods_limit(first, files, limit):
    assert first(**files)["budget"]["kubepods_limit_bytes"] == limit


def test_sums_leave_out_finished_pods(first):
    pods = [pod("a", "1Gi", "3296Mi"), pod("b", "24Mi"), pod("done", "1Gi", "1Gi", {"phase": "Succeeded"})]
    sums = first(pods=pods)["commitments"]["memory"]
    assert (sums["requests"], sums["overcommit"], sums["unlimited_pods"]) == (1048 * Mi, 2, 1)


def test_order_gives_the_deciding_reason(first):
    pods = [pod("a", "256Mi"), pod("b", priority=9), pod("c"), pod("d", "32Mi"), pod("e"), pod("f", priority=2 * 10**9)]
    stats = summary({"a": 80, "b": 140, "c": 40, "d": 120, "e": 1, "f": 5})
    stats["pods"][4]["podRef"]["uid"] = "an-earlier-e"
    found = first(pods=pods, summary=stats)
    assert found["eviction_order"] == ["ns/e", "ns/d", "ns/c", "ns/b", "ns/a"]
    assert [(each["qos"], each["oom_score_adj"]["app"], each["eviction_reason"]) for each in found["pods"]] == [
        ("BestEffort", 1000, "no stats; the next has stats"),
        ("Burstable", 985, "88Mi over request; further over than the next"),
        ("BestEffort", 1000, "40Mi over request; lower priority than the next"),
        ("BestEffort", 1000, "140Mi over request; the next is within its request"),
        ("Burstable", 875, "176Mi under request; last"),
        ("BestEffort", 1000, "never evicted: critical priority"),
    ]


def test_a_static_pod_is_matched_by_its_mirror_hash(first):
    static = pod()
    static["metadata"] |= {"uid": "mirror", "annotations": {"kubernetes.io/config.mirror": "uid-p"}}
    assert first(pods=[static], summary=summary({"p": 7}))["pods"][0]["working_set_bytes"] == 7 * Mi


SYSTEM_OOM = event("SystemOOM", "System OOM encountered", "n1", "Node")
PROBE = event("Killing", "Container app failed liveness probe, will be restarted")
STOPPING = event("Killing", "Stopping container app")
LOW = "The node was low on resource: memory."


@pytest.mark.parametrize(
    ("subject", "events", "verdict", "evidence"),
    [
        (exited("OOMKilled", 137), [], "kernel: OOM kill", "memory limit 128Mi; no SystemOOM"),
        (exited("OOMKilled", 137), None, "kernel: OOM kill", "only events show"),
        (exited("OOMKilled", 137), [{**SYSTEM_OOM, "lastTimestamp": LATER}], "kernel: OOM kill", "exit 137"),
        (exited("OOMKilled", 137), [SYSTEM_OOM], "kernel: killed while the node", "System OOM"),
        (exited("OOMKilled", 137, None), [], "kernel: OOM kill because the node", "no memory limit"),
        (exited("Error", 137), [], "unknown: SIGKILL", "dmesg"),
        (exited("Error", 137), [PROBE], "kubelet: failed a probe", "liveness"),
        (exited("Error", 137), [{**PROBE, "lastTimestamp": LATER}], "unknown: SIGKILL", "restarts: 2"),
        (exited("Error", 143), [], "unknown: signal 15", "exit 143"),
        (exited("Error", 1), [SYSTEM_OOM], "application: exited", "exit 1"),
        (exited("StartError", 128), [], "runtime: could not start", "StartError"),
        (failed("Evicted", LOW), [event("Evicted", LOW)], "kubelet: node-pressure eviction", LOW),
        (failed("Evicted", "Pod was rejected: The node had condition"), [], "kubelet: rejected", "condition"),
        (failed("Evicted", "Container app exceeded its local ephemeral"), [], "kubelet: evicted for exceeding", "app"),
        (disrupted("EvictionByEvictionAPI"), [], "eviction-api: evicted", "DisruptionTarget"),
        (disrupted("PreemptionByScheduler"), [], "scheduler: preempted", "DisruptionTarget"),
        (pod(status={"phase": "Failed"}), [], "unknown: failed", "phase Failed"),
        (None, [STOPPING, event("Evicted", LOW)], "kubelet: node-pressure eviction", LOW),
        (None, [STOPPING, event("Preempted", "Preempted by pod x", host="")], "scheduler: preempted", "by pod x"),
        (None, [STOPPING], "unknown: deleted", "Stopping container"),
    ],
)
def test_who_did_it(first, subject, events, verdict, evidence):
    [death] = first(pods=[subject] if subject else [], events=events)["deaths"]
    assert f"{death['layer']}: {death['cause']}".startswith(verdict)
    assert evidence in " ".join(death["evidence"])


def test_a_rollout_and_a_cleared_refusal_are_no_deaths(report):
    history = [
        ("SuccessfulDelete", "Deleted pod: p", END),
        ("FailedCreate", "no", END),
        ("SuccessfulCreate", "", LATER),
    ]
    found = report(events=[STOPPING, *(event(reason, text, "web", "ReplicaSet", at) for reason, text, at in history)])
    assert found["nodes"][0]["deaths"] == found["unplaced"] == []


def test_pods_that_reached_no_node(report):
    waiting = {"conditions": [{"type": "PodScheduled", "status": "False", "reason": "Unschedulable"}]}
    events = [
        event("FailedCreate", 'Error creating: pods "web-1" is forbidden: exceeded quota: q', "web", "ReplicaSet"),
        event("FailedCreate", 'Error creating: pods "quota-1" is forbidden: violates PodSecurity', "quota", "Job"),
    ]
    found = report(pods=[pod(status=waiting, nodeName="")], events=events)["unplaced"]
    assert [(each["kind"], each["layer"], each["cause"]) for each in found] == [
        ("Pod", "scheduler", "fits no node"),
        ("ReplicaSet", "api-server", "pod refused by a quota"),
        ("Job", "api-server", "pod refused"),
    ]


@pytest.mark.parametrize(
    ("files", "finding"),
    [
        ({"configz": configz(evictionHard={"memory.available": "1Gi"})}, "thresholds lost: nodefs.available, "),
        ({"configz": configz(evictionHard={"memory.available": "0%"})}, "disabled by 0% or 100%: memory.available"),
        ({"configz": configz(kubeReserved={}, systemReserved={})}, "No reservations"),
        ({"configz": configz()}, "not enforced: kube-reserved, system-reserved"),
        ({"configz": configz(enforceNodeAllocatable=["none"])}, "Allocatable is not enforced"),
        ({"configz": configz(), "summary": usage(1, 2, limit=1000)}, "the stats show 1000Mi"),
        ({"summary": summary(swap={"swapAvailableBytes": Gi, "swapUsageBytes": Gi})}, "Swap is on (2Gi)"),
        (
            {
                "node": node(nodeInfo={"swap": {"capacity": Gi}}),
                "configz": configz(memorySwap={"swapBehavior": "LimitedSwap"}),
            },
            "Burstable pods may use it",
        ),
        ({"pods": [pod("p", "8Mi")], "summary": summary({"p": 9})}, "above their memory request: ns/p."),
        ({"pods": [pod(name) for name in "abcdefg"]}, "no memory request: ns/a, ns/b, ns/c, ns/d, ns/e and 2 more"),
    ],
)
def test_findings(first, files, finding):
    assert finding in "\n".join(first(**files)["findings"])


def test_a_sound_node_has_no_findings(first):
    config = configz(enforceNodeAllocatable=["pods", "kube-reserved", "system-reserved"])
    assert first(configz=config, pods=[pod("p", "8Mi")], summary=summary({"p": 8}))["findings"] == []


def test_what_is_missing_is_said_and_not_guessed(report):
    found = report(node=None, pods=[pod("p", "8Mi")])
    [only] = found["nodes"]
    assert (only["eviction_order"], only["pods"][0]["oom_score_adj"], only["findings"]) == (None, {"app": None}, [])
    assert set(only["budget"].values()) == {None}
    assert "hard=unknown" in only["status"]
    said = [text.partition(",")[0] for text in found["missing"] + only["missing"]]
    assert said == [f"There is no {name}.json" for name in ("node", "events", "configz", "summary")]


def test_pods_and_stats_that_disagree_are_noticed(first):
    *_, unlisted, unmeasured = first(pods=[pod()], summary=summary({"other": 1}))["missing"]
    assert "only the kubelet lists: ns/other" in unlisted
    assert "no usage for ns/p" in unmeasured


def test_kubelet_files_count_only_for_their_own_node(report):
    files = {"node": [node(), node("n2")], "configz": configz(), "configz-n2": configz(), "summary": summary()}
    n1, n2 = report(**files)["nodes"]
    assert "does not say which node" in n1["missing"][0]
    assert (n1["budget"]["kubepods_limit_bytes"], n1["eviction_order"]) == (None, [])
    assert (n2["budget"]["kubepods_limit_bytes"], n2["eviction_order"]) == (1748 * Mi, None)
    assert report("--node", "n1", **files)["nodes"] == [n1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_saved_by_powershell(first, encoding):
    assert first(node=json.dumps(node()).encode(encoding))["name"] == "n1"


@pytest.mark.parametrize(
    ("options", "files", "message"),
    [
        ([], {"node": None, "pods": None}, "neither node.json nor pods.json"),
        ([], {"pods": b""}, "pods.json: it is empty. Save it again with `kubectl get pods -A -o json`"),
        ([], {"pods": b"items: []"}, "pods.json: JSON is malformed"),
        ([], {"pods": b"\x1f\x8b\x08\x08"}, "not Unicode text"),
        ([], {"pods": [node()]}, "pods.json: Invalid enum value 'Node'"),
        ([], {"pods": [pod(), pod()]}, "'ns/p' 2 times"),
        ([], {"pods": [pod("p", "12MB")]}, r"'12MB' is not a Kubernetes quantity.*items\[0\].spec.containers\[0\]"),
        ([], {"pods": [pod("p", "-1")]}, "negative"),
        ([], {"configz": configz(evictionHard={"memory.available": "120%"})}, "'120%' is not an eviction threshold"),
        ([], {"summary": {"kind": "Status"}}, "summary.json: Object missing required field `node`"),
        ([], {"configz": configz(enforceNodeAllocatable=["Pods"])}, "'Pods'.*enforceNodeAllocatable"),
        (["--node", "n9"], {}, "no node 'n9'"),
        (["--kubeconfig", __file__], {}, "two sources"),
    ],
)
def test_bad_input(run, options, files, message):
    with pytest.raises(InputError, match=message):
        run(*options, **files)


def test_size_limit(run, tmp_path):
    with (tmp_path / "events.json").open("wb") as sparse:
        sparse.truncate(Gi + 1)
    with pytest.raises(InputError, match="larger than 1Gi"):
        run()


def test_terminal_draws_the_fences_and_psi(run):
    stats = usage(512, 1112)
    stats["node"]["io"] = {"psi": {"some": {"avg10": 1.5, "avg60": 0, "avg300": 0}}}
    output = run(configz=configz(), summary=stats, pods=[pod("p", "824Mi", "3296Mi")])
    assert (
        "  Pods use        [##########................|.....|.|.....]  512Mi   of 2Gi\n"
        "  Allocatable                                      ^          1648Mi  the scheduler stops adding requests\n"
        "  Eviction                                   ^                1348Mi  the kubelet evicts\n"
        "  kubepods limit                                     ^        1748Mi  the kernel kills\n"
    ) in output
    assert "requests 824Mi (50% of Allocatable), limits 3296Mi (200%, overcommitted)" in output
    assert "io PSI: some 1.5/0/0" in output


def test_a_clusters_text_stays_text(run):
    pods = [failed("Evicted", "[red]x[/] :smile: \x1b[2J\x9b\u202e\nFindings")]
    assert r"[red]x[/] :smile: \x1b[2J\x9b\u202e\nFindings" in run(pods=pods)
    assert run("--json", pods=pods).isascii()
