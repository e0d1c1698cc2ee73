"""Whether a pod is still moving."""

from kubelab.checks import rules
from kubelab.checks.api import Json, condition
from kubelab.checks.errors import Converging
from kubelab.checks.settling.scheduling import is_being_ousted, may_be_placed
from kubelab.checks.settling.trouble import cannot_start, stays_unready
from kubelab.checks.transport.view import View

_STARTING = ("ContainerCreating", "PodInitializing")
_LONGEST_GRACE = 60
"""Seconds. A pod that is given longer to terminate counts as staying, like one with a finalizer."""


def settle_pod(view: View, pod: Json) -> None:
    name, status = pod["metadata"]["name"], pod["status"]
    settle_termination(pod)
    if not is_live(pod):
        return
    settle_room(view, pod)
    if not pod["spec"].get("nodeName"):
        return
    states = [*status.get("initContainerStatuses", ()), *status.get("containerStatuses", ())]
    waiting = [each["state"]["waiting"].get("reason") for each in states if "waiting" in each["state"]]
    if not states or (waiting and all(reason in _STARTING for reason in waiting)):
        if not cannot_start(view, pod):
            raise Converging(f"Waiting for pod {name} to start.")
        return
    for state in status["containerStatuses"]:
        ended = "containerID" in state and "running" not in state["state"]
        # The first restart comes at once, and each resize may cause one more. Beyond that it is a crash loop.
        if ended and pod["spec"]["restartPolicy"] == "Always" and state["restartCount"] < _without_debugging(pod):
            raise Converging(f"Waiting for {name}/{state['name']} to restart.")
    if _is_running(pod) and not is_ready(pod) and not stays_unready(view, pod):
        raise Converging(f"Waiting for pod {name} to become ready.")


def settle_termination(pod: Json) -> None:
    if is_about_to_go(pod):
        raise Converging(f"Waiting for pod {pod['metadata']['name']} to terminate.")


def settle_room(view: View, pod: Json) -> None:
    """Of a live pod: only where it goes and how much it takes, which is all that matters to the others."""
    if pod["spec"].get("nodeName"):
        if is_being_ousted(view, pod):
            raise Converging(f"Waiting for a taint to remove pod {pod['metadata']['name']}.")
        if _is_running(pod):
            _settle_resize(pod)
    elif pod["spec"]["schedulerName"] == "default-scheduler" and (
        not condition(pod, "PodScheduled") or may_be_placed(view, pod)
    ):
        raise Converging(f"Waiting for the scheduler to place pod {pod['metadata']['name']}.")


def is_ready(pod: Json) -> bool:
    return condition(pod, "Ready").get("status") == "True"


def is_live(pod: Json) -> bool:
    return not rules.is_finished(pod) and "deletionTimestamp" not in pod["metadata"]


def is_about_to_go(obj: Json) -> bool:
    metadata = obj["metadata"]
    lasting = metadata.get("finalizers") or metadata.get("deletionGracePeriodSeconds", 0) > _LONGEST_GRACE
    return "deletionTimestamp" in metadata and not lasting


def resize_refusal(pod: Json) -> str:
    """Why the kubelet will not carry out the latest resize, if it has said so."""
    latest = pod["metadata"]["generation"]
    if pod["status"].get("observedGeneration") == latest:  # a debug container may have come since the refusal
        latest = _without_debugging(pod)
    for said in (condition(pod, "PodResizePending"), condition(pod, "PodResizeInProgress")):
        if said.get("reason") and said.get("observedGeneration", 0) >= latest:
            return f"{said['reason']}: {said.get('message', '')}"
    return ""


def _without_debugging(pod: Json) -> int:
    """Its generation, had it got no debug containers."""
    return int(pod["metadata"]["generation"] - len(pod["spec"].get("ephemeralContainers", ())))


def _is_running(pod: Json) -> bool:
    statuses = pod["status"].get("containerStatuses", ())
    return bool(statuses) and all("running" in each["state"] for each in statuses)


def _settle_resize(pod: Json) -> None:
    def amounts(holder: Json) -> list[int]:
        return [rules.declared(holder, side, of) or 0 for side in ("requests", "limits") for of in ("cpu", "memory")]

    if pod["metadata"]["generation"] == 1 or resize_refusal(pod):
        return
    granted = {each["name"]: amounts(each) for each in pod["status"]["containerStatuses"]}
    if condition(pod, "PodResizeInProgress") or any(
        amounts(c) != granted[c["name"]] for c in pod["spec"]["containers"]
    ):
        raise Converging(f"Waiting for the kubelet to resize pod {pod['metadata']['name']}.")
