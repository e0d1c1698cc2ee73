"""How far a learner is with one lab."""

from contextlib import suppress
from typing import Self

from msgspec import Struct

from kubelab.course.lab import Lab
from kubelab.grading.findings import finding
from kubelab.grading.results import LabResult
from kubelab.learner.home import Home


class Standing(Struct, frozen=True):
    score: int | None
    passed: bool
    started: bool
    hints: int
    last: LabResult | None
    mistakes: list[tuple[str, str]]
    """The title and the diagnosis of each goal that the last check failed, if anything had been tried by then."""

    @classmethod
    def read(cls, home: Home, lab: Lab) -> Self:
        best, mark, record = home.best(lab), home.mark(lab), home.record(lab)
        tried = (record.work and record.work.journal) or (best and best.work.answers)
        failed = [goal for goal in record.result.goals if goal.status == "failed"] if tried and record.result else []
        variant = home.variant(lab)
        return cls(
            mark.score if mark else None,
            home.has_passed(lab),
            bool(record.work or record.unread or home.state.current == lab.id),
            sum(home.help_used(lab).seen.values()),
            record.result,
            [(goal.title, finding(lab, variant, AssertionError(goal.message)).diagnosis) for goal in failed],
        )


def stamp(home: Home, lab: Lab) -> list[tuple[int, int]]:
    """Changes with any file in the lab's folder, whether the page or the command line wrote it."""
    with suppress(FileNotFoundError):
        return [(stat.st_ino, stat.st_mtime_ns) for stat in (file.lstat() for file in home.folder(lab).iterdir())]
    return []
