"""The faults in a lab that show without a cluster."""

from collections.abc import Iterator
from fnmatch import fnmatch

import yaml

from kubelab import texts
from kubelab.checks import Gi
from kubelab.checks.errors import InputError
from kubelab.checks.goals import goal_of
from kubelab.checks.history import SETTINGS
from kubelab.lab import REFERENCE, Lab
from kubelab.validation.cases import cases

REQUIRED = ("README.md", "hints.md", "debrief.md", "start.yaml", "start.py", str(REFERENCE))
OPTIONAL = ("lab.yaml", "test_*.py", "solutions/*.sh", "mistakes/*.sh", "files/*", "__pycache__/*")


def problems(lab: Lab) -> list[str]:
    try:
        return list(_files(lab)) or list(dict.fromkeys([*_description(lab), *_goals(lab), *_variants(lab)]))
    except InputError as error:
        return [str(error)]


def _files(lab: Lab) -> Iterator[str]:
    present = sorted(str(file.relative_to(lab.folder)) for file in lab.folder.rglob("*") if file.is_file())
    yield from (f"{name} is missing." for name in REQUIRED if name not in present)
    if not any(name.startswith("mistakes/") for name in present):
        yield "mistakes/ needs at least one script."
    for name in present:
        if not any(fnmatch(name, pattern) for pattern in REQUIRED + OPTIONAL):
            yield f"{name} is a stray file. Remove it, or move it to files/ to hand it to learners."


def _description(lab: Lab) -> Iterator[str]:
    first, *others = lab.description.variants
    yield from (
        f"lab.yaml: the first variant has no figure {key}." for other in others for key in other if key not in first
    )
    for key in lab.description.kubelet.keys() - SETTINGS:
        yield f"lab.yaml: kubelet.{key} is unknown. Use any of {', '.join(SETTINGS)}."
    if not hasattr(lab.start, "confirm"):
        yield "start.py needs a function confirm(cluster, figures), which asserts the start state."


def _goals(lab: Lab) -> Iterator[str]:
    if not lab.max_score:
        yield f"{lab.test_file.name} has no goals. Mark a test function with @goal()."
    for name, value in vars(lab.tests).items():
        if name.startswith("test_") and not goal_of(value):
            yield f"{name} would count for nothing. Mark it with @goal() or @safeguard()."
    for case in cases(lab):
        if case.kind == "mistake" and case.header("fails") not in [goal.id for goal in lab.goals]:
            yield f"{case.script} needs a line `# fails: GOAL`, with one of: {', '.join(goal.id for goal in lab.goals)}."


def _variants(lab: Lab) -> Iterator[str]:
    """Everything is filled in with every variant's figures."""
    goals = [goal.id for goal in lab.goals]
    for variant in range(len(lab.description.variants)):
        prose = {"README.md": texts.brief(lab, variant), "debrief.md": texts.debrief(lab, variant, {}, 2 * Gi)}
        yield from (f"{name} is empty." for name, text in prose.items() if not text.strip())
        hints = texts.hints(lab, variant)
        yield from (f"hints.md: {heading} is not a goal." for heading in hints if heading not in goals)
        yield from (
            f"hints.md: {goal} has no hints, or an empty one." for goal in goals if not all(hints.get(goal) or [""])
        )
        for file in [*lab.folder.glob("*/*.sh"), *lab.folder.glob("files/*")]:
            lab.render(file, variant)
        try:
            for manifest in filter(None, yaml.safe_load_all(lab.render("start.yaml", variant))):
                if not isinstance(manifest, dict) or not {"apiVersion", "kind", "metadata"} <= manifest.keys():
                    yield "start.yaml: every object needs apiVersion, kind and metadata."
        except yaml.YAMLError as error:
            yield f"start.yaml is not YAML: {error}"
