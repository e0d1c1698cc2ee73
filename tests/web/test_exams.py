import json
from datetime import UTC, datetime

import pytest

from kubelab.checks.errors import InputError
from kubelab.checks.settling.waiting import eventually
from kubelab.course.catalog import Catalog
from kubelab.course.terms import Course, Exam, Terms
from kubelab.grading.results import GoalResult, LabResult
from kubelab.web.classroom.diary import Diary, Sitting
from kubelab.web.classroom.exams import CourseRules

LAB = Catalog().find("3")
EXAM = "labs:\n  1:\n  3: {exam: {minutes: 60, checks: 2}}\nsolution: true\n"
VERBS = ("brief", "start", "shell", "answer", "check", "reset", "hint", "solution", "debrief", "play")
SITTING = {"brief", "start", "shell", "answer", "check", "reset"}


def at(hour):
    return datetime(2027, 3, 8, hour, tzinfo=UTC)


@pytest.fixture
def rules(tmp_path):
    """Each as a server that starts at that hour reads them."""
    course = Course({LAB.id: Terms(exam=Exam(at(9), at(13), minutes=120, checks=2))})
    return lambda hour: CourseRules(course, Diary(tmp_path / "diary.json"), at(hour).timestamp)


def allowed(rules):
    return {verb for verb in VERBS if not rules.obstacle(verb, LAB)}


def test_only_the_window_lets_an_exam_begin(rules):
    assert [allowed(rules(hour)) for hour in (8, 9, 12, 13)] == [set(), {"start"}, {"start"}, set()]


@pytest.mark.parametrize(("begun", "last", "over"), [(9, 10, 11), (12, 12, 13)], ids=["duration", "window"])
def test_it_ends_at_the_earlier_limit_and_beginning_again_gains_nothing(rules, begun, last, over):
    rules(begun).begin(LAB)
    rules(last).begin(LAB)
    assert (allowed(rules(last)), rules(last).awaits_closing(LAB)) == (SITTING, False)
    assert (allowed(rules(over)), rules(over).awaits_closing(LAB)) == ({"brief"}, True)
    rules(over).close(LAB)
    assert not rules(over).awaits_closing(LAB)


def test_checks_run_out(rules):
    rules(9).begin(LAB)
    for _ in range(2):
        assert allowed(rules(9)) == SITTING
        rules(9).count_check(LAB)
    assert allowed(rules(9)) == SITTING - {"check"}


def test_nothing_of_an_exam_is_sent_before_it_begins_and_no_help_after(server):
    mine = server.client(server.start(EXAM).links["s001"]).connect()
    mine.ask("open", lab=LAB.id)
    assert [lab["id"] for lab in mine.view["labs"]] == ["01-qos", LAB.id]
    for verb in ("answer", "check", "reset"):
        assert mine.ask(verb, lab=LAB.id, key="reason", value="x")["error"] == "Begin the exam first."
    assert not any(text in json.dumps(mine.heard) for text in ("team-a", "REASON", LAB.goals[0].title))

    server.seats["s001"].rules.begin(LAB)
    for verb in ("hint", "solution", "play"):
        assert "no hints" in mine.ask(verb, lab=LAB.id)["error"]
    assert "team-a" in mine.view["page"]["brief"]
    assert (mine.view["page"]["hints"], mine.view["page"]["solution"]) == ({}, None)


def test_a_message_has_no_hint_and_a_check_that_is_not_counted_tells_nothing(server):
    view = server.start(EXAM).seats["s001"].view
    failed = GoalResult("reason", "A", "failed", 0, 1, "Wrong.\nHint: Look.\nSee it: kubectl get events")
    assert view.result(LAB, LabResult.of(LAB.id, [failed])).goals[0].message == "Wrong.\nSee it: kubectl get events"
    broken = LabResult.of(LAB.id, [failed, GoalResult("request", "B", "error", 0, 1, "The kubelet is stopped.")])
    assert {(goal.status, goal.message) for goal in view.result(LAB, broken).goals} == {
        ("error", "The kubelet is stopped.")
    }


@pytest.mark.parametrize(
    ("outcomes", "tries"), [("failed passed", 1), ("error refused failed passed", 3), ("error error error passed", 3)]
)
def test_the_check_at_the_end_is_made_again_only_for_want_of_a_verdict(server, outcomes, tries):
    seat, left = server.start(EXAM).seats["s001"], outcomes.split()

    async def check(lab):
        if (status := left.pop(0)) == "refused":
            raise InputError("The VM did not start.")
        return LabResult.of(lab.id, [GoalResult("reason", "A", status, 0, 1, "")])

    seat.check = check
    seat.home.update(current=LAB.id)
    sitting = seat.diary.entries.exams[LAB.id] = Sitting(began=1)
    eventually(lambda: sitting.closed, "the exam to close", 20)
    assert left == outcomes.split()[tries:]


def test_figures_come_from_the_servers_secret_and_outlast_a_reset_and_a_restart(server, tmp_path):
    roster = "learner\n" + "".join(f"s{number:03}\n" for number in range(24))

    def variants():
        return [seat.home.variant(LAB) for seat in server.seats.values()]

    server.start(EXAM, roster)
    first = variants()
    assert first != [LAB.variant_for(learner) for learner in server.seats]
    for seat in server.seats.values():
        seat.home.discard(LAB)
    server.start(None, roster)  # without --course, it is still an exam
    assert variants() == first and server.seats["s000"].rules.exam(LAB)
    server.data = tmp_path / "another"
    server.start(EXAM, roster)
    assert variants() != first


def test_practice_cannot_become_an_exam(server):
    server.client(server.start().links["s001"]).connect().ask("answer", lab=LAB.id, key="reason", value="x")
    with pytest.raises(InputError, match="s001 has already worked on lab 3"):
        server.start(EXAM)


@pytest.mark.parametrize("allowed", [False, True])
def test_the_solution_is_off_unless_the_course_allows_it(server, allowed):
    mine = server.client(server.start("solution: true" if allowed else None).links["s001"]).connect()
    mine.ask("open", lab=LAB.id)
    assert "FailedCreate" not in json.dumps(mine.heard)
    assert ("error" not in mine.ask("solution", lab=LAB.id)) == allowed
    assert ("FailedCreate" in json.dumps(mine.heard)) == allowed
