"""A process that grades one job at a time, and ends as soon as whoever started it is gone."""

import os
import signal
import subprocess
import sys
import threading
import time
import traceback
from contextlib import suppress
from multiprocessing import Pipe
from multiprocessing.connection import Connection
from typing import NamedTuple

import msgspec

from kubelab.batch.record import unscored
from kubelab.batch.replays.jobs import Grader, Job
from kubelab.checks.errors import InputError, KubelabError
from kubelab.grading.results import LabResult
from kubelab.grading.work import Work

GRACE = 10
"""Seconds in which an interrupted grader may clean up."""
JOBS_PER_PROCESS = 50

_ending = threading.Event()


class Task(NamedTuple):
    grader: Grader
    job: Job
    work: bytes
    timeout: float


class Outcome(NamedTuple):
    result: LabResult
    retry: bool


def failure(job: Job, why: str, *, retry: bool = True) -> Outcome:
    return Outcome(unscored(job.lab, job.max_score, why), retry)


class Worker:
    """Not a multiprocessing child, which a Dask worker, being a daemon, may not have."""

    def __init__(self, digest: str) -> None:
        self._digest, self._jobs = digest, 0
        self._pipe, theirs = Pipe()
        with theirs:
            # -P: the current folder may hold learners' files, and nothing must be imported from there.
            serve = f"from {__name__} import serve; serve({theirs.fileno()})"
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-c", serve],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
            )

    def suits(self, job: Job) -> bool:
        """Imported code must be that of the job's digest, and pytest leaks a little with each run."""
        return self._process.poll() is None and job.digest == self._digest and self._jobs < JOBS_PER_PROCESS

    def run(self, task: Task) -> Outcome:
        self._jobs += 1
        try:
            self._pipe.send(task)
            if self._pipe.poll(task.timeout):
                outcome: Outcome = self._pipe.recv()
                return outcome
        except EOFError, OSError:
            return failure(task.job, "The grading process died. Check this machine's memory, and run again.")
        return failure(task.job, f"No verdict within {task.timeout:g} s. Run again with a longer --timeout.")

    def interrupt(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()

    def stop(self) -> None:
        self.interrupt()
        try:
            self._process.wait(GRACE + 1)
        except subprocess.TimeoutExpired:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait(GRACE)


def serve(descriptor: int) -> None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job inherits "ignore".
    lifeline = os.dup(0)  # pytest redirects the original.
    with suppress(KeyboardInterrupt, EOFError, OSError), Connection(descriptor) as pipe:
        threading.Thread(target=_end_with_parent, args=[lifeline], daemon=True).start()
        while True:
            outcome = _grade(pipe.recv())
            if _ending.is_set():  # pytest swallows the interrupt, and what it then reports is no verdict.
                break
            pipe.send(outcome)
    os.killpg(0, signal.SIGKILL)


def _end_with_parent(lifeline: int) -> None:
    os.read(lifeline, 1)
    _ending.set()
    os.kill(os.getpid(), signal.SIGINT)
    time.sleep(GRACE)
    os.killpg(0, signal.SIGKILL)


def _grade(task: Task) -> Outcome:
    try:
        result = task.grader(task.job, msgspec.json.decode(task.work, type=Work))
    except KubelabError as error:
        return failure(task.job, str(error), retry=not isinstance(error, InputError))
    except Exception:
        return failure(task.job, f"The grader crashed.\n{traceback.format_exc(limit=-3)}")
    return Outcome(result, retry=result.status == "error")
