"""Memory and CPU use this instant, read from the cgroups. The kubelet's own figures are up to 15 s old."""

import re
from collections import defaultdict
from dataclasses import dataclass

from kubelab.checks.transport.view import Link

# One process a reading, since an emulated node pays dearly for each. The ends of the logs show whether they grew.
_READ = r"""
echo /run/containerd*/io.containerd.runtime.v2.task/k8s.io/*
cd /sys/fs/cgroup; shopt -s nullglob
pods=({,*.slice/}*kubepods.slice/{,*.slice/}*-pod*.slice) files=(./memory.{curren?,sta?})
for pod in "${pods[@]}"; do files+=("$pod"/{memory.curren?,memory.sta?,cpu.sta?} "$pod"/*.scope/cpu.sta?); done
tail -v -c 3000 /var/log/kubernetes/*.log "${files[@]}" /proc/uptime || true
"""


@dataclass(frozen=True)
class Usage:
    node: int
    pods: dict[str, int]
    """Working sets by UID."""
    activity: str
    """Changes when a container starts or ends, the API is written to, or the kubelet restarts."""
    uptime: float
    counters: dict[str, dict[str, int]]
    """By pod UID, from cpu.stat among others."""

    def cpu_since(self, before: Usage, uid: str) -> int | None:
        """A pod's use in millicores."""
        used = self._growth(before, uid, "usage_usec")
        return None if used is None else round(used / 1000 / max(0.01, self.uptime - before.uptime))

    def throttled_since(self, before: Usage, uid: str) -> float | None:
        """The share of its CPU periods that ended with it held back. None without a limit."""
        periods = self._growth(before, uid, "nr_periods")
        return min(1, (self._growth(before, uid, "nr_throttled") or 0) / periods) if periods else None

    def _growth(self, before: Usage, uid: str, counter: str) -> int | None:
        then, now = (each.counters.get(uid, {}).get(counter) for each in (before, self))
        return None if then is None or now is None else now - then


def read_usage(link: Link) -> Usage:
    output, _, uptime = link.run(_READ).rpartition("==> /proc/uptime <==")
    activity, *parts = re.split(r"^==> (.*)/(?:memory|cpu)\.\w+ <==\n", output, flags=re.MULTILINE)
    groups: dict[str, dict[str, int]] = defaultdict(dict)
    for path, content in zip(parts[::2], parts[1::2], strict=True):
        pod, _, container = path.rpartition("-pod")[2].partition(".slice")
        counters = groups[pod.replace("_", "-")]
        for key, value in re.findall(r"^(?:(\w+) )?(\d+)$", content, re.MULTILINE):
            # A container's own limit holds it back before its pod's can.
            if bool(container) == (key in ("nr_periods", "nr_throttled")):
                counters[key or "current"] = counters.get(key, 0) + int(value)
    sets = {name: working_set(stats) for name, stats in groups.items()}
    return Usage(sets.pop("."), sets, activity, float(uptime.split()[0]), groups)


def working_set(stats: dict[str, int]) -> int:
    """A machine's root cgroup has no memory.current, and the kubelet adds it up like this."""
    return max(0, stats.get("current", stats.get("anon", 0) + stats.get("file", 0)) - stats.get("inactive_file", 0))
