"""Running the server for a class, from its files to its last parked seat."""

import asyncio
import os
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from yarl import URL

from kubelab.batch.roster import Roster
from kubelab.batch.served import own_file
from kubelab.checks.errors import InputError
from kubelab.course.catalog import Catalog
from kubelab.course.course_file import load_course
from kubelab.course.terms import Course
from kubelab.fixtures.selection import PROVIDER_VARIABLE
from kubelab.learner import ahead
from kubelab.web import worker
from kubelab.web.background import every
from kubelab.web.classroom import enrolment, upkeep
from kubelab.web.classroom.data import DataFolder
from kubelab.web.classroom.desk import Desk
from kubelab.web.classroom.room import Room, seats_here
from kubelab.web.classroom.served_seat import ServedSeat, Setting
from kubelab.web.classroom.verbs import Describe
from kubelab.web.links import Links
from kubelab.web.server import listening, until_interrupted


@dataclass(frozen=True)
class Options:
    roster: Path
    data: Path
    course: Path | None
    id_column: str | None
    host: str
    port: int
    url: str | None
    seats: int | None
    idle: float
    """In minutes."""


class Classroom:
    def __init__(self, options: Options, catalog: Catalog, describe: Describe) -> None:
        """Reads and checks the instructor's files, and writes nothing."""
        self._options, self.data = options, DataFolder(options.data)
        self._origin = _origin(options.url) if options.url else ""
        # A restart that forgets --course must not turn the exams into practice.
        self._course_file = options.course or own_file([options.data], "course")
        course = load_course(self._course_file, catalog) if self._course_file else Course.plain(catalog)
        enrolment.require_nothing_withheld(course, catalog)
        self.names = enrolment.names_by_id(Roster(options.roster, options.id_column), self.data.secrets.learners)
        self.setting = Setting(self.data, catalog, course, Room(seats=0), describe)

    async def run(self, announce: Callable[[str], None]) -> None:
        async with self.serving(announce):
            await until_interrupted()

    @asynccontextmanager
    async def serving(self, announce: Callable[[str], None]) -> AsyncIterator[dict[str, ServedSeat]]:
        """`announce` is told the instructor's link. At the end every seat is parked."""
        os.environ[PROVIDER_VARIABLE] = "vm"  # root on kind's node is root on this machine
        options, room, links = self._options, self.setting.room, Links(self._origin)
        room.seats = options.seats or seats_here()  # which depends on how the base cluster has booted
        with self.data.opened():
            seats = {learner: enrolment.seat_for(learner, name, self.setting) for learner, name in self.names.items()}
            for name, file in ("roster", options.roster), ("course", self._course_file):
                if file:
                    self.data.keep_copy(name, file)
            desk = Desk(seats, self.setting, links, announce)
            await asyncio.to_thread(worker.warm_up)
            try:
                async with (
                    listening(links, options.host, options.port) as port,
                    every(upkeep.TICK, lambda: upkeep.tend(seats.values(), room, 60 * options.idle)),
                    every(upkeep.TICK, desk.refresh),
                ):
                    host = socket.getfqdn() if options.host in ("0.0.0.0", "::") else options.host
                    links.origin = links.origin or str(URL.build(scheme="http", host=host, port=port))
                    desk.publish_links()
                    desk.announce()
                    with ahead.meanwhile(enrolment.first_starts(seats.values())):
                        yield seats
            finally:
                await _park_all(list(seats.values()), room)


async def _park_all(seats: list[ServedSeat], room: Room) -> None:
    room.close()
    await asyncio.gather(*(seat.release() for seat in seats))


def _origin(text: str) -> str:
    try:
        url = URL(text)
        if url.scheme in ("http", "https") and url.path == "/" and not url.query:
            return str(url.origin())
    except ValueError:
        pass
    raise InputError(f"--url is {text!r}. Give the address that learners use, with no path: https://labs.example.edu")
