"""Lets `pytest labs/03-quota` grade the lab in your home, as `kubelab check 3` does."""

import pytest

from kubelab.catalog import Catalog
from kubelab.home import Home
from kubelab.plugin import Grader
from kubelab.session import Session


def pytest_configure(config: pytest.Config) -> None:
    config.pluginmanager.register(Grader(lambda lab: Session(Home.default(), Catalog()).sit(lab)))
