"""What a goal may read. Nothing here changes a cluster."""

from typing import TYPE_CHECKING

from kubelab.checks.errors import Converging, Unmet
from kubelab.checks.goals import Figures, goal, safeguard
from kubelab.checks.quantity import Gi, Ki, M, Mi

if TYPE_CHECKING:
    from kubelab.checks import rules
    from kubelab.checks.answers import Answers
    from kubelab.checks.cluster import Cluster
    from kubelab.checks.reading import Reading, expect
else:

    def __getattr__(name: str) -> object:
        """Every command imports this package, and the light ones have no time for all of it."""
        from importlib import import_module

        modules = {"Answers": "answers", "Cluster": "cluster", "Reading": "reading", "expect": "reading"}
        if name not in modules:
            raise AttributeError(name)
        return getattr(import_module(f"{__name__}.{modules[name]}"), name)


__all__ = [
    "Answers",
    "Cluster",
    "Converging",
    "Figures",
    "Gi",
    "Ki",
    "M",
    "Mi",
    "Reading",
    "Unmet",
    "expect",
    "goal",
    "rules",
    "safeguard",
]
