"""Grading in Gradescope."""

from pathlib import Path

import click

from kubelab.checks.errors import InputError
from kubelab.cli.options import with_catalog
from kubelab.course.catalog import Catalog
lazy from kubelab.batch.autograder.bundle import bundle, is_bundle
lazy from kubelab.batch.roster import Roster
lazy from kubelab.plumbing.storage import write_atomically


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    default="autograder.zip",
    show_default=True,
    help="Where to write.",
)
@click.option("--lab", "chosen", metavar="N", multiple=True, help="A lab that counts; repeatable.  [default: all]")
@click.option(
    "--roster",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="The class list, if the learners' IDs are not those that Gradescope has.",
)
@with_catalog
def autograder(catalog: Catalog, output: Path, chosen: tuple[str, ...], roster: Path | None) -> None:
    """Write the autograder zip for a Gradescope programming assignment. It needs no cluster."""
    if output.exists() and not is_bundle(output):
        raise InputError(f"{output} is not an autograder of kubelab's, and would be replaced. Name another with -o.")
    counted = {catalog.find(text).id for text in chosen}
    labs = [lab for lab in catalog.labs if lab.id in counted or not chosen]
    write_atomically(output, bundle(labs, Roster(roster) if roster else None))
    click.echo(f"Wrote {output} for {', '.join(lab.id for lab in labs)}.")
    click.echo(
        f"Upload it under Configure Autograder, and give the assignment {sum(lab.max_score for lab in labs)} points."
    )
