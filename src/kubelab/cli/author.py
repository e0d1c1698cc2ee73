"""Writing labs, proving them and handing them out."""

import math
import random
import shlex
from pathlib import Path

import click

from kubelab.checks.errors import InputError
from kubelab.cli.options import with_catalog, with_provider
from kubelab.course.catalog import Catalog
from kubelab.course.lab import Lab
lazy from kubelab.authoring import scaffold
lazy from kubelab.authoring.handout import write
lazy from kubelab.authoring.pruning import withheld_goals, withheld_prose
lazy from kubelab.authoring.scaffold import BUILT_IN
lazy from kubelab.authoring.validation import cases, content, rotation
lazy from kubelab.authoring.validation.run import Run
lazy from kubelab.authoring.validation.trial import Plan
lazy from kubelab.cli.display import err, out, waiting
lazy from kubelab.fixtures.provider import quietly

_FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command()
@click.argument("name")
@click.option("--labs", "course", metavar="DIR", type=_FOLDER, default="labs", help="Where.  [default: ./labs]")
def new(name: str, course: Path) -> None:
    """Write a small, complete lab to make your own. A private course is numbered from 101."""
    lab = Lab(scaffold.create(name, course))
    click.echo(f"Wrote {lab.folder}. Edit it, then: kubelab validate {lab.number} --labs {shlex.quote(str(course))}")


@click.command()
@click.argument("course", metavar="DIR", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", metavar="DIR2", required=True, type=_FOLDER, help="A new or empty folder for the copy.")
def handout(course: Path, out: Path) -> None:
    """Write the learners' copy of a private course: no solutions or mistakes, and nothing withheld."""
    if course.resolve() == BUILT_IN:
        raise InputError(f"{course} holds the built-in labs, which every learner has. Name a private course.")
    labs = _added(Catalog([course]))
    _require_sound(labs)
    write(labs, out)
    for lab in labs:
        withheld = ", ".join(withheld_goals(lab) + withheld_prose(lab))
        click.echo(f"Wrote {out / lab.id}. Also withheld: {withheld}." if withheld else f"Wrote {out / lab.id}.")
    click.echo(f"Learners add the copy with --labs. Grade with the full course: --labs {shlex.quote(str(course))}")


@click.command()
@click.argument("names", metavar="[LAB]...", nargs=-1)
@click.option("--all-variants", is_flag=True, help="Also run the reference on every other variant.")
@click.option("--resume", is_flag=True, help="Keep the last run's outcomes, right or wrong, where nothing has changed.")
@click.option("--content-only", is_flag=True, help="Only read the folders; start no cluster.")
@click.option("--case", "part", metavar="TEXT", default="", help="Only the cases with this in their name.")
@click.option("--no-essentials", is_flag=True, help="Leave out the three cases of each lab that `make test` runs.")
@click.option("--minutes", type=click.FloatRange(0), help="Begin no case after this; the essential ones go first.")
@click.option("--seed", type=int, help="Draws the habits as an earlier run did.  [default: a new one]")
@click.option("--habits", type=click.IntRange(0), default=4, show_default=True, help="How many go with each solution.")
@with_provider
@with_catalog
def validate(
    catalog: Catalog,
    names: tuple[str, ...],
    all_variants: bool,
    resume: bool,
    content_only: bool,
    part: str,
    no_essentials: bool,
    minutes: float | None,
    seed: int | None,
    habits: int,
) -> int:
    """Prove labs on real clusters: the start state, every mistake, and every solution among harmless habits.

    With --labs and no LAB, it proves the labs in that folder.
    """
    labs = list(map(catalog.find, names)) or _added(catalog) or catalog.labs
    _require_sound(labs)
    if content_only:
        click.echo(f"The content of {', '.join(lab.id for lab in labs)} is sound. Nothing was run on a cluster.")
        return 0
    planned = [
        case
        for lab in labs
        for case in cases.cases(lab) + (cases.other_variants(lab) if all_variants else [])
        if part in str(case) and not (no_essentials and case in cases.essential(lab))
    ]
    if not planned:
        raise InputError(f"No case has {part!r} in its name. Cases are named like `03-quota mistakes/deadlock`.")
    with waiting() as progress:
        plan = Plan(random.randrange(10_000) if seed is None else seed, habits)
        run = Run(catalog, plan, out.print, progress if err.is_terminal else quietly)
        if minutes is None:
            return run.prove(planned, resume=resume, seconds=math.inf)
        return run.prove(rotation.by_urgency(planned), resume=resume, seconds=minutes * 60)


def _added(catalog: Catalog) -> list[Lab]:
    return [lab for lab in catalog.labs if lab.folder.parent in catalog.extra]


def _require_sound(labs: list[Lab]) -> None:
    if faults := [f"  {lab.id}: {problem}" for lab in labs for problem in content.problems(lab)]:
        raise InputError("\n".join(["The labs' content has faults:", *faults]))
