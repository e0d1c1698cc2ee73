"""Right work passes at its first check, however often the kubelet has complained of a pod that is only slow."""

import json

import pytest

from kubelab.checks.settling.waiting import eventually

pytestmark = pytest.mark.cluster

SLOW = {"exec": {"command": ["sh", "-c", "echo >> /tmp/tries; sed -n 12= /tmp/tries | grep -q ."]}, "periodSeconds": 1}


def solve(learner, container, **pod):
    learner("start", "3")
    learner("answer", "reason", "FailedCreate")
    learner("answer", "object", "ReplicaSet")
    app = {"name": "app", "resources": {"requests": {"memory": "64Mi"}}} | container
    spec = {"strategy": {"type": "Recreate", "rollingUpdate": None}, "template": {"spec": {"containers": [app], **pod}}}
    learner("kubectl", "patch", "deployment", "web", "--patch", json.dumps({"spec": spec}))


def wait_for_complaints(learner, reason):
    def counts():
        events = learner("kubectl", "get", "events", f"--field-selector=reason={reason}", "--output=json")
        return [each["count"] for each in json.loads(events)["items"]]

    eventually(lambda: sum(count >= 4 for count in counts()) >= 3, f"four {reason} events of each pod")


def test_probes_that_fail_at_first(learner):
    solve(learner, {"readinessProbe": SLOW})
    assert json.loads(learner("check", "--json"))["status"] == "passed"


def test_a_volume_that_was_missing_at_first(learner):
    mount = {"name": "notes", "mountPath": "/notes"}
    solve(learner, {"volumeMounts": [mount]}, volumes=[{"name": "notes", "configMap": {"name": "notes"}}])
    wait_for_complaints(learner, "FailedMount")
    assert "ContainerCreating" in learner("check", status=1)
    learner("kubectl", "create", "configmap", "notes")
    goals = json.loads(learner("check", "--json", status=1))["goals"]
    assert [goal["id"] for goal in goals if goal["status"] == "failed"] == ["same-service"], "which allows no new mount"
