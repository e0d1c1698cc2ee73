"""The kubelet: whether it runs, the settings in force, what it measures and whom it has evicted."""

import re
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from kubelab.checks import rules
from kubelab.checks.errors import ClusterError, Converging, Unmet
from kubelab.checks.history import KUBELET_FILE, read_history
from kubelab.checks.quantity import to_seconds
from kubelab.checks.reading import Reading
from kubelab.checks.steps import Eviction, Json, Write
from kubelab.checks.usage import read_usage
from kubelab.checks.view import View

T = TypeVar("T")
DISK_ADVICE = "On kind the node shares this computer's disk: free some space, or use `--provider vm`."
_DISK_RECLAIM = r'^(\S+) .*attempting to reclaim" resourceName="(?:ephemeral-storage|inodes)"'


class Evicted(NamedTuple):
    pod: str
    resource: str
    hard: int
    soft: int
    """The memory thresholds then in force, or 0."""
    age: float
    """Seconds since the learner created the pod, or else since the lab's start."""


@dataclass(frozen=True)
class Kubelet:
    view: View

    def require_running(self) -> None:
        """Unmet if an edit of its config stops it. If it is down for any other reason, there is no verdict."""
        path = self._path("healthz")
        try:
            self.view.once(path, lambda: self.view.link.text(path))
        except ClusterError:
            self.view.link.text("/livez")  # with the API server down, the kubelet is not the cause
            self._explain_silence()

    def hard_threshold(self, signal: str) -> Reading[str]:
        return self._setting("evictionHard", signal, f"The hard threshold for {signal}")

    def memory_threshold(self) -> Reading[int]:
        return self._amount(self.hard_threshold("memory.available"))

    def soft_threshold(self) -> Reading[int]:
        return self._amount(
            self._setting("evictionSoft", "memory.available", "The soft threshold for memory.available")
        )

    def soft_grace_period(self) -> Reading[float]:
        text = self._setting(
            "evictionSoftGracePeriod", "memory.available", "The soft threshold's grace period in seconds"
        )
        return self._reading(text.what, to_seconds(text.value) if text.value else None)

    def reserved(self, setting: str) -> Reading[int]:
        """The memory under `kubeReserved` or `systemReserved`."""
        return self._amount(self._setting(setting, "memory", f"{setting}.memory"))

    def keeps_disk_defaults(self) -> None:
        near = {None: "Setting one threshold drops the defaults of the others.", "0%": "0% turns a signal off."}
        for signal, default in rules.DEFAULT_HARD_THRESHOLDS.items():
            if signal != "memory.available":
                self.hard_threshold(signal).equals(default, near=near)

    @property
    def config(self) -> Json:
        """All that is in force, from configz."""
        self.require_running()
        return dict(self.view.get(self._path("configz"))["kubeletconfig"])

    @property
    def pods_memory_max(self) -> Reading[int]:
        """The limit of the cgroup that holds every pod."""
        text = self.view.run(
            "shopt -s nullglob; cat /sys/fs/cgroup/{,kubelet.slice/}*kubepods.slice/memory.max"
        ).strip()
        command = "kubelab ssh -- find /sys/fs/cgroup -name '*kubepods.slice'"
        amount = None if text == "max" else int(text)
        return Reading(self.view, "memory.max of kubepods", amount, "the node's cgroup", command, "memory", "max")

    def evictions(self) -> list[Evicted]:
        """Each pod of the lab evicted for node pressure since the start, in order."""
        history, prefix = read_history(self.view), f"{self.view.namespace}/"
        found: list[Evicted] = []
        born: dict[str, float] = {}
        for time, step in history.timeline:
            if isinstance(step, Write) and (step.verb, step.resource, step.subresource) == ("create", "pods", ""):
                born[f"{step.namespace}/{step.name}"] = time
            elif isinstance(step, Eviction) and step.pod.startswith(prefix):
                settings = history.settings_at(time)
                hard, soft = (
                    self._bytes(settings.get(key, {}).get("memory.available")) or 0
                    for key in ("evictionHard", "evictionSoft")
                )
                age = time - born.get(step.pod, float(history.start["time"]))
                found.append(Evicted(step.pod.removeprefix(prefix), step.resource, hard, soft, age))
        return found

    def memory_evictions(self) -> list[tuple[str, int]]:
        """The name of each that went for memory, with the hard threshold then in force."""
        return [(each.pod, each.hard) for each in self.evictions() if each.resource == "memory"]

    def require_disk_room(self) -> None:
        """An error if the disk has crossed the default thresholds since the start: the lab's pods are then at risk."""
        history = read_history(self.view)
        for moment in re.findall(_DISK_RECLAIM, history.kubelet_log, re.MULTILINE):
            settings = history.settings_at(float(moment))
            thresholds = [*settings.get("evictionHard", {}).items(), *settings.get("evictionSoft", {}).items()]
            on_disk = [(signal, value) for signal, value in thresholds if "fs." in signal]
            if float(moment) > history.start["time"] and all(
                value in (rules.DEFAULT_HARD_THRESHOLDS.get(signal), *rules.DISABLED_THRESHOLDS)
                for signal, value in on_disk
            ):
                raise ClusterError(f"The node's disk ran short, which spoils this lab. {DISK_ADVICE}")

    @property
    def available(self) -> int:
        """The signal memory.available, as the kubelet will find it at its next look."""
        return self.view.capacity - read_usage(self.view.link).node

    @property
    def working_sets(self) -> dict[str, int]:
        """By pod name, up to 15 s old."""
        return {
            pod["podRef"]["name"]: pod.get("memory", {}).get("workingSetBytes", 0)
            for pod in self.view.get(self._path("stats/summary?only_cpu_and_memory=true"))["pods"] or ()
            if pod["podRef"]["namespace"] == self.view.namespace
        }

    def _setting(self, name: str, key: str, what: str) -> Reading[str]:
        value = (self.config.get(name) or {}).get(key)
        return self._reading(what, f"{float(value[:-1]):g}%" if value and value.endswith("%") else value)

    def _amount(self, text: Reading[str]) -> Reading[int]:
        return self._reading(text.what, self._bytes(text.value), "memory")

    def _bytes(self, text: str | None) -> int | None:
        return rules.threshold_amount(text or "0%", self.view.capacity) or None

    def _reading(self, what: str, value: T | None, unit: str = "") -> Reading[T]:
        command = f"kubectl get --raw {self._path('configz')}"
        return Reading(self.view, what, value, "configz", command, unit, "not in force")

    def _path(self, endpoint: str) -> str:
        return f"/api/v1/nodes/{self.view.node['metadata']['name']}/proxy/{endpoint}"

    def _explain_silence(self) -> None:
        state = self.view.run("systemctl show kubelet --property=ActiveState,NRestarts")
        edited = self.view.run(f"date -r {KUBELET_FILE} +%s.%N || date -r $(dirname {KUBELET_FILE}) +%s.%N")
        if re.search("ActiveState=(inactive|failed)", state):
            raise ClusterError("The kubelet is stopped. Start it with: kubelab ssh -- systemctl start kubelet")
        history = read_history(self.view)
        failures = re.findall(r'^(\S+) .*"command failed" err=(.*)', history.kubelet_log, re.MULTILINE)
        if failures and "NRestarts=0" not in state and history.start["time"] < float(edited) < float(failures[-1][0]):
            raise Unmet(
                f"The kubelet does not start with its edited config. It says: {failures[-1][1]}",
                source="the kubelet's log",
                command="kubelab ssh -- journalctl -u kubelet -n 5",
            )
        raise Converging("Waiting for the kubelet to answer.")
