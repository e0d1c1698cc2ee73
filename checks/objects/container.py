"""A running container, as the kubelet reports it and as the kernel has it."""

from dataclasses import dataclass

from kubelab.checks import rules
from kubelab.checks.api import Json, api_path
from kubelab.checks.errors import ClusterError, Converging, Unmet
from kubelab.checks.objects.reading import Reading
from kubelab.checks.transport.cgroups import counters, read_cgroups
from kubelab.checks.transport.usage import working_set
from kubelab.checks.transport.view import Link, View

_WINDOW = 1


@dataclass(frozen=True)
class Container:
    view: View
    pod: Json
    status: Json

    @property
    def restarts(self) -> Reading[int]:
        return Reading(self.view, f"The restart count of {self}", self.status["restartCount"], *self._in_status)

    @property
    def was_killed(self) -> bool:
        """Its last run ended with SIGKILL. The runtime calls only some OOM kills OOMKilled."""
        return bool(self._last_end.get("exitCode") == 137)

    @property
    def oom_kills(self) -> Reading[int]:
        """Of single processes in this run, which no restart shows."""
        kills = counters(self._kernel("memory.events"))["oom_kill"]
        return Reading(self.view, f"oom_kill in memory.events of {self}", kills, *self._in_cgroup("memory.events"))

    def granted(self, side: str, resource: str) -> Reading[int]:
        """One of the `requests` or `limits` in the status, which the spec may run ahead of."""
        what = f"The {resource} {side.removesuffix('s')} granted to {self}"
        return Reading(self.view, what, rules.declared(self.status, side, resource), *self._in_status, resource)

    @property
    def memory_max(self) -> Reading[int]:
        value = self._kernel("memory.max")
        amount = None if value == "max" else int(value)
        return Reading(self.view, f"memory.max of {self}", amount, *self._in_cgroup("memory.max"), "memory", "max")

    @property
    def memory_current(self) -> Reading[int]:
        amount = int(self._kernel("memory.current"))
        return Reading(self.view, f"memory.current of {self}", amount, *self._in_cgroup("memory.current"), "memory")

    def memory_stat(self, key: str) -> Reading[int]:
        """One amount from memory.stat, such as `anon`, `file` or `shmem`."""
        amount = counters(self._kernel("memory.stat"))[key]
        return Reading(self.view, f"{key} in memory.stat of {self}", amount, *self._in_cgroup("memory.stat"), "memory")

    @property
    def working_set(self) -> Reading[int]:
        """What the kubelet counts: memory.current without the inactive page cache."""
        amount = working_set({**counters(self._kernel("memory.stat")), "current": int(self._kernel("memory.current"))})
        return Reading(self.view, f"The working set of {self}", amount, *self._in_cgroup("memory.stat"), "memory")

    @property
    def cpu_max(self) -> Reading[str]:
        return Reading(self.view, f"cpu.max of {self}", self._kernel("cpu.max"), *self._in_cgroup("cpu.max"))

    @property
    def cpu_weight(self) -> Reading[int]:
        weight = int(self._kernel("cpu.weight"))
        return Reading(self.view, f"cpu.weight of {self}", weight, *self._in_cgroup("cpu.weight"))

    @property
    def throttled(self) -> Reading[int]:
        """The milliseconds for which the kernel holds it back in the next second."""
        what = f"The time in ms for which {self} was throttled in {_WINDOW} s"
        lost = self._watch("throttling", "cpu.stat", "throttled_usec", 1000)
        return Reading(self.view, what, lost, *self._in_cgroup("cpu.stat"))

    @property
    def growth(self) -> Reading[int]:
        """Of its anonymous memory, in the next second."""
        amount = max(0, self._watch("growth", "memory.stat", "anon"))
        what, command = f"The memory growth of {self} over {_WINDOW} s", "kubelab top; sleep 5; kubelab top"
        return Reading(self.view, what, amount, "the node's cgroup", command, "memory")

    @property
    def oom_score(self) -> int:
        return int(self._kernel("oom_score"))

    def oom_score_adj(self, capacity: int | None = None) -> int:
        """The real process's score; with `capacity`, moved to what it is on a node of that size."""
        real, name = int(self._kernel("oom_score_adj")), self.status["name"]
        here = self.view.capacity
        return real + rules.oom_score_adj(self.pod, name, capacity or here) - rules.oom_score_adj(self.pod, name, here)

    def require_running(self) -> None:
        if "running" not in self.status["state"]:
            end = self._last_end
            why = [self.status["state"].get("waiting", {}).get("reason"), f"exit code {end['exitCode']}" if end else ""]
            raise Unmet(
                f"Container {self} is not running ({', '.join(filter(None, why))}).", command=self._in_status[1]
            )

    def has_logged(self, line: str) -> None:
        """Waits for the line for as long as the container runs."""
        self.require_running()
        if line not in self.log.splitlines():
            raise Converging(f"Waiting for {self} to log {line!r}.")
        self.view.cited.append(f"{self} has logged {line!r} (its log)")

    @property
    def log(self) -> str:
        """Its first 100 kB."""
        return self._log("the log", "limitBytes=100000")

    @property
    def last_lines(self) -> str:
        """The last 20 of its log, each after its time."""
        return self._log("the end of the log", "tailLines=20&timestamps=true")

    @property
    def kernel_files(self) -> dict[str, str]:
        """By name, from its cgroup and its first process. Empty once that has ended."""

        def fetch(link: Link) -> dict[str, str]:
            ids = [self._id, *(each._id for each in running_containers(self.view))]
            together = self.view.once(f"cgroups of {self.view.namespace}", lambda: read_cgroups(link, ids)[0])
            return together.get(self._id, {})

        return self.view.read(f"the kernel's files of {self._key}", fetch)

    def __str__(self) -> str:
        return f"{self._pod_name}/{self.status['name']}"

    @property
    def _pod_name(self) -> str:
        return str(self.pod["metadata"]["name"])

    @property
    def _last_end(self) -> Json:
        return dict(self.status["state"].get("terminated") or self.status.get("lastState", {}).get("terminated", {}))

    @property
    def _in_status(self) -> tuple[str, str]:
        return "the pod's status", f"kubectl describe pod {self._pod_name}"

    def _in_cgroup(self, file: str) -> tuple[str, str]:
        return (
            "the node's cgroup",
            f"kubectl exec {self._pod_name} -c {self.status['name']} -- cat /sys/fs/cgroup/{file}",
        )

    @property
    def _key(self) -> str:
        return f"{self.pod['metadata']['namespace']}/{self}"

    @property
    def _id(self) -> str:
        return str(self.status["containerID"].rpartition("/")[2])

    def _log(self, name: str, query: str) -> str:
        path = api_path("v1", "pods", self.pod["metadata"]["namespace"], self._pod_name, "log")
        path += f"?container={self.status['name']}&{query}"
        try:
            return self.view.read(f"{name} of {self._key}", lambda link: link.text(path))
        except ClusterError as error:  # the container may have ended just now
            raise Converging(f"Waiting for the log of {self}. {error}") from error

    def _watch(self, name: str, file: str, counter: str, unit: int = 1) -> int:
        """By how much a counter rises in the next second."""

        def measure(link: Link) -> int:
            looks = read_cgroups(link, [self._id], again_after=_WINDOW)
            before, after = (counters(self._file(each.get(self._id, {}), file))[counter] for each in looks)
            return (after - before) // unit

        self.require_running()
        return self.view.read(f"the {name} of {self._key}", measure)

    def _kernel(self, file: str) -> str:
        self.require_running()
        return self._file(self.kernel_files, file)

    def _file(self, files: dict[str, str], name: str) -> str:
        if name not in files:
            raise Converging(f"Waiting for the status of {self} to catch up with its process.")
        return files[name]


def running_containers(view: View) -> list[Container]:
    """All in the namespace, settled or not."""
    statuses = ((pod, each) for pod in view.all("pods") for each in pod["status"].get("containerStatuses", ()))
    return [Container(view, pod, status) for pod, status in statuses if "running" in status["state"]]
