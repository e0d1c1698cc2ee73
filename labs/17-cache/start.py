from kubelab.checks import Cluster, Figures, Mi, expect
from kubelab.fixtures import programs

CACHE = 128


def images(figures: Figures) -> list[programs.Program]:
    return [
        programs.load(),
        programs.server(f"{figures.dying}:2.4", own=figures.own, cache=CACHE),
        programs.server(f"{figures.living}:1.1", reads=figures.limit + 16),
    ]


def confirm(cluster: Cluster, figures: Figures) -> None:
    [dying] = cluster.deployment(figures.dying).pods
    expect(dying.was_killed, f"the kernel to kill {figures.dying}")
    [living] = cluster.deployment(figures.living).ready_pods(1)
    app = living.container("app")
    app.has_logged("warm")
    app.memory_current.at_least((figures.limit - 8) * Mi)
    living.was_never_killed()
    cluster.traffic().has_failed()
