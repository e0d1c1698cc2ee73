from kubelab.checks import Cluster, Figures, expect
from kubelab.fixtures.stage import Stage


def arrange(stage: Stage, figures: Figures) -> None:
    stage.until(lambda cluster: expect(sum(bool(pod.node) for pod in cluster.pods) == 3, "three placed pods"))
    stage.patch("deployments", "db", {"spec": {"replicas": 1}}, "apps/v1")


def confirm(cluster: Cluster, figures: Figures) -> None:
    cluster.deployment("render").ready_pods(2)
    cluster.pod("migration").container("app").require_running()
    waiting = ["Insufficient memory" in pod.trouble for pod in cluster.deployment("db").pods]
    expect(waiting == [True], "db to be Pending for want of memory")
