from kubelab.checks import Cluster, Figures, expect
from kubelab.fixtures import programs

SITE = "server { listen 8080; return 200 'ok\\n'; }"


def images(figures: Figures) -> list[programs.Program]:
    return [programs.load(), programs.nginx(f"{figures.app}:5.1", SITE)]


def confirm(cluster: Cluster, figures: Figures) -> None:
    [pod] = cluster.deployment("coredns").pods
    expect(pod.was_killed, "the kernel to kill CoreDNS")
    cluster.deployment(figures.app).ready_pods(1)
    cluster.traffic().has_failed()
