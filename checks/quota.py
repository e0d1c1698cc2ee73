"""A ResourceQuota."""

from dataclasses import dataclass

from kubelab.checks.errors import Unmet
from kubelab.checks.history import read_history
from kubelab.checks.reading import Reading
from kubelab.checks.steps import Json, Write
from kubelab.checks.view import View


@dataclass(frozen=True)
class Quota:
    view: View
    raw: Json

    def was_never_changed(self) -> None:
        """An edit counts even if it was reverted. A label, or applying the same spec again, does not."""
        name, history = self.raw["metadata"]["name"], read_history(self.view)
        original, command = history.at_start("resourcequotas", name), f"kubectl get resourcequota {name} -o yaml"
        hint = "History counts here. `kubelab reset` starts the lab afresh."
        for step in history.steps:
            if (
                isinstance(step, Write)
                and (step.resource, step.namespace, step.name) == ("resourcequotas", self.view.namespace, name)
                and (step.verb != "update" or step.subresource or step.body.get("spec") not in (None, original["spec"]))
            ):
                raise Unmet(f"The quota was changed: {step}.", source="the API's audit log", command=command, hint=hint)
        for part, field in (("metadata", "uid"), ("spec", "hard"), ("status", "hard")):
            now = Reading(self.view, f"{part}.{field} of {name}", self.raw[part].get(field), "the API", command)
            now.equals(original[part][field], hint=hint)
