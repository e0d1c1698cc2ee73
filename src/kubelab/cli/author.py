"""Writing labs and proving them."""

import math

import click

from kubelab.catalog import Catalog
from kubelab.checks.errors import InputError
from kubelab.cli.options import with_catalog


@click.command()
@click.argument("names", metavar="[LAB]...", nargs=-1)
@click.option("--all-variants", is_flag=True, help="Also run the reference on every other variant.")
@click.option("--resume", is_flag=True, help="Keep the last run's outcomes, right or wrong, where nothing has changed.")
@click.option("--case", "part", metavar="TEXT", default="", help="Only the cases with this in their name.")
@click.option("--no-essentials", is_flag=True, help="Leave out the three cases of each lab that `make test` runs.")
@click.option("--minutes", type=click.FloatRange(0), help="Begin no case after this; recently changed labs go first.")
@with_catalog
def validate(
    catalog: Catalog,
    names: tuple[str, ...],
    all_variants: bool,
    resume: bool,
    part: str,
    no_essentials: bool,
    minutes: float | None,
) -> int:
    """Prove labs on real clusters: the start state, every solution and every mistake, live and in replay.

    With --labs and no LAB, it proves the labs in that folder.
    """
    from kubelab.cli.display import err, out, waiting
    from kubelab.fixtures.provider import quietly
    from kubelab.validation import cases, content, rotation
    from kubelab.validation.run import Run

    added = [lab for lab in catalog.labs if lab.folder.parent in catalog.extra]
    labs = list(map(catalog.find, names)) or added or catalog.labs
    if faults := [f"  {lab.id}: {problem}" for lab in labs for problem in content.problems(lab)]:
        raise InputError("\n".join(["The labs' content has faults:", *faults]))
    planned = [
        case
        for lab in labs
        for case in cases.cases(lab) + (cases.other_variants(lab) if all_variants else [])
        if part in str(case) and not (no_essentials and case in cases.essential(lab))
    ]
    if not planned:
        raise InputError(f"No case has {part!r} in its name. Cases are named like `03-quota mistakes/deadlock`.")
    with waiting() as progress:
        run = Run(catalog, out.print, progress if err.is_terminal else quietly)
        if minutes is None:
            return run.prove(planned, resume=resume, seconds=math.inf)
        return run.prove(rotation.by_urgency(planned), resume=resume, seconds=minutes * 60)
