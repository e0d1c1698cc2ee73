"""Inside a seat's own process: one job at a time on the main thread, and the chart's samples on another."""

import os
import queue
import signal
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import nullcontext, suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, Literal

import msgspec

from kubelab.checks.errors import KubelabError
from kubelab.course.catalog import Catalog
from kubelab.course.lab import Lab
from kubelab.fixtures.locks import holding
from kubelab.fixtures.provider import quietly
from kubelab.learner import demonstration
from kubelab.learner.home import Home
from kubelab.learner.session import Session
from kubelab.web.chart.sampling import follow
from kubelab.web.limits import NICENESS

News = Literal["progress", "warning", "played", "frame", "done", "failed"]
TIME_TO_PARK = 90
_tell: Callable[[News, Any], None]


def work(pipe: Connection, root: Path, courses: list[Path], labs: list[Lab], served: bool) -> None:
    """Until the server hangs up or dies. A served VM is then saved, and in any case it ends with this process."""
    global _tell
    os.setsid()  # Ctrl-C is for the server
    signal.signal(signal.SIGINT, signal.default_int_handler)
    jobs: queue.SimpleQueue[Any] = queue.SimpleQueue()
    sending = threading.Lock()

    def tell(news: News, content: Any) -> None:
        with sending, suppress(OSError):
            pipe.send((news, content))

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                jobs.put(pipe.recv())
        signal.alarm(TIME_TO_PARK)
        signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    _tell, home = tell, Home(root)
    progress, warn = (lambda text: tell("progress", text)), (lambda text: tell("warning", text))
    session = Session(home, Catalog(courses), progress, warn, detach=not served, course=labs)
    if served:
        os.nice(NICENESS)
    # The process of a server that was killed may still be saving this seat.
    with holding(root / "worker.lock", quietly) if served else nullcontext():
        with suppress(KeyboardInterrupt):
            threading.Thread(target=listen, daemon=True).start()
            threading.Thread(target=_sample, args=(home, session.catalog), daemon=True).start()
            while True:
                _do(session, *jobs.get())
        if served:
            session.stop(force=True)
    os._exit(0)  # a thread may be waiting for a cluster that is gone


def _do(session: Session, job: Callable[..., Any], arguments: tuple[Any, ...], named: dict[str, Any]) -> None:
    try:
        _tell("done", job(session, *arguments, **named))
    except (KubelabError, OSError) as error:
        _tell("failed", str(error))
    except Exception as error:
        traceback.print_exc()
        _tell("failed", f"kubelab failed: {error!r}")


def _sample(home: Home, catalog: Catalog) -> None:
    while True:
        # Clusters come and go, and a learner who is root can make theirs say anything. No mark depends on this.
        with suppress(Exception):
            if (current := home.state.current) and (machine := home.machine).is_running():
                for frame in follow(machine, catalog.find(current).namespace):
                    _tell("frame", (current, msgspec.json.encode(frame)))
        time.sleep(0.5)


def play(session: Session, lab: Lab) -> None:
    for line in demonstration.play(session, lab):
        _tell("played", line)


def name(session: Session, learner: str) -> None:
    """Before it replaces an ID, the page has the learner confirm that the work goes along."""
    with session.home.locked(session.progress):
        session.change_learner(learner, own_work=True)
