"""The labs in a browser: `web` for one learner, and `serve` for a class."""

import os
import sys
import threading
from pathlib import Path
from typing import Any
lazy import asyncio
lazy import webbrowser

import click
lazy from rich.console import Console

from kubelab.cli.options import with_catalog, with_home, with_provider
from kubelab.course.catalog import Catalog
from kubelab.grading.results import LabResult
from kubelab.learner.home import Home
lazy from kubelab.cli.display import verdict, waiting, warn
lazy from kubelab.fixtures import kits
lazy from kubelab.fixtures.vm.provider import VmProvider
lazy from kubelab.web import own_seat
lazy from kubelab.web.classroom.hosting import Classroom, Options

_PORT = click.IntRange(0, 65535)
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.option("--port", type=_PORT, default=0, help="The port on 127.0.0.1.  [default: a free one]")
@click.option("--no-open", is_flag=True, help="Only print the link.")
@with_provider
@with_home
def web(home: Home, catalog: Catalog, port: int, no_open: bool) -> None:
    """Open the labs in a browser, with a terminal and a live chart of memory."""

    def announce(link: str) -> None:
        click.echo(link)
        click.echo("Keep that link to yourself: it opens a shell as you. Ctrl-C ends the page.", err=True)
        # Without a screen, webbrowser would take this terminal for a text browser.
        if not no_open and (sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys()):
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

    asyncio.run(own_seat.run(home, catalog, port, announce))
    if home.is_running():
        click.echo("The lab runs on. `kubelab stop` ends it.", err=True)


@click.command()
@click.option("--roster", required=True, type=_FILE, help="The class list, as CSV or .xlsx.")
@click.option("--data", required=True, type=click.Path(file_okay=False, path_type=Path), help="Folder for all work.")
@click.option("--course", type=_FILE, help="The labs and the exams. `kubelab course` writes an example.")
@click.option("--id-column", metavar="HEADING", help="The roster's column of learner IDs.")
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=_PORT, default=8080, show_default=True)
@click.option("--url", help="The address that learners use, behind a proxy: https://labs.example.edu")
@click.option("--seats", type=click.IntRange(1), help="VMs that may run at once.  [default: by cores and memory]")
@click.option(
    "--idle",
    metavar="MINUTES",
    type=click.FloatRange(0, min_open=True),
    default=10,
    show_default=True,
    help="Park a seat after this long without a key or a click.",
)
@with_catalog
def serve(catalog: Catalog, **options: Any) -> None:
    """Host the labs for a class: a link and a VM for each learner, and a live view for you."""
    classroom = Classroom(Options(**options), catalog, _as_printed)
    with waiting() as progress:
        for needs in sorted({kits.among(lab.needs) for lab in classroom.setting.labs}):
            VmProvider(needs).setup(progress)

    def announce(link: str) -> None:
        click.echo(f"Your link, as the instructor: {link}")
        seats, learners = classroom.setting.room.seats, len(classroom.names)
        click.echo(f"Learners: {learners}, with their links in {classroom.data.links}. Seats: {seats}.", err=True)
        click.echo(f"Ctrl-C parks every seat. Grade with: kubelab grade {options['data']} --out results", err=True)
        if link.startswith("http:") and options["host"] not in ("127.0.0.1", "::1", "localhost"):
            warn("Without TLS, whoever is on the network can read the links. docs/serve.md sets up a proxy.")

    asyncio.run(classroom.run(announce))


def _as_printed(result: LabResult) -> str:
    console = Console(force_terminal=True, color_system="standard", soft_wrap=True)
    with console.capture() as printed:
        console.print(verdict(result))
    return printed.get()
