"""The kubelet: whether it runs, the settings in force, what it measures and whom it has evicted."""

import re
from dataclasses import dataclass

from kubelab.checks import rules
from kubelab.checks.errors import ClusterError, Converging, Unmet
from kubelab.checks.history import KUBELET_FILE, read_history
from kubelab.checks.reading import Reading
from kubelab.checks.steps import Eviction, Json, KubeletSettings
from kubelab.checks.usage import read_usage
from kubelab.checks.view import View

DISK_ADVICE = "On kind the node shares this computer's disk: free some space, or use `--provider vm`."
_DISK_RECLAIM = r'^(\S+) .*attempting to reclaim" resourceName="(?:ephemeral-storage|inodes)"'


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
        self.require_running()
        path = self._path("configz")
        value = self.view.get(path)["kubeletconfig"].get("evictionHard", {}).get(signal)
        if value and value.endswith("%"):
            value = f"{float(value[:-1]):g}%"
        command = f"kubectl get --raw {path}"
        return Reading(self.view, f"The hard threshold for {signal}", value, "configz", command, absent="not in force")

    def memory_threshold(self) -> Reading[int]:
        text = self.hard_threshold("memory.available")
        amount = self._memory_threshold({"memory.available": text.value} if text.value else {})
        return Reading(self.view, text.what, amount or None, text.source, text.command, "memory", text.absent)

    def memory_evictions(self) -> list[tuple[str, int]]:
        """Each pod of the lab evicted for memory since the start, in order, with the threshold then in force."""
        history = read_history(self.view)
        settings, found = history.settings_at_start, []
        for step in history.steps:
            if isinstance(step, KubeletSettings):
                settings = step.settings
            elif isinstance(step, Eviction) and step.resource == "memory":
                namespace, name = step.pod.split("/")
                if namespace == self.view.namespace:
                    found.append((name, self._memory_threshold(settings.get("evictionHard", {}))))
        return found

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

    def _memory_threshold(self, thresholds: Json) -> int:
        return rules.threshold_amount(thresholds.get("memory.available", "0%"), self.view.capacity)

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
