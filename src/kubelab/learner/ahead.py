"""Setting the next lab up while the learner is busy with this one, so that its first start is a restore."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import psutil

from kubelab.course.lab import Lab
from kubelab.fixtures import background
from kubelab.fixtures.provider import LAB_MEMORY, quietly
from kubelab.learner.home import Home

SWITCH = "KUBELAB_AHEAD"
_RECORD = "ahead"
_HEAD_START = 3
"""Seconds that the learner's first commands have to themselves, before even Python starts."""


def begin(home: Home, lab: Lab) -> None:
    """Beside the home's running VM, and for no longer than that runs."""
    if os.environ.get(SWITCH) != "0":
        command = map(str, [sys.executable, "-P", "-m", __name__, home.cluster_folder, lab.folder, home.variant(lab)])
        later, quiet = ["sh", "-c", f'sleep {_HEAD_START}; exec "$@"', "sh"], subprocess.DEVNULL
        process = subprocess.Popen([*later, *command], stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=True)
        threading.Thread(target=process.wait, daemon=True).start()
        background.note(home.cluster_folder / _RECORD, process.pid)


def end(home: Home) -> None:
    background.end(home.cluster_folder / _RECORD)


def _build(beside: Path, lab: Lab, variant: int) -> None:
    """A failure is left for the lab's own start to meet and explain."""
    background.give_way()
    from kubelab.fixtures.cache import Cache
    from kubelab.fixtures.locks import holding
    from kubelab.fixtures.vm.machine import VirtualMachine
    from kubelab.fixtures.vm.provider import VmProvider
    from kubelab.grading.start_state import recipe

    def end_with_the_vm() -> None:
        while VirtualMachine(beside).pid:
            time.sleep(0.5)
        os.killpg(0, signal.SIGTERM)

    threading.Thread(target=end_with_the_vm, daemon=True).start()
    turn = Cache().root / background.IN_THE_CACHE
    with holding(turn.with_suffix(".lock"), quietly):  # a class's seats take turns
        background.note(turn, os.getpid())
        if psutil.virtual_memory().available > 2 * LAB_MEMORY:
            VmProvider(lab.needs).build(*recipe(lab, variant, quietly), quietly)


if __name__ == "__main__":
    _build(Path(sys.argv[1]), Lab(Path(sys.argv[2])), int(sys.argv[3]))
