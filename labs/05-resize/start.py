from kubelab.checks import Cluster, Figures, Mi, expect, rules


def confirm(cluster: Cluster, figures: Figures) -> None:
    expect(cluster.pod("api").qos == "Guaranteed", "api to be Guaranteed")
    cluster.pod("api").container("app").cpu_max.equals(rules.cpu_max(figures.cpu))
    cluster.pod("api").container("app").has_logged("ready")
    for name in ("cache", "queue"):
        cluster.pod("worker").container(name).memory_max.equals(figures.memory * Mi)
        cluster.pod("worker").container(name).has_logged("ready")
