"""A pod."""

import time

from kubelab.checks.api import condition, seconds
from kubelab.checks.errors import ClusterError, Converging, Unmet
from kubelab.checks.journal.history import read_history
from kubelab.checks.journal.steps import Eviction
from kubelab.checks.objects.container import Container
from kubelab.checks.objects.kubelet import Kubelet
from kubelab.checks.objects.reading import Reading
from kubelab.checks.objects.spec import Spec
from kubelab.checks.quantity import Mi
from kubelab.checks.rules import is_finished, pod_key
from kubelab.checks.settling.pods import resize_refusal, settle_pod
from kubelab.checks.transport.usage import read_usage
from kubelab.checks.transport.view import ApiObject, Link

_TIME_TO_FILL = 60
"""Seconds in which a new pod takes its memory, even on a slow node."""
_PIDS = "cd /sys/fs/cgroup; cat {{,*/}}*kubepods.slice/{{,*/}}*-pod{}.slice/pids.{{current,max,events}} || true"


class Pod(ApiObject):
    @property
    def spec(self) -> Spec:
        return Spec(self.view, self.raw["spec"], f"pod {self.name}", f"kubectl get pod {self.name} -o yaml")

    @property
    def node(self) -> str:
        """Empty until it is scheduled."""
        return str(self.raw["spec"].get("nodeName", ""))

    @property
    def priority(self) -> Reading[int]:
        value = self.raw["spec"].get("priority", 0)
        return Reading(self.view, f"The priority of pod {self.name}", value, "the API", self.spec.command)

    @property
    def eviction(self) -> str:
        """What the kubelet said when it evicted the pod, if it did."""
        status = self.raw["status"]
        return str(status.get("message", "")) if status.get("reason") == "Evicted" and not self.was_turned_away else ""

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

    @property
    def was_killed(self) -> bool:
        """The last run of one of its containers ended with SIGKILL."""
        return any(container.was_killed for container in self._containers)

    def was_never_killed(self, *, hint: str = "") -> None:
        """Neither a container, nor one process in it."""
        if self.was_killed:
            problem = f"A container of {self.name} was killed (exit code 137)."
            command = f"kubectl describe pod {self.name}"
            raise Unmet(problem, source="the pod's status", command=command, hint=hint)
        for container in self._containers:
            if "running" in container.status["state"]:
                container.oom_kills.equals(0, hint=hint)

    def pids(self, key: str) -> Reading[int]:
        """From the pod's own cgroup: `current`, `max`, or `events` for how many forks and threads it was refused."""
        uid = self.raw["metadata"]["uid"].replace("-", "_")
        files = self.view.read(f"the PIDs of {pod_key(self.raw)}", lambda link: link.run(_PIDS.format(uid)).split())
        if len(files) < 4:
            raise Converging(f"Waiting for the cgroup of pod {self.name}.")
        text = {"current": files[0], "max": files[1], "events": files[3]}[key]  # the last file reads "max N"
        command = f"kubelab ssh -- \"find /sys/fs/cgroup -path '*{uid}.slice/pids.{key}' | xargs cat\""
        amount = None if text == "max" else int(text)
        return Reading(self.view, f"pids.{key} of pod {self.name}", amount, "the node's cgroup", command, absent="max")

    def container(self, name: str) -> Container:
        """Once the pod has settled."""
        settle_pod(self.view, self.raw)
        for status in self.raw["status"].get("containerStatuses", ()):
            if status["name"] == name:
                return Container(self.view, self.raw, status)
        raise Unmet(f"Pod {self.name} runs no container called {name} ({self.trouble}).", command=self.spec.command)

    def await_eviction(self, time_to_fill: int = _TIME_TO_FILL) -> None:
        """Converging for as long as the kubelet may be about to evict this pod for memory."""
        settle_pod(self.view, self.raw)
        history, status = read_history(self.view), self.raw["status"]
        born = seconds(self.raw["metadata"]["creationTimestamp"])
        logged = any(at > born and step == Eviction(pod_key(self.raw), "memory") for at, step in history.timeline)
        if status.get("message", "").startswith("The node was low on resource: memory") and not logged:
            raise Converging(f"Waiting for the kubelet to log the eviction of {self.name}.")
        states = [each["state"] for each in status.get("containerStatuses", ())]
        if is_finished(self.raw) or (states and not any("running" in state for state in states)):
            return
        starts = [seconds(state["running"]["startedAt"]) for state in states if "running" in state]
        kubelet = Kubelet(self.view)
        if (
            history.between(max([born, *starts]), history.now) < time_to_fill
            or condition(self.view.node, "MemoryPressure").get("status") == "True"
            # A pause of the whole node may have used up the time.
            or self.view.read(f"whether {pod_key(self.raw)} grows", self._is_growing)
            or kubelet.available < max(kubelet.memory_threshold().value or 0, kubelet.soft_threshold().value or 0)
        ):
            raise Converging(f"Waiting for the kubelet to evict {self.name}.")
        running = [each["name"] for each in status.get("containerStatuses", ()) if "running" in each["state"]]
        # Reading a container waits if its process has gone meanwhile.
        if sum(self.container(name).memory_current.value or 0 for name in running) > self.view.capacity // 4:
            raise ClusterError(
                f"{self.name} has filled its memory, yet the node has {kubelet.available // Mi}Mi available, which "
                "crosses no threshold. If you ran it as it was given, `kubelab reset` starts the lab afresh."
            )

    @property
    def _containers(self) -> list[Container]:
        return [Container(self.view, self.raw, status) for status in self.raw["status"].get("containerStatuses", ())]

    def _is_growing(self, link: Link) -> bool:
        uid = self.raw["metadata"]["uid"]
        before = read_usage(link).pods.get(uid, 0)
        time.sleep(1)
        return read_usage(link).pods.get(uid, 0) > before + Mi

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
