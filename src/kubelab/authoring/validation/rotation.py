"""Which cases come first when there is no time for all."""

import subprocess
from pathlib import Path

from kubelab.authoring.validation.cases import Case, essential
from kubelab.fixtures.processes import locate


def by_urgency(cases: list[Case]) -> list[Case]:
    """The essential cases, then the others. Among each, changed labs come first, from a point that moves by commit."""
    changed = {folder: _last_commit(folder, "%ct", ".") for folder in {case.lab.folder for case in cases}}
    newest = [case for case in cases if changed[case.lab.folder] == max(changed.values())]
    rest = [case for case in cases if case not in newest]
    ordered = []
    for group in filter(None, (newest, rest)):
        start = _last_commit(group[0].lab.folder, "%H") % len(group)
        ordered += group[start:] + group[:start]
    return sorted(ordered, key=lambda case: case not in essential(case.lab))


def _last_commit(folder: Path, field: str, *paths: str) -> int:
    """Its time or its hash as a number; 0 outside a repository."""
    command = [locate("git"), "-C", str(folder), "log", "-1", f"--format={field}", "--", *paths]
    return int(subprocess.run(command, capture_output=True, text=True, timeout=30).stdout.strip() or "0", 16)
