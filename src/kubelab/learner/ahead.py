"""Setting labs up before anyone waits for them, so that a first start is a restore."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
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

SWITCH = "KUBELAB_AHEAD"
_RECORD = "ahead"
_HEAD_START = 3
"""Seconds that the learner's first commands have to themselves, before even Python starts."""


def begin(home: Home, lab: Lab) -> None:
    """Beside the home's running VM, and for no longer than that runs."""
    if vm := VirtualMachine(home.cluster_folder).pid:
        _spawn(lab, home.variant(lab), vm, home.cluster_folder / _RECORD)


def end(home: Home) -> None:
    background.end(home.cluster_folder / _RECORD)


@contextmanager
def meanwhile(starts: Iterable[tuple[Lab, int]]) -> Iterator[None]:
    """Labs with their variants, for no longer than the block, or this process, runs. Ending one leaves the others."""
    with ExitStack() as running:
        with suppress(OSError):  # nothing depends on it
            for lab, variant in starts:
                record = Path(running.enter_context(tempfile.NamedTemporaryFile(prefix="kubelab-")).name)
                running.callback(background.end, record)
                _spawn(lab, variant, os.getpid(), record)
        yield


def _spawn(lab: Lab, variant: int, beside: int, record: Path) -> None:
    if os.environ.get(SWITCH) != "0":
        command = map(str, [sys.executable, "-P", "-m", __name__, lab.folder, variant, beside])
        later, quiet = ["sh", "-c", f'sleep {_HEAD_START}; exec "$@"', "sh"], subprocess.DEVNULL
        process = subprocess.Popen([*later, *command], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
        threading.Thread(target=process.wait, daemon=True).start()
        background.note(record, process.pid)


def _build(lab: Lab, variant: int, beside: psutil.Process) -> None:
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
        if psutil.virtual_memory().available > 2 * LAB_MEMORY:
            VmProvider(lab.needs).build(*recipe(lab, variant, quietly), quietly)


if __name__ == "__main__":
    _build(Lab(Path(sys.argv[1])), int(sys.argv[2]), psutil.Process(int(sys.argv[3])))
