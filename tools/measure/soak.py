"""Grades solutions and mistakes on real VMs, again and again, and counts the wrong verdicts. Prints Markdown.

Each trial takes the lab and then the variant that have been tried least, and draws a script and habits by its number.
Some run beside a CPU hog, some go through `kubelab serve`, and some meet a fault. The others' times are kept too.
"""

import itertools
import os
import random
import subprocess
import sys
import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace

import click
from common import Log, Row, table
from faults import FAULTS
from places import Where
from tables import spread
from trials import trial

from kubelab.authoring.validation.cases import Case, cases
from kubelab.checks.errors import ClusterError
from kubelab.course.catalog import Catalog
from kubelab.course.lab import VARIANTS
from kubelab.fixtures.processes import dying_with_parent
from kubelab.fixtures.selection import NAMES, only_in_the_vm

OUTCOMES = ("right", "error", "WRONG")


def case_for(number: int, choices: list[Case], rows: list[Row]) -> Case:
    """Solutions and mistakes are equally likely."""
    dice, starts = random.Random(number), [tuple(row["start"]) for row in rows if row["when"] == "untouched"]
    tried, by_lab = Counter(starts), Counter(lab for lab, _ in starts)
    start = min(dice.sample(choices, len(choices)), key=lambda x: (by_lab[x.lab.id], tried[x.lab.id, x.variant]))
    own = [case for case in choices if (case.lab, case.variant) == (start.lab, start.variant)]
    kind = dice.choice(sorted({case.kind for case in own}))
    return dice.choice([case for case in own if case.kind == kind])


def run(case: Case, number: int, every: int, hog_every: int, provider: Where) -> list[Row]:
    """The faults are a VM's, and a server has only VMs."""
    in_a_vm = provider == "vm"
    fault = FAULTS[number // every % len(FAULTS)] if in_a_vm and number % every == every - 1 else None
    where: Where = "serve" if in_a_vm and not fault and number % 6 == 0 else provider
    rows: list[Row] = []
    with ExitStack() as stack:
        if hog := in_a_vm and number % hog_every == hog_every - 1:
            spinner = stack.enter_context(subprocess.Popen(dying_with_parent(sys.executable, "-c", "while True: pass")))
            stack.callback(spinner.kill)
        try:
            rows.extend(trial(case, number, fault, where))
        except ClusterError as error:
            rows.append({"outcome": "error", "why": str(error), "when": "starting, acting or replaying"})
    setting = {"case": str(case), "start": (case.lab.id, case.variant), "hog": hog, "where": where}
    return [row | setting | {"undisturbed": where == "vm" and not (hog or fault)} for row in rows]


def times(rows: list[Row]) -> None:
    lines = []
    for lab in sorted({row["start"][0] for row in rows}):
        own = [row for row in rows if row["start"][0] == lab]
        seconds = [[row[what] for row in own if what in row] for what in ("first start", "resume", "reset")]
        seconds.append([row["check"] for row in own if row["when"] == "checked again"])
        sizes = [row["saved"] / 10**6 for row in own if "saved" in row]
        lines.append([lab, *map(spread, seconds), f"{max(sizes, default=0):.0f}"])
    table(["Lab", "First start", "Resume", "Reset", "Settled check", "Stopped, MB"], lines)


def report(rows: list[Row]) -> None:
    groups = {when: [row for row in rows if row["when"] == when] for when in dict.fromkeys(row["when"] for row in rows)}
    groups |= {"all": rows, "of those, beside a CPU hog": [row for row in rows if row["hog"]]}
    for name, where in ("through serve", "serve"), ("on kind", "kind"):
        groups[f"of those, {name}"] = [row for row in rows if row["where"] == where]
    counts = {name: Counter(row["outcome"] for row in group) for name, group in groups.items()}
    table(["Gradings", *OUTCOMES], [[name, *(str(count[each]) for each in OUTCOMES)] for name, count in counts.items()])
    times([row for row in rows if row["undisturbed"]])
    print("By variant:", dict(sorted(Counter(row["start"][1] for row in rows).items())))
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
@click.option("--provider", type=click.Choice(NAMES), default="vm", help="For kind, run under with_engine.py.")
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
    provider: Where,
    resume: bool,
) -> None:
    os.environ["KUBELAB_PROVIDER"] = provider
    catalog, log, deadline = Catalog(), Log("soak", resume=resume), time.monotonic() + minutes * 60
    labs = list(map(catalog.find, names)) or catalog.labs
    scripts = [case for lab in labs if provider == "vm" or not only_in_the_vm(lab.needs) for case in cases(lab)]
    scripts = [case for case in scripts if case.kind in ("solution", "mistake") and text in str(case)]
    choices = [replace(case, variant=variant) for case in scripts for variant in variants]
    for number in itertools.islice(itertools.count(len(log.parts)), trials):
        if len(log.rows) >= gradings or time.monotonic() > deadline:
            break
        case, began = case_for(number, choices, log.rows), time.monotonic()
        log.add(str(number), rows := run(case, number, fault_every, hog_every, provider))
        outcomes = " ".join(row["outcome"] for row in rows)
        click.echo(f"{number} {case}: {outcomes} ({time.monotonic() - began:.0f} s)", err=True)
    report(log.rows)
    sys.exit(any(row["outcome"] == "WRONG" for row in log.rows))


if __name__ == "__main__":
    main()
