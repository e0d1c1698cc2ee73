"""What the server does unasked, every second: it parks idle seats, ends exams and notes who is on which goal."""

import time
from collections.abc import Awaitable, Iterable

from kubelab.checks.errors import ClusterError
from kubelab.course.lab import Lab
from kubelab.web.background import in_background
from kubelab.web.classroom.room import Room
from kubelab.web.classroom.served_seat import ServedSeat
from kubelab.web.limits import PROCESS_MEMORY

TICK = 1
# While others wait, a seat is given up after these seconds without use: with its page open, and with none.
IDLE_WITH_QUEUE, GONE = 120, 15
CLOSING_TRIES = 3
"""For a verdict at the end of an exam, where the learner cannot try again."""


def tend(seats: Iterable[ServedSeat], room: Room, idle_limit: float) -> None:
    seats = sorted(seats, key=lambda seat: seat.last_used)
    wanted = len(room.waiting) - sum(seat.busy == "stop" for seat in seats)
    for seat in seats:
        with seat.reporting():
            if seat.worker and seat.worker.memory > PROCESS_MEMORY:
                seat.worker.kill()
            if ended := next(filter(seat.rules.awaits_closing, seat.labs), None):
                if ended is seat.current:
                    seat.detach()
                if not seat.busy:
                    in_background(_unasked(seat, _close_exam(seat, ended, room)))
            elif must_park(seat, room, idle_limit, others_wait=wanted > 0):
                wanted -= 1
                in_background(_unasked(seat, seat.stop()))
            if seat.is_awake or seat.pages:
                seat.refresh()
            if seat.is_awake:
                seat.note_goal(0 if seat.busy in ("start", "reset") else TICK)


def must_park(seat: ServedSeat, room: Room, idle_limit: float, *, others_wait: bool) -> bool:
    if room.place(seat) and seat.pages:
        seat.last_used = time.monotonic()
    idle = time.monotonic() - seat.last_used
    if room.place(seat):
        return idle > GONE
    if seat.busy or not seat.is_awake:
        return False
    if not seat.is_running():
        return True
    if seat.pages and _is_against_the_clock(seat):
        return False  # it would run on in the queue
    return idle > idle_limit or (others_wait and idle > (IDLE_WITH_QUEUE if seat.pages else GONE))


def _is_against_the_clock(seat: ServedSeat) -> bool:
    if not ((lab := seat.current) and seat.rules.is_sitting(lab) and (exam := seat.rules.exam(lab))):
        return False
    return bool(exam["minutes"] and exam["checks_left"] != 0 and not seat.view.standings[lab.id].passed)


async def _close_exam(seat: ServedSeat, lab: Lab, room: Room) -> None:
    """Whatever was done since the last check counts, if a check is left."""
    exam = seat.rules.exam(lab)
    is_due = lab is seat.current and exam and exam["checks_left"] != 0 and not seat.view.standings[lab.id].passed
    for number in range(1, CLOSING_TRIES + 1) if is_due else ():
        with seat.reporting():
            if room.is_closed or (result := await seat.check(lab)).status != "error":
                break
            which = f"try {number} of {CLOSING_TRIES}"
            raise ClusterError(f"The check at the end of exam {lab.number} gave no verdict in {which}. {result.cause}")
    if not room.is_closed:  # or else the next server makes that check
        seat.rules.close(lab)
        if lab is seat.current:
            await seat.stop()


async def _unasked(seat: ServedSeat, chore: Awaitable[None]) -> None:
    with seat.reporting():
        await chore
