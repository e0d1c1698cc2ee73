"""The entry to everything that a goal may read."""

from copy import copy
from functools import cached_property

lazy from testinfra.host import Host

from kubelab.checks import rules
from kubelab.checks.api import Json, condition
from kubelab.checks.errors import Converging, Unmet
from kubelab.checks.journal.audit_log import PREEMPTED
from kubelab.checks.journal.history import History, read_history
from kubelab.checks.objects.deployment import Deployment
from kubelab.checks.objects.disruption import Disruptions
from kubelab.checks.objects.kubelet import Kubelet
from kubelab.checks.objects.pod import Pod
from kubelab.checks.objects.quota import Quota
from kubelab.checks.objects.reading import Reading
from kubelab.checks.objects.traffic import Traffic
from kubelab.checks.quantity import to_bytes
from kubelab.checks.settling.admission import limit_ranges
from kubelab.checks.transport.view import Link, View
lazy from kubelab.checks.transport.host import host_of


class Cluster:
    def __init__(self, link: Link | None, namespace: str, learner_capacity: int | None = None) -> None:
        self.view = View(link, namespace)
        self._learner_capacity = learner_capacity

    @property
    def kubelet(self) -> Kubelet:
        return Kubelet(self.view)

    def deployment(self, name: str) -> Deployment:
        return Deployment(self.view, self.object("deployments", name, "apps/v1"))

    def pod(self, name: str) -> Pod:
        return Pod(self.view, self.object("pods", name))

    def quota(self, name: str) -> Quota:
        return Quota(self.view, self.object("resourcequotas", name))

    def default(self, side: str, resource: str) -> Reading[int]:
        """One of the `requests` or `limits` that the namespace's LimitRanges give a container which names none."""
        field = {"requests": "defaultRequest", "limits": "default"}[side]
        amounts = {rules.amount(item.get(field), resource) for item in limit_ranges(self.view)} - {None}
        what, command = f"The default {resource} {side.removesuffix('s')}", "kubectl describe limitranges"
        if len(amounts) > 1:
            raise Unmet(f"{what} differs between LimitRanges, so a pod may get either.", command=command)
        return Reading(self.view, what, next(iter(amounts), None), "the API", command, resource)

    def disruptions(self, deployment: str) -> Disruptions:
        return Disruptions(self.deployment(deployment))

    def traffic(self, deployment: str = "load") -> Traffic:
        """Of the Deployment that runs the load generator."""
        [pod] = self.deployment(deployment).ready_pods(1)
        return Traffic(pod.container(pod.raw["spec"]["containers"][0]["name"]))

    def node(self, name: str) -> Json:
        if not (found := next((each for each in self.view.nodes if each["metadata"]["name"] == name), None)):
            raise Unmet(f"The cluster has no node called {name}.", command="kubectl get nodes")
        return found

    def object(self, resource: str, name: str, api: str = "v1") -> Json:
        """Any object in the lab's namespace, as JSON. One that is missing fails the goal."""
        if not (found := self.view.named(resource, name, api)):
            namespace = self.view.namespace
            raise Unmet(f"{resource}/{name} is not in namespace {namespace}.", command=f"kubectl get {resource}")
        return found

    def elsewhere(self, namespace: str) -> Cluster:
        other = copy(self)
        other.view = self.view.of(namespace)
        return other

    @cached_property
    def host(self) -> Host:
        """The node in testinfra's words: `host.file(path)`, `host.service(name)`, `host.process`."""
        return host_of(self.view)

    @property
    def pods(self) -> list[Pod]:
        return [Pod(self.view, pod) for pod in self.view.all("pods")]

    @property
    def preemptions(self) -> list[tuple[str, str]]:
        """The name of each pod that the scheduler has removed, and of the pod that it made room for if that is known.

        Events can be lost, so the audit log is read too. A scheduler that started before the API server writes
        events without `related`, and with only a UID in the message.
        """
        own = (each for each in self.history.removals if each.namespace == self.view.namespace)
        found = {each.pod: each.preemptor for each in own if each.reason == PREEMPTED}
        for event in (each for each in self.view.all("events") if each["reason"] == "Preempted"):
            named = (pod.name for pod in self.pods if pod.raw["metadata"]["uid"] in event["message"])
            victim = event["involvedObject"]["name"]
            found[victim] = event.get("related", {}).get("name") or next(named, found.get(victim, ""))
        return list(found.items())

    @property
    def history(self) -> History:
        return read_history(self.view)

    @property
    def capacity(self) -> int:
        """The memory of the node on which the learner worked. In a replay that is not this one."""
        return self._learner_capacity or self.view.capacity

    @property
    def allocatable(self) -> int:
        return self.capacity - self.view.capacity + to_bytes(self.view.node["status"]["allocatable"]["memory"])

    def require_alive(self) -> None:
        """Without a live kubelet and a Ready node, what the API says of pods may be stale."""
        self.kubelet.require_running()
        if condition(self.view.node, "Ready").get("status") != "True":
            raise Converging("Waiting for the node to be Ready.")
