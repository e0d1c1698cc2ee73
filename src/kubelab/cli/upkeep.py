"""Looking after this machine: set-up, diagnosis and cleaning."""

from pathlib import Path

import click

from kubelab.catalog import Catalog
from kubelab.cli.options import open_session, with_home
from kubelab.home import Home


@click.command()
def setup() -> None:
    """Build the cluster that every lab starts from, unless it is cached."""
    from kubelab.cli.display import waiting
    from kubelab.fixtures.providers import choose

    with waiting() as progress:
        choose().setup(progress)


@click.command()
def doctor() -> int:
    """Check that this machine can run the labs, and list running VMs."""
    from kubelab.fixtures.vm.diagnosis import findings

    found = list(findings())
    for good, text in found:
        click.echo(f"{click.style('ok ', 'green') if good else click.style('FIX', 'red')} {text}")
    return 0 if all(good for good, _ in found) else 3


@click.command()
@click.option("--work", is_flag=True, help="Also discard your answers, work and scores on every lab.")
@with_home
def clean(home: Home, catalog: Catalog, work: bool) -> None:
    """Stop the cluster and discard the cache, which is rebuilt when next needed."""
    from kubelab.fixtures.cache import GB, Cache, disk_usage

    with open_session(home, catalog) as session:
        session.clean() if work else session.stop()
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


@image.command("export")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def _export(file: Path) -> None:
    """Write the image, built first if need be, to FILE."""
    from kubelab.cli.display import waiting
    from kubelab.fixtures.vm import parcel

    with waiting() as progress:
        parcel.export(file, progress)
    click.echo(f"Wrote {file}. On each machine, run: kubelab image import FILE")


@image.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def _import(file: Path) -> None:
    """Take the image from FILE. It holds a kubectl that runs on this machine, so trust its source."""
    from kubelab.cli.display import waiting
    from kubelab.fixtures.vm import parcel

    with waiting() as progress:
        new = parcel.import_(file, progress)
    click.echo(
        "Imported. The first `kubelab start` boots it and makes your keys." if new else "The image is here already."
    )
