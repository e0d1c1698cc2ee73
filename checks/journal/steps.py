"""A learner's work as data: the steps that a journal holds and that replay applies."""

from typing import Literal

from msgspec import Struct

from kubelab.checks.api import Json

PodState = Literal["", "ready", "unready", "ending"]
"""The last is that of a pod that has finished, or has been deleted or evicted before."""


def rollout_of(deployment: Json) -> tuple[int, ...]:
    return tuple(deployment["status"].get(count, 0) for count in ("replicas", "updatedReplicas", "availableReplicas"))


class _Step(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, tag_field="step"):
    pass


class Write(_Step, frozen=True, tag="write"):
    """A successful API write, recorded by its effect so that the client and the patch type do not matter."""

    verb: Literal["create", "update", "delete"]
    api: str
    resource: str
    name: str
    namespace: str = ""
    subresource: str = ""
    body: Json = {}
    rollout: tuple[int, ...] = ()
    """For a Deployment, how far it had got when the learner wrote to it: see `rollout_of`."""
    pod_was: PodState = ""
    """For a pod's deletion or eviction, where that is known."""
    within: float = 0
    """Seconds since the learner last deleted a pod, if one that they deleted could still be terminating."""

    @property
    def removes_a_pod(self) -> bool:
        """One that was not on its way out already."""
        removal = self.verb == "delete" or self.subresource == "eviction"
        return self.resource == "pods" and removal and self.pod_was != "ending"

    @property
    def is_cosmetic(self) -> bool:
        """It touched only labels and annotations."""
        return self.verb == "update" and self.body.keys() <= {"metadata"}

    def __str__(self) -> str:
        part = f" ({self.subresource})" if self.subresource else ""
        return f"{self.verb} {self.resource}/{self.name}{part}"


class KubeletSettings(_Step, frozen=True, tag="kubelet"):
    """The resource settings with which the kubelet started, from configz."""

    settings: Json

    def __str__(self) -> str:
        return "restart the kubelet with new settings"


class Eviction(_Step, frozen=True, tag="eviction"):
    """The kubelet evicted a pod. Replay waits for the same to happen, and never takes it on trust."""

    pod: str
    resource: str

    def __str__(self) -> str:
        return f"the kubelet evicts {self.pod} for {self.resource}"


Step = Write | KubeletSettings | Eviction
