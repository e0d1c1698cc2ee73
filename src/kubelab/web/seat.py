"""One home behind its open pages: its worker, its terminal and its chart, and keeping the pages up to date."""

import time
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import msgspec

from kubelab.checks.errors import InputError
from kubelab.course.catalog import Catalog
from kubelab.course.lab import ANONYMOUS, Lab
from kubelab.learner.home import Home
from kubelab.web import jobs
from kubelab.web.chart.history import History
from kubelab.web.limits import Rates
from kubelab.web.page import Page
from kubelab.web.rules import Rules
from kubelab.web.terminal import Terminal
from kubelab.web.view import View
from kubelab.web.worker import Worker


class Seat(ABC):
    html = "lab.html"
    served = False

    def __init__(self, home: Home, catalog: Catalog, labs: list[Lab], rules: Rules) -> None:
        self.home, self.catalog, self.labs, self.rules = home, catalog, labs, rules
        self.rates, self.pages = Rates(), set[Page]()
        self.view, self.chart, self.terminal = View(home, labs, rules), History(), Terminal(self._print)
        self.worker: Worker | None = None
        self.busy = self._doing = ""
        self._shown: dict[Page, bytes] = {}

    @abstractmethod
    def _attach(self) -> None:
        """Sees that the terminal and the chart follow the running lab."""

    def is_running(self, lab: Lab | None = None) -> bool:
        return self.home.is_running(lab)

    def greet(self, page: Page) -> None:
        page.send({"type": "scrollback", "text": self.terminal.scrollback.decode(errors="replace")})
        for message in self.chart.messages():
            page.send(message)

    def type(self, keys: bytes) -> None:
        self.terminal.type(keys)

    def refresh(self) -> None:
        """Brings each page up to date with the home, which the command line may have changed too."""
        self.view.reread()
        status, shown = self._status(), {}
        if status["running"] and self.pages and self.busy in ("", "check"):
            self._attach()
        for page in self.pages:
            if page.opened is not None:
                message = status | {"page": next((self.view.page(x) for x in self.labs if x.id == page.opened), None)}
                shown[page] = msgspec.json.encode(message)
                if shown[page] != self._shown.get(page):
                    page.send(message | {"now": time.time()})
        self._shown = shown

    @asynccontextmanager
    async def _working(self, verb: str) -> AsyncIterator[Worker]:
        if self.busy:
            raise InputError("The last command is still running. Wait for it to finish.")
        self.busy, self._doing = verb, ""
        try:
            self.refresh()
            yield await self._wake()
        finally:
            try:
                await self._settle()
            finally:
                self.busy = ""
                self.refresh()

    async def _wake(self) -> Worker:
        return self._worker()

    async def _settle(self) -> None:
        """After each command. On kind, a stopped cluster ends only with the process that stopped it."""
        if not self.is_running():
            await self.release()

    def _worker(self) -> Worker:
        if not (self.worker and self.worker.is_alive):
            self.worker = Worker(self.home.root, self.catalog.extra, self.labs, self._hear, served=self.served)
        return self.worker

    async def release(self) -> None:
        if worker := self.worker:
            await worker.close()
            self.worker = None

    def _status(self) -> dict[str, Any]:
        state = self.home.state
        return {
            "type": "view",
            "title": "",
            "served": self.served,
            "language": state.language,
            "current": state.current,
            "running": self.is_running(),
            "busy": self.busy,
            "doing": self._doing,
            "learner": "" if state.learner == ANONYMOUS else state.learner,
            "labs": [self.view.card(lab) for lab in self.labs],
        }

    def _hear(self, news: jobs.News, content: Any) -> None:
        if news == "frame":
            self._send(*self.chart.add(*content))
        elif news == "warning":
            self._send({"type": "warning", "text": content})
        else:
            if news == "played":
                self.view.played[self.home.state.current or ""].append(content)
            self._doing = content
            self.refresh()

    def _send(self, *messages: object) -> None:
        for page in self.pages:
            for message in messages:
                page.send(message)

    def _print(self, output: bytes) -> None:
        for page in self.pages:
            page.print(output)
