from kubelab.checks import Cluster, Figures, Mi, expect


def confirm(cluster: Cluster, figures: Figures) -> None:
    pods = cluster.deployment("report-generator").pods
    expect(len(pods) == 1, "one pod")
    pods[0].spec.limit("app", "memory").equals(figures.limit * Mi)
    pods[0].container("app").restarts.at_least(1)
    expect(pods[0].container("app").was_killed, "a container that the kernel has killed")
