"""Help with a lab: its brief, hints, the solution, the debrief, and seeing a prediction come true."""

import click

from kubelab.checks.errors import InputError
from kubelab.cli.options import chosen, lab_argument, open_session, with_home
from kubelab.course.catalog import Catalog
from kubelab.learner import guidance
from kubelab.learner.home import Home
from kubelab.plumbing.escaping import printable
lazy from kubelab.cli.display import out, page
lazy from kubelab.learner import demonstration


@click.command()
@lab_argument
@with_home
def brief(home: Home, catalog: Catalog, name: str | None) -> None:
    """Print a lab's brief."""
    lab = chosen(home, catalog, name)
    page(f"Lab {lab.number}: {lab.title}", guidance.brief(home, lab))


@click.command()
@lab_argument
@with_home
def hint(home: Home, catalog: Catalog, name: str | None) -> None:
    """Give the next hint for the goal that failed in your last check."""
    lab = chosen(home, catalog, name)
    if not (hints := guidance.next_hint(home, lab)):
        click.echo(f"Lab {lab.number} passed its last check, so there is nothing to hint at.")
        return
    if hints.failing:
        click.secho(hints.failing.title, bold=True)
        click.echo(f"Your last check: {printable(hints.failing.message)}\n")
    for number, text in enumerate(hints.opened, 1):
        click.secho(f"Hint {number} of {hints.total}: {text}", dim=number < len(hints.opened))


@click.command()
@lab_argument
@with_home
def solution(home: Home, catalog: Catalog, name: str | None) -> None:
    """Print the commands that solve a lab, with your figures."""
    click.echo(guidance.solution(home, chosen(home, catalog, name)), nl=False)


@click.command()
@lab_argument
@with_home
def debrief(home: Home, catalog: Catalog, name: str | None) -> None:
    """Once you have passed, read again what happened and why."""
    lab = chosen(home, catalog, name)
    if not (text := guidance.debrief(home, lab)):
        raise InputError(f"This course withholds the debrief of lab {lab.number}.")
    page(f"Lab {lab.number}: what happened", text)


@click.command()
@lab_argument
@with_home
def play(home: Home, catalog: Catalog, name: str | None) -> None:
    """Once you have passed, watch the cluster do what you predicted."""
    with open_session(home, catalog) as session:
        for line in demonstration.play(session, chosen(home, catalog, name)):
            out.print(line)
    click.echo("The lab is back as you left it.")
