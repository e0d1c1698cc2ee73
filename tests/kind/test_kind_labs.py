"""Every lab that kind can run, live. A check changes nothing, so one start serves the untouched state and the fix."""

import pytest

from kubelab.authoring.scripts import act
from kubelab.authoring.validation.cases import Case
from kubelab.authoring.validation.trial import learners_with, surprises
from kubelab.course.catalog import Catalog
from kubelab.course.lab import REFERENCE
from kubelab.fixtures.connection import Connection
from kubelab.fixtures.selection import only_in_the_vm
from kubelab.grading import submission
from kubelab.grading.marks import mark_all
from kubelab.learner.checking import check
from kubelab.learner.handing_in import stored

LABS = [lab for lab in reversed(Catalog().labs) if not only_in_the_vm(lab.needs)]
"""The labs that ask the most of a node come first."""
RESUMED = 5
"""The lab that is stopped and started again."""


def kills_outside_the_node(home):
    with Connection(home.machine) as connection:
        counts = connection.run("sed -n 's/^oom_kill //p' /proc/vmstat /sys/fs/cgroup/memory.events")
    everywhere, inside = map(int, counts.split())
    return everywhere - inside


def require_verdict(session, case):
    """The check is right, and the instructor gets the very same result from the submitted file."""
    result = check(session, case.lab)
    assert result.status != "error", result.cause
    assert list(surprises(case, result)) == []
    handed_in = submission.load(submission.dump(stored(session.home, session.catalog)))
    [mark] = mark_all(case.lab, [(handed_in.learner, work := handed_in.labs[case.lab.id])])
    assert (mark.result, mark.disputes, mark.remarks) == (result, (), ())
    return work


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.id)
def test_a_lab_fails_untouched_and_passes_once_solved_live_and_by_its_evidence(lab, session):
    home, solved = session.home, Case(lab, "solution", REFERENCE)
    session.start(lab, next(learners_with(lab, 0)))
    before = kills_outside_the_node(home)
    require_verdict(session, Case(lab, "untouched"))
    act(home, lab, REFERENCE)
    work = require_verdict(session, solved)
    assert kills_outside_the_node(home) == before
    if lab.number == RESUMED:
        session.stop()
        session.start(lab)
        resumed = require_verdict(session, solved)
        assert resumed.journal == work.journal != ()
        assert resumed.evidence != work.evidence
