"""Results folders that earlier releases wrote, and the submissions that they were made from."""

import json
import shutil

import pytest
from classroom import SAMPLES, gradebook, hand_in, snapshot

from kubelab.grading.submission import Submission, dump

OLD = SAMPLES / "v1"


@pytest.fixture
def out(tmp_path):
    return shutil.copytree(OLD / "results", tmp_path / "results")


def cells(out, *columns):
    return {learner: [row[column] for column in columns] for learner, row in gradebook(out).items()}


def test_it_opens_whole_and_takes_more(kubelab, out, tmp_path):
    columns = "score", "max_score", "status", "01-qos", "05-resize", "name"
    assert kubelab("grade", "--out", out)[0] == 0
    assert cells(out, *columns) == cells(OLD / "results", *columns)
    before, after = (json.loads((each / "grades.json").read_bytes())["learners"][0] for each in (OLD / "results", out))
    assert {lab: mark["result"] for lab, mark in after["marks"].items()} == before["labs"]
    assert (after["lms"], after["submissions"][0]["sha256"]) == (before["lms"], before["sha256"])

    assert kubelab("grade", hand_in(tmp_path / "late", b=dump(Submission("s002", {}))), "--out", out)[0] == 0
    assert cells(out, "score", "name") == {"s001": ["10", "Learner One"], "s002": ["0", "Learner Two"]}


def test_its_marks_need_no_cluster_when_the_file_comes_again(kubelab, out):
    assert kubelab("grade", OLD / "kubelab-s001.json", "--out", out)[0] == 0
    status, said = kubelab("grade", "--out", out, "--lab=1", "--lab=3", "--lab=5")
    assert cells(out, "status", "01-qos", "03-quota", "05-resize")["s001"] == ["error", "5", "", "5"]
    assert (
        status == 3 and "03-quota: It has no evidence. A replay needs a cluster" in said and "--provider kind" in said
    )


def test_a_course_applies_to_its_marks(kubelab, out, tmp_path):
    (tmp_path / "course.yaml").write_text("labs: {1: {weight: 20}, 5: {weight: 1}}")
    kubelab("grade", "--out", out, "--course=course.yaml")
    assert cells(out, "score")["s001"] == ["21"]


def test_rows_without_a_mark_are_kept_too(kubelab, out):
    record = json.loads((out / "grades.json").read_bytes())
    graded, missing = record["learners"]
    error = {"lab": "01-qos", "status": "error", "score": None, "max_score": 5, "goals": [], "notes": ["No VM."]}
    record["learners"] += [
        graded | {"learner": "s003", "status": "error", "sha256": "3" * 64, "labs": graded["labs"] | {"01-qos": error}},
        missing
        | {"learner": "s004", "status": "duplicate", "reason": "Different ones.", "flags": ["Keep one of: a, b."]},
        missing | {"learner": "(a.pdf)", "status": "refused", "source": "a.pdf", "reason": "A PDF.", "lms": {}},
    ]
    (out / "grades.json").write_text(json.dumps(record))
    kubelab("grade", "--out", out)
    rows = cells(out, "status", "05-resize", "remarks")
    assert [rows[each][:2] for each in ("s003", "s004", "(a.pdf)")] == [
        ["error", "5"],
        ["refused", ""],
        ["refused", ""],
    ]
    assert "give it to `kubelab grade` again" in rows["s003"][2] and "Keep one of: a, b." in rows["s004"][2]


def test_a_failed_run_leaves_it_as_it_was(kubelab, out):
    before = snapshot(out)
    assert kubelab("grade", OLD / "roster.csv", "--out", out)[0] == 2
    assert snapshot(out) == before


def test_a_workbook_of_the_instructors_own_is_not_replaced(kubelab, out):
    (out / "grades.xlsx").write_text("mine")
    assert "Move it away" in kubelab("grade", "--out", out)[1]
    assert (out / "grades.xlsx").read_text() == "mine"


def test_one_of_version_2_gives_the_same_marks_from_the_work_that_it_kept(kubelab, tmp_path):
    out = shutil.copytree(SAMPLES / "v2/results", tmp_path / "kept")
    (out / "grades.csv").unlink()
    assert kubelab("grade", "--out", out)[0] == 0
    assert gradebook(out) == gradebook(SAMPLES / "v2/results")
    assert cells(out, "score", "status") == {"s001": ["10", "graded"]}
