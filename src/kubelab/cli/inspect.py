"""`kubelab inspect`."""

import json
import os
from pathlib import Path

import click
lazy from msgspec import to_builtins
lazy from rich.console import Console

from kubelab.checks.errors import InputError
lazy from kubelab.cli.options import chosen
lazy from kubelab.course.catalog import Catalog
lazy from kubelab.fixtures.api import Api
lazy from kubelab.inspection.concealing import conceal
lazy from kubelab.inspection.live import read_cluster
lazy from kubelab.inspection.report import Report, build_report
lazy from kubelab.inspection.saved import read_saved
lazy from kubelab.inspection.terminal import show
lazy from kubelab.learner.home import Home


@click.command()
@click.option(
    "--kubeconfig",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Read this cluster, not the running lab's.",
)
@click.option("--context", metavar="NAME", help="Read this context of --kubeconfig, $KUBECONFIG or ~/.kube/config.")
@click.option(
    "--from",
    "saved",
    type=click.Path(exists=True, allow_dash=True, path_type=Path),
    help="Read what kubectl saved, as JSON or YAML: a folder with node.json and pods.json, a cluster-info dump, "
    "or one file (- for a pipe).",
)
@click.option("-n", "--namespace", metavar="NAME", help="Read only this namespace's pods.")
@click.option("-A", "--all-namespaces", is_flag=True, help="Read every namespace, which is the default.")
@click.option("--node", "only", metavar="NAME", multiple=True, help="Report on this node only. Can be repeated.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def inspect(
    kubeconfig: Path | None,
    context: str | None,
    saved: Path | None,
    namespace: str | None,
    all_namespaces: bool,
    only: tuple[str, ...],
    as_json: bool,
) -> None:
    """Explain each node's memory budget, eviction order and dead pods. Read-only."""
    if saved and (kubeconfig or context):
        raise InputError(f"{'--kubeconfig' if kubeconfig else '--context'} and --from name two sources. Give one.")
    namespace = None if all_namespaces else namespace or None
    if saved:
        report = build_report(read_saved(Path("/dev/stdin") if saved == Path("-") else saved, only, namespace))
    elif kubeconfig or context:
        own = Path(os.environ.get("KUBECONFIG") or "~/.kube/config")  # the client splits a list, as kubectl does
        report = _of_cluster(kubeconfig or own, context, only, namespace)
    else:
        report = _of_the_lab(only, namespace)

    if as_json:
        click.echo(json.dumps(to_builtins(report), indent=2))
    else:
        show(report, Console())


def _of_cluster(kubeconfig: Path, context: str | None, only: tuple[str, ...], namespace: str | None) -> Report:
    with Api(kubeconfig, context=context) as api:
        return build_report(read_cluster(api, only, namespace))


def _of_the_lab(only: tuple[str, ...], namespace: str | None) -> Report:
    home = Home.default()
    try:
        machine = home.running()
    except InputError as error:
        raise InputError(f"{error} For another cluster, give --context, --kubeconfig or --from.") from None
    report, lab = _of_cluster(machine.kubeconfig, None, only, namespace), chosen(home, Catalog(home.courses), None)
    if not home.has_passed(lab):
        conceal(report, lab.description.conceals, lab.number)
    return report
