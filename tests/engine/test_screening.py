import pytest

from kubelab.checks.steps import KubeletSettings, Write
from kubelab.fixtures.screening import screen

ALLOWED = ["deployments/web", "pods/web-*", "kubelet"]


def deployment(pod=None, container=None, **fields):
    spec = {"containers": [{"name": "app", "securityContext": {}, **(container or {})}], **(pod or {})}
    where = {"api": "apps/v1", "resource": "deployments", "name": "web", "namespace": "lab"} | fields
    return Write("update", body={"spec": {"template": {"spec": spec}}}, **where)


@pytest.mark.parametrize(
    "step",
    [
        deployment(),
        deployment(subresource="scale"),
        deployment({"hostPID": False, "volumes": [{"name": "v", "emptyDir": {}}], "serviceAccountName": "default"}),
        deployment(container={"securityContext": {"capabilities": {"drop": ["ALL"]}}}),
        Write("delete", "v1", "namespaces", "lab"),
        KubeletSettings({"evictionHard": {}}),
    ],
)
def test_the_labs_own_work_is_replayed(step):
    assert screen([step], ALLOWED, "lab") == ([step], [])


@pytest.mark.parametrize(
    "step",
    [
        deployment({"hostNetwork": True}),
        deployment({"volumes": [{"name": "v", "hostPath": {"path": "/"}}]}),
        deployment({"serviceAccountName": "admin"}),
        deployment({"priorityClassName": "system-node-critical"}),
        deployment(container={"securityContext": {"privileged": True}}),
        deployment(container={"securityContext": {"capabilities": {"add": ["SYS_ADMIN"]}}}),
        deployment(container={"ports": [{"hostPort": 80}]}),
        deployment(namespace="kube-system"),
        deployment(name="debug"),
        deployment(subresource="status"),
        deployment(resource="pods", name="web-1/exec"),
        deployment(resource="pods", name="web-1", subresource="exec"),
        deployment(api="../v1"),
        Write("delete", "v1", "namespaces", "kube-system"),
        KubeletSettings({"staticPodPath": "/tmp"}),
    ],
)
def test_the_rest_is_left_out_and_listed(step):
    steps, [note] = screen([step], ALLOWED, "lab")
    assert not steps
    assert str(step) in note


def test_of_cluster_wide_objects_only_priority_classes_and_edits_of_nodes_are_replayed():
    kept = [Write("create", "scheduling.k8s.io/v1", "priorityclasses", "high"), Write("update", "v1", "nodes", "node")]
    others = [Write("delete", "v1", "nodes", "node"), Write("create", "v1", "persistentvolumes", "host")]
    assert screen(kept + others, ["*"], "lab")[0] == kept
    assert screen(kept, ALLOWED, "lab")[0] == []
