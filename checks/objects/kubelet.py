"""The kubelet: whether it runs, the settings in force, what it measures and whom it has evicted."""

import re
from dataclasses import dataclass

from kubelab.checks import rules
from kubelab.checks.api import Json
from kubelab.checks.errors import ClusterError, Converging, Unmet
from kubelab.checks.journal.history import KUBELET_FILE, START, read_history
from kubelab.checks.objects.evictions import Evicted, evictions
from kubelab.checks.objects.reading import Reading
from kubelab.checks.quantity import to_seconds
from kubelab.checks.transport.usage import read_usage
from kubelab.checks.transport.view import Link, View

_MEMORY = "memory.available"
_UNIT = "systemctl show kubelet --property=ActiveState,NRestarts"
_EDITED = f"date -r {KUBELET_FILE} +%s.%N || date -r $(dirname {KUBELET_FILE}) +%s.%N"
_LAST_FAILURE = "journalctl --quiet --output=short-unix --identifier=kubelet --grep='command failed' | tail -n 1"
_PIDS = "cat /proc/sys/kernel/{pid_max,threads-max}; IFS='/ ' read -ra load < /proc/loadavg; echo ${load[4]}"
_PODS_MEMORY_MAX = "shopt -s nullglob; cat /sys/fs/cgroup/{,kubelet.slice/}*kubepods.slice/memory.max"


@dataclass(frozen=True)
class Kubelet:
    view: View

    def require_running(self) -> None:
        """Unmet if an edit of its config stops it. If it is down for any other reason, there is no verdict."""
        if not self.view.read("whether the kubelet answers", self._answers):
            self._explain_silence()

    def hard_threshold(self, signal: str) -> Reading[str]:
        return self._setting("evictionHard", signal, f"The hard threshold for {signal}")

    def memory_threshold(self) -> Reading[int]:
        return self._amount(self.hard_threshold(_MEMORY))

    def soft_threshold(self) -> Reading[int]:
        return self._amount(self._setting("evictionSoft", _MEMORY, f"The soft threshold for {_MEMORY}"))

    def soft_grace_period(self) -> Reading[float]:
        text = self._setting("evictionSoftGracePeriod", _MEMORY, "The soft threshold's grace period in seconds")
        return self._reading(text.what, to_seconds(text.value) if text.value else None)

    def reserved(self, setting: str) -> Reading[int]:
        """The memory under `kubeReserved` or `systemReserved`."""
        return self._amount(self._setting(setting, "memory", f"{setting}.memory"))

    @property
    def pod_pids_limit(self) -> Reading[int]:
        limit = self.config.get("podPidsLimit", -1)
        return self._reading("podPidsLimit", limit if limit > 0 else None)

    @property
    def pids_available(self) -> Reading[int]:
        """The signal pid.available, as the kubelet will find it at its next look."""
        *most, tasks = map(int, self.view.read("the node's PIDs", lambda link: link.run(_PIDS)).split())
        command = f"kubectl get --raw {self._path('stats/summary')}"
        return Reading(self.view, "pid.available", min(most) - tasks, "the node's /proc", command)

    def keeps_disk_defaults(self) -> None:
        near = {None: "Setting one threshold drops the defaults of the others.", "0%": "0% turns a signal off."}
        for signal, default in rules.DEFAULT_HARD_THRESHOLDS.items():
            if signal != _MEMORY:
                self.hard_threshold(signal).equals(default, near=near)

    @property
    def config(self) -> Json:
        """All that is in force, from configz."""
        self.require_running()
        return dict(self.view.get(self._path("configz"))["kubeletconfig"])

    @property
    def pods_memory_max(self) -> Reading[int]:
        """The limit of the cgroup that holds every pod."""
        text = self.view.read("memory.max of kubepods", lambda link: link.run(_PODS_MEMORY_MAX).strip())
        command = "kubelab ssh -- find /sys/fs/cgroup -name '*kubepods.slice'"
        amount = None if text == "max" else int(text)
        return Reading(self.view, "memory.max of kubepods", amount, "the node's cgroup", command, "memory", "max")

    def evictions(self) -> list[Evicted]:
        return evictions(self.view)

    def memory_evictions(self) -> list[tuple[str, int]]:
        """The name of each that went for memory, with the hard threshold then in force."""
        return [(each.pod, each.hard) for each in self.evictions() if each.resource == "memory"]

    @property
    def available(self) -> int:
        """The signal memory.available, as the kubelet will find it at its next look."""
        return self.view.capacity - self.view.read("the node's working set", lambda link: read_usage(link).node)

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
        amount = rules.threshold_amount(text.value or "0%", self.view.capacity)
        return self._reading(text.what, amount or None, "memory")

    def _reading[T](self, what: str, value: T | None, unit: str = "") -> Reading[T]:
        command = f"kubectl get --raw {self._path('configz')}"
        return Reading(self.view, what, value, "configz", command, unit, "not in force")

    def _path(self, endpoint: str) -> str:
        return f"/api/v1/nodes/{self.view.node['metadata']['name']}/proxy/{endpoint}"

    def _answers(self, link: Link) -> bool:
        try:
            link.text(self._path("healthz"))
        except ClusterError:
            link.text("/livez")  # with the API server down, the kubelet is not the cause
            return False
        return True

    def _explain_silence(self) -> None:
        state = self.view.read("the state of the kubelet's unit", lambda link: link.run(_UNIT))
        edited = self.view.read("when the kubelet's config was edited", lambda link: link.run(_EDITED))
        if re.search("ActiveState=(inactive|failed)", state):
            raise ClusterError("The kubelet is stopped. Start it with: kubelab ssh -- systemctl start kubelet")
        if "NRestarts=0" in state or not (failure := self._last_failure()):
            raise Converging("Waiting for the kubelet to answer.")
        failed, cause = failure.groups()
        # While a lab is being set up there is no history yet, and no edit is the learner's.
        begun = self.view.read("whether the lab has begun", lambda link: link.run(f"test ! -e {START} || echo yes"))
        if begun and read_history(self.view).start["time"] < float(edited) < float(failed):
            raise Unmet(
                f"The kubelet does not start with its edited config. It says: {cause}",
                source="the kubelet's log",
                command="kubelab ssh -- journalctl -u kubelet -n 5",
            )
        raise Converging(f"Waiting for the kubelet to answer. It last failed with: {cause}")

    def _last_failure(self) -> re.Match[str] | None:
        """The time and the cause of the latest start that failed."""
        log = self.view.read("the kubelet's last failure", lambda link: link.run(_LAST_FAILURE))
        return re.match(r'(\S+) .*"command failed" err=(.*)', log)
