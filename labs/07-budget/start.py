from kubelab.checks import Cluster, Figures, Mi, expect
from kubelab.fixtures.stage import Stage

LEFT_BY_THE_SURGE = 420 * Mi
"""Between every variant's soft threshold and its hard one."""


def arrange(stage: Stage, figures: Figures) -> None:
    stage.until(lambda cluster: confirm(cluster, figures))
    size = (stage.cluster.kubelet.available - LEFT_BY_THE_SURGE) // Mi
    stage.create({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "surge"}, "data": {"MIB": str(size)}})


def confirm(cluster: Cluster, figures: Figures) -> None:
    cluster.kubelet.keeps_disk_defaults()
    cluster.kubelet.pods_memory_max.equals(cluster.capacity)
    expect(cluster.allocatable == cluster.capacity - 100 * Mi, "only the default threshold to be held back")
    expect(cluster.kubelet.available > (figures.soft + 100) * Mi, "a node that is well above the soft threshold")
