"""A home's work as a submission: the best check of each lab."""

from msgspec.structs import replace

from kubelab.checks.errors import ClusterError, InputError
from kubelab.course.catalog import Catalog
from kubelab.course.lab import ANONYMOUS, Lab
from kubelab.grading.submission import Submission
from kubelab.grading.work import Work
from kubelab.learner import identity, journal
from kubelab.learner.checking import check
from kubelab.learner.home import Home
from kubelab.learner.session import Session


def collect(session: Session, learner: str | None = None) -> Submission:
    """First checks the running lab, and any other with work since its last check. Only what ran before runs on."""
    home = session.home
    if not learner and home.learner == ANONYMOUS:
        raise InputError("A submission needs your learner ID. Run `kubelab submit --learner ID`; your work is kept.")
    was_running = session.running_lab()
    running = [lab for lab in session.catalog.labs if was_running and lab.id == was_running.id]
    for lab in running + [lab for lab in session.catalog.labs if lab not in running and _is_unchecked(home, lab)]:
        session.progress(f"Checking lab {lab.number}")
        if (result := _check(session, lab)) is not None:
            session.warn(f"Lab {lab.number} could not be checked just now, so its latest work may not count. {result}")
    if not was_running and home.is_running():
        session.stop()
    elif was_running and not home.is_running(was_running):
        session.start(was_running)
    if learner and learner != home.learner:
        with home.locked(session.progress):
            session.change_learner(learner, own_work=True)
        if was_running and not home.is_running(was_running):
            session.warn(
                f"Lab {was_running.number} was stopped, as it was untouched and {learner} gets other figures in it. "
                f"`kubelab start {was_running.number}` starts it with those."
            )
    return stored(home, session.catalog)


def stored(home: Home, catalog: Catalog) -> Submission:
    """As the home has it, with no cluster."""
    return Submission(home.learner, {lab.id: work for lab in catalog.labs if (work := counted(home, lab))})


def _check(session: Session, lab: Lab) -> str | None:
    """Why there is no verdict, if there is none."""
    session.home.answers(lab).read()  # unlike the rest, a mistyped answer is the learner's to mend before handing in
    try:
        if not session.home.is_running(lab):
            session.start(lab)
    except (ClusterError, InputError) as error:
        return str(error)
    result = check(session, lab)
    return result.cause if result.status == "error" else None


def _is_unchecked(home: Home, lab: Lab) -> bool:
    record, answers = home.record(lab), home.answers(lab).read()
    if home.has_passed(lab) and not lab.description.withheld:
        return False
    if record.result and not record.checked:
        return False  # it is from before checks kept evidence, and goes in as it is
    begun = answers or (record.work and record.work.journal)
    return record.unread or bool(begun and record.checked != journal.digest(record.work, answers))


def counted(home: Home, lab: Lab) -> Work | None:
    """Work that no check has seen goes in without evidence, to be graded by replay."""
    best, work = identity.best_with_owner(home, lab), home.record(lab).work
    if best:
        work = best.work
    elif work and (work.journal or home.answers(lab).read()):
        work = replace(work, answers=home.answers(lab).read(), done_as=home.figures_id(lab))
    else:
        return None
    as_own = work.done_as == home.learner or (work.done_as == ANONYMOUS and lab.variant_for(home.learner) == 0)
    used = home.help_used(lab)
    return replace(work, done_as="" if as_own else work.done_as, hints=used.seen, solution_opened=used.solution)
