"""What a pod spec asks for and what it runs: the part that pods and templates share."""

from collections.abc import Collection
from dataclasses import dataclass

from kubelab.checks import rules
from kubelab.checks.api import Json
from kubelab.checks.errors import Unmet
from kubelab.checks.objects.reading import Reading
from kubelab.checks.transport.view import View

_PROGRAM = ("image", "command", "args", "env", "envFrom", "workingDir", "lifecycle", "volumeMounts")


def _program(container: Json, field: str, scratch: set[str]) -> object:
    if field == "volumeMounts":  # admission adds a token's mount to pods
        mounts = (each for each in container.get(field, ()) if each["name"] not in scratch)
        return [mount for mount in mounts if not mount["mountPath"].endswith("/serviceaccount")]
    return container.get(field)


@dataclass(frozen=True)
class Spec:
    view: View
    spec: Json
    of: str
    """As in "pod api"."""
    command: str

    def request(self, container: str, resource: str) -> Reading[int]:
        """A pod-level request comes first, since it is what the scheduler and a quota count."""
        spec = rules.with_default_requests(self.spec)
        return self._first("request", container, resource, [spec, self._container(spec, container)])

    def limit(self, container: str, resource: str) -> Reading[int]:
        return self._first("limit", container, resource, [self._container(self.spec, container), self.spec])

    def image(self, container: str) -> Reading[str]:
        """Its name and tag, without a registry."""
        image = self._container(self.spec, container)["image"].rpartition("/")[2]
        return Reading(self.view, f"The image of {container} in {self.of}", image, "the API", self.command)

    def volume(self, name: str) -> Volume:
        for volume in self.spec.get("volumes", ()):
            if volume["name"] == name:
                return Volume(self, volume)
        raise Unmet(f"There is no volume called {name} in {self.of}.", command=self.command)

    def runs_the_same_as(self, original: Json, *, but: Collection[str] = ()) -> None:
        """`but` names the fields, such as `image`, that may differ."""
        now, then = ({each["name"]: each for each in rules.containers(spec)} for spec in (self.spec, original))
        names = Reading(self.view, f"The list of containers in {self.of}", ", ".join(now), "the API", self.command)
        names.equals(", ".join(then))
        # A new emptyDir is what a read-only root file system takes, and no other program.
        scratch = {each["name"] for each in self.spec.get("volumes", ()) if "emptyDir" in each}
        scratch -= {each["name"] for each in original.get("volumes", ())}
        for name, container in now.items():
            differ = (
                each for each in _PROGRAM if _program(container, each, scratch) != _program(then[name], each, scratch)
            )
            if changed := [each for each in differ if each not in but]:
                raise Unmet(
                    f"Container {name} in {self.of} runs something else: its {' and '.join(changed)} changed.",
                    source="the API",
                    command=self.command,
                    hint="Fix the resources, not the program.",
                )

    def _container(self, spec: Json, name: str) -> Json:
        for container in spec["containers"]:
            if container["name"] == name:
                return dict(container)
        raise Unmet(f"There is no container called {name} in {self.of}.", command=self.command)

    def _first(self, side: str, container: str, resource: str, holders: list[Json]) -> Reading[int]:
        amounts = (rules.declared(holder, f"{side}s", resource) for holder in holders)
        amount = next((each for each in amounts if each is not None), None)
        what = f"The {resource} {side} of {container} in {self.of}"
        return Reading(self.view, what, amount, "the API", self.command, resource)


@dataclass(frozen=True)
class Volume:
    holder: Spec
    raw: Json

    @property
    def kind(self) -> Reading[str]:
        """Such as `emptyDir` or `configMap`."""
        return self._reading("kind", next((key for key in self.raw if key != "name"), None))

    @property
    def medium(self) -> Reading[str]:
        """Of an emptyDir: `Memory`, or `disk` where it names none."""
        return self._reading("medium", self._empty_dir.get("medium") or "disk")

    @property
    def size_limit(self) -> Reading[int]:
        return self._reading("sizeLimit", rules.amount(self._empty_dir, "sizeLimit"), "memory")

    @property
    def _empty_dir(self) -> Json:
        self.kind.equals("emptyDir")
        return dict(self.raw["emptyDir"])

    def _reading[T](self, what: str, value: T | None, unit: str = "") -> Reading[T]:
        what = f"The {what} of volume {self.raw['name']} in {self.holder.of}"
        return Reading(self.holder.view, what, value, "the API", self.holder.command, unit)
