import asyncio
import json
import time
from types import SimpleNamespace

import pytest

from kubelab.checks.errors import InputError
from kubelab.course.catalog import Catalog
from kubelab.fixtures.cache import Cache
from kubelab.web.classroom import upkeep
from kubelab.web.classroom.room import Room, seats_here

LAB = Catalog().find("3")


@pytest.mark.parametrize(
    ("accelerator", "cores", "gib", "seats"),
    [("tcg", 2, 24, 2), ("kvm", 2, 24, 3), ("kvm", 16, 12, 4), ("tcg", 1, 2, 1)],
)
def test_the_default_seats_fit_the_cores_and_the_memory(accelerator, cores, gib, seats, tmp_path, monkeypatch):
    monkeypatch.setenv("KUBELAB_CACHE", str(tmp_path))
    monkeypatch.setattr("os.process_cpu_count", lambda: cores)
    monkeypatch.setattr("psutil.virtual_memory", lambda: SimpleNamespace(total=gib * 2**30))
    (base := Cache().root / "base-1").mkdir(parents=True)
    (base / "accelerator").write_text(accelerator)
    assert seats_here() == seats


def test_the_queue_is_in_order_of_arrival_with_exams_first(server):
    async def scene():
        room = Room(1)
        waits = {who: asyncio.create_task(room.enter(who, urgent=who == "d")) for who in "abcd"}
        await asyncio.sleep(0)
        assert (room.inside, room.waiting, room.place("c")) == ({"a"}, ["d", "b", "c"], 3)
        room.leave("b")
        with pytest.raises(InputError, match="left the queue"):
            await waits["b"]
        room.leave("a")
        await waits["d"]
        assert (room.inside, room.waiting) == ({"d"}, ["c"])
        room.close()
        room.leave("d")
        assert not room.inside
        waits["c"].cancel()

    server.wait(scene())


def test_learners_and_the_instructor_see_the_queue_move(server):
    links = server.start().links
    server.room.inside.add("someone at work")
    first, second = (server.client(links[each]).connect() for each in ("s001", "s002"))
    for place, client in enumerate((first, second), 1):
        client.ask("open", lab=LAB.id)
        client.send(json.dumps({"id": 2, "verb": "start", "lab": LAB.id}))
        assert client.hear(lambda message, place=place: message.get("place") == place)
    first.ask("stop")
    assert second.hear(lambda message: message.get("place") == 1)
    desk = server.client(server.instructor).connect()
    desk.ask("open")
    assert [each["state"] for each in desk.view["learners"]] == ["away", "waiting"]
    assert "still running" in second.ask("check", lab=LAB.id)["error"]


@pytest.mark.parametrize(
    ("idle", "page", "others_wait", "exam", "parked"),
    [
        (590, False, False, False, False),
        (610, True, False, False, True),
        (110, True, True, False, False),
        (130, True, True, False, True),
        (20, False, True, False, True),
        (610, True, True, True, False),
    ],
)
def test_who_is_parked(server, monkeypatch, idle, page, others_wait, exam, parked):
    seat = server.start("labs: {3: {exam: {minutes: 60}}}" if exam else None).seats["s001"]
    server.stop()
    seat.home.update(current=LAB.id)
    seat.rules.begin(LAB)
    server.room.inside.add(seat)
    monkeypatch.setattr(seat, "is_running", lambda: True)
    seat.last_used, seat.pages = time.monotonic() - idle, {"a page"} if page else set()
    assert upkeep.must_park(seat, server.room, 600, others_wait=others_wait) == parked
