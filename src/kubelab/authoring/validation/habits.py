"""A seeded draw of harmless habits, woven into a solution's script."""

import random
import re
import shlex
import subprocess
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from kubelab.authoring.scripts import PAUSE

SCRIPT = Path(__file__).with_suffix(".sh")
NO_WAITING, STOP_AND_START, TIDYING = "no-waiting", "stop-and-start", "tidying"
_ANYWHERE = (
    *("labels", "annotations", "no-op-writes", "server-side-apply", "dry-runs", "refused-writes"),
    *("exec-and-logs", "debug-container", "passing-helper", STOP_AND_START),
)
_ROLLOUTS = ("hardening", "rollout-restart")
_AT_THE_END = ("stuck-helpers", *_ROLLOUTS)
"""A solution that lists pods would trip over a helper, and need not expect a rollout."""
NAMES = (*_ANYWHERE, *_AT_THE_END, NO_WAITING, TIDYING)
_ONLY_WAITS = r"(sleep|kubectl wait|kubectl rollout status) [^\n;&|]*\n"


@dataclass(frozen=True)
class Habits:
    seed: str
    names: tuple[str, ...] = ()

    @classmethod
    def draw(cls, seed: str, count: int, without: Collection[str] = ()) -> Habits:
        drawn = [name for name in random.Random(seed).sample(NAMES, len(NAMES)) if name not in without][:count]
        return cls(seed, tuple(name for name in NAMES if name in drawn))

    def weave(self, script: str) -> str:
        """All but tidying up, which comes after the check."""
        if not self.names:
            return script
        commands, chance = statements(script), random.Random(self.seed)
        rolls_out = any(name in self.names for name in _ROLLOUTS)
        if NO_WAITING in self.names and not rolls_out:  # a rollout is not waited for either
            commands = _hurried(commands)
        gaps: list[list[str]] = [[] for _ in range(len(commands) + 1)]
        gaps[0] += [call("remember-templates")] * rolls_out
        for name in self.names:
            if name in _ANYWHERE:
                midway = gaps[1:-1] if name == STOP_AND_START else []
                chance.choice(midway or gaps).append(PAUSE if name == STOP_AND_START else call(name))
            elif name in _AT_THE_END:
                gaps[-1].append(call(name))
        return "".join("".join([*gap, command]) for gap, command in zip(gaps, [*commands, ""], strict=True))


def call(name: str) -> str:
    return f"sh {shlex.quote(str(SCRIPT))} {name} > /dev/null 2>&1\n"


def statements(script: str) -> list[str]:
    """Its top-level commands, each with the comments above it. The shell itself says where one ends."""
    found, pending = [], ""
    for line in script.splitlines():
        pending += f"{line}\n"
        has_a_command = re.search(r"^\s*[^#\s]", pending, re.MULTILINE)
        # A here-document without its end parses too, and so does anything that is added to it.
        if has_a_command and not line.endswith("\\") and _parses(pending) and not _parses(f"{pending})\n"):
            found.append(pending)
            pending = ""
    return [*found[:-1], "".join([*found[-1:], pending])]


def _parses(script: str) -> bool:
    return not subprocess.run(["sh", "-n"], input=script, text=True, capture_output=True, timeout=30).returncode


def _hurried(commands: list[str]) -> list[str]:
    """Leaves the last wait to the check."""
    *kept, last = commands
    if kept and re.fullmatch(rf"(#.*\n)*{_ONLY_WAITS}", last):
        return _hurried(kept)
    return [*kept, re.sub(r"\A((?:#.*\n)*kubectl delete) ", r"\1 --wait=false ", last)]
