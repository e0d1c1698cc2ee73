"""The pytest plugin: a lab's fixtures, the waiting, and each goal's outcome."""

import inspect
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Any

import pytest

from kubelab.checks import Answers, Cluster, Figures
from kubelab.checks.errors import ClusterError, KubelabError, Unmet
from kubelab.checks.goals import Goal, goal_of
from kubelab.checks.waiting import converge
from kubelab.fixtures.provider import Progress
from kubelab.fixtures.screening import KUBELET
from kubelab.lab import Lab
from kubelab.results import GoalResult, LabResult, Status

DEADLINE = 120


@dataclass
class Attempt:
    """One grading of one lab."""

    lab: Lab
    variant: int
    answers: Answers
    connect: Callable[[], Cluster]
    """Called at most once, and only if a goal reads the cluster."""
    progress: Progress
    patient: bool = True
    outcomes: dict[str, tuple[Status, str, tuple[str, ...]]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    cluster: Cluster | None = None
    breakdown: ClusterError | None = None
    """After the cluster has failed to answer once, no further goal waits for it."""

    def judge(self, goal: Goal, test: Callable[..., None], arguments: dict[str, Any]) -> None:
        cluster: Cluster | None = arguments.get("cluster")

        def look() -> None:
            self.answers.evidence.clear()
            if cluster:
                self._require_alive(cluster)
            test(**arguments)

        def wait(reason: str) -> None:
            self.progress(reason)
            if cluster:
                cluster.view.forget()
                cluster.view.evidence.clear()

        if cluster and self.breakdown:
            raise self.breakdown
        if not self.patient:
            return look()
        try:
            converge(look, DEADLINE, wait)
        except ClusterError as error:
            self.breakdown = error
            raise

    def record(self, goal: Goal, status: Status, message: str = "") -> None:
        sources = [self.answers.evidence, self.cluster.view.evidence if self.cluster else []]
        self.outcomes[goal.id] = status, message, tuple(line for source in sources for line in source)
        for source in sources:
            source.clear()

    def result(self) -> LabResult:
        outcomes = {
            goal.id: self.outcomes.get(goal.id, ("error", "The goal was not run.", ())) for goal in self.lab.goals
        }
        results = []
        for goal in self.lab.goals:
            status, message, evidence = outcomes[goal.id]
            broken = [each for each in self.lab.goals if goal.id in each.protects and outcomes[each.id][0] != "passed"]
            if status == "passed" and broken:
                status, message = _held_up_by(outcomes[broken[0].id][0]), f"This counts only with: {broken[0].title}"
            points = goal.points if status == "passed" else 0
            results.append(
                GoalResult(goal.id, goal.title, status, points, goal.points, message, bool(goal.protects), evidence)
            )
        return LabResult.of(self.lab.id, results, tuple(self.notes))

    def _require_alive(self, cluster: Cluster) -> None:
        try:
            cluster.require_alive()
        except Unmet as broken:
            if KUBELET not in self.lab.description.replay:  # where its config is the task, the goals say so
                raise ClusterError(str(broken)) from None


class Grader:
    """Runs lab modules. `sit` gives the attempt at a lab, for as long as its module runs."""

    def __init__(self, sit: Callable[[Lab], AbstractContextManager[Attempt]]) -> None:
        self._sit = sit

    @pytest.fixture(scope="module")
    def attempt(self, request: pytest.FixtureRequest) -> Iterator[Attempt]:
        with self._sit(Lab(request.path.resolve().parent)) as attempt:
            yield attempt

    @pytest.fixture
    def figures(self, attempt: Attempt) -> Figures:
        return attempt.lab.figures(attempt.variant)

    @pytest.fixture
    def answers(self, attempt: Attempt) -> Answers:
        return attempt.answers

    @pytest.fixture(scope="module")
    def cluster(self, attempt: Attempt) -> Cluster:
        attempt.cluster = attempt.connect()
        return attempt.cluster

    def pytest_collection_modifyitems(self, items: list[pytest.Function]) -> None:
        for item in items:
            if goal_of(item.obj) and "attempt" not in item.fixturenames:
                item.fixturenames.insert(0, "attempt")

    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        if not (goal := goal_of(pyfuncitem.obj)):
            return None
        attempt: Any = pyfuncitem.funcargs["attempt"]
        if goal.after and (before := attempt.outcomes.get(goal.after)) and before[0] != "passed":
            title = next(each.title for each in attempt.lab.goals if each.id == goal.after)
            attempt.record(goal, _held_up_by(before[0]), f"First: {title}")
            pytest.fail(f"Blocked. First: {title}", pytrace=False)
        names = inspect.signature(pyfuncitem.obj).parameters
        attempt.judge(goal, pyfuncitem.obj, {name: pyfuncitem.funcargs[name] for name in names})
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Function, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        error = call.excinfo.value if call.excinfo else None
        goal, attempt = goal_of(item.obj), (item.funcargs or {}).get("attempt")
        if goal and isinstance(attempt, Attempt) and goal.id not in attempt.outcomes:
            if isinstance(error, AssertionError) and call.when == "call":
                attempt.record(goal, "failed", str(error) or goal.title)
            elif error:
                attempt.record(
                    goal, "error", str(error) if isinstance(error, KubelabError) else f"The goal broke: {error!r}"
                )
            elif call.when == "call":
                attempt.record(goal, "passed")
        if goal and isinstance(error, Unmet | KubelabError):
            # A learner needs the message and no traceback, which is also slow to build.
            text = str(error) if isinstance(error, Unmet) else f"Error, and no verdict: {error}"
            call.excinfo = pytest.ExceptionInfo.from_exception(_failure(text))
        return (yield)


def _held_up_by(status: Status) -> Status:
    return "error" if status == "error" else "blocked"


def _failure(text: str) -> BaseException:
    try:
        pytest.fail(text, pytrace=False)
    except pytest.fail.Exception as failure:
        return failure
