"""`kubelab submit`."""

from pathlib import Path

import click

from kubelab.checks.errors import InputError
from kubelab.cli.options import open_session, with_home
from kubelab.course.catalog import Catalog, learner_id
from kubelab.learner.home import Home
from kubelab.plumbing.escaping import file_stem, printable
lazy from kubelab.grading.submission import dump
lazy from kubelab.learner import handing_in, submission_file


@click.command()
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, allow_dash=True, readable=False, path_type=Path),
    help="Where to write; - is standard output.  [default: kubelab-ID.json]",
)
@click.option("--learner", metavar="ID", help="Your ID, if you worked without one or mistyped it. Your work is kept.")
@with_home
def submit(home: Home, catalog: Catalog, output: Path | None, learner: str | None) -> None:
    """Check what is unchecked, and write your best check of each lab to one file, to hand in."""
    with open_session(home, catalog) as session:
        handed = handing_in.collect(session, None if learner is None else learner_id(learner))
    if not handed.labs:
        raise InputError("There is no work to submit. Begin with `kubelab start 1`.")
    output = output or Path(f"kubelab-{file_stem(handed.learner)}.json")
    if to_stdout := str(output) in ("-", "/dev/stdout"):
        click.echo(dump(handed), nl=False)
    else:
        submission_file.write(output, handed, catalog)
    for lab in (lab for lab in catalog.labs if lab.id in handed.labs):
        best, work = home.best(lab), handed.labs[lab.id]
        if not (best and work.evidence):
            mark = f"to be graded by replay; `kubelab check {lab.number}` settles the mark now"
        else:
            mark = "recorded" if lab.is_assessed else f"{best.result.score}/{best.result.max_score}"
        click.echo(f"  {lab.id:16} {mark}", err=to_stdout)
    where = "" if to_stdout else f" {printable(str(output))}:"
    click.echo(f"Wrote{where} the work of {handed.learner}. Hand in that file.", err=to_stdout)
