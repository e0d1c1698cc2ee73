from kubelab.checks import Cluster, Figures, expect
from kubelab.checks.api import condition
from kubelab.fixtures import programs
from kubelab.fixtures.stage import Stage

PIDS, LEAK = 1200, 640
"""The node's pid_max, and where the leak ends, which is past the threshold."""
KUBELET = {
    "evictionHard": {"memory.available": "100Mi", "pid.available": "500"},
    "evictionPressureTransitionPeriod": "1s",
    "systemReserved": {"pid": "440"},  # whatever the pods do, a login still gets a PID
}
NO_CAP_OF_SYSTEMD = """
mkdir -p /run/systemd/system/cri-containerd-.scope.d
printf '[Scope]\\nTasksMax=infinity\\n' > /run/systemd/system/cri-containerd-.scope.d/tasks.conf
"""
"""It would give each container 15% of pid_max."""


def images(figures: Figures) -> list[programs.Program]:
    return [
        programs.threads(f"{figures.app}:1.8", figures.threads),
        programs.threads(f"{figures.agent}:3.2", LEAK, leaks=True),
    ]


def arrange(stage: Stage, figures: Figures) -> None:
    stage.run(f"sysctl kernel.pid_max={PIDS}\n{NO_CAP_OF_SYSTEMD}")
    stage.configure_kubelet(KUBELET)  # it reads pid_max as it starts
    stage.until(lambda cluster: cluster.deployment(figures.app).ready_pods(1))
    stage.patch("deployments", figures.agent, {"spec": {"replicas": 1}}, "apps/v1")


def confirm(cluster: Cluster, figures: Figures) -> None:
    expect(condition(cluster.node("node"), "PIDPressure")["status"] == "True", "PIDPressure")
    expect(any("low on resource: pids" in pod.eviction for pod in cluster.pods), "an eviction for PIDs")
    [agent] = cluster.deployment(figures.agent).ready_pods(1)
    agent.pids("current").at_least(LEAK)
    [waiting] = cluster.deployment(figures.app).settled_pods
    expect("taint" in waiting.trouble, f"a pod of {figures.app} that the node's taint keeps out")
