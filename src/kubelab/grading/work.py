"""What a learner did in one lab, and what their check saw of it."""

from typing import Self
lazy import hashlib

import msgspec
from msgspec import Struct

from kubelab.checks.journal.steps import Step
from kubelab.grading.evidence import Evidence
lazy from kubelab.checks.journal.history import HISTORY, History


class Work(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    revision: int
    variant: int
    capacity: int
    """The memory of the learner's node in bytes, on which some answers depend."""
    answers: dict[str, str] = {}
    journal: tuple[Step, ...] = ()
    evidence: Evidence | None = None
    """Without it, only a replay can grade the work."""
    checksum: str = ""
    """Of all above, made at the check. It shows an edit, and stops nobody who works it out again."""
    done_as: str = ""
    """The ID whose figures it was done with, where that is not its owner's."""
    hints: dict[str, int] = {}
    """How many were opened, by goal."""
    solution_opened: bool = False

    def sealed(self) -> Self:
        return msgspec.structs.replace(self, checksum=self.digest())

    def digest(self) -> str:
        parts = self.revision, self.variant, self.capacity, self.answers, self.journal, self.evidence
        return hashlib.sha256(msgspec.json.encode(parts, order="sorted")).hexdigest()

    @property
    def is_begun(self) -> bool:
        return bool(self.journal or self.answers)

    @property
    def history(self) -> History | None:
        """Of the checked cluster."""
        try:
            return msgspec.convert(self.evidence.last[HISTORY], History) if self.evidence else None
        except KeyError, msgspec.ValidationError:
            return None

    def timeline(self) -> list[tuple[float | None, Step]]:
        """The journal, with the seconds since the lab's start of each step that no replay did again."""
        history = self.history
        if history and history.steps == self.journal and isinstance(start := history.start.get("time"), float):
            return [(history.between(start, time), step) for time, step in history.timeline]
        return [(None, step) for step in self.journal]
