from kubelab.checks import Answers, Cluster, Figures, Mi, goal, safeguard

LEAST, WANTED = 32 * Mi, 128 * Mi
"""The cache that the brief asks for, and the one that the program makes if it can."""


@goal()
def test_harmless(answers: Answers) -> None:
    """You found what fills the pod that lives."""
    near = {"anon": "That is the program's own, and small here.", "shmem": "That is 0 in this pod."}
    answers["harmless"].is_one_of("file", "inactive_file", "active_file", near=near, hint="Look for the largest.")


@goal()
def test_fatal(answers: Answers) -> None:
    """You found what fills the pod that dies."""
    near = {
        "file": "That counts it, together with the files that the kernel can drop. One line has it alone.",
        "anon": "The program's own memory is well within the limit.",
    }
    answers["fatal"].is_one_of("shmem", near=near, hint="What is a memory-backed volume made of?")


@goal(points=3)
def test_survives(cluster: Cluster, figures: Figures) -> None:
    """The dying service keeps a cache, and answers every request."""
    service = cluster.deployment(figures.dying)
    cache = service.template.volume("cache")
    if cache.medium.value == "Memory":
        cache.size_limit.at_least(LEAST, hint="Files in memory count against the limit, and only this bounds them.")
    elif cache.size_limit.value:
        hint = "On disk, sizeLimit stops no write: the kubelet evicts the pod once it notices."
        cache.size_limit.at_least(WANTED + Mi, called="all that the program writes", hint=hint)
    for pod in service.settled_pods:
        pod.was_never_killed(hint="The limit must hold the volume and the program.")
    pods = service.ready_pods(service.replicas.value or 1)
    cluster.traffic().succeeds()
    for pod in pods:
        pod.container("app").has_logged("warm")


@safeguard(protects=[test_survives])
def test_same_budget(cluster: Cluster, figures: Figures) -> None:
    """The load and the programs are the same, and neither service has more memory."""
    for name in (figures.dying, figures.living):
        cluster.deployment(name).has_no_more_memory("app")
        cluster.deployment(name).runs_the_original_program()
    cluster.deployment("load").replicas.equals(1)
    cluster.deployment("load").runs_the_original_program()
