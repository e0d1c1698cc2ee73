"""Looking after this machine: set-up, diagnosis and cleaning."""

from pathlib import Path

import click

from kubelab.cli.options import open_session, with_home, with_provider
from kubelab.course.catalog import Catalog
from kubelab.fixtures import host
from kubelab.fixtures.selection import Choice, choose
from kubelab.learner.home import Home
lazy from kubelab.cli.display import waiting
lazy from kubelab.fixtures.cache import GB, Cache, disk_usage
lazy from kubelab.fixtures.kind import diagnosis as kind
lazy from kubelab.fixtures.kind import image as node_image
lazy from kubelab.fixtures.vm import archive
lazy from kubelab.fixtures.vm import diagnosis as vm

_COLOURS = {"ok": "green", "note": "yellow", "FIX": "red"}


@click.command()
@with_provider
def setup() -> None:
    """Build the cluster that every lab starts from, unless it is cached."""
    with waiting() as progress:
        _default_choice().provider().setup(progress)


@click.command()
@with_provider
def doctor() -> int:
    """Check that this machine can run the labs, and list running clusters."""
    choice, faults = _default_choice(), 0
    click.echo(f"Labs run {choice}.")
    for name, findings in (("kind", kind.findings), ("vm", vm.findings)):
        click.secho(f"\n{name}", bold=True)
        for level, text in findings():
            level = "note" if level == "FIX" and name != choice.name else level
            faults += level == "FIX"
            click.echo(f"{click.style(f'{level:4}', _COLOURS[level])} {text}")
    return 3 if faults else 0


def _default_choice() -> Choice:
    state = Home.default().state
    return choose((), state.provider, state.node_image)


@click.command()
@click.option("--work", is_flag=True, help="Also discard your answers, work and scores on every lab.")
@with_home
def clean(home: Home, catalog: Catalog, work: bool) -> None:
    """Stop the cluster and discard the cache, which is rebuilt when next needed."""
    with open_session(home, catalog) as session:
        session.clean() if work else session.stop()
    node_image.discard()
    cache = Cache()
    before = disk_usage(cache.root)
    for entry in cache.entries():
        cache.discard(entry.name)
    click.echo(f"Discarded {(before - disk_usage(cache.root)) / GB:.1f} GB of cached clusters in {cache.root}.")
    if work:
        click.echo(f"Discarded your learner ID and your answers, work and scores on every lab in {home.root}.")
    else:
        click.echo("Your answers and work are kept; `kubelab clean --work` discards them too.")


@click.group()
def image() -> None:
    """Carry the VM's image to machines that are offline or have no Debian tools."""
    host.require_vm()


@image.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def _export(file: Path) -> None:
    """Write the image, built first if need be, to FILE."""
    with waiting() as progress:
        archive.export(file, progress)
    click.echo(f"Wrote {file}. On each machine, run: kubelab image import FILE")


@image.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def _import(file: Path) -> None:
    """Take the image from FILE. It holds a kubectl that runs on this machine, so trust its source."""
    with waiting() as progress:
        new = archive.import_(file, progress)
    click.echo(
        "Imported. The first `kubelab start` boots it and makes your keys." if new else "The image is here already."
    )
