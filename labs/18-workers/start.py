from kubelab.checks import Cluster, Figures, expect
from kubelab.fixtures import programs


def images(figures: Figures) -> list[programs.Program]:
    return [programs.load(), programs.server(f"{figures.app}:3.0", worker=figures.size, delay=figures.delay / 1000)]


def confirm(cluster: Cluster, figures: Figures) -> None:
    [pod] = cluster.deployment(figures.app).pods
    expect(pod.was_killed, f"the kernel to kill {figures.app}")
    cluster.traffic().has_failed()
