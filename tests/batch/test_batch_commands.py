"""The commands with the real catalog, on work that needs no cluster."""

import csv
import errno
import os

import pytest
from classroom import hand_in
from click.testing import CliRunner

from kubelab.batch.intake import uploads
from kubelab.batch.replays.jobs import Job, replay_job
from kubelab.checks.errors import InputError, KubelabError
from kubelab.cli.teach import grade
from kubelab.course.catalog import Catalog
from kubelab.grading.submission import Submission, dump
from kubelab.grading.work import Work


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBELAB_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)


def gradebook(folder):
    with (folder / "results/grades.csv").open(encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def test_from_roster_to_gradebook(tmp_path):
    lab = Catalog().labs[0]
    hand_in(tmp_path, nothing=dump(Submission("s001", {})), stranger=dump(Submission("[/red]", {})))
    (tmp_path / "roster.csv").write_text("learner\ns001\ns002\n")
    for _ in range(2):  # The second run finds its own results, and the roster, among the submissions.
        result = CliRunner().invoke(grade, f". --out results --roster roster.csv --lab {lab.number}")
        assert result.exit_code == 0, result.exception
        assert [(row["learner"], row["status"], row[lab.id], row["max_score"]) for row in gradebook(tmp_path)] == [
            ("s001", "graded", "", str(lab.max_score)),
            ("s002", "missing", "", str(lab.max_score)),
            ("[/red]", "unknown", "", str(lab.max_score)),
        ]
        assert "[/red]" in result.output


def test_an_error_ends_with_status_3_after_the_results_are_written(tmp_path):
    lab = Catalog().labs[0]
    hand_in(tmp_path, newer=dump(Submission("s001", {lab.id: Work(lab.revision + 1, 0, 2**31)})))
    error = CliRunner().invoke(grade, "newer.json --out results").exception
    assert isinstance(error, KubelabError) and error.exit_status == 3
    assert [(row["status"], row["score"]) for row in gradebook(tmp_path)] == [("error", "")]


def test_a_run_that_grades_nobody_is_no_success(tmp_path):
    (tmp_path / "class.zip").write_bytes(b"cut short")
    error = CliRunner().invoke(grade, "class.zip --out results").exception
    assert isinstance(error, InputError) and "damaged" in str(error)
    assert "holds no results yet" in str(CliRunner().invoke(grade, "--out results").exception)
    assert not (tmp_path / "results").exists()


def test_a_job_reaches_replay_which_refuses_an_impossible_node(tmp_path):
    lab = Catalog().labs[0]
    hand_in(tmp_path, tiny=dump(Submission("s001", {lab.id: Work(lab.revision, 0, capacity=1)})))
    assert "Replays on clean clusters: 1." in CliRunner().invoke(grade, "tiny.json --out results").output
    assert "a node of 1 bytes" in gradebook(tmp_path)[0]["remarks"]


def test_a_worker_with_another_copy_of_the_lab_gives_no_verdict():
    with pytest.raises(KubelabError, match="differs from the coordinator's"):
        replay_job((), "", Job("01-qos", 0, "key", "other", 5), Work(1, 0, capacity=1))


def test_a_folder_that_can_be_listed_but_not_entered_is_the_instructors_to_mend(tmp_path, monkeypatch):
    def closed(path, real=os.stat, **options):
        if str(path).endswith("work.json"):
            raise PermissionError(errno.EACCES, "Permission denied", str(path))
        return real(path, **options)

    (tmp_path / "work.json").write_text("{}")
    monkeypatch.setattr(os, "stat", closed)  # root is never refused
    with pytest.raises(InputError, match=r"Cannot read .*work\.json: Permission denied"):
        list(uploads([tmp_path]))
