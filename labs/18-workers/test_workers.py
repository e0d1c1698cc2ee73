import math
import re

from kubelab.checks import Answers, Cluster, Converging, Figures, Mi, expect, goal, safeguard

RATE = 5


@goal()
def test_worker(answers: Answers, figures: Figures) -> None:
    """You measured one worker."""
    near = {figures.limit * Mi // figures.workers: "That is its share of the limit, and not what it takes."}
    hint = "Run few enough to stay alive, and compare two counts or read one process's RssAnon."
    answers["worker"].is_about((figures.size + 5) * Mi, 8 * Mi, near=near, hint=hint)


@goal()
def test_group(answers: Answers) -> None:
    """You found why they all die together."""
    file = answers["file"]  # it may come with its folder, or its value
    file.require(
        "oomgroup" in file.word.replace(".", ""), hint="List /sys/fs/cgroup in the pod.", expected="memory.oom.group"
    )


@goal(points=3)
def test_serves(cluster: Cluster, figures: Figures) -> None:
    """Every request is answered, and no process is killed."""
    server = cluster.deployment(figures.app)
    for pod in server.settled_pods:
        pod.was_never_killed(hint="Each worker loads its own copy at its first request.")
    apps = [pod.container("app") for pod in server.ready_pods(server.replicas.value or 1)]
    counts = [re.findall(r"workers: (\d+)", app.log) for app in apps]
    if not all(counts):
        raise Converging(f"Waiting for {figures.app} to start its workers.")
    # A queue that grows slowly takes longer to time out than a check watches.
    workers = sum(int(count) for [count, *_] in counts)
    needed = math.ceil(RATE * figures.delay / 1000)
    hint = "Requests come faster than these can answer them, so the queue grows until they time out."
    expect(
        workers >= needed,
        "enough workers for the load",
        found=workers,
        hint=hint,
        command="kubectl logs deployment/load",
    )
    cluster.traffic().succeeds()
    for app in apps:
        app.has_logged("warm")


@safeguard(protects=[test_serves])
def test_same_budget(cluster: Cluster, figures: Figures) -> None:
    """The load and the program are the same, in no more memory."""
    cluster.deployment(figures.app).has_no_more_memory("app")
    cluster.deployment(figures.app).runs_the_original_program(but=["env", "envFrom"])
    cluster.deployment("load").replicas.equals(1)
    cluster.deployment("load").runs_the_original_program()
