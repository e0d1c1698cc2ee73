"""Setting a course, and grading a class."""

from collections import Counter
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

import click

from kubelab.checks.errors import InputError, KubelabError
from kubelab.cli.options import with_catalog, with_provider
from kubelab.course.catalog import Catalog
from kubelab.plumbing.escaping import printable
lazy from kubelab.batch import terminal
lazy from kubelab.batch.gradebook import grade_into
lazy from kubelab.batch.replays.coordinator import Coordinator
lazy from kubelab.batch.replays.local import on_this_machine
lazy from kubelab.batch.replays.remote import on_dask
lazy from kubelab.batch.request import Request
lazy from kubelab.course.entries import parse_time
lazy from kubelab.course.example import example

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def _time(context: click.Context, parameter: click.Parameter, text: str | None) -> datetime | None:
    try:
        return None if text is None else parse_time(text)
    except ValueError as form:
        raise click.BadParameter(f"Give {form}.") from None


@click.command()
@click.argument("file", default="course.yaml", type=click.Path(dir_okay=False, path_type=Path))
@with_catalog
def course(catalog: Catalog, file: Path) -> None:
    """Write a course file to edit: labs, weights, due dates, extensions and overrides."""
    if file.exists():
        raise InputError(f"{file} exists, and would be replaced. Name another file.")
    file.write_text(example(catalog), encoding="utf-8")
    click.echo(f"Wrote {file}. Edit it, and give it to `kubelab grade` or `kubelab serve` with --course.")


@click.command()
@click.argument("paths", metavar="[PATH]...", nargs=-1, type=click.Path(exists=True, path_type=Path))
@click.option("--out", required=True, type=click.Path(file_okay=False, path_type=Path), help="Folder for the results.")
@click.option("--roster", type=_FILE, help="The class list, as CSV or .xlsx.")
@click.option("--id-column", metavar="HEADING", help="The roster's column of learner IDs.")
@click.option("--course", type=_FILE, help="Weights, due dates and exceptions. `kubelab course` writes an example.")
@click.option("--lab", "labs", metavar="N", multiple=True, help="A lab that counts, or `all`; repeatable.")
@click.option("--assignment", metavar="NAME", help="The total's heading in the LMS files.  [default: kubelab]")
@click.option("--uploaded", metavar="TIME", callback=_time, help="When PATH was handed in, where no LMS says so.")
@click.option("--redate", is_flag=True, help="Let --uploaded replace the time that an earlier run gave PATH.")
@click.option("--withdraw", metavar="WHICH", multiple=True, help="Leave out a file, zip or folder, or ID:all.")
@click.option("--restore", metavar="WHICH", multiple=True, help="Undo --withdraw.")
@click.option("--replay", "audit", is_flag=True, help="Confirm or dispute each mark on a clean cluster.")
@click.option("--learner", "learners", metavar="ID", multiple=True, help="Audit only this learner; repeatable.")
@click.option(
    "--workers", type=click.IntRange(1), help="Clusters at once.  [default: one for each 2 cores and 2.5 GiB]"
)
@click.option("--scheduler", metavar="ADDRESS", help="Run the replays on this Dask scheduler.")
@click.option("--timeout", type=click.IntRange(1, 86400), default=1800, show_default=True, help="Seconds a replay.")
@with_provider
@with_catalog
def grade(catalog: Catalog, workers: int | None, scheduler: str | None, timeout: int, **asked: Any) -> None:
    """Grade submissions: files, folders, an LMS's zip, or the data folder of `kubelab serve`.

    The results folder keeps every submission, and remembers the roster, the course and the labs. Run this again with
    the same --out to add files or, without a PATH, to apply changes to the roster or the course.
    """
    request = Request(**asked)
    if workers and scheduler:
        raise click.UsageError("Each Dask worker sizes itself to its machine: leave out --workers.")
    if request.learners and not request.audit:
        raise click.UsageError("--learner says whom to audit: add --replay.")
    if request.uploaded and not request.paths:
        raise click.UsageError("--uploaded is the time of the files that you name: add a PATH.")
    if request.redate and not request.uploaded:
        raise click.UsageError("--redate needs the right time: add --uploaded TIME.")
    clusters = partial(on_dask, scheduler) if scheduler else partial(on_this_machine, workers)
    record = grade_into(request, catalog, Coordinator(clusters, timeout))
    terminal.summarise(record)
    audits = [mark.audit for row in record.learners for mark in row.marks.values() if mark.audit]
    if request.audit:
        counts = Counter(audit.outcome for audit in audits)
        terminal.say(f"Audit: {', '.join(f'{n} {outcome}' for outcome, n in counts.items()) or 'no mark to audit'}.")
    terminal.say(f"Wrote {request.out / 'grades.csv'}. Open {request.out / 'report.html'} for the details.")
    if any(row.status == "error" for row in record.learners):
        raise KubelabError("Some work has no verdict. Fix the causes above and run again: only that work is regraded.")
    if request.audit and (causes := [audit.detail for audit in audits if audit.outcome == "inconclusive"]):
        raise KubelabError(f"Some marks stand without an audit. {printable(causes[0])}")
