"""A seat's own process, seen from the server. Goals run under pytest, which needs a main thread to itself."""

import asyncio
import multiprocessing
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Concatenate

import psutil

from kubelab.checks.errors import ClusterError, KubelabError
from kubelab.course.lab import Lab
from kubelab.learner.session import Session
from kubelab.web import jobs

DEADLINE = 3600
"""For one job. The first may have to build the VM's image."""
_WARM = ("kubelab.web.jobs", "kubelab.fixtures.api", "kubelab.fixtures.vm.provider", "kubelab.fixtures.vm.ssh")
_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload([*_WARM, "kubelab.fixtures.replay.replayer", "testinfra.host", "jinja2"])


def warm_up() -> None:
    """Imports what a worker needs, once. Each is then forked in a few milliseconds."""
    process = _processes.Process()
    process.start()
    process.join(DEADLINE)


class Worker:
    def __init__(
        self, root: Path, courses: list[Path], labs: list[Lab], hear: Callable[[jobs.News, Any], None], *, served: bool
    ) -> None:
        self._pipe, theirs = _processes.Pipe()
        self._process = _processes.Process(target=jobs.work, args=(theirs, root, courses, labs, served))
        with theirs:
            self._process.start()
        self._hear = hear
        self._outcome: asyncio.Future[Any] | None = None
        asyncio.get_running_loop().add_reader(self._pipe.fileno(), self._receive)

    @property
    def is_alive(self) -> bool:
        return not self._pipe.closed

    @property
    def memory(self) -> int:
        with suppress(psutil.Error):
            return psutil.Process(self._process.pid).memory_info().rss
        return 0

    async def call[**P, T](self, job: Callable[Concatenate[Session, P], T], *arguments: P.args, **named: P.kwargs) -> T:
        """One at a time."""
        self._outcome = outcome = asyncio.get_running_loop().create_future()
        self._pipe.send((job, arguments, named))
        watchdog = asyncio.get_running_loop().call_later(DEADLINE, self.kill)
        try:
            result: T = await outcome
        finally:
            watchdog.cancel()
        return result

    async def close(self) -> None:
        """The same happens to it if the server is killed: see `jobs.work`."""
        self._hang_up()
        for _ in range(50 * jobs.TIME_TO_PARK):
            if not self._process.is_alive():
                break
            await asyncio.sleep(0.02)
        self.kill()

    def kill(self) -> None:
        if self._process.is_alive():
            self._process.kill()

    def _receive(self) -> None:
        try:
            news, content = self._pipe.recv()
        except EOFError, OSError:
            self._hang_up()
            return
        if news not in ("done", "failed"):
            self._hear(news, content)
        elif self._outcome and not self._outcome.done():
            self._outcome.set_result(content) if news == "done" else self._outcome.set_exception(KubelabError(content))

    def _hang_up(self) -> None:
        if self.is_alive:
            asyncio.get_running_loop().remove_reader(self._pipe.fileno())
            self._pipe.close()
        if self._outcome and not self._outcome.done():
            self._outcome.set_exception(ClusterError("The lab's process has ended. Start the lab again."))
