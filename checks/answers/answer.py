"""The learner's answers. A wrong one is never told the right one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from kubelab.checks.answers import parsing
from kubelab.checks.errors import Unmet
from kubelab.checks.quantity import format_bytes


@dataclass(frozen=True)
class Answer:
    key: str
    text: str
    cited: list[str]

    @property
    def word(self) -> str:
        return self._as(parsing.word)

    @property
    def integer(self) -> int:
        return self._as(parsing.integer)

    @property
    def size(self) -> int:
        return self._as(parsing.size)

    @property
    def names(self) -> tuple[str, ...]:
        return self._as(parsing.names)

    def is_one_of(self, *accepted: str, hint: str = "", near: Mapping[str, str] | None = None) -> None:
        hints = {parsing.word(mistake): text for mistake, text in (near or {}).items()}
        self.require(self.word in map(parsing.word, accepted), hint=hints.get(self.word, hint), expected=accepted[0])

    def equals(self, expected: int, *, hint: str = "", near: Mapping[int, str] | None = None) -> None:
        self.require(self.integer == expected, hint=(near or {}).get(self.integer, hint), expected=str(expected))

    def is_about(self, size: int, tolerance: int, *, hint: str = "", near: Mapping[int, str] | None = None) -> None:
        hints = (text for mistake, text in (near or {}).items() if abs(self.size - mistake) <= tolerance)
        expected = f"{format_bytes(size)}, give or take {format_bytes(tolerance)}"
        self.require(abs(self.size - size) <= tolerance, hint=next(hints, hint), expected=expected)

    def require(self, right: bool, *, hint: str = "", expected: str = "") -> None:
        """Only the instructor is told `expected`."""
        if (line := f"Given for {self.key}: {self.text!r}") not in self.cited:
            self.cited.append(line)
        if not right:
            raise Unmet(
                f"{self.text!r} is not the answer to {self.key}.",
                source="answers.yaml",
                hint=hint,
                mistake=f"A wrong answer to {self.key}. {hint}".strip(),
                given=self.text,
                expected=expected,
            )

    def _as[T](self, parse: Callable[[str], T]) -> T:
        try:
            return parse(self.text)
        except ValueError as form:
            problem, mistake = f"The answer to {self.key}, {self.text!r},", f"The answer to {self.key} is not {form}."
            raise Unmet(f"{problem} is not {form}.", source="answers.yaml", mistake=mistake, given=self.text) from None


@dataclass(frozen=True)
class Answers:
    given: Mapping[str, str]
    cited: list[str] = field(default_factory=list)

    def __getitem__(self, key: str) -> Answer:
        if not self.given.get(key, "").strip():
            problem = f"There is no answer to {key} yet. Record it with: kubelab answer {key} VALUE"
            raise Unmet(problem, mistake=f"No answer to {key}.")
        return Answer(key, self.given[key].strip(), self.cited)
