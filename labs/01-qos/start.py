from kubelab.checks import Cluster, Figures, expect, rules


def confirm(cluster: Cluster, figures: Figures) -> None:
    pods = [*cluster.pods, cluster.elsewhere("kubelab").pod("prediction")]
    expect([pod.qos for pod in pods] == ["Guaranteed", "BestEffort", "Burstable", "Burstable"], "one pod of each class")
    for pod in pods:
        pod.container("app").has_logged("ready")
        score = rules.oom_score_adj(pod.raw, "app", cluster.capacity)
        expect(pod.container("app").oom_score_adj() == score, f"the process of {pod.name} to have the score {score}")
