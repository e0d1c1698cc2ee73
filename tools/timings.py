"""Times the learner's commands, as whole processes, on every lab in a scratch home. Prints Markdown.

A first start is one only while the lab's ready state is not cached: run `kubelab clean` and `kubelab setup` before.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from kubelab.catalog import Catalog
from kubelab.home import Home
from kubelab.lab import REFERENCE
from kubelab.scripts import act

RUNS = 3


def seconds(*arguments: str, status: int = 0, runs: int = RUNS) -> str:
    times = []
    for _ in range(runs):
        began = time.monotonic()
        done = subprocess.run([Path(sys.executable).with_name("kubelab"), *arguments], capture_output=True, timeout=900)
        times.append(time.monotonic() - began)
        if done.returncode != status:
            sys.exit(f"kubelab {' '.join(arguments)} exited {done.returncode}: {done.stdout!r} {done.stderr!r}")
    return f"{statistics.median(times):.{2 if max(times) < 10 else 0}f} s"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def measure(home: Home) -> None:
    row("Lab", "First start", "`reset`", "`check`, failing", "`check`, passing", "VM's peak memory")
    row(*["---"] * 6)
    labs = Catalog().labs
    for lab in labs:
        first, reset, failing = seconds("start", lab.id, runs=1), seconds("reset"), seconds("check", status=1)
        act(home, lab, REFERENCE)
        seconds("check", runs=1)  # lets the cluster settle
        passing = seconds("check")
        status = Path(f"/proc/{(home.cluster_folder / 'pid').read_text().strip()}/status").read_text()
        peak = int(status.partition("VmHWM:")[2].split()[0]) / 2**20
        row(lab.id, first, reset, failing, passing, f"{peak:.2f} GiB")
    seconds("reset", labs[-2].id, runs=1)
    print(f"\nStarting a cached lab while another runs: {seconds('start', labs[-1].id, runs=1)}")
    for command in ("list", "hint 3", "answer --lab=3 reason x", "--help", "kubectl get pods", "ssh true", "top"):
        print(f"{command}: {seconds(*command.split(), runs=5)}")
    vm = psutil.Process(int((home.cluster_folder / "pid").read_text()))
    print(f"An idle lab: {vm.cpu_percent(interval=20):.0f}% of a core")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["KUBELAB_HOME"] = scratch
        try:
            measure(Home.default())
        finally:
            Home.default().machine.stop()
