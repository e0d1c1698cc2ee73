"""Write a dump for timing `kubelab inspect --from`. Usage: generate_dump.py FOLDER NODES (100 pods each)."""

import json
import sys
from pathlib import Path

TIME = "2030-01-01T10:00:00Z"
PODS_PER_NODE = 100


def pod(node, number):
    """Two containers, padded with variables to the size of a production pod. One pod in 20 has been OOM-killed."""
    name = f"web-{node}-{number}"
    sizes = {"requests": {"cpu": "10m", "memory": f"{32 + number}Mi"}, "limits": {"memory": "512Mi"}}
    env = [{"name": f"SETTING_{each}", "value": f"{name}-value-{each}"} for each in range(40)]
    killed = {
        "restartCount": 3,
        "lastState": {"terminated": {"reason": "OOMKilled", "exitCode": 137, "finishedAt": TIME}},
    }
    return {
        "kind": "Pod",
        "metadata": {"namespace": "shop", "name": name, "uid": name},
        "spec": {
            "nodeName": node,
            "containers": [{"name": c, "resources": sizes, "env": env} for c in ("app", "proxy")],
        },
        "status": {
            "phase": "Running",
            "conditions": [{"type": kind, "status": "True"} for kind in ("PodScheduled", "Initialized", "Ready")],
            "containerStatuses": [{"name": "app", **({} if number % 20 else killed)}, {"name": "proxy"}],
        },
    }


def documents(count):
    size = {"cpu": "8", "memory": "32Gi"}
    status = {"capacity": size, "allocatable": {**size, "memory": "31644Mi"}}
    config = {"kubeReserved": {"memory": "1Gi"}, "evictionHard": {"memory.available": "100Mi"}}
    nodes, pods = [f"node-{each}" for each in range(count)], []
    for node in nodes:
        own = [pod(node, number) for number in range(PODS_PER_NODE)]
        pods += own
        stats = [
            {"podRef": each["metadata"], "memory": {"workingSetBytes": n * 3_000_000}} for n, each in enumerate(own)
        ]
        yield f"configz-{node}", {"kubeletconfig": config}
        yield f"summary-{node}", {"node": {"nodeName": node}, "pods": stats}
    yield "node", {"items": [{"metadata": {"name": node}, "status": status} for node in nodes]}
    yield "pods", {"items": pods}
    started = {"reason": "Started", "message": "Started container app", "lastTimestamp": TIME}
    yield "events", {"items": [{"involvedObject": {"kind": "Pod", **each["metadata"]}, **started} for each in pods]}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True)
    for name, document in documents(int(sys.argv[2])):
        with (folder / f"{name}.json").open("w") as file:
            json.dump(document, file, indent=4)
