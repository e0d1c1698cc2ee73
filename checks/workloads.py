"""Pods and Deployments."""

from dataclasses import dataclass
from datetime import datetime

from kubelab.checks.container import Container
from kubelab.checks.errors import Converging, Unmet
from kubelab.checks.history import read_history
from kubelab.checks.kubelet import Kubelet
from kubelab.checks.program import Spec
from kubelab.checks.reading import Reading
from kubelab.checks.rules import is_finished, pod_key
from kubelab.checks.settling import is_live, is_ready, resize_refusal, settle_namespace, settle_pod
from kubelab.checks.steps import Eviction, Json
from kubelab.checks.view import View, condition, owned_by

_TIME_TO_FILL = 60
"""Seconds in which a new pod takes its memory, even on a slow node."""


def _seconds(timestamp: str) -> float:
    return datetime.fromisoformat(timestamp).timestamp()


@dataclass(frozen=True)
class Pod:
    view: View
    raw: Json

    @property
    def name(self) -> str:
        return str(self.raw["metadata"]["name"])

    @property
    def spec(self) -> Spec:
        return Spec(self.view, self.raw["spec"], f"pod {self.name}", f"kubectl get pod {self.name} -o yaml")

    @property
    def qos(self) -> str:
        return str(self.raw["status"]["qosClass"])

    @property
    def trouble(self) -> str:
        """Why it is not ready, in Kubernetes' words."""
        status = self.raw["status"]
        states = [state for each in status.get("containerStatuses", ()) for state in each["state"].values()]
        reasons = [status.get("reason"), *(state.get("reason") for state in states)]
        return next(filter(None, [*reasons, condition(self.raw, "PodScheduled").get("message")]), "not ready")

    @property
    def was_turned_away(self) -> bool:
        """A kubelet that restarts under pressure rejects BestEffort pods. That reads Evicted, but is no eviction."""
        return bool(self.raw["status"].get("message", "").startswith("Pod was rejected"))

    def container(self, name: str) -> Container:
        """Once the pod has settled."""
        settle_pod(self.view, self.raw)
        for status in self.raw["status"].get("containerStatuses", ()):
            if status["name"] == name:
                return Container(self.view, self.raw, status)
        raise Unmet(f"Pod {self.name} runs no container called {name} ({self.trouble}).", command=self.spec.command)

    def await_eviction(self) -> None:
        """Converging for as long as the kubelet may be about to evict this pod for memory."""
        settle_pod(self.view, self.raw)
        history, status = read_history(self.view), self.raw["status"]
        born = _seconds(self.raw["metadata"]["creationTimestamp"])
        logged = any(time > born and step == Eviction(pod_key(self.raw), "memory") for time, step in history.timeline)
        if status.get("message", "").startswith("The node was low on resource: memory") and not logged:
            raise Converging(f"Waiting for the kubelet to log the eviction of {self.name}.")
        states = [each["state"] for each in status.get("containerStatuses", ())]
        if is_finished(self.raw) or (states and not any("running" in state for state in states)):
            return
        starts = [_seconds(state["running"]["startedAt"]) for state in states if "running" in state]
        kubelet = Kubelet(self.view)
        if (
            history.now - max([born, *starts]) < _TIME_TO_FILL
            or condition(self.view.node, "MemoryPressure").get("status") == "True"
            or kubelet.available < (kubelet.memory_threshold().value or 0)
        ):
            raise Converging(f"Waiting for the kubelet to evict {self.name}.")

    def require_resized(self) -> None:
        settle_pod(self.view, self.raw)
        if refusal := resize_refusal(self.raw):
            raise Unmet(
                f"The kubelet has not resized pod {self.name}. {refusal}",
                source="the pod's conditions",
                command=f"kubectl describe pod {self.name}",
                hint="The spec is only a wish; the status says what was granted.",
            )

    def is_the_original(self, *, unrestarted: tuple[str, ...] = ()) -> None:
        """The same pod and program as at the start, with the named containers never restarted."""
        original = read_history(self.view).at_start("pods", self.name)
        uid = Reading(
            self.view, f"The UID of pod {self.name}", self.raw["metadata"]["uid"], "the API", self.spec.command
        )
        uid.equals(original["metadata"]["uid"], hint="This is a new pod. `kubelab reset` brings the first one back.")
        self.spec.runs_the_same_as(original["spec"])
        first = {each["name"]: each for each in original["status"]["containerStatuses"]}
        for name in unrestarted:
            container = self.container(name)
            container.require_running()
            same = container.status["containerID"] == first[name]["containerID"]
            container.restarts.require(same, "the container that ran at the start")


@dataclass(frozen=True)
class Deployment:
    view: View
    raw: Json

    @property
    def name(self) -> str:
        return str(self.raw["metadata"]["name"])

    @property
    def template(self) -> Spec:
        command = f"kubectl get deployment {self.name} -o yaml"
        return Spec(self.view, self.raw["spec"]["template"]["spec"], f"the template of {self.name}", command)

    @property
    def replicas(self) -> Reading[int]:
        command = f"kubectl get deployment {self.name}"
        return Reading(self.view, f"The replica count of {self.name}", self.raw["spec"]["replicas"], "the API", command)

    @property
    def pods(self) -> list[Pod]:
        """As they are now, settled or not."""
        owned = (pod for each in self._replicasets for pod in owned_by(each, self.view.all("pods")))
        return [Pod(self.view, pod) for pod in owned if is_live(pod)]

    @property
    def refusal(self) -> str:
        """Why the API server turns its new pods away, if it does."""
        messages = (condition(each, "ReplicaFailure").get("message", "") for each in self._replicasets)
        return next(filter(None, messages), "")

    @property
    def is_deadlocked(self) -> bool:
        """Of a settled Deployment: it is between two templates, and its new pods are refused."""
        return bool(self.refusal) and sum(bool(each["spec"]["replicas"]) for each in self._replicasets) > 1

    def runs_the_original_program(self) -> None:
        original = read_history(self.view).at_start("deployments", self.name)["spec"]["template"]["spec"]
        for spec in (self.template, *(pod.spec for pod in self.pods)):
            spec.runs_the_same_as(original)

    def ready_pods(self, count: int) -> list[Pod]:
        """Exactly `count` pods, all ready, once the controllers have done all that they can."""
        self.replicas.equals(count)
        settle_namespace(self.view)
        pods = self.pods
        ready = [pod for pod in pods if is_ready(pod.raw)]
        hints = [f"Pod {pod.name}: {pod.trouble}." for pod in pods if pod not in ready]
        if self.raw["spec"].get("paused"):
            hints.append("The rollout is paused.")
        elif self.is_deadlocked:
            hints.append(
                "The rollout is deadlocked: old pods wait for a new one, which is refused. Waiting will not help."
            )
        what = f"The number of ready pods of {self.name}"
        reading = Reading(self.view, what, len(ready), "the API", "kubectl get deployments,replicasets,pods")
        reading.require(len(ready) == len(pods) == count, f"{count}, and no other pod", hint=" ".join(hints))
        return pods

    @property
    def _replicasets(self) -> list[Json]:
        return owned_by(self.raw, self.view.all("replicasets", "apps/v1"))
