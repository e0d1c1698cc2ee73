"""A value that knows what it is and where it was read, so that a failure can say so."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from kubelab.checks.errors import Unmet
from kubelab.checks.quantity import format_bytes, format_millis
from kubelab.checks.transport.view import View

UNITS: dict[str, Callable[[int], str]] = {
    "memory": format_bytes,
    "ephemeral-storage": format_bytes,
    "cpu": format_millis,
}


def expect(holds: object, what: str, *, found: object = None, hint: str = "", command: str = "") -> None:
    """For what no reading covers. `found` is the evidence, and `command` shows it again."""
    if not holds:
        given = "" if found is None else str(found)
        problem = f"Expected {what}, and found {given}." if given else f"Expected {what}."
        raise Unmet(problem, hint=hint, command=command, mistake=f"Expected {what}.", given=given, expected=what)


@dataclass(frozen=True)
class Reading[T]:
    view: View
    what: str
    value: T | None
    source: str
    command: str
    unit: str = ""
    absent: str = "not set"

    def equals(self, expected: T, *, hint: str = "", near: Mapping[T | None, str] | None = None) -> None:
        """`near` gives likely mistakes a hint of their own."""
        particular = near.get(self.value, "") if near else ""  # the value may be unhashable
        self._hold(self.value == expected, f"wrong. {particular}", self._show(expected), particular or hint)

    def at_least(self: Reading[int], bound: int, *, called: str = "", hint: str = "") -> None:
        """`called` stands in for a bound that the learner is asked to find."""
        holds, exact = self.value is not None and self.value >= bound, f"at least {self._show(bound)}"
        self._hold(holds, "too low.", exact, hint, said=called and f"at least {called}")

    def at_most(self: Reading[int], bound: int, *, called: str = "", hint: str = "") -> None:
        holds, exact = self.value is not None and self.value <= bound, f"at most {self._show(bound)}"
        self._hold(holds, "too high.", exact, hint, said=called and f"at most {called}")

    def between(self: Reading[int], low: int, high: int, *, hint: str = "") -> None:
        self.at_least(low, hint=hint)
        self.at_most(high, hint=hint)

    def require(self, holds: bool, expected: str, *, hint: str = "") -> None:
        self._hold(holds, f"not {expected}.", expected, hint)

    def _hold(self, holds: bool, fault: str, expected: str, hint: str, said: str = "") -> None:
        seen = f"{self.what} is {self._show(self.value)}"
        if (line := f"{seen} ({self.source})") not in self.view.cited:
            self.view.cited.append(line)
        if not holds:
            raise Unmet(
                f"{seen}; expected {said or expected}.",
                source=self.source,
                command=self.command,
                hint=hint,
                mistake=f"{self.what} is {f'{self.absent}.' if self.value is None else fault.strip()}",
                given=self._show(self.value),
                expected=expected,
            )

    def _show(self, value: Any) -> str:
        return self.absent if value is None else UNITS.get(self.unit, str)(value)
