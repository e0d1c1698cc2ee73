from kubelab.checks import Cluster, Figures, rules


def confirm(cluster: Cluster, figures: Figures) -> None:
    [indexer] = cluster.deployment("indexer").ready_pods(1)
    [pricing] = cluster.deployment("pricing").ready_pods(1)
    app = pricing.container("app")
    app.cpu_max.equals(rules.cpu_max(figures.limit))
    app.cpu_weight.at_most(indexer.container("app").cpu_weight.value or 0)
    app.throttled.at_least(20)
