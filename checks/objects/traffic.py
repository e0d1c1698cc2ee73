"""What the load generator has reported since the last change: how the lab's customers are faring."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from kubelab.checks.api import Json, condition, seconds
from kubelab.checks.errors import Converging
from kubelab.checks.journal.history import read_history
from kubelab.checks.journal.steps import Write
from kubelab.checks.objects.container import Container
from kubelab.checks.objects.reading import Reading

WINDOW = 5
"""Reports, of one second each."""
_TRIES = 3
"""Windows in a row that must miss a target, since one stall of the host could spoil two."""
_REPORT = re.compile(r"^(\S+) (\d+)/(\d+) ok(?:, p95 (\d+) ms)?(?:; (.*))?$", re.MULTILINE)


class Report(NamedTuple):
    ok: int
    finished: int
    p95: int
    failures: str


@dataclass(frozen=True)
class Traffic:
    generator: Container

    @property
    def success_rate(self) -> Reading[int]:
        """In per cent, rounded down."""
        return self._reading("The success rate in %", _rate(self._windows()[0]))

    @property
    def latency(self) -> Reading[int]:
        """In ms: the middle one of the reports' 95th percentiles."""
        times = sorted(report.p95 for report in self._windows()[0] if report.ok)
        return self._reading("The latency in ms", times[len(times) // 2] if times else None)

    def succeeds(self, percent: int = 100, *, hint: str = "") -> None:
        windows = self._windows()
        if _rate(windows[0]) < percent and (len(windows) < _TRIES or any(_rate(each) >= percent for each in windows)):
            raise Converging("Waiting to see whether requests keep failing.")
        why = next((f"Failures: {report.failures}." for report in windows[0] if report.failures), "")
        self.success_rate.at_least(percent, hint=f"{why} {hint}".strip())

    def has_failed(self) -> None:
        """For a start state, whose failures may come and go: some request failed in the last 20 s."""
        if not any(failures for *_, failures in _REPORT.findall(self.generator.last_lines)):
            raise Converging("Waiting for a request to fail.")

    def _windows(self) -> list[list[Report]]:
        """The latest first, and at least one."""
        since, lines = self._last_change(), _REPORT.findall(self.generator.last_lines)
        reports = [
            Report(int(ok), int(finished), int(p95 or 0), failures)
            for time, ok, finished, p95, failures in reversed(lines)
            if seconds(time) > since
        ]
        if len(reports) < WINDOW:
            raise Converging(f"Watching the traffic for {WINDOW} s.")
        return [reports[start : start + WINDOW] for start in range(0, len(reports) - WINDOW + 1, WINDOW)][:_TRIES]

    def _last_change(self) -> float:
        """When the learner last wrote to the namespace, or one of its serving pods last became ready."""
        view = self.generator.view
        history = read_history(view)
        writes = ((time, step) for time, step in history.timeline if isinstance(step, Write))
        moments = [time for time, step in writes if step.namespace == view.namespace and not step.is_cosmetic]
        ready = (condition(pod, "Ready") for pod in view.all("pods") if not _is_restarting(pod))
        moments += [
            seconds(each["lastTransitionTime"]) + 1  # it is rounded down
            for each in ready
            if each.get("status") == "True"
        ]
        return max(moments, default=0)

    def _reading(self, what: str, value: int | None) -> Reading[int]:
        command = f"kubectl logs --tail={WINDOW} {self.generator.pod['metadata']['name']}"
        return Reading(self.generator.view, f"{what} over {WINDOW} s", value, "the load generator's log", command)


def _rate(window: list[Report]) -> int:
    return 100 * sum(report.ok for report in window) // max(1, sum(report.finished for report in window))


def _is_restarting(pod: Json) -> bool:
    """A pod that keeps dying would otherwise keep the wait from ending."""
    return any(status["restartCount"] > 1 for status in pod["status"].get("containerStatuses", ()))
