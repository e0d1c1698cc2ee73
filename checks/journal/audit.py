"""From the API server's audit events to a journal's writes."""

from typing import Any
from urllib.parse import parse_qs, urlsplit

from kubelab.checks.api import LAST_APPLIED, Json, seconds
from kubelab.checks.journal.steps import Write, rollout_of

_ENVELOPE = ("apiVersion", "kind", "metadata", "status")


def time_of(event: Json) -> float:
    return seconds(event["requestReceivedTimestamp"])


def writes(event: Json) -> list[tuple[Write, Json]]:
    """What the event changed, if anything, each with the object as the server returned it."""
    target, code = event.get("objectRef"), event.get("responseStatus", {}).get("code", 0)
    request, response = event.get("requestObject") or {}, event.get("responseObject") or {}
    options = request.get("deleteOptions", request) if isinstance(request, dict) else {}
    if (
        not target
        or code // 100 != 2
        or target["resource"] == "secrets"
        or options.get("dryRun")
        or "dryRun" in parse_qs(urlsplit(event["requestURI"]).query)
    ):
        return []
    where = {
        "api": "/".join(filter(None, [target.get("apiGroup"), target["apiVersion"]])),
        "resource": target["resource"],
        "namespace": "" if target["resource"] == "namespaces" else target.get("namespace", ""),
        "subresource": target.get("subresource", ""),
    }
    if event["verb"] in ("delete", "deletecollection"):
        members = {each["metadata"]["name"]: each for each in response.get("items") or ()}
        gone = {target["name"]: response} if "name" in target else members
        body = {key: options[key] for key in ("propagationPolicy", "gracePeriodSeconds") if key in options}
        return [(Write("delete", name=name, body=body, **where), obj) for name, obj in gone.items()]
    name = target.get("name") or response["metadata"]["name"]
    if code == 201:
        body = {"kind": request.get("kind"), **_content(request)}
        return [(Write("create", name=name, body=body, **where), response)]
    body = _effect(event["verb"], target, request, response)
    rollout = rollout_of(response) if response.get("kind") == "Deployment" else ()
    return [(Write("update", name=name, body=body, rollout=rollout, **where), response)]


def _content(obj: Json) -> Json:
    """What a person writes, without what the server adds."""
    metadata = obj.get("metadata") or {}
    notes = {key: value for key, value in (metadata.get("annotations") or {}).items() if key != LAST_APPLIED}
    kept = {key: value for key, value in (("labels", metadata.get("labels")), ("annotations", notes)) if value}
    return {"metadata": kept, **{key: value for key, value in obj.items() if key not in _ENVELOPE}}


def _effect(verb: str, target: Json, request: Any, response: Json) -> Json:
    """The sections that the write touched, as they stood after it. The rest may be a controller's doing."""
    if target.get("subresource") == "status":
        return {"status": response.get("status", {})}
    content = _content(response)
    if target["resource"] == "pods":
        content["spec"] = {"containers": content["spec"]["containers"]}  # the rest is fixed, and names the node
    if verb == "update":
        return content
    touched = set(request) if isinstance(request, dict) else {f"{each['path']}/".split("/")[1] for each in request}
    return {key: value for key, value in content.items() if key in touched or "" in touched}
