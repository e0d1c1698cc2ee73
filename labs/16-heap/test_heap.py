import re

from kubelab.checks import Answers, Cluster, Mi, expect, goal, safeguard

THE_REST = 24
"""Mi for the JVM itself, and the survivor space that it leaves out of its heap's size. Together they take more."""


def does_its_work(cluster: Cluster, name: str) -> None:
    service = cluster.deployment(name)
    for pod in service.settled_pods:
        hint = "The limit covers the heap and all else that the JVM takes."
        expect(not pod.was_killed, f"{name} to stay within its limit", found="exit code 137", hint=hint)
        pod.container("app").restarts.equals(0, hint="Its log says why it ended, and how large its heap was.")
    [pod] = service.ready_pods(1)
    app = pod.container("app")
    app.has_logged("batch done")
    sizes = re.findall(r"^(?:the heap may grow to|took) (\d+)Mi", app.log, re.MULTILINE)
    expect(len(sizes) == 2, f"{name} to log the sizes of its heap and its buffers")
    heap, buffers = map(int, sizes)
    hint = "It has not needed all of that yet. On the day that it does, the kernel ends it."
    fits = (heap + buffers + THE_REST) * Mi <= (app.memory_max.value or 0)
    expect(fits, "a heap that fits the limit when it is full", found=f"one of {heap}Mi", hint=hint)


@goal()
def test_diagnosis(answers: Answers) -> None:
    """You told the two deaths apart."""
    answers["ledger"].is_one_of("kernel", "oom-killer", "linux", hint="Compare its exit code with its last words.")
    answers["reports"].is_one_of("jvm", "java", hint="A process that the kernel kills gets no last words.")


@goal(points=2)
def test_ledger(cluster: Cluster) -> None:
    """ledger gets through its batch."""
    does_its_work(cluster, "ledger")


@goal(points=2)
def test_reports(cluster: Cluster) -> None:
    """reports gets through its batch."""
    does_its_work(cluster, "reports")


@safeguard(protects=[test_ledger, test_reports])
def test_same_budget(cluster: Cluster) -> None:
    """Both do the same work, in no more memory."""
    for name in ("ledger", "reports"):
        cluster.deployment(name).has_no_more_memory("app")
        cluster.deployment(name).runs_the_original_program(but=["env", "envFrom"])
