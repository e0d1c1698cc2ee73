"""What the node remembers: the lab's start, and all that has happened since. One command reads it."""

import json
import re
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from kubelab.checks.api import Json
from kubelab.checks.errors import ClusterError
from kubelab.checks.journal.audit_log import AuditLog, Removal
from kubelab.checks.journal.steps import Eviction, KubeletSettings, Step, Write
from kubelab.checks.transport.view import Link, View

HISTORY = "history"
START = "/var/lib/kubelab-start.json"
AUDIT_LOG = "/var/log/kubernetes/audit.log"
CONFIGZ_LOG = "/var/log/kubernetes/configz.log"
CLOCK_LOG = "/var/log/kubernetes/clock-skips.log"
KUBELET_FILE = "/var/lib/kubelet/config.yaml"
NO_WAY_BACK = "History counts here. `kubelab reset` starts the lab afresh."
SETTINGS = (
    "evictionHard",
    "evictionSoft",
    "evictionSoftGracePeriod",
    "evictionMaxPodGracePeriod",
    "evictionMinimumReclaim",
    "evictionPressureTransitionPeriod",
    "mergeDefaultEvictionSettings",
    "kubeReserved",
    "systemReserved",
    "podPidsLimit",
)
"""The kubelet's settings that a journal follows."""

WAIT_FOR_CONFIGZ = """
runs() { compgen -G "/sys/fs/cgroup/*.slice/$1.service" > /dev/null; }
while runs kubelet && runs kubelab-configz; do
  [ $((tries += 1)) -lt 300 ] || { echo 'the kubelet has started, but does not answer' >&2; exit 1; }
  sleep 0.2
done
"""
"""Gives a kubelet that has just started the time to have its settings recorded."""

_CLOCK = f"date +%s.%N; cat {CLOCK_LOG} 2> /dev/null || true"
_READ = f"""{WAIT_FOR_CONFIGZ}
for file in {START} {AUDIT_LOG} {CONFIGZ_LOG}; do cat $file || exit; printf '\\f'; done
cat {KUBELET_FILE}; printf '\\f'
journalctl --quiet --output=short-unix --identifier=kubelet --grep='Eviction manager'
printf '\\f'; {_CLOCK}
"""


class History(Struct, frozen=True):
    """It is stored as evidence, so a new field needs a default."""

    start: Json
    """The time, the figures, the node's capacity and the namespace's objects when the lab was ready."""
    timeline: list[tuple[float, Step]]
    settings_at_start: Json
    kubelet_file: str
    kubelet_log: str
    now: float
    """By the node's clock."""
    skips: list[tuple[float, float]] = []
    """When that clock was set ahead after a restore, and by how many seconds."""
    removals: list[Removal] = []
    """The control plane's, which are no steps of the learner's."""
    owners: dict[str, str] = {}
    """See `AuditLog`."""

    def between(self, earlier: float, later: float) -> float:
        """The seconds for which the node ran."""
        return _ran(earlier, later, self.skips)

    @property
    def steps(self) -> tuple[Step, ...]:
        return tuple(step for _, step in self.timeline)

    def writes(self, namespace: str) -> list[Write]:
        return [step for step in self.steps if isinstance(step, Write) and step.namespace == namespace]

    def settings_at(self, moment: float) -> Json:
        """The kubelet's settings that were in force."""
        changes = [step for time, step in self.timeline if time <= moment and isinstance(step, KubeletSettings)]
        return changes[-1].settings if changes else self.settings_at_start

    def at_start(self, resource: str, name: str) -> Json:
        found: Json = self.start[resource][name]
        return found


def read_history(view: View) -> History:
    """When a goal first asks, and no sooner: logs that were read ahead could be older than what the API says."""

    def fetch(link: Link) -> object:
        return msgspec.to_builtins(_with_remembered(parse_history(link.run(_READ)), view.remembered))

    return view.once(HISTORY, lambda: msgspec.convert(view.read(HISTORY, fetch), History))


def ran_since(link: Link, moment: float) -> float:
    """The seconds for which the node has run. It is no reading, and needs no lab to have started."""
    return _ran(moment, *_parse_clock(link.run(_CLOCK)))


def _ran(earlier: float, later: float, skips: list[tuple[float, float]]) -> float:
    return later - earlier - sum(max(0, min(later, at + length) - max(earlier, at)) for at, length in skips)


def _parse_clock(output: str) -> tuple[float, list[tuple[float, float]]]:
    now, *skipped = map(float, output.split())
    return now, list(zip(skipped[::2], skipped[1::2], strict=True))


def _with_remembered(history: History, remembered: Sequence[tuple[float, Step]]) -> History:
    """A learner is root on the node, and may have emptied a log."""
    logged = {(time, str(step)) for time, step in history.timeline}
    lost = [(time, step) for time, step in remembered if (time, str(step)) not in logged]
    return msgspec.structs.replace(history, timeline=sorted([*lost, *history.timeline], key=lambda pair: pair[0]))


def parse_history(output: str) -> History:
    try:
        head, audit, configz, *file, log, clock = output.split("\f")
        start = json.loads(head)
        restarts = [(each["time"], _settings(each["configz"]["kubeletconfig"])) for each in _records(configz)]
        api = AuditLog(_records(audit), start["time"])
        timed: list[tuple[float, Step]] = [*restarts, *_evictions(log), *api.writes]
        timeline = sorted((pair for pair in timed if pair[0] > start["time"]), key=lambda pair: pair[0])
        first = [step for time, step in restarts if time <= start["time"]][-1]
        now, skips = _parse_clock(clock)
        return History(start, timeline, first.settings, "\f".join(file), log, now, skips, api.removals, api.owners)
    except (ValueError, LookupError) as error:
        raise ClusterError(f"The node's logs are damaged ({error}). `kubelab reset` starts the lab afresh.") from error


def _records(lines: str) -> list[Json]:
    """A line without its end is still being written. Emptying a log under its writer leaves a run of zeros."""
    return [json.loads(line) for line in lines.replace("\0", "").split("\n")[:-1]]


def _settings(config: Json) -> KubeletSettings:
    return KubeletSettings({name: config[name] for name in SETTINGS if name in config})


def _evictions(log: str) -> list[tuple[float, Eviction]]:
    """Node-pressure evictions only: a pod over its own storage limit is evicted with no reclaim before it."""
    found, resource = [], None
    for line in log.splitlines():
        if reclaim := re.search(r'must evict pod\(s\) to reclaim" resourceName="([^"]+)"', line):
            resource = reclaim[1]
        elif resource and (
            victim := re.search(r'(evicted successfully|timeout waiting to kill).* pod="([^"]+)"', line)
        ):
            found.append((float(line.split()[0]), Eviction(victim[2], resource)))
            resource = None
    return found
