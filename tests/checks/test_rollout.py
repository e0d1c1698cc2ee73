import pytest

from kubelab.checks.rules.rollout import rollout_can_move


def workload(version, replicas, available=0, **spec):
    template = {"metadata": {"labels": {}}, "spec": version}
    return {"spec": {"template": template, "replicas": replicas, **spec}, "status": {"availableReplicas": available}}


@pytest.mark.parametrize(
    ("unavailable", "old", "new", "moves"),
    [
        ("25%", (3, 2), None, True),
        ("25%", (3, 2), (0, 0), True),
        ("25%", (3, 2), (1, 0), False),  # the deadlock under a full quota
        ("25%", (3, 2), (1, 1), True),
        (1, (3, 2), (1, 0), True),
        (1, (2, 2), (2, 0), False),
        (2, (2, 2), (2, 0), True),
        ("25%", (0, 0), (2, 2), True),
        ("25%", (0, 0), (3, 2), False),
    ],
)
def test_rolling_update_of_three_replicas(unavailable, old, new, moves):
    strategy = {"type": "RollingUpdate", "rollingUpdate": {"maxSurge": "25%", "maxUnavailable": unavailable}}
    replicasets = [workload("old", *old)] + ([workload("new", *new)] if new else [])
    assert rollout_can_move(workload("new", 3, strategy=strategy), replicasets) is moves
