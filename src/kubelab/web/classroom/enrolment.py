"""From a roster to seats that are ready for their learners."""

from collections.abc import Collection, Iterable

from kubelab.batch.roster import Roster
from kubelab.checks.errors import InputError
from kubelab.course.catalog import Catalog
from kubelab.course.lab import ANONYMOUS, REFERENCE, Lab
from kubelab.course.terms import Course
from kubelab.fixtures.provider import quietly
from kubelab.web.classroom.served_seat import ServedSeat, Setting

MAX_LEARNERS = 2000


def names_by_id(roster: Roster, known: Collection[str]) -> dict[str, str]:
    """Of several columns of IDs, the one that the server has used before."""
    column, names = roster.id_column(known), dict[str, str]()
    for person in roster.people:
        learner, where = roster.learner(person, column), f"{roster.path}, line {person.line}"
        if learner in ("", ANONYMOUS):
            raise InputError(f"{where}: there is no ID under {column!r}. Add one, or name a column with --id-column.")
        if names.setdefault(learner, person.name) != person.name:
            raise InputError(f"{where}: {learner} is also the ID of {names[learner]}. Give each learner their own.")
    if len(names) > MAX_LEARNERS:
        raise InputError(f"{roster.path} lists over {MAX_LEARNERS} learners. Share them out between servers.")
    return names


def require_nothing_withheld(course: Course, catalog: Catalog) -> None:
    for lab in (lab for lab in catalog.labs if lab.id in course.labs and not course.labs[lab.id].exam):
        if lab.description.withheld and (lab.folder / REFERENCE).exists():
            raise InputError(
                f"Lab {lab.number} withholds parts that its page would show. "
                "Set it as an exam in the course file, or serve the copy that `kubelab handout` writes."
            )


def seat_for(learner: str, name: str, setting: Setting) -> ServedSeat:
    seat = ServedSeat(learner, name, setting)
    home, exams = seat.home, [lab for lab in seat.labs if seat.rules.exam(lab)]
    figures = home.state.figures_of
    for lab in (lab for lab in exams if lab.id not in figures and home.folder(lab).exists()):
        raise InputError(
            f"{learner} has already worked on lab {lab.number} here, and that mark would count in the exam. "
            "Serve the exam from a new --data folder."
        )
    figures = figures | {lab.id: setting.data.exam_id(learner) for lab in exams}
    if (home.learner, home.state.figures_of) != (learner, figures):
        with home.locked(quietly):
            home.update(learner=learner, figures_of=figures)
    seat.view.reread()
    for lab in seat.labs:
        with seat.reporting():
            seat.hand_in(lab)  # the last server may have been killed just after a check
    return seat


def first_starts(seats: Iterable[ServedSeat]) -> set[tuple[Lab, int]]:
    """What many learners may start at once, in each variant that they will get: the first lab, and the next exam."""
    starts = set()
    for seat in seats:
        coming = [lab for lab in seat.labs if (exam := seat.rules.exam(lab)) and not (exam["begun"] or exam["over"])]
        first = [] if seat.home.state.current else seat.labs[:1]
        starts |= {(lab, seat.home.variant(lab)) for lab in first + coming[:1]}
    return starts
