"""`kubelab serve`: what one seat costs, then a class that works through a kill -9 of the server."""

import argparse
import asyncio
import itertools
import json
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import aiohttp
import psutil
from common import anonymous_mib, kubelab, table
from serving import Server

from kubelab.course.catalog import Catalog
from kubelab.web.classroom.room import seats_here

LAB = Catalog().find("1")
LOST = 2
"""Points, by every third learner, whose prediction is wrong."""


def spread(seconds: list[float], unit: str = "s") -> str:
    shown = [
        f"{each * 1000:.0f}" if unit == "ms" else f"{each:.1f}" for each in (statistics.median(seconds), max(seconds))
    ]
    return f"median {shown[0]} {unit}, slowest {shown[1]} {unit} of {len(seconds)}"


async def one_seat(server: Server, learner: str) -> list[list[str]]:
    async with server.visit(learner) as browser:
        await browser.wake()
        parks, wakes = [], []
        for _ in range(4):
            parks.append(await browser.ask("stop"))
            wakes.append(await browser.wake())
        checks = [await browser.ask("check") for _ in range(5)]
        command = [await browser.type("kubectl get pods\r", "worker") for _ in range(3)]
        await asyncio.sleep(5)
        processes = server.processes()
        began, before = time.monotonic(), sum(sum(each.cpu_times()[:2]) for each in processes)
        echoes = []
        for _ in range(100):
            echoes.append(await browser.type("x", "x"))
            await asyncio.sleep(0.15)
        cores = (sum(sum(each.cpu_times()[:2]) for each in processes) - before) / (time.monotonic() - began)
        memory = sum(map(anonymous_mib, processes))
        await browser.ask("stop")
    saved = sum(file.stat().st_size for file in (server.data / "seats" / learner).rglob("*") if file.is_file())
    return [
        ["A key's echo", spread(echoes, "ms")],
        ["Waking, to the prompt", spread(wakes)],
        ["Parking", spread(parks)],
        ["A check", spread(checks)],
        ["`kubectl get pods`", spread(command)],
        ["A seat at rest, with its chart", f"{cores:.2f} cores, {memory} MiB of its own"],
        ["A parked seat", f"no process, {saved // 2**20} MiB of disk"],
    ]


async def learn(server: Server, learner: str, wrong: bool, seen: dict[str, int], places: list[int]) -> None:
    """Whoever is cut off comes back, and does again only what no check has seen."""
    while True:
        with suppress(ConnectionError, aiohttp.ClientError):
            async with server.visit(learner) as browser:
                try:
                    if learner not in seen:
                        await browser.wake()
                        places.append(browser.last_place)
                        await browser.type("kubelab solution | bash\r", "Recorded prediction")
                        if wrong:
                            await browser.ask("answer", key="prediction", value="7")
                        await browser.ask("check")
                        seen[learner] = browser.view["page"]["score"]
                except (TimeoutError, RuntimeError) as error:
                    print(f"{learner} did not finish ({error!r}). The terminal showed: {browser.screen[-500:]!r}")
                await browser.ask("stop")
                return
        await asyncio.sleep(1)


async def whole_class(server: Server, learners: list[str]) -> list[list[str]]:
    began, seen, places = time.monotonic(), dict[str, int](), list[int]()
    expected = {learner: LAB.max_score - LOST * (number % 3 == 2) for number, learner in enumerate(learners)}
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(learn(server, x, expected[x] < LAB.max_score, seen, places)) for x in learners]
        while sum(task.done() for task in tasks) < len(learners) // 3:
            await asyncio.sleep(0.5)
        awake, family, killed = len(server.vms()), server.processes(), time.monotonic()
        server.process.kill()
        await asyncio.to_thread(psutil.wait_procs, family, 100)
        left, cleared = len(server.vms()), time.monotonic() - killed
        await asyncio.to_thread(server.start)
    took, out = time.monotonic() - began, server.data.with_name("results")
    kubelab("grade", str(server.data), f"--out={out}")
    marks = {row["learner"]: row["score"] for row in json.loads((out / "grades.json").read_text())["learners"]}
    right = sum(marks[learner] == seen.get(learner) == expected[learner] for learner in learners)
    return [
        [
            f"{len(learners)} learners, from the first start to the last check",
            f"{took:.0f} s; queue up to {max(places)}",
        ],
        [f"kill -9 with {awake} VMs running", f"{left} left after {cleared:.1f} s"],
        ["Marks that are as expected, on the page and in the gradebook", f"{right} of {len(learners)}"],
    ]


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=30)
    parser.add_argument("--seats", type=int, default=seats_here())
    parser.add_argument("--variants", type=int, default=2, help="each needs a ready state, which takes 20 s to build")
    options = parser.parse_args()
    ids = (f"s{number:03}" for number in itertools.count(1))
    first, *learners = itertools.islice((x for x in ids if LAB.variant_for(x) < options.variants), options.learners + 1)
    with (
        tempfile.TemporaryDirectory(prefix="kubelab-") as scratch,
        Server(Path(scratch), LAB, [first, *learners], options.seats) as server,
    ):
        table(["One seat", "Result"], await one_seat(server, first))
        table(["A class", "Result"], await whole_class(server, learners))


if __name__ == "__main__":
    asyncio.run(main())
