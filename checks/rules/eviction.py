"""When the kubelet evicts, and whom first."""

import re
import struct
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from kubelab.checks.api import Json
from kubelab.checks.quantity import to_bytes
from kubelab.checks.rules.resources import overhead, pod_request

CRITICAL_PRIORITY = 2_000_000_000
DISABLED_THRESHOLDS = ("0%", "100%")
DEFAULT_HARD_THRESHOLDS = {
    "memory.available": "100Mi",
    "nodefs.available": "10%",
    "nodefs.inodesFree": "5%",
    "imagefs.available": "15%",
    "imagefs.inodesFree": "5%",
}


class EvictionRank(NamedTuple):
    """The kubelet's sort keys under memory or disk pressure, in its order. The lowest goes first."""

    has_stats: bool
    within_request: bool
    priority: int
    headroom: int
    """Request minus usage."""


def pod_key(pod: Json) -> str:
    return f"{pod['metadata'].get('namespace', 'default')}/{pod['metadata']['name']}"


def is_finished(pod: Json) -> bool:
    """A finished pod holds no resources."""
    return pod.get("status", {}).get("phase") in ("Succeeded", "Failed")


def eviction_exemption(pod: Json) -> str | None:
    """Why the kubelet never evicts this pod, if so."""
    annotations = pod.get("metadata", {}).get("annotations") or {}
    if "kubernetes.io/config.mirror" in annotations or annotations.get("kubernetes.io/config.source", "api") != "api":
        return "static pod"
    return "critical priority" if pod["spec"].get("priority", 0) >= CRITICAL_PRIORITY else None


def eviction_rank(pod: Json, usage: int | None, resource: str = "memory") -> EvictionRank:
    spec = pod["spec"]
    if usage is None:
        return EvictionRank(False, False, spec.get("priority", 0), 0)
    request = pod_request(spec, resource)
    if request == overhead(spec, resource):  # unlike the scheduler, the kubelet adds overhead only to a request
        request = 0
    return EvictionRank(True, usage <= request, spec.get("priority", 0), request - usage)


def eviction_order[Pod: Json](pods: Iterable[Pod], usage: Mapping[str, int], resource: str = "memory") -> list[Pod]:
    """First to go first, without finished and never-evicted pods. Ties, which are unspecified, keep their order."""
    return sorted(_evictable(pods), key=lambda pod: eviction_rank(pod, usage.get(pod_key(pod)), resource))


def pid_eviction_order[Pod: Json](pods: Iterable[Pod], processes: Mapping[str, int]) -> list[Pod]:
    """Nobody requests PIDs, so priority comes first."""

    def rank(pod: Pod) -> tuple[int, bool, int]:
        return pod["spec"].get("priority", 0), pod_key(pod) in processes, -processes.get(pod_key(pod), 0)

    return sorted(_evictable(pods), key=rank)


def threshold_amount(value: str, capacity: int) -> int:
    """A threshold such as 100Mi or 10% in the signal's unit; 0 when it is disabled. Raises ValueError."""
    if value in DISABLED_THRESHOLDS:
        return 0
    if not value.endswith("%"):
        if (amount := to_bytes(value)) >= 0:
            return amount
    elif re.fullmatch(r"[0-9]+(\.[0-9]*)?|\.[0-9]+", value[:-1]) and (percent := float(value[:-1])) <= 100:
        return int(capacity * _float32(_float32(percent) / 100))
    raise ValueError(f"{value!r} is not an eviction threshold such as 100Mi or 10%")


def _evictable[Pod: Json](pods: Iterable[Pod]) -> Iterable[Pod]:
    return (pod for pod in pods if not is_finished(pod) and not eviction_exemption(pod))


def _float32(number: float) -> float:
    """The kubelet keeps percentages in single precision, which shows in Allocatable."""
    return float(struct.unpack("f", struct.pack("f", number))[0])
