"""What a goal may read. Nothing here changes a cluster."""

from kubelab.checks.errors import Converging, Unmet
from kubelab.checks.goals import Figures, goal, safeguard
from kubelab.checks.quantity import Gi, Ki, M, Mi, to_bytes, to_millis
lazy from kubelab.checks import rules
lazy from kubelab.checks.answers.answer import Answers
lazy from kubelab.checks.objects.cluster import Cluster
lazy from kubelab.checks.objects.pod import Pod
lazy from kubelab.checks.objects.reading import Reading, expect
lazy from kubelab.checks.objects.spec import Spec

__all__ = [
    "Answers",
    "Cluster",
    "Converging",
    "Figures",
    "Gi",
    "Ki",
    "M",
    "Mi",
    "Pod",
    "Reading",
    "Spec",
    "Unmet",
    "expect",
    "goal",
    "rules",
    "safeguard",
    "to_bytes",
    "to_millis",
]
