"""A `kubelab serve` of one lab, and its learners' pages."""

import asyncio
import csv
import os
import subprocess
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

import aiohttp
import psutil
from common import KUBELAB

from kubelab.course.lab import Lab
from kubelab.fixtures.vm.machine import all_running

QUEUE_DEADLINE, DEADLINE = 1800, 90


class Browser:
    """What a page does with its socket."""

    def __init__(self, socket: aiohttp.ClientWebSocketResponse, lab: Lab) -> None:
        self.socket, self.lab, self.screen, self.last_place = socket, lab, "", 0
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
        await self.socket.send_json({"id": 1, "verb": verb, "lab": self.lab.id, **details})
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
        await self.until(lambda: f"[lab {self.lab.id}]" in self.screen)
        return time.monotonic() - began


class Server:
    def __init__(self, folder: Path, lab: Lab, learners: list[str], seats: int) -> None:
        self.data, self._lab, self._port = folder / "data", lab, "0"
        (folder / "roster.csv").write_text("\n".join(["learner", *learners]))
        (folder / "course.yaml").write_text(f"solution: true\nlabs: [{lab.number}]\n")
        files = [f"--{name}={next(folder.glob(name + '.*'))}" for name in ("roster", "course")]
        self._command = [KUBELAB, "serve", *files, f"--data={self.data}", f"--seats={seats}"]

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.process.wait(QUEUE_DEADLINE)

    def start(self) -> None:
        command, env = [*self._command, "--port", self._port], os.environ | {"KUBELAB_AHEAD": "0"}
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=env, text=True)
        assert self.process.stdout
        self._port = self.process.stdout.readline().rpartition(":")[2].partition("/")[0]
        self._links = dict(csv.reader((self.data / "links.csv").read_text().splitlines()))

    @asynccontextmanager
    async def visit(self, learner: str) -> AsyncIterator[Browser]:
        async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
            async with session.get(self._links[learner]) as page:
                url = page.url
            async with session.ws_connect(url / "socket", origin=str(url.origin())) as socket:
                await (browser := Browser(socket, self._lab)).ask("open")
                yield browser

    def vms(self) -> list[int]:
        return [pid for pid, folder in all_running() if folder.is_relative_to(self.data)]

    def processes(self) -> list[psutil.Process]:
        return psutil.Process(self.process.pid).children(recursive=True)
