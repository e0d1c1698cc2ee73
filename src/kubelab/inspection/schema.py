"""The fields of Kubernetes' JSON that a report reads. Decoding checks them and drops the rest, which saves memory."""

from datetime import datetime
from typing import Annotated, Any, Literal, Required, TypedDict

from msgspec import Meta

from kubelab.checks.quantity import parse_quantity
from kubelab.checks.rules import threshold_amount

Time = Annotated[datetime, Meta(tz=True)] | None
Bytes = Annotated[int, Meta(ge=0, le=2**63 - 1)]
Enforcement = Literal[
    "none", "pods", "kube-reserved", "system-reserved", "kube-reserved-compressible", "system-reserved-compressible"
]


class Quantity(str):
    """A valid quantity that is not negative."""


class Threshold(str):
    """A valid quantity or percentage."""


def decode_text(kind: type, value: Any) -> Any:
    """msgspec's `dec_hook` for the two types above: it adds the field's path to a ValueError."""
    text = str(value)
    if kind is Threshold:
        threshold_amount(text, 0)
    elif parse_quantity(text) < 0:
        raise ValueError(f"{text!r} is negative")
    return kind(text)


Annotations = TypedDict(
    "Annotations", {"kubernetes.io/config.source": str, "kubernetes.io/config.mirror": str}, total=False
)


class Metadata(TypedDict, total=False):
    name: Required[str]
    namespace: str
    uid: str
    annotations: Annotations | None
    deletionTimestamp: Time


class Condition(TypedDict, total=False):
    type: Required[str]
    status: Required[str]
    reason: str
    message: str


class Resources(TypedDict, total=False):
    requests: dict[str, Quantity] | None
    limits: dict[str, Quantity] | None


class Probe(TypedDict, total=False):
    failureThreshold: int
    terminationGracePeriodSeconds: int


class Container(TypedDict, total=False):
    name: Required[str]
    resources: Resources | None
    restartPolicy: str
    livenessProbe: Probe
    startupProbe: Probe


class VolumeSource(TypedDict, total=False):
    medium: str


class Volume(TypedDict, total=False):
    name: Required[str]
    emptyDir: VolumeSource | None
    configMap: VolumeSource
    gitRepo: VolumeSource
    hostPath: VolumeSource


class PodOs(TypedDict, total=False):
    name: str


class PodSpec(TypedDict, total=False):
    containers: Required[Annotated[list[Container], Meta(min_length=1)]]
    initContainers: list[Container]
    resources: Resources | None
    overhead: dict[str, Quantity] | None
    nodeName: str
    priority: int
    priorityClassName: str
    terminationGracePeriodSeconds: int
    volumes: list[Volume]
    os: PodOs


class StateDetail(TypedDict, total=False):
    reason: str
    message: str
    exitCode: int
    startedAt: Time
    finishedAt: Time


class State(TypedDict, total=False):
    waiting: StateDetail
    terminated: StateDetail


class ContainerStatus(TypedDict, total=False):
    name: Required[str]
    restartCount: int
    state: State
    lastState: State
    resources: Resources | None
    allocatedResources: dict[str, Quantity] | None


class PodStatus(TypedDict, total=False):
    phase: str
    reason: str
    message: str
    qosClass: Literal["Guaranteed", "Burstable", "BestEffort"]
    conditions: list[Condition]
    containerStatuses: list[ContainerStatus]
    initContainerStatuses: list[ContainerStatus]
    resources: Resources | None
    resize: str


class Pod(TypedDict, total=False):
    kind: Literal["Pod"]
    metadata: Required[Metadata]
    spec: Required[PodSpec]
    status: PodStatus


class NodeSwap(TypedDict, total=False):
    capacity: Bytes


class NodeInfo(TypedDict, total=False):
    swap: NodeSwap
    kubeletVersion: str
    operatingSystem: str


class NodeStatus(TypedDict, total=False):
    capacity: dict[str, Quantity]
    allocatable: dict[str, Quantity]
    conditions: list[Condition]
    nodeInfo: NodeInfo


class Node(TypedDict, total=False):
    kind: Literal["Node"]
    metadata: Required[Metadata]
    status: NodeStatus


class Reference(TypedDict, total=False):
    kind: str
    name: str
    namespace: str
    uid: str
    fieldPath: str


class EventSource(TypedDict, total=False):
    component: str
    host: str


class EventSeries(TypedDict, total=False):
    lastObservedTime: Time
    count: int


class Event(TypedDict, total=False):
    """As the core API has it, then the names that events.k8s.io gives the same fields."""

    kind: Literal["Event"]
    involvedObject: Reference
    count: int
    reason: str
    message: str
    source: EventSource
    lastTimestamp: Time
    eventTime: Time
    series: EventSeries | None
    regarding: Reference
    note: str
    deprecatedCount: int
    deprecatedSource: EventSource
    deprecatedLastTimestamp: Time


ListMetadata = TypedDict("ListMetadata", {"continue": str}, total=False)


class Header(TypedDict, total=False):
    kind: str
    message: str


class Page[Item](TypedDict, total=False):
    kind: str
    metadata: ListMetadata
    items: list[Item] | None


class MemorySwap(TypedDict, total=False):
    swapBehavior: str


class KubeletConfig(TypedDict, total=False):
    kubeReserved: dict[str, Quantity]
    systemReserved: dict[str, Quantity]
    evictionHard: dict[str, Threshold]
    evictionSoft: dict[str, Threshold]
    evictionSoftGracePeriod: dict[str, str]
    enforceNodeAllocatable: list[Enforcement]
    cgroupsPerQOS: bool
    memorySwap: MemorySwap


class Configz(TypedDict):
    kubeletconfig: KubeletConfig


class Stall(TypedDict):
    avg10: float
    avg60: float
    avg300: float


class Psi(TypedDict, total=False):
    some: Stall
    full: Stall


class Usage(TypedDict, total=False):
    workingSetBytes: Bytes
    availableBytes: Bytes
    psi: Psi


class SwapUsage(TypedDict, total=False):
    swapAvailableBytes: Bytes
    swapUsageBytes: Bytes


class SystemContainer(TypedDict, total=False):
    name: str
    memory: Usage


class DiskUsage(TypedDict, total=False):
    name: str
    usedBytes: Bytes
    capacityBytes: Bytes


class RuntimeStats(TypedDict, total=False):
    imageFs: DiskUsage
    containerFs: DiskUsage


class NodeStats(TypedDict, total=False):
    nodeName: str
    systemContainers: list[SystemContainer]
    cpu: Usage
    memory: Usage
    io: Usage
    swap: SwapUsage
    fs: DiskUsage
    runtime: RuntimeStats


class ContainerStats(TypedDict, total=False):
    rootfs: DiskUsage
    logs: DiskUsage


class ProcessStats(TypedDict, total=False):
    process_count: int


class PodStats(TypedDict, total=False):
    podRef: Required[Reference]
    memory: Usage
    containers: list[ContainerStats] | None
    volume: list[DiskUsage]
    process_stats: ProcessStats


class Summary(TypedDict, total=False):
    node: Required[NodeStats]
    pods: list[PodStats] | None
