"""The pytest plugin: the attempt that a lab's module runs against, and what becomes of each goal."""

import inspect
import sys
from annotationlib import Format
from collections.abc import Callable, Generator, Iterator
from contextlib import AbstractContextManager
from typing import Any

import pytest

from kubelab.checks.errors import KubelabError, Unmet
from kubelab.checks.goals import goal_of
from kubelab.course.lab import Lab
from kubelab.fixtures import pytest_fixtures
from kubelab.grading.attempt import Attempt

Sit = Callable[[Lab], AbstractContextManager[Attempt]]
_SIT = pytest.StashKey[Sit]()


@pytest.fixture(scope="module", name="attempt")
def _attempt(request: pytest.FixtureRequest) -> Iterator[Attempt]:
    """Not the grader's own, as pytest is dropping instance methods as fixtures of this scope."""
    with request.config.stash[_SIT](Lab(request.path.resolve().parent)) as attempt:
        yield attempt


class Grader:
    """Runs lab modules. `sit` gives the attempt at a lab, for as long as its module runs."""

    def __init__(self, sit: Sit) -> None:
        self._sit = sit

    def pytest_configure(self, config: pytest.Config) -> None:
        config.stash[_SIT] = self._sit
        config.pluginmanager.register(pytest_fixtures)
        config.pluginmanager.register(sys.modules[__name__])

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        for item in items:
            if isinstance(item, pytest.Function) and goal_of(item.obj):
                # First, so that it is there to be told if another fixture fails.
                item.fixturenames[:] = dict.fromkeys(["attempt", *item.fixturenames])

    def pytest_pyfunc_call(self, pyfuncitem: pytest.Function) -> bool | None:
        if not (goal := goal_of(pyfuncitem.obj)):
            return None
        attempt: Any = pyfuncitem.funcargs["attempt"]
        if obstacle := attempt.obstacle(goal):
            attempt.record(goal, *obstacle)
            pytest.fail(f"Blocked. {obstacle[1]}", pytrace=False)
        names = inspect.signature(pyfuncitem.obj, annotation_format=Format.STRING).parameters
        attempt.judge(goal, pyfuncitem.obj, {name: pyfuncitem.funcargs[name] for name in names})
        return True

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        error = call.excinfo.value if call.excinfo else None
        goal, attempt = goal_of(getattr(item, "obj", None)), (getattr(item, "funcargs", None) or {}).get("attempt")
        if goal and isinstance(attempt, Attempt) and goal.id not in attempt.outcomes:
            if isinstance(error, AssertionError) and call.when == "call":
                attempt.record(goal, "failed", str(error) or goal.title, error)
            elif error:
                message = str(error) if isinstance(error, KubelabError) else f"The goal broke: {error!r}"
                attempt.record(goal, "error", message)
            elif call.when == "call":
                attempt.record(goal, "passed")
        if call.when == "call" and not item.config.pluginmanager.has_plugin("terminalreporter"):
            call.excinfo = None  # nobody reads the report, which takes longer to write than the goal to run
        elif goal and isinstance(error, Unmet | KubelabError):
            # A learner needs the message and no traceback.
            text = str(error) if isinstance(error, Unmet) else f"Error, and no verdict: {error}"
            call.excinfo = pytest.ExceptionInfo.from_exception(_failure(text))
        return (yield)


def _failure(text: str) -> BaseException:
    try:
        pytest.fail(text, pytrace=False)
    except pytest.fail.Exception as failure:
        return failure
