from kubelab.checks import Cluster, Figures, Mi, expect
from kubelab.fixtures.stage import Stage

LEFT_BY_THE_HOG = 290 * Mi
"""Well under every threshold that a learner is given, yet enough that the kernel does not start reclaiming cache."""


def arrange(stage: Stage, figures: Figures) -> None:
    stage.until(lambda cluster: confirm(cluster, figures))
    size = (stage.cluster.kubelet.available - LEFT_BY_THE_HOG) // Mi
    stage.create({"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "hog"}, "data": {"MIB": str(size)}})


def confirm(cluster: Cluster, figures: Figures) -> None:
    cluster.kubelet.memory_threshold().equals(100 * Mi)
    expect(cluster.kubelet.hard_threshold("nodefs.available").value is None, "no disk threshold")
    for name in ("db", "api"):
        expect(cluster.pod(name).qos == "Guaranteed", f"{name} to be Guaranteed")
        cluster.pod(name).container("app").has_logged("ready")
