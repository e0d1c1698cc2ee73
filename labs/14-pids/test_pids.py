from kubelab.checks import Answers, Cluster, Converging, Figures, Mi, Pod, goal, safeguard
from kubelab.checks.api import condition

THRESHOLD = 500


def has_a_cap(pod: Pod) -> int:
    cap = pod.pids("max")
    cap.require(bool(cap.value), "a limit", hint="The kubelet sets this once, when it creates the pod's cgroup.")
    return cap.value or 0


@goal()
def test_diagnosis(answers: Answers, figures: Figures) -> None:
    """You named the signal and the culprit."""
    near = {"PIDPressure": "That is the node's condition. The signal is what a threshold is set on."}
    answers["signal"].is_one_of("pid.available", near=near, hint="Read why the pod was evicted.")
    answers["culprit"].is_one_of(figures.agent, near={figures.app: "Being evicted is not the same as being to blame."})


@goal(points=2)
def test_contained(cluster: Cluster, figures: Figures) -> None:
    """No pod can take the node past its threshold."""
    limit = cluster.kubelet.pod_pids_limit
    limit.require(bool(limit.value), "a limit", hint="A pod's spec has no field for this. The kubelet has.")
    [agent] = cluster.deployment(figures.agent).ready_pods(1)
    cap = has_a_cap(agent)
    if not agent.pids("events").value and "ready" not in agent.container("app").log:
        raise Converging(f"Waiting for {agent.name} to take all that it can.")
    taken = sum(pod.pids("current").value or 0 for pod in cluster.deployment(figures.app).pods if pod.node)
    to_come = max(0, figures.threads - taken) + max(cap, limit.value or 0) - (agent.pids("current").value or 0)
    hint = f"At its limit, {figures.agent} still takes too many for {figures.app} to run beside it."
    cluster.kubelet.pids_available.at_least(THRESHOLD + to_come, hint=hint)


@goal(points=2, after=test_contained)
def test_serving(cluster: Cluster, figures: Figures) -> None:
    """The evicted service is back, with all that it needs."""
    hint = f"The limit holds for every pod, and {figures.app} starts a pool of threads."
    cluster.kubelet.pod_pids_limit.at_least(figures.threads + 2, called=f"what {figures.app} needs", hint=hint)
    node = cluster.node("node")
    tainted = any(taint["key"].endswith("pid-pressure") for taint in node["spec"].get("taints", ()))
    if tainted or condition(node, "PIDPressure").get("status") == "True":
        raise Converging("Waiting for the kubelet to see that the pressure is over.")
    [pod] = cluster.deployment(figures.app).ready_pods(1)
    has_a_cap(pod)
    pod.container("app").has_logged("ready")


@safeguard(protects=[test_contained, test_serving])
def test_still_guarded(cluster: Cluster, figures: Figures) -> None:
    """The thresholds stand, and both Deployments run what they ran."""
    cluster.kubelet.hard_threshold("pid.available").equals(str(THRESHOLD), hint="It is what keeps the node alive.")
    cluster.kubelet.memory_threshold().equals(100 * Mi)
    for name in (figures.agent, figures.app):
        cluster.deployment(name).replicas.equals(1)
        cluster.deployment(name).runs_the_original_program()
