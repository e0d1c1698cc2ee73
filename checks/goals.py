"""Declaring a lab's goals: one small function each, its docstring the title."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

type Test = Callable[..., None]


def goal_id(test: Test) -> str:
    return test.__name__.removeprefix("test_").replace("_", "-")


@dataclass(frozen=True)
class Goal:
    id: str
    title: str
    points: int
    after: str | None = None
    protects: tuple[str, ...] = ()


def goal_of(test: object) -> Goal | None:
    declared = getattr(test, "goal", None)
    return declared if isinstance(declared, Goal) else None


def goal[T: Test](points: int = 1, after: Test | None = None) -> Callable[[T], T]:
    """Something that the learner must bring about. It is blocked until the goal named by `after` passes."""
    if points < 1:
        raise ValueError("a goal is worth at least one point")
    return _declare(points=points, after=goal_id(after) if after else None)


def safeguard[T: Test](protects: Sequence[Test]) -> Callable[[T], T]:
    """Something that holds at the start and must keep holding. Breaking it forfeits the goals that it protects."""
    if not protects:
        raise ValueError("a safeguard protects at least one goal")
    return _declare(points=0, protects=tuple(map(goal_id, protects)))


def _declare[T: Test](**terms: Any) -> Callable[[T], T]:
    def decorate(test: T) -> T:
        if not test.__name__.startswith("test_") or not test.__doc__:
            raise ValueError(f"{test.__name__} needs a name that starts with test_, and a docstring as its title")
        test.__dict__["goal"] = Goal(goal_id(test), test.__doc__.strip().splitlines()[0], **terms)
        return test

    return decorate


class Figures(dict[str, Any]):
    """One variant from lab.yaml, which the brief, the start state and the goals all share: `figures.quota`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"lab.yaml has no figure called {name}")
        return self[name]
