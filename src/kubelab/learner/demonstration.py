"""Letting a lab show on the real cluster what the learner has predicted."""

from collections.abc import Iterator

from kubelab.checks import Answers
from kubelab.checks.errors import InputError, KubelabError, Unmet
from kubelab.course.lab import Lab
from kubelab.fixtures.connection import Connection
from kubelab.fixtures.stage import Stage
from kubelab.learner.session import Session


class Surprise(KubelabError):
    """The cluster did not do what the lab teaches."""


def play(session: Session, lab: Lab) -> Iterator[str]:
    """Runs on a cluster in the lab's start state, and the learner's own comes back afterwards."""
    if not hasattr(lab.start, "play"):
        raise InputError(f"Lab {lab.number} has nothing to play.")
    best = session.home.best(lab)
    if not best or not session.home.has_passed(lab) or best.work.variant != session.home.variant(lab):
        raise InputError(f"That would give the answer away. Pass `kubelab check {lab.number}` first.")
    answers = Answers(best.work.answers or session.home.answers(lab).read())
    with session.borrowed(lab) as machine, Connection(machine) as connection:
        figures = lab.figures(session.home.variant(lab))
        try:
            yield from lab.start.play(Stage(connection, lab.namespace), figures, answers)
        except Unmet as surprise:
            raise Surprise(f"The cluster did not do what the lab teaches. {surprise}") from None
