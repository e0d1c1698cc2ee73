"""The class as the instructor's page shows it."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from kubelab.batch.timeline import readable
from kubelab.web.classroom.room import Room
from kubelab.web.classroom.served_seat import ServedSeat

MISTAKES = 8
STEPS = 200
_TEXT = 300


def row(seat: ServedSeat, room: Room) -> dict[str, Any]:
    standings, (lab, goal) = seat.view.standings, seat.diary.entries.goal
    resting = "parked" if any(each.started for each in standings.values()) else "away"
    return {
        "id": seat.learner,
        "name": seat.name,
        "state": "working" if seat.is_awake else "waiting" if room.place(seat) else resting,
        "lab": lab if lab in standings else "",
        "exam": seat.current and seat.rules.exam(seat.current),
        "goal": goal,
        "seconds": seat.diary.entries.seconds // 60 * 60,
        "hints": sum(each.hints for each in standings.values()),
        "passed": sum(each.passed for each in standings.values()),
        "scores": {lab: each.score for lab, each in standings.items() if each.score is not None},
    }


def mistakes(seats: Sequence[ServedSeat]) -> list[dict[str, Any]]:
    """What fails in most learners' last checks, whatever their figures."""
    counts = Counter(
        (lab, *mistake) for seat in seats for lab, each in seat.view.standings.items() for mistake in each.mistakes
    )
    return [
        {"lab": lab, "goal": goal, "message": message[:_TEXT], "learners": learners}
        for (lab, goal, message), learners in counts.most_common(MISTAKES)
    ]


def person(seat: ServedSeat) -> dict[str, Any]:
    """Their steps and answers as of their last check, with the lab that they are in first."""
    labs = []
    for lab in sorted(seat.labs, key=lambda lab: lab is not seat.current):
        if (standing := seat.view.standings[lab.id]).started:
            best, latest = seat.home.best(lab), seat.home.record(lab).work
            work = best.work if best and (not latest or latest.journal == best.work.journal) else latest
            history = best and best.work.history
            start = (history.start, history.settings_at_start) if history else ()
            steps = readable(work.timeline(), *start)[-STEPS:] if work else []
            labs.append(
                {
                    "lab": lab.id,
                    "score": standing.score,
                    "steps": [(step.seconds, step.text[:_TEXT]) for step in steps],
                    "answers": seat.home.answers(lab).read(),
                    "hints": standing.hints,
                    "solution_opened": seat.home.help_used(lab).solution,
                }
            )
    return {"id": seat.learner, "name": seat.name, "labs": labs}
