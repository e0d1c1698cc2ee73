"""Memory use this instant, read from the cgroups. The kubelet's own figures are up to 15 s old."""

import re
from collections import defaultdict
from dataclasses import dataclass

from kubelab.checks.view import Link

_READ = """
echo /run/containerd/io.containerd.runtime.v2.task/k8s.io/* $(stat -c %s /var/log/kubernetes/*.log)
cd /sys/fs/cgroup; shopt -s nullglob
grep -sHE '^((anon|file|inactive_file) )?[0-9]+$' {.,{,kubelet.slice/}*kubepods.slice/{,*/}*-pod*}/memory.{curren?,sta?}
true
"""


@dataclass(frozen=True)
class Usage:
    node: int
    pods: dict[str, int]
    """Working sets by UID."""
    activity: str
    """Changes when a container starts or ends, the API is written to, or the kubelet restarts."""


def read_usage(link: Link) -> Usage:
    activity, _, lines = link.run(_READ).partition("\n")
    groups: dict[str, dict[str, int]] = defaultdict(dict)
    for path, key, value in re.findall(r"^(.*)/memory\.\w+:(\w+ )?(\d+)$", lines, re.MULTILINE):
        uid = re.search(r"-pod([0-9a-f_]+)\.slice$", path)
        groups[uid[1].replace("_", "-") if uid else path][key.strip() or "current"] = int(value)
    sets = {name: _working_set(stats) for name, stats in groups.items()}
    return Usage(sets.pop("."), sets, activity)


def _working_set(stats: dict[str, int]) -> int:
    """A machine's root cgroup has no memory.current, and the kubelet adds it up like this."""
    return max(0, stats.get("current", stats.get("anon", 0) + stats.get("file", 0)) - stats.get("inactive_file", 0))
