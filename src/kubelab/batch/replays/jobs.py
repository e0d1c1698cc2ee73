"""One replay for each distinct piece of work."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from kubelab.checks.errors import ClusterError, KubelabError
from kubelab.course.catalog import Catalog
from kubelab.fixtures.selection import for_untrusted_work
from kubelab.grading.results import LabResult
from kubelab.grading.work import Work
lazy from kubelab.grading.replay import grade


class Job(NamedTuple):
    """Sorts by lab and variant, so that jobs which share a ready state run together."""

    lab: str
    variant: int
    key: str
    digest: str
    max_score: int
    claimed: int | None = None
    """The score that the work has without this replay."""
    audit: bool = False
    """Whether it waits for --replay."""


Grader = Callable[[Job, Work], LabResult]
"""Must be picklable. It runs on the main thread of a process of its own."""


def provider_for(asked: str) -> str:
    """kind runs learners' pods on this machine's own kernel, so it is never a default."""
    if asked != "kind" and not for_untrusted_work():
        raise ClusterError(
            "A replay needs a cluster, and this machine cannot run the VM. Run again on x86-64 Linux with QEMU, "
            "or with --scheduler, or with `--provider kind` to run the learners' pods on this machine's own kernel."
        )
    return asked or "vm"


def replay_job(folders: tuple[Path, ...], asked: str, job: Job, work: Work) -> LabResult:
    """The product's grader. A worker finds the lab for itself, as it may be on another machine."""
    lab = Catalog(folders).find(job.lab)
    if lab.digest != job.digest:
        raise KubelabError(f"The worker's {job.lab} differs from the coordinator's. Make them the same and run again.")
    return grade(lab, job.variant, work, provider_for(asked))
