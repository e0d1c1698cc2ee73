"""What a learner may read about a lab, in their language and with their figures. What they open is noted."""

from typing import NamedTuple

from kubelab.checks.errors import InputError
from kubelab.course import texts
from kubelab.course.lab import REFERENCE, Lab
from kubelab.grading.results import GoalResult
from kubelab.learner.home import Home


class Hints(NamedTuple):
    failing: GoalResult | None
    """The goal that they are for, if the last check failed it."""
    opened: list[str]
    """The newest comes last."""
    total: int


def brief(home: Home, lab: Lab) -> str:
    return texts.brief(lab, home.variant(lab), home.state.language)


def next_hint(home: Home, lab: Lab) -> Hints | None:
    """None if the last check passed."""
    result, seen = home.record(lab).result, home.help_used(lab).seen
    if not (hints := texts.hints(lab, home.variant(lab), home.state.language)):
        raise InputError(f"This course withholds the hints of lab {lab.number}.")
    if result and result.status == "passed":
        return None
    failed = [goal for goal in result.goals if goal.status == "failed" and goal.id in hints] if result else []
    failing = min(failed, key=lambda goal: not goal.safeguard, default=None)  # a broken safeguard voids the rest
    unopened = (goal for goal in hints if seen.get(goal, 0) < len(hints[goal]))
    goal = failing.id if failing else next(unopened, next(iter(hints)))
    count = min(seen.get(goal, 0) + 1, len(hints[goal]))
    home.note_help(lab, seen=seen | {goal: count})
    return Hints(failing, hints[goal][:count], len(hints[goal]))


def solution(home: Home, lab: Lab) -> str:
    if not (lab.folder / REFERENCE).exists():
        instead = " Try `kubelab hint`." if texts.hints(lab, home.variant(lab), home.state.language) else ""
        raise InputError(f"This course withholds the solution of lab {lab.number}.{instead}")
    home.note_help(lab, solution=True)
    return lab.render(REFERENCE, home.variant(lab))


def debrief(home: Home, lab: Lab) -> str:
    """With the figures and answers of the check that passed. Empty if the course withholds it."""
    best = home.best(lab)
    if lab.is_assessed:
        return ""
    if not best or not home.has_passed(lab):
        raise InputError(f"That would give the answer away. Pass `kubelab check {lab.number}` first.")
    answers = best.work.answers or home.answers(lab).read()
    return texts.debrief(lab, best.work.variant, answers, best.work.capacity, home.state.language)
