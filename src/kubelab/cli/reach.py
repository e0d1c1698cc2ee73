"""Reaching the running lab's cluster and its node."""

import os
import shlex
import signal
import time
from pathlib import Path
from typing import NoReturn

import click

from kubelab.cli.options import chosen, with_home
from kubelab.course.catalog import Catalog
from kubelab.fixtures.processes import locate
from kubelab.learner.environment import variables
from kubelab.learner.home import Home
lazy from kubelab.checks import Cluster
lazy from kubelab.checks.transport.usage import read_usage
lazy from kubelab.cli.display import out
lazy from kubelab.cli.gauges import gauges
lazy from kubelab.fixtures.connection import Connection

_CPU_WINDOW = 1
_PASSES_THROUGH = {"ignore_unknown_options": True, "allow_interspersed_args": False}


@click.command(context_settings=_PASSES_THROUGH, add_help_option=False)
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def kubectl(arguments: tuple[str, ...]) -> None:
    """Run kubectl in the lab's namespace."""
    home = Home.default()
    _become([str(home.running().tools / "kubectl"), *arguments], variables(home))


@click.command(context_settings=_PASSES_THROUGH)
@click.argument("command", nargs=-1, type=click.UNPROCESSED)
def ssh(command: tuple[str, ...]) -> None:
    """Open a root shell on the node, or run COMMAND there.

    One word is a line for the node's shell; several are a program and its arguments.
    """
    _become(Home.default().running().login([shlex.join(command)] if len(command) > 1 else list(command)), {})


@click.command()
@with_home
def shell(home: Home, catalog: Catalog) -> None:
    """Open a shell with kubectl, check, hint and the brief at hand."""
    settings = variables(home)
    folder = home.folder(chosen(home, catalog, None))
    folder.mkdir(parents=True, exist_ok=True)
    os.chdir(folder)
    _become([locate("bash"), "--rcfile", str(Path(__file__).with_name("shell.bash"))], settings | {"KUBELAB_VIA": ""})


@click.command()
@with_home
def top(home: Home, catalog: Catalog) -> None:
    """Show each pod's CPU and throttling, its memory against its request and limit, and what the node has left."""
    with Connection(home.running()) as connection:
        before, cluster = read_usage(connection), Cluster(connection, chosen(home, catalog, None).namespace)
        time.sleep(_CPU_WINDOW)
        out.print(gauges(cluster, before, read_usage(connection)), soft_wrap=False)


@click.command()
def env() -> None:
    """Print the settings for your own shell: eval "$(kubelab env)"."""
    for name, value in variables(Home.default()).items():
        click.echo(f"export {name}={shlex.quote(value)}")


def _become(command: list[str], settings: dict[str, str]) -> NoReturn:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and a program would inherit that
    os.execve(command[0], command, os.environ | settings)
