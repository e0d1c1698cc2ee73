"""How much the work ahead slows the lab in use, and what it saves: drag.py LAB. The next lab must not be cached."""

import os
import sys
import time

from common import Row, scratch_home, table
from tables import spread
from verbs import to_first_answer, verb

from kubelab.checks.settling.waiting import eventually
from kubelab.course.catalog import Catalog
from kubelab.fixtures.cache import Cache
from kubelab.fixtures.vm.machine import all_running

ROUNDS = 8


def is_building() -> bool:
    return any(folder.is_relative_to(Cache().root) for _, folder in all_running())


def one_round() -> list[Row]:
    time.sleep(1)
    return [verb("kubectl get pods"), verb("check", status=1)]


def main(name: str) -> None:
    catalog, beside = Catalog(), list[Row]()
    lab = catalog.find(name)
    with scratch_home() as home:
        os.environ["KUBELAB_AHEAD"] = "1"
        verb("start", lab.id)
        one_round()  # the first meets code that QEMU has yet to translate
        eventually(is_building, "the second VM")
        while is_building() and len(beside) < 2 * ROUNDS:
            beside += one_round()
        eventually(lambda: not is_building(), "the work ahead to finish", 600, every=1)
        alone = [row for _ in range(ROUNDS) for row in one_round()]
        following = home.next_after(lab, catalog.labs) or sys.exit("There is no next lab.")
        start = to_first_answer("start", "start", following.id)
    lines = [
        [what, *(spread([row["wall"] for row in rows if row["what"] == what]) for rows in (beside, alone))]
        for what in ("kubectl get pods", "check")
    ]
    table(["Seconds", f"Beside it, {len(beside) // 2} times", f"Alone, {ROUNDS} times"], lines)
    print(f"Lab {following.number} then started in {start['wall']:.1f} s.")


if __name__ == "__main__":
    main(*sys.argv[1:])
