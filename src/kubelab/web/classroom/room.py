"""How many VMs may run at once, and the queue for the rest."""

import asyncio
import os
from collections.abc import Hashable

import psutil

from kubelab.checks.errors import InputError
from kubelab.fixtures.provider import LAB_MEMORY
from kubelab.fixtures.vm import kvm

SERVER_MEMORY = 2**30


def seats_here() -> int:
    """Memory is counted for the worst case, in which every learner fills their node.

    An emulated seat at rest can take 0.7 cores, so more than one a core leaves little for commands.
    """
    by_cores = int((os.process_cpu_count() or 1) * (1.5 if kvm.accelerator_in_use() == "kvm" else 1))
    by_memory = (psutil.virtual_memory().total - SERVER_MEMORY) // LAB_MEMORY
    return max(1, min(by_cores, by_memory))


class Room:
    def __init__(self, seats: int) -> None:
        self.seats, self.is_closed = seats, False
        self.inside: set[Hashable] = set()
        self._queue: dict[Hashable, tuple[bool, asyncio.Future[bool]]] = {}

    @property
    def waiting(self) -> list[Hashable]:
        """In order of arrival, with the urgent before the rest."""
        return sorted(self._queue, key=lambda who: not self._queue[who][0])

    def place(self, who: Hashable) -> int:
        """From 1, or 0 for someone who is not waiting."""
        return self.waiting.index(who) + 1 if who in self._queue else 0

    async def enter(self, who: Hashable, *, urgent: bool = False) -> None:
        if who not in self.inside:
            admitted = asyncio.get_running_loop().create_future()
            self._queue[who] = urgent, admitted
            self._admit()
            if not await admitted:
                raise InputError("You have left the queue.")

    def leave(self, who: Hashable) -> None:
        """The room, or the queue."""
        self.inside.discard(who)
        if who in self._queue:
            self._answer(who, admitted=False)
        self._admit()

    def close(self) -> None:
        """Nobody else is let in."""
        self.is_closed = True

    def _admit(self) -> None:
        for who in self.waiting[: 0 if self.is_closed else self.seats - len(self.inside)]:
            self.inside.add(who)
            self._answer(who, admitted=True)

    def _answer(self, who: Hashable, *, admitted: bool) -> None:
        _, future = self._queue.pop(who)
        if not future.done():
            future.set_result(admitted)
