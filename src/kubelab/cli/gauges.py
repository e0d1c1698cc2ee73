"""Each pod's CPU, and memory against its request and limit; and the node's memory against its eviction threshold."""

from contextlib import suppress

from rich.console import Group
from rich.table import Table
from rich.text import Text

from kubelab.checks import Cluster, Mi, rules
from kubelab.checks.errors import ClusterError, Unmet
from kubelab.checks.settling.pods import is_ready
from kubelab.checks.transport.usage import Usage
from kubelab.plumbing.escaping import printable

BAR = 10


def gauges(cluster: Cluster, before: Usage, usage: Usage) -> Group:
    """Only `usage` need be fresh: the rest comes from what the cluster has already read."""
    table = Table("POD", "CPU", "THROTTLED", "MEMORY", "REQUEST", "LIMIT", "", box=None, pad_edge=False)
    table.columns[-1].overflow = "crop"  # the bar gives way in a narrow terminal
    for column in table.columns[:-1]:
        column.no_wrap = True
    reasons = []
    for pod in cluster.pods:
        uid = pod.raw["metadata"]["uid"]
        used, cpu, throttled = usage.pods.get(uid), usage.cpu_since(before, uid), usage.throttled_since(before, uid)
        request, limit = rules.pod_request(pod.raw["spec"], "memory"), rules.pod_limit(pod.raw["spec"], "memory")
        restarts = sum(each["restartCount"] for each in pod.raw["status"].get("containerStatuses", ()))
        state = "ready" if is_ready(pod.raw) else printable(pod.trouble)
        if state != "ready" or restarts:
            past = f" (restarts: {restarts}{', last killed with exit code 137' * pod.was_killed})" if restarts else ""
            reasons.append(Text(f"{pod.name}: {state}{past}", "yellow"))
        table.add_row(
            Text(pod.name),
            "-" if cpu is None else f"{cpu}m",
            "-" if throttled is None else f"{throttled:.0%}",
            *map(_size, (used, request, limit)),
            _bar(used or 0, limit or request, warn=(used or 0) > request) if limit or request else "",
        )

    available, threshold = cluster.view.capacity - usage.node, None
    with suppress(ClusterError, Unmet):  # the learner may be restarting the kubelet
        threshold = cluster.kubelet.memory_threshold().value
    fence = cluster.view.capacity - (threshold or 0)
    node = Text(f"Node: {_size(available)} available" + (f", evicts below {_size(threshold)} " if threshold else " "))
    return Group(table, *reasons, node + _bar(usage.node, fence, warn=False))


def _size(amount: int | None) -> str:
    return f"{-(-amount // Mi)}Mi" if amount else "-"


def _bar(used: int, room: int, *, warn: bool) -> Text:
    filled = min(BAR, round(BAR * used / room))
    return Text("█" * filled + "·" * (BAR - filled), "red" if used >= 0.9 * room else "yellow" if warn else "green")
