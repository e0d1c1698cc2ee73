"""What a goal may read. Nothing here changes a cluster."""

from kubelab.checks import rules
from kubelab.checks.answers import Answers
from kubelab.checks.cluster import Cluster
from kubelab.checks.errors import Converging, Unmet
from kubelab.checks.goals import Figures, goal, safeguard
from kubelab.checks.quantity import Gi, Ki, M, Mi
from kubelab.checks.reading import Reading, expect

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
