"""A Deployment."""

from collections.abc import Collection

from kubelab.checks.api import Json, owned_by
from kubelab.checks.errors import Unmet
from kubelab.checks.journal.audit_log import PREEMPTED, Removal
from kubelab.checks.journal.history import NO_WAY_BACK, read_history
from kubelab.checks.journal.steps import Write
from kubelab.checks.objects.interference import Original
from kubelab.checks.objects.ownership import descends_from
from kubelab.checks.objects.pod import Pod
from kubelab.checks.objects.reading import Reading
from kubelab.checks.objects.spec import Spec
from kubelab.checks.settling.pods import is_live, is_ready
from kubelab.checks.settling.workloads import refusal_of, settle_deployment
from kubelab.checks.transport.view import ApiObject


class Deployment(ApiObject):
    @property
    def template(self) -> Spec:
        command = f"kubectl get deployment {self.name} -o yaml"
        return Spec(self.view, self.raw["spec"]["template"]["spec"], f"the template of {self.name}", command)

    @property
    def replicas(self) -> Reading[int]:
        command = f"kubectl get deployment {self.name}"
        return Reading(self.view, f"The replica count of {self.name}", self.raw["spec"]["replicas"], "the API", command)

    @property
    def pods(self) -> list[Pod]:
        """As they are now, settled or not."""
        owned = (pod for each in self._replicasets for pod in owned_by(each, self.view.all("pods")))
        return [Pod(self.view, pod) for pod in owned if is_live(pod)]

    @property
    def settled_pods(self) -> list[Pod]:
        """Ready or not, once the controllers and the scheduler have done all that they can."""
        settle_deployment(self.view, self.raw)
        return self.pods

    @property
    def refusal(self) -> str:
        """Why the API server turns its new pods away, if it does."""
        return next(filter(None, map(refusal_of, self._replicasets)), "")

    @property
    def is_deadlocked(self) -> bool:
        """Of a settled Deployment: it is between two templates, and its new pods are refused."""
        return bool(self.refusal) and sum(bool(each["spec"]["replicas"]) for each in self._replicasets) > 1

    def runs_the_original_program(self, *, but: Collection[str] = ()) -> None:
        original = self.original.spec["template"]["spec"]
        for spec in (self.template, *(pod.spec for pod in self.pods)):
            spec.runs_the_same_as(original, but=but)

    def has_no_more_memory(self, container: str) -> None:
        """The limits of its replicas add up to no more than at the start."""
        first, replicas = self.original.spec, max(1, self.raw["spec"]["replicas"])
        limit = Spec(self.view, first["template"]["spec"], "", "").limit(container, "memory").value or 0
        hint = "There is no more memory to be had, for one replica or for several."
        self.template.limit(container, "memory").at_most(share := limit * first["replicas"] // replicas, hint=hint)
        for pod in self.pods:
            if pod.raw["metadata"]["generation"] > 1:  # it may have been resized
                pod.spec.limit(container, "memory").at_most(share, hint=hint)

    def was_left_alone(self) -> None:
        """The learner has not changed its spec, nor removed or changed its pods. The scheduler may have."""
        deeds = [str(step) for step in self.writes if self.original.is_changed_by(step)]
        deeds += [f"pod {each.pod} went for {each.reason}" for each in self.removals if each.reason != PREEMPTED]
        if deeds:
            raise Unmet(f"{self.name} was interfered with: {deeds[0]}.", source="the API's audit log", hint=NO_WAY_BACK)

    @property
    def original(self) -> Original:
        history = read_history(self.view)
        return Original(history.at_start("deployments", self.name)["spec"], history.start["pods"])

    @property
    def writes(self) -> list[Write]:
        """The learner's, to it and to its ReplicaSets and pods."""
        return [step for step in read_history(self.view).writes(self.view.namespace) if self.is_target_of(step)]

    @property
    def removals(self) -> list[Removal]:
        """Of its pods, by the control plane."""
        removals = read_history(self.view).removals
        return [each for each in removals if each.namespace == self.view.namespace and self.owns(each.pod)]

    def is_target_of(self, step: Write) -> bool:
        return (step.resource, step.name) == ("deployments", self.name) or self.owns(step.name, step.resource)

    def owns(self, name: str, resource: str = "pods") -> bool:
        """Now, or while the object existed."""
        return descends_from(self.view, (resource, name), ("deployments", self.name))

    def ready_pods(self, count: int) -> list[Pod]:
        """Exactly `count` pods, all ready, once the controllers have done all that they can."""
        self.replicas.equals(count)
        pods = self.settled_pods
        ready = [pod for pod in pods if is_ready(pod.raw)]
        hints = [f"Pod {pod.name}: {pod.trouble}." for pod in pods if pod not in ready]
        if self.raw["spec"].get("paused"):
            hints.append("The rollout is paused.")
        elif self.is_deadlocked:
            hints.append(
                "The rollout is deadlocked: old pods wait for a new one, which is refused. Waiting will not help."
            )
        what = f"The number of ready pods of {self.name}"
        reading = Reading(self.view, what, len(ready), "the API", "kubectl get deployments,replicasets,pods")
        reading.require(len(ready) == len(pods) == count, f"{count}, and no other pod", hint=" ".join(hints))
        return pods

    @property
    def _replicasets(self) -> list[Json]:
        return owned_by(self.raw, self.view.all("replicasets", "apps/v1"))
