"""Looking after this machine: set-up, diagnosis and cleaning."""

import click

from kubelab.catalog import Catalog
from kubelab.cli.options import open_session, with_catalog, with_home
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


@click.command()
@with_catalog
def demo(catalog: Catalog) -> int:
    """Show lab 3 broken, failing, fixed and passing, in a scratch home."""
    import os
    import subprocess
    import tempfile
    from pathlib import Path

    from kubelab import texts
    from kubelab.cli.display import out, page, verdict, waiting
    from kubelab.environment import variables
    from kubelab.lab import REFERENCE
    from kubelab.scripts import act
    from kubelab.session import Session

    lab = catalog.find("3")
    with tempfile.TemporaryDirectory(prefix="kubelab-") as scratch, waiting() as progress:
        home = Home(Path(scratch))
        session = Session(home, catalog, progress, detach=False)

        def look() -> int:
            result = session.check(lab)
            command = ["kubectl", "get", "deployments,pods,resourcequotas"]
            seen = subprocess.run(command, env=os.environ | variables(home), capture_output=True, text=True, timeout=60)
            out.print(f"$ {' '.join(command)}\n{seen.stdout}{seen.stderr}\n$ kubelab check")
            out.print(verdict(result))
            return result.exit_status

        try:
            session.start(lab)
            page(f"Lab {lab.number}: {lab.title}", texts.brief(lab, 0))
            broken = look()
            page("The fix", f"```sh\n{lab.render(REFERENCE, 0)}```")
            act(home, lab, REFERENCE)
            fixed = look()
        finally:
            home.machine.stop()
    click.echo("\nThe demo's cluster is gone. Your turn: make start lab=1")
    return 0 if (broken, fixed) == (1, 0) else 3
