"""Checking the running lab, and keeping the check that counts."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from msgspec.structs import replace

from kubelab.checks import Answers
from kubelab.checks.errors import ClusterError
from kubelab.course.lab import Lab
from kubelab.fixtures.connection import Connection
from kubelab.grading import recording
from kubelab.grading.attempt import Attempt
from kubelab.grading.results import LabResult
from kubelab.grading.runner import run_goals
from kubelab.learner import identity, journal
from kubelab.learner.formats import Best
from kubelab.learner.home import Home
from kubelab.learner.session import Session


def check(session: Session, lab: Lab, glance: Connection | None = None) -> LabResult:
    """A glance, over a connection that is open already, starts nothing and waits for nothing."""
    try:
        with attempt_at(session, lab, glance) as attempt:
            run_goals(attempt)
    except ClusterError as error:
        return LabResult.unknown(lab.id, lab.goals, str(error))
    return attempt.result()


@contextmanager
def attempt_at(session: Session, lab: Lab, glance: Connection | None = None) -> Iterator[Attempt]:
    """On the running lab, started if need be. Its journal, its verdict and its evidence are kept afterwards."""
    home = session.home
    home.answers(lab).read()  # a mistyped file is refused before anything is started
    with home.locked(session.progress):
        if not (home.state.started and home.state.current == lab.id):
            if glance:
                raise ClusterError(f"Lab {lab.number} is not running.")
            session.launch(lab)
        with nullcontext(glance) if glance else Connection(home.running()).log_in_meanwhile() as connection:
            cluster, answers = journal.open_cluster(home, lab, connection), Answers(home.answers(lab).read())
            attempt = Attempt(lab, home.variant(lab), answers, lambda: cluster, session.progress, patient=not glance)
            yield attempt
            try:
                _keep(home, attempt)
            except ClusterError:
                if not attempt.breakdown:
                    raise


def _keep(home: Home, attempt: Attempt) -> None:
    lab, result, best = attempt.lab, attempt.result(), identity.best_with_owner(home, attempt.lab)
    rival = best if home.mark(lab) else None
    to_beat = rival.result.score or 0 if rival else 0
    if counts := result.score is not None and result.score >= to_beat:
        recording.fill_up(attempt)
    work = journal.keep(home, lab, attempt.cluster.history)
    if counts:
        latest = Best(result, replace(recording.with_evidence(attempt, work), done_as=home.figures_id(lab)))
        best = max(latest, rival or latest, key=_rank)
    if best and result.score is not None:
        home.keep_best(lab, best)
        # A glance has not waited for what withheld goals will read, so `submit` must check again.
        is_final = attempt.patient or not lab.description.withheld
        home.note(lab, result=result, checked=journal.digest(work, attempt.answers.given) if is_final else "glance")


def _rank(checked: Best) -> tuple[int, bool]:
    """Withheld goals show no score, so an untouched lab, as after a reset, would otherwise tie with its solution."""
    return checked.result.score or 0, checked.work.is_begun
