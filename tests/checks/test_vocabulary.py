"""docs/vocabulary.md has a line for each name that an author may use, and for no other."""

import dataclasses
import re
from pathlib import Path

import pytest

from kubelab import checks
from kubelab.checks import rules
from kubelab.checks.answers.answer import Answer
from kubelab.checks.objects.container import Container
from kubelab.checks.objects.deployment import Deployment
from kubelab.checks.objects.disruption import Disruptions
from kubelab.checks.objects.kubelet import Kubelet
from kubelab.checks.objects.quota import Quota
from kubelab.checks.objects.spec import Volume
from kubelab.checks.objects.traffic import Traffic
from kubelab.course.texts import sections

PAGE = dict(sections((Path(__file__).parents[2] / "docs/vocabulary.md").read_text())[1])
TYPES = [checks.Cluster, checks.Pod, checks.Spec, checks.Reading]
TYPES += [Deployment, Volume, Container, Quota, Disruptions, Kubelet, Answer, Traffic]
FOR_THE_ENGINE = {
    "Cluster": {"require_alive"},
    "Deployment": {"is_target_of", "original"},
    "Spec": {"of"},
    "Volume": {"holder"},
    "Container": {"pod"},
    "Disruptions": {"deployment"},
    "Reading": {"what", "source", "command", "unit", "absent"},
    "Traffic": {"generator"},
    "Answer": {"key", "cited"},
}


def public(kind):
    fields = [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    names = {name for name in [*dir(kind), *fields] if not name.startswith("_")}
    return names - {"view"} - FOR_THE_ENGINE.get(kind.__name__, set())


NAMES = {"kubelab.checks": set(checks.__all__), "rules": set(rules.__all__)} | {t.__name__: public(t) for t in TYPES}


@pytest.mark.parametrize("heading", sorted(NAMES.keys() | PAGE.keys()))
def test_the_page_names_what_the_code_has(heading):
    assert set(re.findall(r"^\| `(\w+)", PAGE[heading], re.MULTILINE)) == NAMES[heading]
