"""One learner's sitting at one lab, with each verdict held against what it should be."""

import csv
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import msgspec
from common import Row, kubelab
from faults import Checks
from places import Terminal, Where, printed, sit

from kubelab.authoring.scripts import act
from kubelab.authoring.validation.cases import Case
from kubelab.authoring.validation.trial import Plan, disagreements, learners_with, surprises
from kubelab.fixtures.cache import Cache
from kubelab.fixtures.vm.machine import all_running
from kubelab.grading import replay
from kubelab.grading.results import LabResult
from kubelab.learner.handing_in import counted
from kubelab.learner.home import Home

HABITS = 4


def trial(case: Case, number: int, fault: Callable[[Home], Checks] | None, where: Where) -> Iterator[Row]:
    lab, worked, untouched = case.lab, partial(surprises, case), partial(surprises, Case(case.lab, "untouched"))
    assert case.script
    with sit(lab, next(learners_with(lab, case.variant)), where) as place:

        def stop_and_start() -> None:
            place.stop()
            place.start()

        def check(when: str, faults_of: Callable[[LabResult], Iterator[str]]) -> Row:
            result, seconds = _timed(place.check)
            return judged(result, faults_of) | {"when": when, "check": seconds}

        cached, (_, seconds) = set(Cache().entries()), _timed(place.start)
        yield check("untouched", untouched) | ({"first start": seconds} if set(Cache().entries()) - cached else {})
        act(place.home, lab, case.script, Plan(number, HABITS).habits_of(case).weave, stop_and_start)
        for done in fault(place.home) if fault else ():
            yield judged(printed(done), worked) | {"when": "during a fault", "fault": fault.__name__}
        yield check("after a fault" if fault else "worked on", worked)
        yield check("checked again", worked)
        place.stop()
        saved = {"saved": file.stat().st_size} if (file := place.home.saved_machine(lab)).exists() else {}
        _, seconds = _timed(place.start)
        yield check("resumed", worked) | saved | {"resume": seconds}
        yield graded(place, shown := place.score_shown()) | {"when": "from the submission"}
        best, (_, seconds) = place.home.best(lab), _timed(place.reset)
        yield check("reset", untouched) | {"reset": seconds}
        yield graded(place, shown) | {"when": "from the submission, after the reset"}
        place.stop()
        if any(folder == place.home.cluster_folder for _, folder in all_running()):
            yield {"outcome": "WRONG", "why": "A VM was left running.", "when": "stopped"}
    if best and number % 4 == 3:
        replayed = replay.grade(lab, case.variant, best.work)
        yield judged(replayed, partial(disagreements, best.result)) | {"when": "replayed"}


def judged(result: LabResult | str, faults_of: Callable[[LabResult], Iterator[str]]) -> Row:
    """A text is the reason for which there was no result."""
    if isinstance(result, str) or result.status == "error":
        return {"outcome": "error", "why": result if isinstance(result, str) else result.cause}
    wrong = list(faults_of(result))
    return {"outcome": "WRONG" if wrong else "right", "why": " ".join(wrong)}


def graded(place: Terminal, shown: str) -> Row:
    """The gradebook and `list` against the score shown for the work. The work is kept for the benchmark's classes."""
    lab = place.lab
    with tempfile.TemporaryDirectory(prefix="kubelab-") as out:
        done = kubelab("grade", str(place.hand_in()), f"--lab={lab.id}", f"--out={out}")
        if not (file := Path(out, "grades.csv")).exists():
            return {"outcome": "error", "why": done.stderr}
        [row] = csv.DictReader(file.read_text(encoding="utf-8-sig").splitlines())
    if (row["status"], row["score"], listed := place.score_shown()) != ("graded", shown, shown):
        return {"outcome": "WRONG", "why": f"A score of {shown} became {listed} in `list`, and {row}"}
    work = msgspec.to_builtins(counted(place.home, lab))
    return {"outcome": "right", "why": "", "lab": lab.id, "work": work, "score": int(row["score"])}


def _timed[T](do: Callable[[], T]) -> tuple[T, float]:
    began = time.monotonic()
    return do(), time.monotonic() - began
