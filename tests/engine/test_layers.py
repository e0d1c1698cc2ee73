"""Imports run one way."""

import ast
from graphlib import TopologicalSorter

import pytest

from kubelab.lab import PACKAGE

FILES = [file for folder in (PACKAGE, PACKAGE / "checks", PACKAGE / "fixtures") for file in folder.rglob("*.py")]
MODULES = {".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts): file for file in FILES}


def imports(file):
    """Wherever in the file they stand. A package counts only where a name is taken from its __init__."""
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("kubelab"):
            for name in node.names:
                tried = (f"{node.module}.{name.name}{end}" for end in ("", ".__init__"))
                yield next(each for each in (*tried, node.module, f"{node.module}.__init__") if each in MODULES)


@pytest.mark.parametrize(
    ("layer", "below"), [("checks", {"checks"}), ("fixtures", {"checks", "fixtures"}), ("labs", {"checks", "fixtures"})]
)
def test_a_layer_imports_only_those_below_it(layer, below):
    assert {module.split(".")[1] for file in (PACKAGE / layer).rglob("*.py") for module in imports(file)} == below


def test_nothing_imports_the_command_line():
    users = {name for name, file in MODULES.items() if any(each.startswith("kubelab.cli.") for each in imports(file))}
    assert {name.split(".")[1] for name in users} == {"cli"}


def test_no_module_imports_itself_by_way_of_others():
    order = TopologicalSorter({name: set(imports(file)) for name, file in MODULES.items()}).static_order()
    assert set(order) == set(MODULES)
