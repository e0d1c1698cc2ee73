"""`kubelab demo`."""

import os
import subprocess
import tempfile
from pathlib import Path

import click

from kubelab.authoring.scripts import act
from kubelab.course import texts
from kubelab.course.catalog import Catalog
from kubelab.course.lab import REFERENCE
from kubelab.learner.environment import variables
from kubelab.learner.home import Home
lazy from kubelab.cli.display import out, page, verdict, waiting
lazy from kubelab.learner.checking import check
lazy from kubelab.learner.session import Session


@click.command()
def demo() -> int:
    """Show lab 3 broken, failing, fixed and passing, in a scratch home."""
    catalog = Catalog()
    lab = catalog.find("3")
    with tempfile.TemporaryDirectory(prefix="kubelab-") as scratch, waiting() as progress:
        home = Home(Path(scratch))
        session = Session(home, catalog, progress, detach=False)

        def look() -> int:
            result = check(session, lab)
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
