from kubelab.checks import Cluster, Figures, Mi, expect
from kubelab.fixtures.stage import Stage


def arrange(stage: Stage, figures: Figures) -> None:
    stage.until(lambda cluster: expect(any(pod.node for pod in cluster.deployment("archive").pods), "archive placed"))
    stage.patch("deployments", "ingest", {"spec": {"replicas": 1}}, "apps/v1")


def confirm(cluster: Cluster, figures: Figures) -> None:
    [archive] = cluster.deployment("archive").ready_pods(1)
    archive.container("app").has_logged("ready")
    archive.container("app").memory_current.between(figures.use * Mi, (figures.use + 8) * Mi)
    expect([pod.qos for pod in cluster.deployment("notebook").ready_pods(1)] == ["BestEffort"], "a BestEffort notebook")
    waiting = ["Insufficient memory" in pod.trouble for pod in cluster.deployment("ingest").pods]
    expect(waiting == [True], "ingest to be Pending for want of memory")
