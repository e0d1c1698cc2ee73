"""Grades a generated class on real clusters, through one kill -9, and compares every mark with the expected one.

The learners' work is what `kubelab validate --all-variants` recorded, so run that first. Expected marks come from
the live checks of that run, or for altered work from what the alteration must cost.

Usage: python tools/measure/classroom.py FOLDER [LEARNERS]
"""

import csv
import inspect
import random
import subprocess
import sys
import time
import zipfile
from pathlib import Path

from msgspec.structs import replace

from kubelab.catalog import Catalog, Lab
from kubelab.checks import Gi, Mi
from kubelab.checks.goals import goal_of
from kubelab.checks.waiting import eventually
from kubelab.lab import REFERENCE
from kubelab.submission import Submission, dump
from kubelab.validation import ledger
from kubelab.validation.cases import Case, cases
from kubelab.work import Work

LABS = Catalog().labs[:6]
Marked = tuple[Work, int]


def recorded(case: Case) -> Marked:
    if not (outcome := ledger.recall(case)) or outcome.wrong or outcome.result.score is None:
        sys.exit(f"{case} has not been proven. Run: kubelab validate --all-variants --resume")
    return outcome.work, outcome.result.score


def right(lab: Lab, variant: int) -> Marked:
    return recorded(Case(lab, "solution", REFERENCE, variant))


def answer_points(lab: Lab) -> int:
    goals = [(goal_of(test), test) for test in vars(lab.tests).values()]
    return sum(goal.points for goal, test in goals if goal and "answers" in inspect.signature(test).parameters)


def unanswered(lab: Lab, variant: int) -> Marked:
    return replace(right(lab, variant)[0], answers={}), lab.max_score - answer_points(lab)


def only_claimed(lab: Lab, variant: int) -> Marked:
    """Edited by hand: the answers and the claim of an eviction, without the steps. Lab 4's defaults need steps too."""
    work = right(lab, variant)[0]
    return replace(work, journal=tuple(step for step in work.journal if hasattr(step, "pod"))), answer_points(lab)


def on_a_larger_node(lab: Lab, variant: int) -> Marked:
    work, figures = replace(right(lab, variant)[0], capacity=2 * Gi), lab.figures(variant)
    if lab.number == 1:
        requests = {"worker.oom_score_adj": figures.request, "prediction": figures.predicted}
        scores = {key: str(1000 - 1000 * request * Mi // (2 * Gi)) for key, request in requests.items()}
        work = replace(work, answers=work.answers | scores)
    return work, lab.max_score


def copied(lab: Lab, source: int, variant: int) -> Marked:
    """With other figures, only what all variants share still earns points."""
    same_container = lab.number == 5 and lab.figures(source).restarts == lab.figures(variant).restarts
    shared = {1: 1, 2: 0, 3: 2, 4: 2, 5: int(same_container), 6: 0}[lab.number]
    return right(lab, source)[0], lab.max_score if source == variant else shared


def work_of(learner: str, number: int, lab: Lab, chance: random.Random) -> Marked | None:
    variant = lab.variant_for(learner)
    if number % 15 == 3:
        return copied(lab, lab.variant_for("s001"), variant)
    if special := {5: unanswered, 6: only_claimed, 7: on_a_larger_node}.get(number % 30):
        return special(lab, variant)
    if variant == 0:
        return recorded(chance.choice([case for case in cases(lab) if case.kind == "mistake"]))
    return None if chance.random() < 0.15 else right(lab, variant)


def generate(folder: Path, size: int) -> dict[str, list[str]]:
    """Writes the roster and the zip. Returns each learner's expected status and marks."""
    chance, expected, empty = random.Random(1), {}, [""] * len(LABS)
    with zipfile.ZipFile(folder / "submissions.zip", "w") as archive:
        for number in range(1, size + 1):
            learner = f"s{number:03}"
            marked = {lab.id: work_of(learner, number, lab, chance) for lab in LABS}
            content = dump(Submission(learner, {lab: each[0] for lab, each in marked.items() if each}))
            expected[learner] = ["graded", *(str(each[1] if each else 0) for each in marked.values())]
            if number % 30 == 9:
                content, expected[learner] = content[: len(content) // 2], ["refused", *empty]
            if number % 30 == 10:
                expected[learner] = ["missing", *empty]
            else:
                archive.writestr(f"kubelab-{learner}.json", content)
    rows = "".join(f"{learner};학생 {learner}\n" for learner in expected)
    (folder / "roster.csv").write_text(f"Class list\n학번;이름\n{rows}", encoding="utf-8-sig")
    return expected


def main(folder: Path, size: int) -> int:
    folder.mkdir()
    expected = generate(folder, size)
    command: list[str | Path] = [Path(sys.executable).with_name("kubelab"), "grade", folder / "submissions.zip"]
    command += ["--roster", folder / "roster.csv", "--out", folder / "out", *(f"--lab={lab.id}" for lab in LABS)]
    began = time.monotonic()
    with subprocess.Popen(command) as first:
        eventually(lambda: first.poll() is not None or time.monotonic() > began + 120, "the time to kill it")
        first.kill()
    print("Killed the grader; running it again.", flush=True)
    subprocess.run(command, timeout=size * 600)
    print(f"Both runs took {time.monotonic() - began:.0f} s.")
    rows = csv.DictReader((folder / "out" / "grades.csv").read_text(encoding="utf-8-sig").splitlines())
    marks = {row["learner"]: [row["status"], *(row[lab.id] for lab in LABS)] for row in rows}
    wrong = [learner for learner in sorted({*marks, *expected}) if marks.get(learner) != expected.get(learner)]
    for learner in wrong:
        print(f"{learner}: expected {expected.get(learner)}, got {marks.get(learner)}")
    print(f"{len(expected) - len(wrong)} passed, {len(wrong)} failed")
    return bool(wrong)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 32))
