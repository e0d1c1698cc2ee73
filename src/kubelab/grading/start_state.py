"""Bringing a cluster to the state in which a lab begins."""

from collections.abc import Callable
from pathlib import Path

import yaml

from kubelab.course.lab import PACKAGE, Lab
from kubelab.fixtures.cache import digest
from kubelab.fixtures.connection import Connection
from kubelab.fixtures.node import ADD_SECOND_NODE
from kubelab.fixtures.provider import SECOND_NODE, Machine, Progress
from kubelab.fixtures.selection import Choice
lazy from kubelab.fixtures import kits
lazy from kubelab.fixtures.stage import Stage


def launch(lab: Lab, variant: int, choice: Choice, folder: Path, progress: Progress, *, detach: bool) -> Machine:
    machine = choice.provider().launch(folder, *recipe(lab, variant, progress), progress, detach=detach)
    config = yaml.load(machine.kubeconfig.read_text(), yaml.CSafeLoader)
    config["contexts"][0]["context"]["namespace"] = lab.namespace
    machine.kubeconfig.write_text(yaml.dump(config, Dumper=yaml.CSafeDumper))
    return machine


def recipe(lab: Lab, variant: int, progress: Progress) -> tuple[str, Callable[[Machine], None]]:
    """A name for the start state, and what brings a clean cluster to it."""
    manifests, figures = lab.render("start.yaml", variant), lab.figures(variant)
    programs = lab.start.images(figures) if hasattr(lab.start, "images") else []

    def prepare(machine: Machine) -> None:
        progress(f"Setting up lab {lab.number}")
        with Connection(machine) as connection:
            stage = Stage(connection, lab.namespace)
            if lab.description.kubelet:
                stage.configure_kubelet(lab.description.kubelet)
            if SECOND_NODE in lab.needs:
                stage.add_node()
            if programs:
                kits.add_programs(connection, programs)
            stage.create({"apiVersion": "v1", "kind": "Namespace", "metadata": {"name": lab.namespace}})
            for manifest in filter(None, yaml.safe_load_all(manifests)):
                stage.create(manifest)
            if hasattr(lab.start, "arrange"):
                lab.start.arrange(stage, figures)
            stage.until(lambda cluster: lab.start.confirm(cluster, figures))
            stage.mark_start(dict(figures))

    settings = repr([lab.namespace, figures, lab.description.kubelet, lab.needs, programs])
    code = [
        lab.folder / "start.py",
        lab.folder / "files",
        Path(__file__),
        PACKAGE / "fixtures" / "stage.py",
        ADD_SECOND_NODE,
    ]
    return digest(manifests, settings, *code), prepare
