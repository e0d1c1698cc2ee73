"""The learner's loop: list, start, answer, check, reset, stop."""

import json
import os

import click
import msgspec

from kubelab.cli.options import chosen, lab_argument, open_session, with_home, with_provider
from kubelab.course.catalog import Catalog, learner_id
from kubelab.course.lab import ANONYMOUS, Lab
from kubelab.learner import guidance
from kubelab.learner.home import Home
from kubelab.plumbing.escaping import printable
lazy from kubelab.cli.display import out, page, verdict
lazy from kubelab.cli.watch import follow
lazy from kubelab.learner import checking


@click.command("list")
@with_home
def list_labs(home: Home, catalog: Catalog) -> None:
    """Show the labs, with the best score of each, which is the one that counts."""
    running, width = home.machine.is_running(), max(len(lab.title) for lab in catalog.labs)
    for lab in catalog.labs:
        result, current = home.mark(lab), home.state.current == lab.id
        if not result:
            marks = ["started"] * (current or home.record(lab).work is not None)
        else:
            marks = ["recorded" if result.status == "recorded" else f"{result.score}/{result.max_score}"]
            marks += [click.style("passed", "green")] * (result.status == "passed")
        marks += [click.style("running", "cyan")] * (running and current)
        click.echo(f"{lab.number:3}  {lab.title:{width}}  {'  '.join(marks)}".rstrip())
    if home.learner != ANONYMOUS:
        click.echo(f"Learner: {home.learner}")


@click.command()
@lab_argument
@click.option("--learner", metavar="ID", help="Your ID in a class. It picks your figures in the labs that you begin.")
@with_provider
@with_home
def start(home: Home, catalog: Catalog, name: str | None, learner: str | None) -> None:
    """Start a lab, or go on with it, and print its brief."""
    lab = chosen(home, catalog, name)
    with open_session(home, catalog) as session:
        session.start(lab, None if learner is None else learner_id(learner))
    _welcome(home, lab)


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("key")
@click.argument("value", nargs=-1, required=True)
@click.option("--lab", "name", metavar="LAB", help="Answer for this lab, not the current one.")
@with_home
def answer(home: Home, catalog: Catalog, key: str, value: tuple[str, ...], name: str | None) -> None:
    """Record an answer in the lab's answers.yaml."""
    text = " ".join(value)
    click.echo(f"Recorded {home.answers(chosen(home, catalog, name)).record(key, text)}: {printable(text)}")


@click.command()
@lab_argument
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--watch", is_flag=True, help="Show goals and memory live, until the lab passes.")
@with_home
def check(home: Home, catalog: Catalog, name: str | None, as_json: bool, watch: bool) -> int:
    """Grade a lab, starting it first if need be."""
    lab = chosen(home, catalog, name)
    if watch and as_json:
        raise click.UsageError("--watch is for people and --json for programs. Give one of them.")
    if watch:
        result = follow(home, catalog, lab)
    else:
        with open_session(home, catalog) as session:
            result = checking.check(session, lab)
    if as_json:
        click.echo(json.dumps(msgspec.to_builtins(result)))  # all ASCII, so no control character gets through
        return result.exit_status
    out.print(f"Lab {lab.number}: {lab.title}\n", style="bold")
    out.print(verdict(result))
    if (best := home.mark(lab)) and (best.score or 0) > (result.score or 0):
        out.print(f"Your best check, {best.score}/{best.max_score}, is the one that counts.")
    if result.status == "passed":
        _congratulate(home, catalog, lab)
    elif result.status == "failed":
        out.print(f"Stuck? `{_say('hint')}`. The cluster runs until `{_say('stop')}`.", style="dim")
    return result.exit_status


@click.command()
@lab_argument
@with_home
def reset(home: Home, catalog: Catalog, name: str | None) -> None:
    """Discard a lab's answers and work, and start it afresh. Your best check still counts."""
    lab = chosen(home, catalog, name)
    with open_session(home, catalog) as session:
        session.reset(lab)
    click.echo(f"Discarded lab {lab.number}'s answers and changes to the cluster. It is running, as at the start.")
    if (best := home.mark(lab)) and best.score:
        click.echo(f"Your best check, {best.score}/{best.max_score}, still counts.")
    elif best and lab.is_assessed:
        click.echo("Your recorded work still counts. Once you work here again, `check` and `submit` replace it.")


@click.command()
@click.option("--force", is_flag=True, help="End it even if the work since your last check cannot be saved.")
@with_home
def stop(home: Home, catalog: Catalog, force: bool) -> None:
    """End the running cluster. Your answers and work are kept."""
    with open_session(home, catalog) as session:
        stopped = session.stop(force=force)
    click.echo(f"Stopped. `{_say('start')}` goes on where you left off." if stopped else "No lab is running.")


def _congratulate(home: Home, catalog: Catalog, lab: Lab) -> None:
    if text := guidance.debrief(home, lab):
        page("What happened", text)
    if following := home.next_after(lab, catalog.labs):
        out.print(f"Next is lab {following.number}, {following.title}: {_say('start', following)}")
    else:
        out.print(f"You have passed every lab. `{_say('stop')}` ends the cluster.")


def _welcome(home: Home, lab: Lab) -> None:
    page(f"Lab {lab.number}: {lab.title}", guidance.brief(home, lab))
    out.print(f"Work in `{_say('shell')}`, which has kubectl and kubelab. Grade with `{_say('check')}`.")
    out.print(f"The cluster runs {home.state.runs}. `{_say('stop')}` ends it.", style="dim")
    out.print(f"Your files are in {home.folder(lab)}", style="dim")


def _say(verb: str, lab: Lab | None = None) -> str:
    """A command, spelled the way this one was called."""
    if os.environ.get("KUBELAB_VIA") == "make":
        return f"make {verb}" + (f" lab={lab.number}" if lab else "")
    return f"kubelab {verb}" + (f" {lab.number}" if lab else "")
