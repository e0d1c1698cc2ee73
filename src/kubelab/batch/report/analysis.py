"""How the class did in each lab, and what it misunderstood."""

import re
import statistics
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from kubelab.batch.record import ClassRecord, LabInfo, LabMark, Row
from kubelab.grading.findings import Finding
from kubelab.grading.results import GoalResult

BINS = 10


class Misconception(NamedTuple):
    lab: LabInfo
    goal: GoalSummary
    diagnosis: str
    who: list[tuple[Row, Finding]]

    @property
    def usual(self) -> list[tuple[str, int]]:
        """What was given most, where several learners gave the same."""
        given = Counter(finding.given for _, finding in self.who if finding.given)
        return [(text, count) for text, count in given.most_common(3) if count > 1]


@dataclass
class GoalSummary:
    id: str
    title: str
    safeguard: bool
    outcomes: Counter[str] = field(default_factory=Counter)
    hinted: int = 0
    """The learners who opened a hint."""
    misconceptions: dict[str, Misconception] = field(default_factory=dict)

    @property
    def judged(self) -> int:
        return self.outcomes.total()

    @property
    def rate(self) -> float:
        return self.outcomes["passed"] / self.judged


class LabSummary:
    """Goals are counted among the work with a verdict that nothing disputes."""

    def __init__(self, lab: LabInfo, rows: list[Row]) -> None:
        marks = [(row, row.marks[lab.id]) for row in rows]
        points = [mark.points for _, mark in marks if mark.points is not None]
        self.lab = lab
        self.handed_in = sum(mark.status != "absent" for _, mark in marks)
        self.mean = statistics.mean(points) if points else None
        self.late = sum(mark.lateness == "late" for _, mark in marks)
        self.hinted = sum(any(mark.hints.values()) for _, mark in marks)
        self.solution_openers = [row for row, mark in marks if mark.solution_opened]
        self.goals: dict[str, GoalSummary] = {}
        for row, mark in marks:
            if not in_doubt(mark) and mark.result and mark.result.score is not None:
                for goal in mark.result.goals:
                    self._add(row, mark, goal)

    @property
    def hardest(self) -> GoalSummary | None:
        return min((goal for goal in self.goals.values() if goal.rate < 1), key=lambda goal: goal.rate, default=None)

    def _add(self, row: Row, mark: LabMark, goal: GoalResult) -> None:
        summary = self.goals.get(goal.id) or GoalSummary(goal.id, goal.title, goal.safeguard)
        self.goals[goal.id] = summary
        summary.outcomes[goal.status] += 1
        summary.hinted += bool(mark.hints.get(goal.id))
        if goal.status == "failed":
            finding = mark.findings.get(goal.id) or _from_message(goal.message)
            first = Misconception(self.lab, summary, finding.diagnosis, [])
            summary.misconceptions.setdefault(finding.diagnosis, first).who.append((row, finding))


def in_doubt(mark: LabMark) -> bool:
    """An override gives disputed work a mark, and does not make its evidence true."""
    return bool(mark.disputes) and not (mark.audit and mark.audit.outcome == "confirmed")


def commonest(goals: list[GoalSummary]) -> list[Misconception]:
    found = [each for goal in goals for each in goal.misconceptions.values()]
    return sorted(found, key=lambda each: -len(each.who))


def totals(record: ClassRecord) -> list[float]:
    return [row.score for row in record.learners if row.score is not None]


def distribution(record: ClassRecord) -> list[int]:
    """Learners in each tenth of the maximum. A full score is in the last."""
    bins = Counter(min(int(total * BINS / (record.max_score or 1)), BINS - 1) for total in totals(record))
    return [bins[number] for number in range(BINS)]


def _from_message(message: str) -> Finding:
    """For a verdict that was stored without a finding: its first line, less the figures and quoted answers."""
    problem = message.partition("\n")[0]
    return Finding(re.sub(r"(?<!\w)'.*'(?!\w)|[\w.-]*\d\w*", "…", problem), problem, "")
