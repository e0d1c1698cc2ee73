"""Times kubelab's commands in the VM, and a fresh kind cluster beside them. Prints Markdown.

A first start is one only while that lab's ready state is not cached, and is left out otherwise: `make clean` before.
"""

import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

import click
import psutil
from common import Log, Row, kubelab, scratch_home, table, vm_pid

from kubelab.catalog import Catalog
from kubelab.fixtures.cache import Cache
from kubelab.home import Home
from kubelab.lab import REFERENCE, Lab
from kubelab.scripts import act
from kubelab.session import Session

HERE = Path(__file__).parent
RUNS = 3
LIGHT = ["list", "hint", "answer --lab=3 reason x", "--help", "brief", "solution", "env", "doctor"]
ON_THE_CLUSTER = ["kubectl get pods", "ssh true", "top", "inspect"]
COMPARED = range(1, 7)
TO_FIRST_ANSWER = ("sh", "-c", '"$0" "$@" && "$0" kubectl get pods')


def vm_of(home: Home) -> psutil.Process | None:
    with suppress(FileNotFoundError, psutil.Error):
        return psutil.Process(vm_pid(home))
    return None


def timed(home: Home, lab: str, what: str, command: Callable[[], object]) -> Row:
    """CPU time is the command's and its VM's. Memory is the peak of the VM that runs afterwards."""

    def cpu() -> dict[int, float]:
        vm, children = vm_of(home), resource.getrusage(resource.RUSAGE_CHILDREN)
        return {0: children.ru_utime + children.ru_stime} | ({vm.pid: sum(vm.cpu_times()[:2])} if vm else {})

    before, began = cpu(), time.monotonic()
    command()
    wall, used = time.monotonic() - began, sum(spent - before.get(pid, 0) for pid, spent in cpu().items())
    status = Path(f"/proc/{vm.pid}/status").read_text() if (vm := vm_of(home)) else "VmHWM: 0"
    return {"lab": lab, "what": what, "wall": wall, "cpu": used, "peak": int(status.split("VmHWM:")[1].split()[0])}


def succeed(*arguments: str, status: int = 0, before: tuple[str, ...] = ()) -> None:
    if (done := kubelab(*arguments, before=before)).returncode != status:
        sys.exit(f"kubelab {' '.join(arguments)} exited with {done.returncode}: {done.stdout} {done.stderr}")


def in_the_vm(lab: Lab, learner: str) -> Iterator[Row]:
    with scratch_home() as home, tempfile.TemporaryDirectory() as out:
        time_it, cached = partial(timed, home, lab.id), set(Cache().entries())
        first = time_it("first start", partial(succeed, "start", lab.id, f"--learner={learner}"))
        yield from [first] * bool(set(Cache().entries()) - cached)
        for _ in range(RUNS):
            yield time_it("reset", partial(succeed, "reset", before=TO_FIRST_ANSWER))
        succeed("check", status=1)
        for _ in range(RUNS):
            yield time_it("check, failing", partial(succeed, "check", status=1))
        if lab.number == 3:
            yield from other_commands(home, lab)
            succeed("reset")
        act(home, lab, REFERENCE)
        succeed("check")  # lets the cluster settle
        for _ in range(RUNS):
            yield time_it("check, passing", partial(succeed, "check"))
        yield time_it("submit", partial(succeed, "submit", "-o", f"{out}/work.json"))
        yield time_it("stop", partial(succeed, "stop"))
        yield time_it("grade", partial(succeed, "grade", f"{out}/work.json", f"--lab={lab.id}", f"--out={out}/out"))


def other_commands(home: Home, lab: Lab) -> Iterator[Row]:
    time.sleep(15)
    yield timed(home, "", "idle for 20 s", partial(time.sleep, 20))
    bare = [str(home.machine.tools / "kubectl"), f"--kubeconfig={home.machine.kubeconfig}", "get", "pods"]
    bare.append(f"--cache-dir={home.cluster_folder}/kubectl-cache")
    for _ in range(5):
        for command in LIGHT + ON_THE_CLUSTER:
            yield timed(home, "", command, partial(succeed, *command.split()))
        yield timed(home, "", "kubectl itself", partial(subprocess.run, bare, capture_output=True, check=True))


def on_fresh_kind(labs: list[Lab], learner: str, log: Log) -> None:
    """One creation is timed, and each lab's set-up and work on that cluster. The tidying between is not counted."""
    os.environ["KUBELAB_PROVIDER"] = "kind"
    for lab in labs:
        marks: dict[str, float] = {}

        def mark(doing: str, marks: dict[str, float] = marks) -> None:
            marks.setdefault(doing.split()[0], time.monotonic())

        with scratch_home() as home:
            session = Session(home, Catalog(), mark, detach=False)
            session.start(lab, learner)
            mark("started")
            act(home, lab, REFERENCE)
            if session.check(lab).status != "passed":
                sys.exit(f"{lab.id} did not pass on kind.")
            mark("checked")
        spans = {"create": ("Creating", "Capping"), "set-up": ("Setting", "started"), "work": ("started", "checked")}
        rows = [
            {"lab": lab.id, "what": f"kind {name}", "wall": marks[end] - marks[start]}
            for name, (start, end) in spans.items()
            if start in marks
        ]
        log.add(f"kind {lab.id}", rows)


def report(rows: list[Row]) -> None:
    def pick(what: str, lab: str | None = None, of: str = "wall") -> list[float]:
        return [row[of] for row in rows if row["what"] == what and lab in (None, row["lab"])]

    def show(values: list[float]) -> str:
        digits = 2 if max(values, default=0) < 10 else 0
        spread = f" ({min(values):.{digits}f}-{max(values):.{digits}f})" if len(values) > 1 else ""
        return f"{statistics.median(values):.{digits}f}{spread}" if values else "not run"

    labs = sorted({row["lab"] for row in rows if row["what"] == "reset"})
    verbs = ["first start", "reset", "check, failing", "check, passing", "grade"]
    peak = {lab: f"{max(pick('check, passing', lab, 'peak')) / 2**20:.2f}" for lab in labs}
    table(["Lab", *verbs, "VM's peak, GiB"], [[lab, *(show(pick(v, lab)) for v in verbs), peak[lab]] for lab in labs])
    commands = dict.fromkeys(row["what"] for row in rows if "cpu" in row)
    table(["All labs", "Seconds", "CPU seconds"], [[c, show(pick(c)), show(pick(c, of="cpu"))] for c in commands])
    if not (creations := pick("kind create")):
        return
    print(f"kind create cluster: {show(creations)} s\n")
    compared = []
    for lab in (lab for lab in labs if pick("kind work", lab)):
        ready = statistics.median(creations) + sum(pick("kind set-up", lab))
        graded = ready + sum(pick("kind work", lab))
        pairs = [(ready, pick("reset", lab)), (ready, pick("first start", lab)), (graded, pick("grade", lab))]
        ratios = [f"{theirs / statistics.median(ours):.0f}x" if ours else "not run" for theirs, ours in pairs]
        compared.append([lab, f"{ready:.0f}", f"{graded:.0f}", *ratios])
    table(["Lab", "kind: ready", "kind: graded", "reset", "first start", "grade"], compared)


@click.command()
@click.argument("names", metavar="[LAB]...", nargs=-1)
@click.option("--resume", is_flag=True, help="Keep the labs that the last run finished.")
@click.option("--learner", default=lambda: time.strftime("bench-%Y%m%d"), help="Whose figures.  [default: today's]")
@click.option("--only", type=click.Choice(["vm", "kind"]), help="One side of the comparison.")
@click.option("--has-engine", is_flag=True, hidden=True)
def main(names: tuple[str, ...], resume: bool, learner: str, only: str | None, has_engine: bool) -> None:
    catalog, log = Catalog(), Log("bench", resume=resume)
    labs = list(map(catalog.find, names)) or catalog.labs
    left = [lab for lab in labs if lab.number in COMPARED and f"kind {lab.id}" not in log.parts]
    if has_engine:
        return on_fresh_kind(left, learner, log)
    os.environ["KUBELAB_PROVIDER"] = "vm"
    for lab in (lab for lab in labs if only != "kind" and lab.id not in log.parts):
        click.echo(f"Timing {lab.id}", err=True)
        succeed("setup")
        log.add(lab.id, list(in_the_vm(lab, learner)))
    if left and only != "vm":
        again = [sys.executable, __file__, "--resume", "--has-engine", f"--learner={learner}", *names]
        subprocess.run([sys.executable, HERE.parent / "engine" / "with_engine.py", *again], check=True)
    return report(log.rows)


if __name__ == "__main__":
    main()
