"""What several commands share."""

import functools
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click

from kubelab.checks.errors import InputError
from kubelab.course.catalog import Catalog
from kubelab.course.lab import LANGUAGES, Lab
from kubelab.fixtures.selection import IMAGE_VARIABLE, NAMES, PROVIDER_VARIABLE
from kubelab.learner.home import Home
lazy from kubelab.cli.display import waiting, warn
lazy from kubelab.learner.session import Session

Command = Callable[..., Any]

lab_argument = click.argument("name", metavar="[LAB]", required=False)
_labs_option = click.option(
    "--labs",
    "folders",
    metavar="DIR",
    multiple=True,
    envvar="KUBELAB_LABS",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Add a folder of labs.",
)
_language_option = click.option(
    "--lang",
    "language",
    envvar="KUBELAB_LANG",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    help="The language of briefs, hints and debriefs from now on.",
)


def with_provider(command: Command) -> Command:
    def export(variable: str) -> Callable[[click.Context, click.Parameter, str | None], None]:
        return lambda _, __, value: os.environ.update({variable: value} if value else {})

    provider = click.option(
        "--provider",
        type=click.Choice(NAMES, case_sensitive=False),
        callback=export(PROVIDER_VARIABLE),
        expose_value=False,
        help="What runs the cluster.",
    )
    image = click.option(
        "--node-image",
        metavar="IMAGE",
        callback=export(IMAGE_VARIABLE),
        expose_value=False,
        help="For kind, another node image than the official one.",
    )
    return provider(image(command))


def with_catalog(command: Command) -> Command:
    @functools.wraps(command)
    def run(folders: tuple[Path, ...], **arguments: Any) -> Any:
        return command(catalog=Catalog(folders), **arguments)

    return _labs_option(run)


def with_home(command: Command) -> Command:
    """Passes the learner's home, and a catalog that includes the courses last used in it."""

    @functools.wraps(command)
    def run(folders: tuple[Path, ...], language: str | None, **arguments: Any) -> Any:
        home = Home.default()
        if language and language != home.state.language:
            with home.locked(lambda doing: click.echo(doing, err=True)):
                home.update(language=language)
        return command(home=home, catalog=Catalog(folders or home.courses), **arguments)

    return _labs_option(_language_option(run))


def chosen(home: Home, catalog: Catalog, name: str | None) -> Lab:
    if not (name := name or home.state.current):
        raise InputError("No lab has been started. Begin with `kubelab start 1`; `kubelab list` shows them all.")
    return catalog.find(name)


@contextmanager
def open_session(home: Home, catalog: Catalog) -> Iterator[Session]:
    with waiting() as progress:
        yield Session(home, catalog, progress, warn, course=catalog.labs)
