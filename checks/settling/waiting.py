"""Waiting, always to a deadline."""

import time
from collections.abc import Callable

from kubelab.checks.errors import ClusterError, Converging


class Overdue(ClusterError):
    """The cluster answers, but did not settle in time."""


def converge[T](
    look: Callable[[], T], timeout: float, on_wait: Callable[[str], None] = lambda _: None, every: float = 0.6
) -> T:
    """Looks again for as long as `look` raises Converging, then reports what it last saw as an error."""
    deadline = time.monotonic() + timeout
    while True:
        try:
            return look()
        except Converging as reason:
            if time.monotonic() > deadline:
                raise Overdue(f"No verdict after {timeout:.0f} s. {reason}") from None
            on_wait(str(reason))
            time.sleep(every)


def eventually(condition: Callable[[], object], what: str, timeout: float = 180, every: float = 0.3) -> None:
    def look() -> None:
        if not condition():
            raise Converging(f"Still waiting for {what}.")

    converge(look, timeout, every=every)
