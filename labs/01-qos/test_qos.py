from kubelab.checks import Answers, Cluster, Figures, Mi, goal, rules

PODS = ("api", "worker", "batch")
PAUSE = -998


@goal()
def test_classes(cluster: Cluster, answers: Answers) -> None:
    """You read the three QoS classes."""
    for name in PODS:
        answers[f"{name}.qos"].is_one_of(cluster.pod(name).qos, hint="The pod's status has it.")


@goal(points=2)
def test_scores(cluster: Cluster, answers: Answers) -> None:
    """You read the three programs' OOM score adjustments."""
    for name in PODS:
        app = cluster.pod(name).container("app")
        answers[f"{name}.oom_score_adj"].equals(
            app.oom_score_adj(cluster.capacity),
            hint="Read it from the process, under /proc.",
            near={
                app.oom_score: "That is oom_score, which the kernel derives from the adjustment and from memory use.",
                PAUSE: "That is the pause process, which only holds the pod's namespaces. Find the program.",
            },
        )


@goal(points=2)
def test_prediction(cluster: Cluster, answers: Answers, figures: Figures) -> None:
    """You predicted the score of a pod that you have not seen."""
    witness = cluster.elsewhere("kubelab").pod("prediction")
    answers["prediction"].equals(
        witness.container("app").oom_score_adj(cluster.capacity),
        hint="Work out how worker's score follows from its request and the node's memory.",
        near={
            round(
                1000 - 1000 * figures.predicted * Mi / cluster.capacity
            ): "Close. The kubelet's division never rounds up.",
            rules.oom_score_adj(witness.raw, "app", cluster.allocatable): "The kubelet does not divide by Allocatable.",
        },
    )
