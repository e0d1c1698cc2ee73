from kubelab.checks import Cluster, Figures, expect
from kubelab.fixtures.stage import Stage


def arrange(stage: Stage, figures: Figures) -> None:
    """With the pods' own preference, the taint puts every pod on node-2 while that is open, in a replay as well."""
    stage.patch("nodes", "node", {"spec": {"taints": [{"key": "control-plane", "effect": "PreferNoSchedule"}]}})
    stage.patch("deployments", figures.app, {"spec": {"replicas": 3}}, "apps/v1")


def confirm(cluster: Cluster, figures: Figures) -> None:
    expect({pod.node for pod in cluster.deployment(figures.app).ready_pods(3)} == {"node-2"}, "every pod on node-2")
    status = cluster.object("poddisruptionbudgets", figures.app, "policy/v1")["status"]
    expect((status["currentHealthy"], status["disruptionsAllowed"]) == (3, 0), "a budget that allows nothing")
