"""Marking recorded work: the goals that the learner's check ran, over what that check read. No cluster takes part."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from msgspec import Struct

from kubelab.checks import Answers, Cluster
from kubelab.checks.errors import KubelabError
from kubelab.checks.goals import Goal
from kubelab.checks.journal.history import HISTORY
from kubelab.course.lab import ANONYMOUS, Lab
from kubelab.fixtures.provider import quietly
from kubelab.grading.attempt import Attempt
from kubelab.grading.consistency import disagreements
from kubelab.grading.evidence import Evidence
from kubelab.grading.findings import Finding, finding
from kubelab.grading.results import LabResult
from kubelab.grading.runner import run_each
from kubelab.grading.work import Work

EXAM = "exam:"
"""Begins the ID that a class's server makes up to pick an exam's figures."""
AS_EXAM = "Done with the figures of an exam."


class Mark(Struct, frozen=True):
    result: LabResult | None
    """None if only a replay can tell."""
    needs_replay: str = ""
    disputes: tuple[str, ...] = ()
    """Why the result must not count until a replay or the instructor settles it."""
    remarks: tuple[str, ...] = ()
    """For the instructor."""
    fingerprints: tuple[str, ...] = ()
    """Two learners who share one hold the same work."""
    findings: dict[str, Finding] = {}


@dataclass(kw_only=True)
class _Recorded(Attempt):
    evidence: Evidence

    def judge(self, goal: Goal, test: Callable[..., None], arguments: dict[str, Any]) -> None:
        self.cluster.view.show(self.evidence.look_of(goal.id))
        self._look(test, arguments)


def variant_of(lab: Lab, learner: str, work: Work) -> int:
    return lab.variant_for(work.done_as or learner)


def mark_all(lab: Lab, works: Iterable[tuple[str, Work]]) -> list[Mark]:
    """For each learner ID with their work, in one pytest run."""
    marks: list[Mark] = []

    def attempts() -> Iterator[Attempt]:
        for learner, work in works:
            attempt = None
            if work.evidence and work.revision == lab.revision and work.variant in range(len(lab.description.variants)):
                yield (attempt := _recorded(lab, work, work.evidence))
            marks.append(_mark(lab, learner, work, attempt))

    run_each(lab, attempts())
    return marks


def _recorded(lab: Lab, work: Work, evidence: Evidence) -> Attempt:
    cluster = Cluster(None, lab.namespace)
    cluster.view.show(evidence.last)
    return _Recorded(lab, work.variant, Answers(work.answers), lambda: cluster, quietly, evidence=evidence)


def _mark(lab: Lab, learner: str, work: Work, attempt: Attempt | None) -> Mark:
    remarks: list[str] = []
    disputes: list[str] = []
    if work.done_as.startswith(EXAM):
        remarks.append(AS_EXAM)
    elif work.done_as:
        whose = "without an ID, and so with the first variant's figures" if work.done_as == ANONYMOUS else None
        remarks.append(f"Done {whose or f'with the figures of the ID {work.done_as[:100]}'}.")
    if work.variant != variant_of(lab, learner, work):
        (disputes if work.evidence else remarks).append("Made with another ID's figures.")
    if (work.evidence or work.checksum) and work.checksum != work.digest():
        disputes.append("It was changed after the check: its checksum is wrong.")
    if not attempt or not work.evidence:
        why = "Its evidence is of another revision of the lab." if work.evidence else "It has no evidence."
        return Mark(None, why, tuple(disputes), tuple(remarks))
    try:
        for key, text in disagreements(lab, work).items():
            if key in work.evidence.oddities:
                remarks.append(f"So it was at the check already: {text}")
            else:
                disputes.append(text)
        fingerprints = _fingerprints(lab, work.evidence)
    except KubelabError, LookupError, TypeError, ValueError, AttributeError:
        disputes.append("Its evidence is not what a check records.")
        fingerprints = ()
    result = attempt.result()
    failed = (goal.id for goal in result.goals if goal.status == "failed")
    findings = {goal: finding(lab, work.variant, attempt.failures[goal]) for goal in failed}
    known, why = (None, result.cause) if result.score is None else (result, "")
    return Mark(known, why, tuple(disputes), tuple(remarks), fingerprints, findings)


def _fingerprints(lab: Lab, evidence: Evidence) -> tuple[str, ...]:
    """The node's clock at the check and at the first step, to the microsecond. Ready states are shared; these not."""
    history = evidence.last[HISTORY]
    moments = [history["now"], *(time for time, _ in history["timeline"][:1])]
    texts = (f"{lab.id} {history['start']['time']} {moment}" for moment in moments)
    return tuple(hashlib.sha256(text.encode()).hexdigest()[:20] for text in texts)
