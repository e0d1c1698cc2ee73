"""One look at a cluster. Each thing is read once and kept by name, so goals agree, and the look is their evidence."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, field
from typing import Any, Protocol, cast

from kubelab.checks.api import LAST_APPLIED, Json, api_path
from kubelab.checks.errors import ClusterError, NotRecorded
from kubelab.checks.journal.steps import Step
from kubelab.checks.quantity import to_bytes

NODES = "/api/v1/nodes"


class Link(Protocol):
    """The transport. Every call has a deadline, and raises ClusterError when there is no answer."""

    def find(self, path: str) -> Json | None: ...

    def text(self, path: str) -> str: ...

    def run(self, script: str) -> str:
        """The output of a shell script that succeeded on the node."""


@dataclass
class _Look:
    """Shared by the views of several namespaces."""

    readings: Json = field(default_factory=dict)
    derived: dict[str, Any] = field(default_factory=dict)


class View:
    def __init__(self, link: Link | None, namespace: str) -> None:
        """Without a link it has only the readings that it is shown."""
        self._link, self.namespace = link, namespace
        self.remembered: Sequence[tuple[float, Step]] = ()
        """Steps seen on this node before, which count even if it has lost them."""
        self.cited: list[str] = []
        """What the present goal has compared, in words."""
        self._look = _Look()

    @property
    def is_live(self) -> bool:
        return self._link is not None

    @property
    def link(self) -> Link:
        """A goal reads through `read`, or the reading is not recorded."""
        if self._link is None:
            raise NotRecorded("the live cluster")
        return self._link

    @property
    def readings(self) -> Json:
        return self._look.readings

    def of(self, namespace: str) -> View:
        other = copy(self)
        other.namespace = namespace
        return other

    def forget(self) -> None:
        """Begins a new look."""
        self.show({})

    def show(self, readings: Json) -> None:
        if readings is not self.readings:
            self._look.readings, self._look.derived = readings, {}

    def read[T](self, name: str, fetch: Callable[[Link], T]) -> T:
        """The name says what the reading means, not how it is fetched, and is stored with it. The value is JSON."""
        if name not in self.readings:
            if self._link is None:
                raise NotRecorded(name)
            self.readings[name] = fetch(self._link)
        return cast(T, self.readings[name])

    def once[T](self, key: str, derive: Callable[[], T]) -> T:
        """For what is worked out during a look, and is no reading."""
        if key not in self._look.derived:
            self._look.derived[key] = derive()
        return cast(T, self._look.derived[key])

    def find(self, path: str) -> Json | None:
        return self.read(path, lambda link: _fit_to_keep(link.find(path)))

    def get(self, path: str) -> Json:
        if not (found := self.find(path)):
            raise ClusterError(f"The API server has nothing at {path}.")
        return found

    def all(self, resource: str, api: str = "v1") -> list[Json]:
        """The objects of one kind in the lab's namespace."""
        return cast(list[Json], self.get(api_path(api, resource, self.namespace))["items"])

    def named(self, resource: str, name: str, api: str = "v1") -> Json | None:
        return next((obj for obj in self.all(resource, api) if obj["metadata"]["name"] == name), None)

    @property
    def nodes(self) -> list[Json]:
        return cast(list[Json], self.get(NODES)["items"])

    @property
    def node(self) -> Json:
        """The one that runs the control plane, and on which commands run."""
        if not self.nodes:
            raise ClusterError("The cluster has no node. `kubelab reset` starts the lab afresh.")
        return self.nodes[0]

    @property
    def capacity(self) -> int:
        return to_bytes(self.node["status"]["capacity"]["memory"])


@dataclass(frozen=True)
class ApiObject:
    view: View
    raw: Json

    @property
    def name(self) -> str:
        return str(self.raw["metadata"]["name"])


def _fit_to_keep(reply: Json | None) -> Json | None:
    """Without the server's bookkeeping, and with no more of a Secret than the names of its keys."""
    if not reply:
        return reply
    for obj in reply.get("items") or [reply]:
        metadata = obj.get("metadata", {})
        metadata.pop("managedFields", None)
        metadata.get("annotations", {}).pop(LAST_APPLIED, None)
        if reply.get("kind") in ("Secret", "SecretList"):
            obj["data"] = dict.fromkeys(obj.get("data") or (), "")
    return reply
