from kubelab.checks import Cluster, Figures, expect
from kubelab.fixtures import programs
from kubelab.fixtures.stage import Stage

SERVICES = ("cart", "search", "checkout")
SETTINGS: dict[str, dict[str, float]] = {
    "workers": {"worker": 20},
    "leak": {"leak": 1500, "own": 48},
    "volume": {"own": 24, "cache": 128},
    "cache": {"reads": 112},
    "stumble": {"stumbles": 1},
}
ROUTE = "location /{0} {{ proxy_pass http://{0}; proxy_connect_timeout 3s; }}"


def images(figures: Figures) -> list[programs.Program]:
    latest = [programs.server(f"{name}:1.5", **SETTINGS.get(figures[name], {})) for name in SERVICES]
    earlier = [programs.server(f"{name}:1.4", own=48) for name in SERVICES if figures[name] == "leak"]
    front = programs.nginx("front:1.5", f"server {{ listen 8080; {' '.join(map(ROUTE.format, SERVICES))} }}")
    return [programs.load(), front, *latest, *earlier]


def arrange(stage: Stage, figures: Figures) -> None:
    for name in (name for name in SERVICES if figures[name] == "leak"):
        stage.until(lambda cluster, name=name: cluster.deployment(name).ready_pods(0))  # type: ignore[misc]
        template = stage.cluster.deployment(name).raw["spec"]["template"]
        template["spec"]["containers"][0]["image"] = f"{name}:1.5"
        stage.patch("deployments", name, {"spec": {"template": template, "replicas": 1}}, "apps/v1")


def confirm(cluster: Cluster, figures: Figures) -> None:
    for name in SERVICES:
        service, has = cluster.deployment(name), figures[name]
        if has == "quota":
            expect("exceeded quota" in service.refusal, f"the quota to refuse {name}")
        elif has == "cpu":
            expect(any("Insufficient cpu" in pod.trouble for pod in service.pods), f"{name} to find no node")
        elif has in ("cache", "stumble"):
            [pod] = service.ready_pods(1)
            pod.container("app").has_logged("warm")
        else:
            expect(any(pod.was_killed for pod in service.pods), f"the kernel to kill {name}")
    cluster.deployment("front").ready_pods(1)
    cluster.traffic().has_failed()
