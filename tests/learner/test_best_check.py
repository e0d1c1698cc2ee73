"""Which check counts where the scores tie, as they always do in an assessed lab. The work is from real checks."""

from pathlib import Path
from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from kubelab.course.catalog import Catalog
from kubelab.grading.results import LabResult
from kubelab.grading.submission import load
from kubelab.learner import checking, handing_in
from kubelab.learner.home import Home

LAB = Catalog().find("3")
SOLVED = load((Path(__file__).parents[1] / "samples/v2/solved.json").read_bytes()).labs[LAB.id]
WORKS = {
    "solved": SOLVED,
    "untouched": replace(SOLVED, journal=(), answers={}),
    "steps": replace(SOLVED, answers={}),
    "answers": replace(SOLVED, journal=()),
}
RECORDED = LabResult(LAB.id, "recorded", 0, 0, ())


@pytest.fixture
def keep(tmp_path, monkeypatch):
    """Ends a check that found this work."""

    def keep_journal(home, lab, work):
        home.note(lab, work=work)
        return work

    def keep(lab, work, result, patient=True):
        seen = {"cluster": SimpleNamespace(history=work), "answers": SimpleNamespace(given=work.answers)}
        checking._keep(Home(tmp_path), SimpleNamespace(lab=lab, result=lambda: result, patient=patient, **seen))

    monkeypatch.setattr(checking.recording, "fill_up", lambda attempt: None)
    monkeypatch.setattr(checking.recording, "with_evidence", lambda attempt, work: work)
    monkeypatch.setattr(checking.journal, "keep", keep_journal)
    return keep


def changed(**description):
    lab = Catalog().find(LAB.id)
    lab.description = replace(lab.description, **description)
    return lab


@pytest.mark.parametrize(
    ("checks", "counts"),
    [
        (["solved", "untouched"], "solved"),
        (["steps", "untouched"], "steps"),
        (["answers", "untouched"], "answers"),
        (["untouched", "solved"], "solved"),
        (["solved", "untouched", "steps"], "steps"),
        (["untouched"], "untouched"),
    ],
)
def test_the_latest_check_with_any_work_is_handed_in(tmp_path, keep, checks, counts):
    for name in checks:
        keep(LAB, WORKS[name], RECORDED)
    handed = handing_in.counted(Home(tmp_path), LAB)
    assert (handed.journal, handed.answers) == (WORKS[counts].journal, WORKS[counts].answers)


@pytest.mark.parametrize("patient", [True, False])
def test_submit_checks_again_after_a_glance_at_withheld_goals(tmp_path, keep, patient):
    lab = changed(withheld="all")
    keep(lab, WORKS["steps"], RECORDED, patient)
    assert handing_in._is_unchecked(Home(tmp_path), lab) != patient


def test_a_pass_of_an_earlier_revision_is_no_mark_and_spares_no_check(tmp_path, keep):
    home, revised = Home(tmp_path), changed(revision=LAB.revision + 1)
    keep(LAB, WORKS["steps"], LabResult(LAB.id, "passed", 5, 5, ()))
    home.note(LAB, work=replace(SOLVED, journal=SOLVED.journal[:1] * 9))
    assert (home.has_passed(LAB), handing_in._is_unchecked(home, LAB)) == (True, False)
    assert (home.mark(revised), handing_in._is_unchecked(home, revised)) == (None, True)
