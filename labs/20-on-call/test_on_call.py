from kubelab.checks import Answers, Cluster, Figures, Mi, Pod, expect, goal, safeguard

SERVICES = ("cart", "search", "checkout")
NOTHING = ("nothing", "none", "harmless")
CAUSES = {
    "leak": ("leak", "kernel"),
    "workers": ("workers", "kernel"),
    "volume": ("volume", "kernel"),
    "quota": ("request", "api-server"),
    "cpu": ("request", "scheduler"),
}
"""The cause and the layer of each fault. Whatever else a service has is an oddity."""
CACHE = 128 * Mi


def explain(name: str, answers: Answers, figures: Figures) -> None:
    if fault := CAUSES.get(figures[name]):
        answers[name].is_one_of(fault[0], hint="What differs from a service that works?")
        answers[f"{name}.layer"].is_one_of(fault[1], hint="Is there a pod? Has it a node? How did it end?")
    else:
        for key in (name, f"{name}.layer"):
            answers[key].is_one_of(*NOTHING, hint="Which requests does the load generator see failing?")


def is_sound(cluster: Cluster, name: str, has: str) -> list[Pod]:
    """Now, and for good: a leak, or a cache past its bound on disk, may take longer to strike than a check watches."""
    service = cluster.deployment(name)
    for pod in service.settled_pods:
        pod.was_never_killed()
    pods = service.ready_pods(service.replicas.value or 1)
    for spec in (service.template, *(pod.spec for pod in pods)):
        leaks = has == "leak" and spec.image("app").value != f"{name}:1.4"
        expect(not leaks, f"{name} to stay up", found="the release that was being killed")
        if has == "volume" and (cache := spec.volume("cache")).medium.value == "disk" and cache.size_limit.value:
            cache.size_limit.at_least(CACHE + Mi, called="all that it writes", hint="On disk, more gets it evicted.")
    return pods


@goal(points=4)
def test_restored(cluster: Cluster, figures: Figures) -> None:
    """Every request succeeds, and nothing is about to die."""
    pods = [pod for name in SERVICES for pod in is_sound(cluster, name, figures[name])]
    cluster.traffic().succeeds()
    for pod in pods:
        pod.container("app").has_logged("warm")


@goal()
def test_cart(answers: Answers, figures: Figures) -> None:
    """You explained cart."""
    explain("cart", answers, figures)


@goal()
def test_search(answers: Answers, figures: Figures) -> None:
    """You explained search."""
    explain("search", answers, figures)


@goal()
def test_checkout(answers: Answers, figures: Figures) -> None:
    """You explained checkout."""
    explain("checkout", answers, figures)


@safeguard(protects=[test_restored])
def test_within_the_rules(cluster: Cluster) -> None:
    """The load, the quota and the programs are the same, and no service has more memory."""
    cluster.quota("production").was_never_changed()
    for name in ("load", "front"):
        cluster.deployment(name).replicas.equals(1)
        cluster.deployment(name).runs_the_original_program()
    cluster.deployment("front").has_no_more_memory("app")
    for name in SERVICES:
        service = cluster.deployment(name)
        service.runs_the_original_program(but=["image", "env", "envFrom"])
        image = service.template.image("app")
        image.require(str(image.value).startswith(f"{name}:"), f"a release of {name}")
        service.has_no_more_memory("app")
