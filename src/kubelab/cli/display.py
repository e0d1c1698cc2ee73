"""What the learner sees. Text from the learner or the cluster is never read as markup."""

import textwrap
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.table import Column
from rich.text import Text
lazy from rich.markdown import Markdown

from kubelab.fixtures import provider
from kubelab.grading.results import LabResult
from kubelab.plumbing.escaping import printable

WIDTH = 110
MARKS = {
    "passed": ("✓", "green"),
    "failed": ("✗", "red"),
    "blocked": ("-", "yellow"),
    "error": ("!", "magenta"),
    "pending": ("…", "cyan"),
}

out = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
err = Console(markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True)


def warn(message: str) -> None:
    err.print(printable(message), style="yellow")


@contextmanager
def waiting() -> Iterator[provider.Progress]:
    """A spinner with the time so far; without a terminal, a line for each new reason to wait."""
    columns = (
        SpinnerColumn(),
        TimeElapsedColumn(),
        TextColumn("{task.description}", markup=False, table_column=Column()),
    )
    with Progress(
        *columns, console=err, transient=True, disable=not err.is_terminal, redirect_stdout=out.is_terminal
    ) as spinner:
        task, said = spinner.add_task(""), set()

        def update(doing: str) -> None:
            spinner.update(task, description=(doing := printable(doing)))
            if not err.is_terminal and doing not in said:
                said.add(doing)
                err.print(doing)

        yield update


def page(title: str, markdown: str) -> None:
    out.print(f"\n{title}\n", style="bold")
    out.print(Markdown(printable(markdown), code_theme="ansi_dark"), width=min(WIDTH, out.width), soft_wrap=False)
    out.print()


def verdict(result: LabResult, *, watching: bool = False) -> Text:
    """While watching, a goal without a verdict is looked at again, so it is only pending."""
    if result.status == "recorded":
        return Text(
            "Recorded. This lab is assessed: its goals are withheld, and your last check is the one that counts.\n"
            "`submit` checks it again, so leave it as you want it graded."
        )
    text, said = Text(), set()
    for goal in result.goals:
        status = "pending" if watching and goal.status == "error" else goal.status
        mark, colour = MARKS[status]
        worth = "safeguard" if goal.safeguard else f"{goal.points}/{goal.max_points}"
        text += Text.assemble((f"{mark} {status:7} ", colour), goal.title, (f"  {worth}\n", "dim"))
        if goal.message and not (goal.status == "error" and goal.message in said):
            said.add(goal.message)
            text.append(
                textwrap.indent(printable(goal.message), " " * 10) + "\n", "dim" if goal.status == "blocked" else ""
            )
    for note in result.notes:
        text.append(f"{printable(note)}\n", "yellow")
    if watching:
        return text
    total = (
        "No score: the grader could not tell." if result.score is None else f"Score: {result.score}/{result.max_score}"
    )
    return text.append(f"\n{total}", f"bold {MARKS[result.status][1]}")
