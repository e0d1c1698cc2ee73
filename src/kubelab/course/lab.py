"""One lab: a folder, described by its lab.yaml."""

import importlib.util
import re
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Annotated, Any, Literal
lazy import hashlib

import msgspec
from msgspec import Meta, Struct
lazy import jinja2
lazy import yaml

from kubelab.checks.errors import InputError
from kubelab.checks.goals import Figures, Goal, goal_of
from kubelab.fixtures.provider import DISK_THRESHOLDS, KUBELET
lazy from kubelab.fixtures.cache import digest
lazy from kubelab.fixtures.workloads import hold

ANONYMOUS = "anonymous"
LANGUAGES = ("en", "ko")
VARIANTS = 8
PACKAGE = Path(__file__).parents[1]
REFERENCE = Path("solutions/reference.sh")
_ENGINE = ("checks", "fixtures", "grading", "course/lab.py")


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    kind: Literal["word", "integer", "size", "names"]
    ask: str
    choices: tuple[Annotated[tuple[str, ...], Meta(min_length=1)], ...] = ()
    """Each choice's spellings. A learner is shown the first."""


class Description(Struct, frozen=True, forbid_unknown_fields=True):
    """The content of lab.yaml."""

    title: str
    namespace: Annotated[str, Meta(pattern="^[a-z]([a-z0-9-]*[a-z0-9])?$")]
    revision: int
    variants: Annotated[list[dict[str, Any]], Meta(min_length=1, max_length=VARIANTS)]
    answers: dict[Annotated[str, Meta(pattern="^[a-z][a-z0-9_.]*$")], Question] = {}
    replay: list[str] = []
    kubelet: dict[str, Any] = {}
    needs: list[Literal["own-disk", "own-pids", "second-node", "services", "java"]] = []
    conceals: list[Literal["budget", "pods", "deaths"]] = []
    """The parts of `kubelab inspect` that would give an answer away before a pass."""
    withheld: list[str] | Literal["all"] = []
    """What the learners' copy leaves out: goals, hints.md and debrief.md. In that copy, only a sign that it does."""


class Lab:
    def __init__(self, folder: Path) -> None:
        if not (parts := re.fullmatch(r"(\d+)-[a-z0-9-]+", folder.name)):
            raise InputError(f"{folder} must be named like 03-quota: a number, a dash and a lower-case name.")
        self.folder, self.id, self.number = folder, folder.name, int(parts[1])

    def __reduce__(self) -> tuple[type[Lab], tuple[Path]]:
        return Lab, (self.folder,)

    @cached_property
    def description(self) -> Description:
        file = self.folder / "lab.yaml"
        try:
            return msgspec.convert(yaml.load(file.read_bytes(), yaml.CSafeLoader), Description)
        except (yaml.YAMLError, msgspec.ValidationError) as error:
            raise InputError(f"{file} is not valid: {error}") from None

    @property
    def title(self) -> str:
        return self.description.title

    @property
    def namespace(self) -> str:
        return self.description.namespace

    @property
    def revision(self) -> int:
        return self.description.revision

    @property
    def needs(self) -> list[str]:
        return [*self.description.needs, *[DISK_THRESHOLDS] * (KUBELET in self.description.replay)]

    def variant_for(self, learner: str) -> int:
        if learner == ANONYMOUS:
            return 0
        return int.from_bytes(hashlib.sha256(f"{learner}\n{self.id}".encode()).digest()) % len(
            self.description.variants
        )

    def figures(self, variant: int) -> Figures:
        """A variant states only what differs from the first."""
        return Figures(self.description.variants[0] | self.description.variants[variant])

    def render(self, file: str | Path, variant: int, **extra: object) -> str:
        """One of the lab's files, with the variant's figures filled in."""
        engine = jinja2.Environment(undefined=jinja2.StrictUndefined, keep_trailing_newline=True, trim_blocks=True)
        try:
            template = engine.from_string((self.folder / file).read_text(encoding="utf-8-sig"))
            return template.render(self.figures(variant) | extra, hold=hold)
        except (jinja2.TemplateError, TypeError, ValueError, ArithmeticError) as error:
            raise InputError(f"{self.folder / file} cannot be filled in: {error}") from None

    @property
    def handouts(self) -> list[Path]:
        """The files that a learner gets a copy of."""
        return sorted(self.folder.glob("files/*"))

    @cached_property
    def test_file(self) -> Path:
        found = list(self.folder.glob("test_*.py"))
        if len(found) != 1:
            raise InputError(f"{self.folder} needs exactly one test_*.py, which holds its goals.")
        return found[0]

    @cached_property
    def tests(self) -> ModuleType:
        return self._load(self.test_file)

    @cached_property
    def goals(self) -> list[Goal]:
        return [goal for value in vars(self.tests).values() if (goal := goal_of(value))]

    @cached_property
    def start(self) -> ModuleType:
        """start.py: `confirm`, and optionally `images`, `arrange` and `play`."""
        return self._load(self.folder / "start.py")

    @property
    def is_assessed(self) -> bool:
        """This is the learners' copy of a lab whose every goal is withheld."""
        return bool(self.description.withheld) and not self.goals

    @property
    def max_score(self) -> int:
        return sum(goal.points for goal in self.goals)

    @cached_property
    def digest(self) -> str:
        """Changes with anything that decides a verdict."""
        own = [self.folder / name for name in ("lab.yaml", "start.yaml", "start.py", "files")]
        engine = [PACKAGE / name for name in _ENGINE]
        return digest(*own, self.test_file, *engine)

    def _load(self, file: Path) -> ModuleType:
        spec = importlib.util.spec_from_file_location(f"kubelab_lab_{self.number}_{file.stem}", file)
        assert spec and spec.loader
        module = importlib.util.module_from_spec(spec)
        try:
            spec.loader.exec_module(module)
        except Exception as error:
            raise InputError(f"{file} cannot be loaded: {error!r}") from error
        return module
