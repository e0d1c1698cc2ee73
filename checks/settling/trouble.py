"""Whether the trouble that the kubelet reports of a pod will last. A pod that is only slow reports the same.

Evidence is of a look at which the check had stopped waiting, so only a live look asks whether the trouble may pass.
"""

import re

from kubelab.checks.api import Json, seconds
from kubelab.checks.journal.history import ran_since
from kubelab.checks.transport.view import View

_REPEATS = 3
"""How often the kubelet must report the same trouble."""
SLOWEST_START = 60
"""Seconds for which a container may fail its probes. A probe can run every second, so no count of failures will do."""


def cannot_start(view: View, pod: Json) -> bool:
    reports = _reports(view, pod, "FailedMount", "OOM")
    return _is_repeated([each for each in reports if not (view.is_live and _is_over(view, each["message"]))])


def stays_unready(view: View, pod: Json) -> bool:
    """Of a pod whose containers all run."""
    if not _is_repeated(_reports(view, pod, "Unhealthy")):
        return False
    starts = (seconds(each["state"]["running"]["startedAt"]) for each in pod["status"]["containerStatuses"])
    return not view.is_live or ran_since(view.link, max(starts)) >= SLOWEST_START


def _is_over(view: View, failure: str) -> bool:
    """The kubelet was too busy to mount a volume, or missed an object that has been made since."""
    if missed := re.search(r'(configmap|secret) "([a-z0-9.-]+)" not found', failure):
        return view.named(f"{missed[1]}s", missed[2]) is not None
    return bool(re.search("failed to sync (configmap|secret) cache", failure))


def _reports(view: View, pod: Json, *words: str) -> list[Json]:
    events = [each for each in view.all("events") if each["involvedObject"].get("uid") == pod["metadata"]["uid"]]
    return [each for each in events if any(word in f"{each['reason']} {each['message']}" for word in words)]


def _is_repeated(events: list[Json]) -> bool:
    return sum(each.get("count", 1) for each in events) >= _REPEATS
