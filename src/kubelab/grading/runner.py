"""Running a lab's module under pytest, out of reach of any stray configuration."""

import os
import sys
from collections.abc import Iterable
from contextlib import nullcontext

import pytest

from kubelab.checks.errors import InputError
from kubelab.course.lab import Lab
from kubelab.grading.attempt import Attempt
from kubelab.grading.plugin import Grader

_UNWANTED = ("terminal", "cacheprovider", "faulthandler", "logging", "debugging", "unraisableexception")
"""Of pytest's own plugins. The last two only cost time: to import pdb, and to collect all garbage at the end."""


class _Sittings:
    """Runs the module once for each attempt. Starting pytest takes many times longer than that."""

    attempt: Attempt

    def __init__(self, attempts: Iterable[Attempt]) -> None:
        self._attempts = attempts
        self.failure: Exception | None = None

    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        try:
            for attempt in self._attempts:
                self.attempt = attempt
                for item, following in zip(session.items, [*session.items[1:], None], strict=False):
                    item.ihook.pytest_runtest_protocol(item=item, nextitem=following)
        except Exception as error:  # from whatever yields the attempts, and pytest would swallow it
            self.failure = error
        return True


def run_goals(attempt: Attempt) -> None:
    """Fills in the attempt's outcomes. A goal that pytest does not run stays without one, which is an error."""
    if not attempt.lab.is_assessed:
        run_each(attempt.lab, [attempt])


def run_each(lab: Lab, attempts: Iterable[Attempt]) -> None:
    """An attempt is complete by the time that the next is asked for."""
    if not lab.goals:  # this also names the fault in a module that pytest could not collect
        raise InputError(f"{lab.test_file} has no goals. Mark a test function with @goal().")
    folder = str(lab.folder)
    options = [f"--config-file={os.devnull}", f"--rootdir={folder}", f"--confcutdir={folder}", "--noconftest"]
    options += ["--import-mode=importlib", "--assert=plain", "--capture=no"]
    options += [f"-pno:{plugin}" for plugin in _UNWANTED]
    # pytest would take another lab's module of the same name for this one.
    sys.modules.pop(lab.test_file.stem, None)
    sittings = _Sittings(attempts)
    with pytest.MonkeyPatch.context() as patch:
        for name, value in (("ADDOPTS", ""), ("PLUGINS", ""), ("DISABLE_PLUGIN_AUTOLOAD", "1")):
            patch.setenv(f"PYTEST_{name}", value)
        grader = Grader(lambda _: nullcontext(sittings.attempt))
        status = pytest.main([*options, str(lab.test_file)], plugins=[grader, sittings])
    if status == pytest.ExitCode.INTERRUPTED:
        raise KeyboardInterrupt
    if sittings.failure:
        raise sittings.failure
