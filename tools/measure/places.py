"""Where the soak's learner sits: at a terminal, with a VM or on kind, or in a seat of `kubelab serve`."""

import asyncio
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import msgspec
from common import kubelab, scratch_home
from serving import Server

from kubelab.checks.errors import ClusterError
from kubelab.course.catalog import Catalog
from kubelab.course.lab import Lab
from kubelab.grading.results import LabResult
from kubelab.learner.home import Home
from kubelab.learner.session import Session

type Where = Literal["vm", "kind", "serve"]


def printed(done: subprocess.CompletedProcess[str]) -> LabResult | str:
    """A text is the reason for which there was no result."""
    return msgspec.json.decode(done.stdout, type=LabResult) if done.stdout else done.stderr


@dataclass
class Terminal:
    home: Home
    lab: Lab
    learner: str

    def start(self) -> None:
        self._run("start", self.lab.id, f"--learner={self.learner}")

    def stop(self) -> None:
        self._run("stop")

    def reset(self) -> None:
        self._run("reset")

    def check(self) -> LabResult | str:
        return printed(kubelab("check", "--json"))

    def hand_in(self) -> Path:
        """What the instructor grades."""
        self._run("submit", f"--output={self.home.root}/work.json")
        return self.home.root / "work.json"

    def score_shown(self) -> str:
        [line] = (line for line in self._run("list").splitlines() if line.split()[0] == str(self.lab.number))
        return line.partition(f"/{self.lab.max_score}")[0].split()[-1]

    def _run(self, *arguments: str) -> str:
        if (done := kubelab(*arguments)).returncode:
            raise ClusterError(done.stderr)
        return done.stdout


class OnKind(Terminal):
    """Starts and stops are made in this process, which then keeps one cluster for all its trials."""

    def start(self) -> None:
        self._session.start(self.lab, self.learner)

    def stop(self) -> None:
        self._session.stop()

    def reset(self) -> None:
        self._session.reset(self.lab)

    @property
    def _session(self) -> Session:
        return Session(self.home, Catalog(), detach=False)


@dataclass
class Seat(Terminal):
    """The page's buttons in place of the commands. Scripts still reach the cluster from the server's side."""

    server: Server

    def start(self) -> None:
        self._press("start")

    def stop(self) -> None:
        self._press("stop")

    def reset(self) -> None:
        self._press("reset")

    def check(self) -> LabResult | str:
        page = self._press("check")
        return page.get("trouble") or msgspec.convert(page["result"], LabResult)

    def hand_in(self) -> Path:
        return self.server.data

    def score_shown(self) -> str:
        return str(self._press("open")["score"])

    def _press(self, verb: str) -> dict[str, Any]:
        async def visit() -> dict[str, Any]:
            async with self.server.visit(self.learner) as browser:
                await browser.ask(verb)
                return dict(browser.view["page"])

        try:
            return asyncio.run(visit())
        except RuntimeError as error:
            raise ClusterError(str(error)) from None


@contextmanager
def sit(lab: Lab, learner: str, where: Where) -> Iterator[Terminal]:
    if where == "serve":
        with (
            tempfile.TemporaryDirectory(prefix="kubelab-") as folder,
            Server(Path(folder), lab, [learner], 1) as server,
        ):
            yield Seat(Home(server.data / "seats" / learner), lab, learner, server)
    else:
        with scratch_home() as home:
            yield (OnKind if where == "kind" else Terminal)(home, lab, learner)
