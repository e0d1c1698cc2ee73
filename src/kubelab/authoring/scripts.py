"""Running one of a lab's solutions or mistakes, as a learner would in `kubelab shell`."""

import os
import signal
import subprocess
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kubelab.checks.errors import ClusterError
from kubelab.course.lab import Lab
from kubelab.learner.environment import variables
from kubelab.learner.home import Home

DEADLINE = 300
_PAUSED = "kubelab: the script waits\n"
PAUSE = f"printf '\\n{_PAUSED[:-1]}\\n' >&8; read -r _ <&9\n"
"""A line at which a script waits, with its variables intact, for its runner to do something."""
_PRELUDE = "exec 8>&1 9<&0 < /dev/null; "


def act(
    home: Home,
    lab: Lab,
    script: Path,
    edit: Callable[[str], str] = str,
    at_a_pause: Callable[[], None] = lambda: None,
) -> None:
    home.folder(lab).mkdir(parents=True, exist_ok=True)
    with subprocess.Popen(
        ["sh", "-eu", "-c", _PRELUDE + edit(lab.render(script, home.variant(lab)))],
        cwd=home.folder(lab),
        env=os.environ | variables(home),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        errors="replace",
        process_group=0,
    ) as shell:

        def end() -> None:
            with suppress(ProcessLookupError):
                os.killpg(shell.pid, signal.SIGKILL)

        (timer := threading.Timer(DEADLINE, end)).start()
        try:
            last_lines = _follow(shell, at_a_pause)
            overdue = timer.finished.is_set() or shell.wait() == -signal.SIGKILL
        finally:
            timer.cancel()
            end()
    if overdue:
        raise ClusterError(f"{script} did not end within {DEADLINE} s.")
    if shell.returncode:
        raise ClusterError(f"{script} ended with status {shell.returncode}:\n{last_lines}")


def _follow(shell: subprocess.Popen[str], at_a_pause: Callable[[], None]) -> str:
    assert shell.stdin and shell.stdout
    lines: deque[str] = deque(maxlen=6)
    for line in shell.stdout:
        if line == _PAUSED:
            at_a_pause()
            with suppress(BrokenPipeError):
                os.write(shell.stdin.fileno(), b"\n")
        else:
            lines.append(line)
    return "".join(lines).rstrip()
