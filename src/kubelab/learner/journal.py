"""Keeping the running lab's journal in the home, and doing it again on a new cluster. It only ever grows."""

import hashlib
from collections.abc import Mapping

import msgspec

from kubelab.checks.journal.history import KUBELET_FILE, History
from kubelab.course.lab import Lab
from kubelab.fixtures.connection import Connection
from kubelab.fixtures.provider import Machine, Progress
from kubelab.grading.work import Work
from kubelab.learner.formats import Replayed
from kubelab.learner.home import Home
lazy from kubelab.checks import Cluster
lazy from kubelab.fixtures.replay.replayer import Replayer
lazy from kubelab.fixtures.stage import Stage


def open_cluster(home: Home, lab: Lab, connection: Connection) -> Cluster:
    """Its history has every step that was seen on it, whatever became of the node's logs."""
    cluster = Cluster(connection, lab.namespace)
    cluster.view.remembered = home.record(lab).logged
    return cluster


def keep(home: Home, lab: Lab, history: History) -> Work:
    record = home.record(lab)
    before = record.work.journal if record.work else ()
    since = tuple(step for time, step in history.timeline if time > record.replayed.until)
    journal = max(before[: record.replayed.steps] + since, before, key=len)
    file = history.kubelet_file if history.kubelet_file != history.start["kubelet_file"] else None
    work = Work(lab.revision, home.variant(lab), history.start["capacity"], journal=journal)
    home.note(lab, work=work, kubelet_file=file, provider=home.machine.provider, logged=history.timeline, unread=False)
    if (journal, file) != (before, record.kubelet_file):
        home.saved_machine(lab).unlink(missing_ok=True)  # after a crash, the journal now brings back more
    return work


def replay(home: Home, lab: Lab, machine: Machine, progress: Progress, warn: Progress) -> None:
    """On a cluster in the lab's start state. The learner's own journal needs no screening."""
    record, replayed = home.record(lab), Replayed()
    if not record.work:
        return
    with Connection(machine) as connection:
        stage = Stage(connection, lab.namespace)
        if record.work.journal:
            replayer = Replayer(stage)
            replayer.replay(record.work.journal, progress)
            for trouble in replayer.refused + replayer.doubts:
                warn(f"An earlier step went differently this time, so check again. {trouble}")
            replayed = Replayed(len(record.work.journal), stage.now())
        if record.kubelet_file is not None and record.provider == machine.provider:  # the rest of it differs
            stage.write(KUBELET_FILE, record.kubelet_file)
    home.note(lab, logged=[], replayed=replayed)


def digest(work: Work | None, answers: Mapping[str, str]) -> str:
    """Of all that a check would find the learner to have done."""
    return hashlib.sha256(msgspec.json.encode([work.journal if work else (), answers], order="sorted")).hexdigest()
