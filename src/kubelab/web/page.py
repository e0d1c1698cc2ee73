"""One open page: what it may ask, and the messages on their way to it."""

import asyncio
from typing import Annotated, Protocol

import msgspec
from aiohttp import WSMsgType, web
from msgspec import Meta, Struct

from kubelab.checks.errors import KubelabError
from kubelab.web.background import in_background
from kubelab.web.limits import BACKLOG_BYTES, Rates

_KEYSTROKE = 100
"""What a message counts as at least, in bytes."""


class Request(Struct, frozen=True, forbid_unknown_fields=True):
    id: int
    verb: str
    lab: str = ""
    key: str = ""
    value: str = ""
    columns: Annotated[int, Meta(ge=1, le=1000)] = 80
    rows: Annotated[int, Meta(ge=1, le=1000)] = 24


class Site(Protocol):
    """What a link opens."""

    html: str
    rates: Rates
    pages: set[Page]

    def greet(self, page: Page) -> None: ...

    async def act(self, page: Page, request: Request) -> str | None: ...

    def type(self, keys: bytes) -> None: ...

    def submission(self) -> tuple[str, bytes]:
        """A file's name and its content."""


class Page:
    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.opened: str | None = None
        """The lab or the learner that it shows: empty for the overview, and None until it has said."""
        self._socket, self._backlog = socket, 0
        self._outbox: asyncio.Queue[tuple[bytes, WSMsgType]] = asyncio.Queue()
        self._ended = asyncio.Event()

    def send(self, message: object) -> None:
        self._post(msgspec.json.encode(message), WSMsgType.TEXT)

    def print(self, output: bytes) -> None:
        self._post(output, WSMsgType.BINARY)

    def end(self) -> None:
        self._ended.set()

    async def attend(self, site: Site) -> None:
        """Until the page closes or is ended."""
        tasks = [asyncio.create_task(each) for each in (self._listen(site), self._ended.wait(), self._deliver())]
        site.pages.add(self)
        try:
            site.greet(self)
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            site.pages.discard(self)
            for task in tasks:
                task.cancel()

    def _post(self, content: bytes, kind: WSMsgType) -> None:
        self._backlog += len(content)
        if self._backlog > BACKLOG_BYTES:
            self.end()
            return
        self._outbox.put_nowait((content, kind))

    async def _deliver(self) -> None:
        while True:
            content, kind = await self._outbox.get()
            try:
                await self._socket.send_frame(content, kind)
            except ConnectionError:
                return
            self._backlog -= len(content)

    async def _listen(self, site: Site) -> None:
        async for message in self._socket:
            if message.type == WSMsgType.BINARY:
                await site.rates.typing.spend(max(_KEYSTROKE, len(message.data)))
                site.type(message.data)
            elif message.type == WSMsgType.TEXT:
                await site.rates.actions.spend()
                try:
                    request = msgspec.json.decode(message.data, type=Request)
                except msgspec.DecodeError:
                    return
                in_background(self._answer(site, request))  # a check goes on if the page is closed

    async def _answer(self, site: Site, request: Request) -> None:
        reply: dict[str, str | None] = {"error": "The server failed. Its log says why."}
        try:
            reply = {"value": await site.act(self, request)}
        except (KubelabError, OSError) as error:
            reply = {"error": str(error)}
        finally:
            self.send({"type": "reply", "id": request.id, **reply})
