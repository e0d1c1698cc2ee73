"""`kubelab serve`: what one seat costs, then a class that works through a kill -9 of the server."""

import argparse
import asyncio
import csv
import itertools
import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

import aiohttp
import psutil
from common import KUBELAB, kubelab, table

from kubelab.course.catalog import Catalog
from kubelab.fixtures.vm.machine import all_running

LAB = Catalog().find("1")
PROMPT = f"[lab {LAB.id}]"
QUEUE_DEADLINE, DEADLINE = 1800, 90
LOST = 2
"""Points, by every third learner, whose prediction is wrong."""


class Browser:
    """What a page does with its socket."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        self.socket, self.screen, self.last_place = socket, "", 0
        self.view: dict[str, Any] = {}
        self._reply: dict[str, Any] = {}

    async def until(self, holds: Callable[[], object], deadline: float = DEADLINE) -> None:
        async with asyncio.timeout(deadline):
            while not holds():
                message = await self.socket.receive()
                if message.type == aiohttp.WSMsgType.BINARY:
                    self.screen += message.data.decode(errors="replace")
                elif message.type != aiohttp.WSMsgType.TEXT:
                    raise ConnectionError
                elif (content := message.json())["type"] == "view":
                    self.view, self.last_place = content, max(self.last_place, content["place"])
                elif content["type"] == "reply":
                    self._reply = content

    async def ask(self, verb: str, **details: str) -> float:
        began, self._reply = time.monotonic(), {}
        await self.socket.send_json({"id": 1, "verb": verb, "lab": LAB.id, **details})
        await self.until(lambda: self._reply, QUEUE_DEADLINE)
        if error := self._reply.get("error"):
            raise RuntimeError(error)
        return time.monotonic() - began

    async def type(self, keys: str, shows: str) -> float:
        began, self.screen = time.monotonic(), ""
        await self.socket.send_bytes(keys.encode())
        await self.until(lambda: shows in self.screen)
        return time.monotonic() - began

    async def wake(self) -> float:
        """Until the shell's prompt."""
        began, self.screen = time.monotonic(), ""
        await self.ask("start")
        await self.until(lambda: PROMPT in self.screen)
        return time.monotonic() - began


@asynccontextmanager
async def visit(link: str) -> AsyncIterator[Browser]:
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
        async with session.get(link) as page:
            url = page.url
        async with session.ws_connect(url / "socket", origin=str(url.origin())) as socket:
            await (browser := Browser(socket)).ask("open")
            yield browser


class Server:
    def __init__(self, folder: Path, learners: list[str], seats: int) -> None:
        self.data, self._port = folder / "data", "0"
        (folder / "roster.csv").write_text("\n".join(["learner", *learners]))
        (folder / "course.yaml").write_text("solution: true\nlabs: [1]\n")
        files = [f"--{name}={next(folder.glob(name + '.*'))}" for name in ("roster", "course")]
        self._command = [KUBELAB, "serve", *files, f"--data={self.data}", f"--seats={seats}"]

    async def start(self) -> None:
        self.process = await asyncio.create_subprocess_exec(
            *self._command, "--port", self._port, stdout=subprocess.PIPE, env=os.environ | {"KUBELAB_AHEAD": "0"}
        )
        assert self.process.stdout
        self._port = (await self.process.stdout.readline()).decode().rpartition(":")[2].partition("/")[0]
        self.links = dict(csv.reader((self.data / "links.csv").read_text().splitlines()))

    def vms(self) -> list[int]:
        return [pid for pid, folder in all_running() if folder.is_relative_to(self.data)]

    def processes(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)


def spread(seconds: list[float], unit: str = "s") -> str:
    shown = [
        f"{each * 1000:.0f}" if unit == "ms" else f"{each:.1f}" for each in (statistics.median(seconds), max(seconds))
    ]
    return f"median {shown[0]} {unit}, slowest {shown[1]} {unit} of {len(seconds)}"


async def one_seat(server: Server, learner: str) -> list[list[str]]:
    async with visit(server.links[learner]) as browser:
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
        memory = sum(each.memory_full_info().uss for each in processes)
        await browser.ask("stop")
    saved = sum(file.stat().st_size for file in (server.data / "seats" / learner).rglob("*") if file.is_file())
    return [
        ["A key's echo", spread(echoes, "ms")],
        ["Waking, to the prompt", spread(wakes)],
        ["Parking", spread(parks)],
        ["A check", spread(checks)],
        ["`kubectl get pods`", spread(command)],
        ["A seat at rest, with its chart", f"{cores:.2f} cores, {memory // 2**20} MiB of its own"],
        ["A parked seat", f"no process, {saved // 2**20} MiB of disk"],
    ]


async def learn(server: Server, learner: str, wrong: bool, seen: dict[str, int], places: list[int]) -> None:
    """Whoever is cut off comes back, and does again only what no check has seen."""
    while True:
        with suppress(ConnectionError, aiohttp.ClientError):
            async with visit(server.links[learner]) as browser:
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
        await server.start()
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
    parser.add_argument("--seats", type=int, default=3)
    parser.add_argument("--variants", type=int, default=2, help="each needs a ready state, which takes 20 s to build")
    options = parser.parse_args()
    ids = (f"s{number:03}" for number in itertools.count(1))
    first, *learners = itertools.islice((x for x in ids if LAB.variant_for(x) < options.variants), options.learners + 1)
    with tempfile.TemporaryDirectory(prefix="kubelab-") as scratch:
        await (server := Server(Path(scratch), [first, *learners], options.seats)).start()
        try:
            table(["One seat", "Result"], await one_seat(server, first))
            table(["A class", "Result"], await whole_class(server, learners))
        finally:
            with suppress(ProcessLookupError):
                server.process.terminate()
            await server.process.wait()


if __name__ == "__main__":
    asyncio.run(main())
