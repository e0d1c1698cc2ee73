"""Setting labs up before anyone waits for them, so that a first start is a restore."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from itertools import batched
from pathlib import Path

import psutil

from kubelab.course.lab import Lab
from kubelab.fixtures import background
from kubelab.fixtures.provider import LAB_MEMORY, quietly
from kubelab.fixtures.vm.machine import VirtualMachine
from kubelab.learner.home import Home
lazy from kubelab.fixtures.cache import Cache
lazy from kubelab.fixtures.locks import holding
lazy from kubelab.fixtures.vm.provider import VmProvider
lazy from kubelab.grading.start_state import recipe

type Starts = Collection[tuple[Lab, int]]
"""Labs, each with a variant."""

SWITCH = "KUBELAB_AHEAD"
_RECORD = "ahead"
_HEAD_START = 3
"""Seconds that the learner's first commands have to themselves, before even Python starts."""


def begin(home: Home, lab: Lab) -> None:
    """Beside the home's running VM, and for no longer than that runs."""
    if vm := VirtualMachine(home.cluster_folder).pid:
        _spawn([(lab, home.variant(lab))], vm, home.cluster_folder / _RECORD)


def end(home: Home) -> None:
    background.end(home.cluster_folder / _RECORD)


@contextmanager
def meanwhile(starts: Starts) -> Iterator[None]:
    """For no longer than the block, or this process, runs."""
    with tempfile.NamedTemporaryFile(prefix="kubelab-") as record:
        _spawn(starts, os.getpid(), Path(record.name))
        try:
            yield
        finally:
            background.end(Path(record.name))


def _spawn(starts: Starts, beside: int, record: Path) -> None:
    if starts and os.environ.get(SWITCH) != "0":
        pairs = (str(each) for lab, variant in starts for each in (lab.folder, variant))
        command = [sys.executable, "-P", "-m", __name__, str(beside), *pairs]
        later, quiet = ["sh", "-c", f'sleep {_HEAD_START}; exec "$@"', "sh"], subprocess.DEVNULL
        process = subprocess.Popen([*later, *command], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
        threading.Thread(target=process.wait, daemon=True).start()
        background.note(record, process.pid)


def _build(starts: Starts, beside: psutil.Process) -> None:
    """A failure is left for the lab's own start to meet and explain."""
    background.give_way()

    def end_with_it() -> None:
        while background.lives(beside):
            time.sleep(0.5)
        os.killpg(0, signal.SIGTERM)

    threading.Thread(target=end_with_it, daemon=True).start()
    turn = Cache().root / background.IN_THE_CACHE
    with holding(turn.with_suffix(".lock"), quietly):  # a class's seats take turns
        background.note(turn, os.getpid())
        for lab, variant in starts:
            if psutil.virtual_memory().available > 2 * LAB_MEMORY:
                VmProvider(lab.needs).build(*recipe(lab, variant, quietly), quietly)


if __name__ == "__main__":
    pairs = batched(sys.argv[2:], 2, strict=True)
    _build([(Lab(Path(folder)), int(variant)) for folder, variant in pairs], psutil.Process(int(sys.argv[1])))
