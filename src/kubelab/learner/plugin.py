"""Lets plain `pytest FOLDER` check a lab in the learner's home. It is installed with kubelab, and idle elsewhere.

Its imports are in its functions, since pytest reads every name in a plugin, and so loads the lazy ones.
"""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from kubelab.course.lab import Lab
    from kubelab.grading.attempt import Attempt

_GRADER = "kubelab-grader"


def pytest_pycollect_makemodule(module_path: Path, parent: pytest.Collector) -> None:
    plugins = parent.config.pluginmanager
    if module_path.with_name("lab.yaml").is_file() and not plugins.has_plugin(_GRADER):
        from kubelab.grading.plugin import Grader

        plugins.register(Grader(_attempt_at), _GRADER)


def _attempt_at(lab: Lab) -> AbstractContextManager[Attempt]:
    from kubelab.course.catalog import Catalog
    from kubelab.learner.checking import attempt_at
    from kubelab.learner.home import Home
    from kubelab.learner.session import Session

    home = Home.default()
    known = Catalog(home.courses)
    catalog = known if lab.folder in (each.folder for each in known.labs) else Catalog([lab.folder.parent])
    return attempt_at(Session(home, catalog), lab)
