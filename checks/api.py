"""The Kubernetes API's JSON: its paths, and what all objects have in common."""

from datetime import datetime
from typing import Any

Json = dict[str, Any]
LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"


def api_path(api: str, resource: str, namespace: str = "", name: str = "", subresource: str = "") -> str:
    parts = ["apis" if "/" in api else "api", api, namespace and f"namespaces/{namespace}", resource, name, subresource]
    return "/" + "/".join(filter(None, parts))


def condition(obj: Json, kind: str) -> Json:
    """One of an object's status conditions, or an empty one."""
    return next((each for each in obj.get("status", {}).get("conditions", ()) if each["type"] == kind), {})


def seconds(timestamp: str) -> float:
    """Since the epoch."""
    return datetime.fromisoformat(timestamp).timestamp()


def owned_by(owner: Json, objects: list[Json]) -> list[Json]:
    uid = owner["metadata"]["uid"]
    return [obj for obj in objects if any(ref["uid"] == uid for ref in obj["metadata"].get("ownerReferences", ()))]
