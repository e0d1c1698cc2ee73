from kubelab.checks import Answers, Cluster, Converging, Figures, Gi, Ki, goal, safeguard

RATE, NOISE = 5, 256 * Ki


def good_releases(figures: Figures) -> list[str]:
    return [f"{figures.app}:{figures.major}.{minor}" for minor in range(figures.good + 1)]


@goal()
def test_prediction(answers: Answers, figures: Figures) -> None:
    """You predicted how little a higher limit would buy."""
    minutes, answer = Gi / (RATE * figures.leak * Ki) / 60, answers["minutes"]
    hint = "Measure how fast the latest release grows, and divide."
    answer.require(abs(answer.integer - minutes) <= minutes / 3, hint=hint, expected=f"about {minutes:.0f}")


@goal(points=2)
def test_flat(cluster: Cluster, figures: Figures) -> None:
    """Under load, its memory stays level and every request is answered."""
    service, hint = cluster.deployment(figures.app), "A leak reaches any limit in time."
    for pod in service.settled_pods:
        pod.was_never_killed(hint=hint)
    pods = service.ready_pods(service.replicas.value or 1)
    cluster.traffic().succeeds()
    for pod in pods:
        app = pod.container("app")
        # One second can be quiet in a leak, or busy without one.
        if ((app.growth.value or 0) > NOISE) == (pod.spec.image("app").value in good_releases(figures)):
            raise Converging(f"Watching the memory of {pod.name}.")
        app.growth.at_most(NOISE, hint=hint)
    image = service.template.image("app")
    image.require(image.value in good_releases(figures), "a release without the leak", hint="The next pod will run it.")


@goal(points=2, after=test_flat)
def test_latest_good(cluster: Cluster, figures: Figures) -> None:
    """No good release was given up."""
    image = cluster.deployment(figures.app).template.image("app")
    image.require(
        image.value == good_releases(figures)[-1], "the last release without the leak", hint="Try a later one."
    )


@safeguard(protects=[test_flat, test_latest_good])
def test_same_load(cluster: Cluster, figures: Figures) -> None:
    """The load is the same, and the service runs one of its releases."""
    service = cluster.deployment(figures.app)
    service.runs_the_original_program(but=["image"])
    image = service.template.image("app")
    image.require(str(image.value).startswith(f"{figures.app}:"), f"a release of {figures.app}")
    cluster.deployment("load").replicas.equals(1)
    cluster.deployment("load").runs_the_original_program()
