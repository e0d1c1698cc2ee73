"""How goals become a score, on labs that ask only for answers."""

import pytest

from kubelab.checks import Answers
from kubelab.checks.errors import ClusterError
from kubelab.course.lab import Lab
from kubelab.fixtures.provider import quietly
from kubelab.grading.attempt import Attempt
from kubelab.grading.runner import run_goals

GOALS = '''
import pytest
from kubelab.checks import Converging, goal, safeguard

looks = []

@goal()
def test_first(answers):
    """First."""
    {first}

@goal(points=2, after=test_first)
def test_second(answers: OnlyForTypeCheckers):
    """Second."""
    answers["a"].equals(1)

@safeguard(protects=[test_second])
def test_guard({needs}):
    """Guard."""
    {guard}
'''


@pytest.fixture
def grade(tmp_path):
    def no_cluster():
        raise ClusterError("gone")

    def grade(first="pass", guard="pass", needs=""):
        folder = tmp_path / "50-x"
        folder.mkdir()
        (folder / "lab.yaml").write_text("{title: X, namespace: x, revision: 1, variants: [{}]}")
        (folder / "test_x.py").write_text(GOALS.format(first=first, guard=guard, needs=needs))
        (folder / "pytest.ini").write_text("[pytest]\naddopts = -k first")
        attempt = Attempt(Lab(folder), 0, Answers({"a": "1"}), no_cluster, quietly)
        run_goals(attempt)
        result = attempt.result()
        assert all(goal.message == "gone" for goal in result.goals[-1:] if needs)
        return result.score, result.exit_status, [goal.status for goal in result.goals]

    return grade


def test_stray_configuration_deselects_nothing(grade, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-k second")
    assert grade() == (3, 0, ["passed", "passed", "passed"])


def test_a_failed_prerequisite_blocks(grade):
    assert grade(first="answers['a'].equals(2)") == (0, 1, ["failed", "blocked", "passed"])


def test_a_broken_safeguard_forfeits_only_what_it_protects(grade):
    assert grade(guard="assert False") == (1, 1, ["passed", "blocked", "failed"])


@pytest.mark.parametrize("first", ["1 / 0", "pytest.skip()", "pytest.xfail()"])
def test_a_goal_without_a_verdict_is_never_a_zero(grade, first):
    assert grade(first=first) == (None, 3, ["error", "error", "passed"])


def test_a_missing_cluster_is_an_error(grade):
    assert grade(needs="cluster") == (None, 3, ["passed", "error", "error"])


def test_a_goal_is_read_again_while_it_converges(grade):
    assert grade(first="looks.append(1)\n    if len(looks) < 2: raise Converging('soon')")[0] == 3


def test_converging_past_the_deadline_is_an_error(grade, monkeypatch):
    monkeypatch.setattr("kubelab.grading.attempt.DEADLINE", 0)
    assert grade(first="raise Converging('soon')")[:2] == (None, 3)


def test_the_grader_makes_pytest_warn_of_nothing(grade, monkeypatch):
    main = pytest.main
    monkeypatch.setattr(pytest, "main", lambda options, plugins: main(["-Werror", *options], plugins))
    assert grade() == (3, 0, ["passed", "passed", "passed"])
