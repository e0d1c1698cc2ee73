"""A few labs, for the machinery that they use. `make validate` proves every lab."""

import warnings

import pytest

from kubelab.authoring.validation import cases, ledger
from kubelab.authoring.validation.trial import Plan, prove
from kubelab.course.catalog import Catalog
from kubelab.fixtures.provider import quietly

pytestmark = pytest.mark.cluster
CATALOG = Catalog()
SEED = 7
LABS = [CATALOG.find(name) for name in ("3", "4", "5", "10", "15")]
REPLAYED = (4, 5, 10)
"""With the replays of tests/grading, one lab for each kind of step."""
TRACES = {"labels": "incident", "annotations": "investigation", "passing-helper": "-hlp", "stuck-helpers": "-dbg"}
"""What the habits that every lab gives a chance leave in a journal."""


@pytest.mark.parametrize("case", [case for lab in LABS for case in cases.essential(lab)], ids=str)
def test_check_evidence_and_resume_give_the_right_verdict(case):
    plan = Plan(SEED, habits=4, replay=case.lab.number in REPLAYED)
    outcome = prove(case, plan, CATALOG, quietly, warnings.warn)
    ledger.record(case, outcome)  # with the other cases, this shows that every goal can fail
    assert outcome.wrong == [], f"--seed {SEED} drew {outcome.habits}"
    assert [name for name in outcome.habits if TRACES.get(name, "") not in repr(outcome.work.journal)] == []
