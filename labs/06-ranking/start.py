from collections.abc import Iterator

from kubelab.checks import Answers, Cluster, Figures, Mi, expect, rules
from kubelab.fixtures.stage import Stage

LEFT_UNDER_PRESSURE = 290 * Mi


def confirm(cluster: Cluster, figures: Figures) -> None:
    """The kubelet's own measurements rank the pods as the lab was built to."""
    measured = cluster.kubelet.working_sets
    for name, qos, holds in zip(figures.names, figures.classes, figures.holds, strict=True):
        expect(cluster.pod(name).qos == qos, f"{name} to be {qos}")
        expect(holds * Mi <= measured.get(name, 0) <= (holds + 8) * Mi, f"{name} to hold {holds}Mi")
    ranked = rules.eviction_order([pod.raw for pod in cluster.pods], {f"ranking/{n}": m for n, m in measured.items()})
    expect([pod["metadata"]["name"] for pod in ranked] == figures.names, "the order that the lab was built for")


def play(stage: Stage, figures: Figures, answers: Answers) -> Iterator[str]:
    """Takes the node's memory from outside any pod, and reports each eviction beside the learner's prediction."""
    size = stage.cluster.kubelet.available - LEFT_UNDER_PRESSURE
    yield f"Taking {size // Mi}Mi on the node. The kubelet looks every 10 seconds."
    stage.run(f"systemd-run sh -c 'dd if=/dev/zero bs={size} count=1 | sleep 600'")
    for place, predicted in enumerate(answers["order"].names, 1):

        def next_victim(cluster: Cluster, place: int = place) -> str:
            evictions = cluster.kubelet.memory_evictions()
            expect(len(evictions) >= place, f"eviction number {place}")
            return evictions[place - 1][0]

        victim = stage.until(next_victim)
        yield f"{place}. You predicted {predicted}; the kubelet evicted {victim}."
        expect(victim == figures.names[place - 1], f"{figures.names[place - 1]} to go, as the lab was built")
