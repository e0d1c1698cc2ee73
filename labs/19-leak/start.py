from kubelab.checks import Cluster, Figures, expect
from kubelab.fixtures import programs
from kubelab.fixtures.stage import Stage

RELEASES = 5


def image(figures: Figures, minor: int) -> str:
    return f"{figures.app}:{figures.major}.{minor}"


def images(figures: Figures) -> list[programs.Program]:
    """The leak is half as large until the latest release."""
    leaks = [0] * (figures.good + 1) + [figures.leak // 2] * (RELEASES - figures.good - 2) + [figures.leak]
    return [programs.load(), *(programs.server(image(figures, minor), leak=leak) for minor, leak in enumerate(leaks))]


def arrange(stage: Stage, figures: Figures) -> None:
    def await_revisions(count: int) -> None:
        """The load generator has a ReplicaSet too."""
        stage.until(lambda cluster: expect(len(cluster.view.all("replicasets", "apps/v1")) == count + 1, "a revision"))

    for minor in range(1, RELEASES):
        await_revisions(minor)
        template = stage.cluster.deployment(figures.app).raw["spec"]["template"]
        template["spec"]["containers"][0]["image"] = image(figures, minor)
        cause = {"annotations": {"kubernetes.io/change-cause": f"release {figures.major}.{minor}"}}
        spec = {"template": template, "replicas": int(minor == RELEASES - 1)}
        stage.patch("deployments", figures.app, {"metadata": cause, "spec": spec}, "apps/v1")


def confirm(cluster: Cluster, figures: Figures) -> None:
    [pod] = cluster.deployment(figures.app).pods
    pod.spec.image("app").equals(image(figures, RELEASES - 1))
    expect(pod.was_killed, f"the kernel to kill {figures.app}")
    cluster.traffic().has_failed()
