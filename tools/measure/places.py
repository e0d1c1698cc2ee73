"""Where the soak's learner sits: at a terminal, or in a seat of `kubelab serve`."""

import asyncio
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from common import kubelab, scratch_home
from serving import Server

from kubelab.checks.errors import ClusterError
from kubelab.course.lab import Lab
from kubelab.grading.results import LabResult
from kubelab.learner.home import Home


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


@dataclass
class Seat(Terminal):
    """The page's buttons in place of the commands. Scripts still reach the cluster from the server's side."""

    server: Server

    def start(self) -> None:
        self._press("start")

    def stop(self) -> None:
        self._press("stop")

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
def sit(lab: Lab, learner: str, *, served: bool) -> Iterator[Terminal]:
    if served:
        with (
            tempfile.TemporaryDirectory(prefix="kubelab-") as folder,
            Server(Path(folder), lab, [learner], 1) as server,
        ):
            yield Seat(Home(server.data / "seats" / learner), lab, learner, server)
    else:
        with scratch_home() as home:
            yield Terminal(home, lab, learner)
