"""Times each command on one lab in the VM, from its first start to the grading of the reference."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import psutil
from common import KUBELAB, Row, anonymous_mib, scratch_home, vm_pid
from stopwatch import timed

from kubelab.authoring.scripts import act
from kubelab.authoring.validation.trial import learners_with
from kubelab.course.lab import REFERENCE, Lab
from kubelab.fixtures.cache import Cache
from kubelab.learner.home import Home

ROOT = Path(__file__).parents[2]
RUNS = 3
IDLE_SECONDS = 20
"""Two rounds of the kubelet's housekeeping."""
PLAIN = ["list", "hint", "--help", "brief", "solution", "env", "doctor", "setup", "shell"]
ON_THE_CLUSTER = ["kubectl get pods", "ssh true", "top", "inspect"]


def verb(line: str, *more: str | Path, what: str = "", status: int = 0) -> Row:
    return timed(what or line, KUBELAB, *line.split(), *more, status=status)


def to_first_answer(what: str, *arguments: str) -> Row:
    return timed(what, "sh", "-c", '"$0" "$@" && "$0" kubectl get pods', KUBELAB, *arguments)


def on_one_lab(lab: Lab, variant: int) -> Iterator[Row]:
    with scratch_home() as home, tempfile.TemporaryDirectory() as out:
        cached = set(Cache().entries())
        first = to_first_answer("first start", "start", lab.id, f"--learner={next(learners_with(lab, variant))}")
        yield from [first] * bool(set(Cache().entries()) - cached)
        verb("stop")
        yield to_first_answer("resume", "start")
        home.machine.stop()
        home.discard(lab)
        yield to_first_answer("cached start", "start")
        for _ in range(RUNS):
            yield to_first_answer("reset", "reset")
        yield verb("check", what="check, first", status=1)
        for _ in range(RUNS):
            yield verb("check", what="check, failing", status=1)
        yield from _others(home, lab)
        act(home, lab, REFERENCE)
        verb("check")  # lets the cluster settle
        for _ in range(RUNS):
            yield verb("check", what="check, passing")
        yield verb("check --watch")
        yield timed("make check", "make", "-C", ROOT, "check", "args=")
        yield timed("pytest labs/LAB", Path(KUBELAB).with_name("pytest"), lab.folder)
        qemu = psutil.Process(vm_pid(home))
        yield {"what": "idle", "percent": qemu.cpu_percent(IDLE_SECONDS), "own": anonymous_mib(qemu)}
        yield verb("submit -o", f"{out}/work.json", what="submit")
        if hasattr(lab.start, "play"):
            yield verb("play")
        yield verb("stop") | {"saved": home.saved_machine(lab).stat().st_size}
        yield verb(f"grade --lab={lab.id}", f"{out}/work.json", f"--out={out}/out", what="grade")
        if f"{lab.max_score},{lab.max_score},graded" not in Path(out, "out", "grades.csv").read_text():
            raise SystemExit(f"The reference of {lab.id} lost marks in the gradebook.")
        yield verb("grade --replay", f"--out={out}/out")
        yield verb("validate --content-only", lab.id)
        yield verb("new example", f"--labs={out}/course", what="new")
        yield verb("handout", f"{out}/course", f"--out={out}/handout")


def _others(home: Home, lab: Lab) -> Iterator[Row]:
    yield from map(verb, PLAIN + ON_THE_CLUSTER)
    for key, question in list(lab.description.answers.items())[:1]:
        yield verb(f"answer {key} {question.choices[0][0] if question.choices else 4096}", what="answer")
    bare = [f"--kubeconfig={home.machine.kubeconfig}", f"--cache-dir={home.cluster_folder}/kubectl-cache"]
    yield timed("kubectl get pods, without kubelab", home.machine.tools / "kubectl", *bare, "get", "pods")


def switching(one: Lab, other: Lab, variant: int) -> Iterator[Row]:
    """A start that must first save and stop another lab. Both ready states are cached."""
    learner = next(each for each in learners_with(one, variant) if other.variant_for(each) == variant)
    with scratch_home():
        verb("start", other.id, f"--learner={learner}")
        for lab in [one, other] * RUNS:
            verb("check", status=1)
            yield to_first_answer("start, from another lab", "start", lab.id)
