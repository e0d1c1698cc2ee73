"""From a live attempt to work that can be graded again: its evidence, filled up and sealed."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import msgspec
from msgspec.structs import replace

from kubelab.checks import Cluster
from kubelab.checks.errors import ClusterError, Unmet
from kubelab.checks.journal.history import HISTORY
from kubelab.checks.objects.container import running_containers
from kubelab.checks.settling.waiting import converge
from kubelab.checks.settling.workloads import settle_everything
from kubelab.fixtures.provider import SERVICES
from kubelab.grading.attempt import DEADLINE, Attempt
from kubelab.grading.consistency import disagreements
from kubelab.grading.evidence import Evidence
from kubelab.grading.work import Work

KINDS = {
    "v1": ("pods", "resourcequotas", "limitranges", "configmaps", "events"),
    "apps/v1": ("deployments", "replicasets"),
    "policy/v1": ("poddisruptionbudgets",),
}
MORE_KINDS = {"v1": ("services",), "apps/v1": ("statefulsets", "daemonsets"), "batch/v1": ("jobs", "cronjobs")}
MAX_SPARE = 256 * 1024
"""Bytes of one reading that no goal has asked for."""


def fill_up(attempt: Attempt) -> None:
    """Adds to the last look what a goal that is withheld, or mended later, is likely to read."""
    cluster, withheld = attempt.cluster, bool(attempt.lab.description.withheld)
    if withheld and attempt.patient:
        _settle(cluster, attempt.progress, SERVICES in attempt.lab.needs)
    view, asked = cluster.view, {HISTORY, *cluster.view.readings}

    def containers() -> None:
        for container in running_containers(view):
            _ = container.kernel_files, withheld and (container.log, container.last_lines)

    kinds = [*KINDS.items(), *(MORE_KINDS.items() if withheld else ())]
    reads: list[Callable[[], object]] = [containers, lambda: cluster.kubelet.config]
    reads += [partial(view.all, resource, api) for api, resources in kinds for resource in resources]
    if withheld:
        reads += [lambda: cluster.kubelet.pods_memory_max, lambda: cluster.preemptions]
    if _try(lambda: (view.nodes, view.all("pods"))):  # the others rest on these
        with ThreadPoolExecutor(3) as threads:
            list(threads.map(_try, reads))
    for name in view.readings.keys() - asked:
        if len(msgspec.json.encode(view.readings[name])) > MAX_SPARE:
            del view.readings[name]


def with_evidence(attempt: Attempt, work: Work) -> Work:
    evidence = Evidence.of(attempt.looks, attempt.cluster.view.readings)
    work = replace(work, answers=dict(attempt.answers.given), evidence=evidence)
    oddities = tuple(disagreements(attempt.lab, work))
    return replace(work, evidence=replace(evidence, oddities=oddities)).sealed()


def _settle(cluster: Cluster, progress: Callable[[str], None], has_traffic: bool) -> None:
    def wait(reason: str) -> None:
        progress(reason)
        cluster.view.forget()

    def look() -> None:
        cluster.require_alive()
        settle_everything(cluster.view)
        if has_traffic:
            cluster.traffic().succeeds()  # what it comes to is for the goals to say

    with suppress(ClusterError, Unmet):
        converge(look, DEADLINE, wait)


def _try(read: Callable[[], object]) -> bool:
    """A spare reading that fails costs a later goal a replay, and this check nothing."""
    try:
        read()
    except ClusterError, Unmet:
        return False
    return True
