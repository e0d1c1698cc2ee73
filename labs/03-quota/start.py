from kubelab.checks import Cluster, Figures, Mi, expect


def confirm(cluster: Cluster, figures: Figures) -> None:
    web = cluster.deployment("web")
    expect(len(web.pods) == 2 and "exceeded quota" in web.refusal, "two pods, and a third that the quota refuses")
    for pod in web.pods:
        pod.spec.request("app", "memory").equals(figures.request * Mi)
        pod.container("app").has_logged("ready")
        pod.container("app").memory_current.between(figures.use * Mi, (figures.use + 8) * Mi)
