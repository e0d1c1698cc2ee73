"""Grades solutions and mistakes on real VMs, again and again, and counts the wrong verdicts. Prints Markdown.

Each trial takes the variant of a lab that has been tried least, and draws a script and habits by its number. It is
checked, stopped, resumed, checked again and graded from its submission. Some run beside a CPU hog, some are replayed
too, some go through `kubelab serve`, and some meet a fault.
"""

import csv
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path

import click
import msgspec
from common import Log, Row, kubelab, table
from faults import FAULTS, Checks
from places import Terminal, printed, sit

from kubelab.authoring.scripts import act
from kubelab.authoring.validation.cases import Case, cases
from kubelab.authoring.validation.trial import Plan, disagreements, learners_with, surprises
from kubelab.checks.errors import ClusterError
from kubelab.course.catalog import Catalog
from kubelab.course.lab import VARIANTS
from kubelab.fixtures.processes import dying_with_parent
from kubelab.fixtures.vm.machine import all_running
from kubelab.grading import replay
from kubelab.grading.results import LabResult
from kubelab.learner.handing_in import counted
from kubelab.learner.home import Home

OUTCOMES = ("right", "error", "WRONG")
HABITS = 4


def case_for(number: int, choices: list[Case], rows: list[Row]) -> Case:
    """Solutions and mistakes are equally likely."""
    dice, tried = random.Random(number), Counter(tuple(row["start"]) for row in rows if row["when"] == "untouched")
    start = min(dice.sample(choices, len(choices)), key=lambda case: tried[case.lab.id, case.variant])
    own = [case for case in choices if (case.lab, case.variant) == (start.lab, start.variant)]
    kind = dice.choice(sorted({case.kind for case in own}))
    return dice.choice([case for case in own if case.kind == kind])


def judged(result: LabResult | str, faults_of: Callable[[LabResult], Iterator[str]]) -> Row:
    """A text is the reason for which there was no result."""
    if isinstance(result, str) or result.status == "error":
        return {"outcome": "error", "why": result if isinstance(result, str) else result.cause}
    wrong = list(faults_of(result))
    return {"outcome": "WRONG" if wrong else "right", "why": " ".join(wrong)}


def trial(case: Case, number: int, fault: Callable[[Home], Checks] | None, served: bool) -> Iterator[Row]:
    lab, against_the_case = case.lab, partial(surprises, case)
    assert case.script
    with sit(lab, next(learners_with(lab, case.variant)), served=served) as place:

        def stop_and_start() -> None:
            place.stop()
            place.start()

        place.start()
        yield judged(place.check(), partial(surprises, Case(lab, "untouched"))) | {"when": "untouched"}
        act(place.home, lab, case.script, Plan(number, HABITS).habits_of(case).weave, stop_and_start)
        for done in fault(place.home) if fault else ():
            yield judged(printed(done), against_the_case) | {"when": "during a fault", "fault": fault.__name__}
        yield judged(place.check(), against_the_case) | {"when": "after a fault" if fault else "live"}
        stop_and_start()
        yield judged(place.check(), against_the_case) | {"when": "resumed"}
        yield graded(place) | {"when": "from the submission"}
        best = place.home.best(lab)
        place.stop()
        if any(folder == place.home.cluster_folder for _, folder in all_running()):
            yield {"outcome": "WRONG", "why": "A VM was left running.", "when": "live"}
    if best and number % 4 == 3:
        replayed = replay.grade(lab, case.variant, best.work)
        yield judged(replayed, partial(disagreements, best.result)) | {"when": "replay"}


def graded(place: Terminal) -> Row:
    """The gradebook against what the learner was shown. The work is kept for the benchmark's classes."""
    lab = place.lab
    with tempfile.TemporaryDirectory(prefix="kubelab-") as out:
        done = kubelab("grade", str(place.hand_in()), f"--lab={lab.id}", f"--out={out}")
        if not (file := Path(out, "grades.csv")).exists():
            return {"outcome": "error", "why": done.stderr}
        [row] = csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines())
    if (row["status"], row["score"]) != ("graded", shown := place.score_shown()):
        return {"outcome": "WRONG", "why": f"A score of {shown} became {row}"}
    work = msgspec.to_builtins(counted(place.home, lab))
    return {"outcome": "right", "why": "", "lab": lab.id, "work": work, "score": int(row["score"])}


def run(case: Case, number: int, every: int, hog_every: int) -> list[Row]:
    fault = FAULTS[number // every % len(FAULTS)] if number % every == every - 1 else None
    served = not fault and number % 6 == 0
    rows: list[Row] = []
    with ExitStack() as stack:
        if hog := number % hog_every == hog_every - 1:
            spinner = stack.enter_context(subprocess.Popen(dying_with_parent(sys.executable, "-c", "while True: pass")))
            stack.callback(spinner.kill)
        try:
            rows.extend(trial(case, number, fault, served))
        except ClusterError as error:
            rows.append({"outcome": "error", "why": str(error), "when": "starting, acting or replaying"})
    return [
        row | {"case": str(case), "start": (case.lab.id, case.variant), "hog": hog, "served": served} for row in rows
    ]


def report(rows: list[Row]) -> None:
    groups = {when: [row for row in rows if row["when"] == when] for when in dict.fromkeys(row["when"] for row in rows)}
    groups |= {"all": rows, "of those, beside a CPU hog": [row for row in rows if row["hog"]]}
    groups["of those, through serve"] = [row for row in rows if row.get("served")]
    counts = {name: Counter(row["outcome"] for row in group) for name, group in groups.items()}
    table(["Gradings", *OUTCOMES], [[name, *(str(count[each]) for each in OUTCOMES)] for name, count in counts.items()])
    print("By lab:", dict(sorted(Counter(row["case"].split()[0] for row in rows).items())))
    print("Faults met:", ", ".join(sorted({row["fault"] for row in rows if "fault" in row})) or "none")
    for row in rows:
        if row["outcome"] == "WRONG" or (row["outcome"] == "error" and "fault" not in row):
            print(f"{row['outcome']}: {row['case']}, {row['when']}: {row['why']}")


@click.command()
@click.argument("names", metavar="[LAB]...", nargs=-1)
@click.option("--gradings", default=500, show_default=True, help="End once there have been this many.")
@click.option("--minutes", type=float, default=float("inf"), help="Begin no trial after this.")
@click.option("--variant", "variants", type=int, multiple=True, default=range(VARIANTS), help="Only this; repeatable.")
@click.option("--case", "text", default="", help="Only the scripts with this in their name.")
@click.option("--trials", type=int, help="End after this many.")
@click.option("--hog-every", type=click.IntRange(1), default=3, show_default=True, help="In trials.")
@click.option("--fault-every", type=click.IntRange(1), default=5, show_default=True, help="In trials.")
@click.option("--resume", is_flag=True, help="Go on after the last run's trials, and count them too.")
def main(
    names: tuple[str, ...],
    gradings: int,
    minutes: float,
    variants: tuple[int, ...],
    text: str,
    trials: int | None,
    hog_every: int,
    fault_every: int,
    resume: bool,
) -> None:
    os.environ["KUBELAB_PROVIDER"] = "vm"
    catalog, log, deadline = Catalog(), Log("soak", resume=resume), time.monotonic() + minutes * 60
    scripts = [case for lab in list(map(catalog.find, names)) or catalog.labs for case in cases(lab)]
    scripts = [case for case in scripts if case.kind in ("solution", "mistake") and text in str(case)]
    choices = [replace(case, variant=variant) for case in scripts for variant in variants]
    for number in itertools.islice(itertools.count(len(log.parts)), trials):
        if len(log.rows) >= gradings or time.monotonic() > deadline:
            break
        case, began = case_for(number, choices, log.rows), time.monotonic()
        log.add(str(number), rows := run(case, number, fault_every, hog_every))
        outcomes = " ".join(row["outcome"] for row in rows)
        click.echo(f"{number} {case}: {outcomes} ({time.monotonic() - began:.0f} s)", err=True)
    report(log.rows)
    sys.exit(any(row["outcome"] == "WRONG" for row in log.rows))


if __name__ == "__main__":
    main()
