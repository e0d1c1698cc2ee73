"""What the benchmark and the soak share: a scratch home, kubelab as a whole process, and a log to resume from."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import psutil

from kubelab.fixtures.cache import Cache
from kubelab.learner.home import Home

KUBELAB = str(Path(sys.executable).with_name("kubelab"))
Row = dict[str, Any]


@contextmanager
def scratch_home() -> Iterator[Home]:
    """It is also the home of every process started meanwhile. No lab is set up ahead, which would blur each timing."""
    with tempfile.TemporaryDirectory(prefix="kubelab-") as scratch:
        os.environ.update(KUBELAB_HOME=scratch, KUBELAB_AHEAD="0")
        home = Home.default()
        try:
            yield home
        finally:
            home.machine.stop()


def kubelab(*arguments: str, before: tuple[str, ...] = ()) -> subprocess.CompletedProcess[str]:
    command = [*before, KUBELAB, *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=1800)


def vm_pid(home: Home) -> int:
    return int((home.cluster_folder / "pid").read_text())


def anonymous_mib(process: psutil.Process) -> int:
    """Its own memory: without the base's RAM file and the programs, which all VMs share."""
    memory = process.memory_info()
    return int(memory.rss - memory.shared) // 2**20


class Log:
    """The rows of each finished part of a run, one part a line."""

    def __init__(self, name: str, *, resume: bool) -> None:
        self.file = Cache().root.with_name(f"{name}.jsonl")
        self.file.parent.mkdir(parents=True, exist_ok=True)
        if not resume:
            self.file.unlink(missing_ok=True)
        self.file.touch()

    @property
    def parts(self) -> dict[str, list[Row]]:
        return dict(map(json.loads, self.file.read_text().split("\n")[:-1]))

    @property
    def rows(self) -> list[Row]:
        return [row for rows in self.parts.values() for row in rows]

    def add(self, part: str, rows: list[Row]) -> None:
        with self.file.open("a") as file:
            print(json.dumps([part, rows]), file=file)


def table(heading: list[str], rows: list[list[str]]) -> None:
    print("\n".join(f"| {' | '.join(cells)} |" for cells in [heading, ["---"] * len(heading), *rows]) + "\n")
