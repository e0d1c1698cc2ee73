"""A learner's state on disk: who they are, which lab they are in, and their answers and work in each."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import platformdirs
from msgspec.structs import replace

from kubelab.checks.errors import ClusterError, InputError
from kubelab.course.lab import Lab
from kubelab.grading.results import LabResult
from kubelab.learner.formats import Best, Help, Record, State, read, write
lazy from kubelab.course.answer_file import AnswerFile
lazy from kubelab.fixtures.locks import holding
lazy from kubelab.fixtures.provider import Machine, Progress
lazy from kubelab.fixtures.selection import attach


class Home:
    def __init__(self, root: Path) -> None:
        self.root = root.expanduser().resolve()
        self.cluster_folder = self.root / "running-cluster"

    @classmethod
    def default(cls) -> Self:
        return cls(Path(os.environ.get("KUBELAB_HOME") or platformdirs.user_data_dir("kubelab")))

    @property
    def state(self) -> State:
        return read(self.root / "state.json", State) or State()

    @property
    def learner(self) -> str:
        return self.state.learner

    @property
    def courses(self) -> list[Path]:
        return [folder for folder in map(Path, self.state.courses) if folder.is_dir()]

    def update(self, **changes: Any) -> None:
        write(self.root / "state.json", replace(self.state, **changes))

    def folder(self, lab: Lab) -> Path:
        return self.root / "labs" / lab.id

    def answers(self, lab: Lab) -> AnswerFile:
        return AnswerFile(self.folder(lab) / "answers.yaml", lab.description.answers)

    def saved_machine(self, lab: Lab) -> Path:
        return self.folder(lab) / ".machine"

    def record(self, lab: Lab) -> Record:
        return read(self.folder(lab) / ".record.json", Record) or Record()

    def note(self, lab: Lab, **changes: Any) -> None:
        write(self.folder(lab) / ".record.json", replace(self.record(lab), **changes))

    def figures_id(self, lab: Lab) -> str:
        """The ID that picks the lab's figures."""
        return self.state.figures_of.get(lab.id) or self.record(lab).done_as or self.learner

    def variant(self, lab: Lab) -> int:
        return lab.variant_for(self.figures_id(lab))

    def best(self, lab: Lab) -> Best | None:
        """The check that `submit` hands in, whichever revision of the lab it was of."""
        if best := read(self.folder(lab) / ".best.json", Best):
            return best
        record = self.record(lab)  # one that was made before checks kept their evidence
        return Best(record.result, record.work) if record.result and record.work else None

    def mark(self, lab: Lab) -> LabResult | None:
        """What `list` shows and the gradebook gives: the best check's result, unless the lab has been revised since."""
        best = self.best(lab)
        return best.result if best and best.work.revision == lab.revision else None

    def has_passed(self, lab: Lab) -> bool:
        return bool((mark := self.mark(lab)) and mark.status == "passed")

    def next_after(self, lab: Lab, labs: Sequence[Lab]) -> Lab | None:
        """The next other lab that is still to be passed, going round."""
        order = sorted((other for other in labs if other.id != lab.id), key=lambda other: other.number < lab.number)
        return next((other for other in order if not (mark := self.mark(other)) or mark.status == "failed"), None)

    def keep_best(self, lab: Lab, best: Best) -> None:
        write(self.folder(lab) / ".best.json", best)

    def help_used(self, lab: Lab) -> Help:
        return read(self.folder(lab) / ".hints.json", Help) or Help()

    def note_help(self, lab: Lab, **changes: Any) -> None:
        write(self.folder(lab) / ".hints.json", replace(self.help_used(lab), **changes))

    def discard(self, lab: Lab, *, marks: bool = False) -> None:
        """The lab's answers, work and handed-out files. Whatever else the learner keeps in its folder stays."""
        names = ["answers.yaml", ".record.json", ".machine", *(file.name for file in lab.handouts)]
        for name in names + [".best.json", ".hints.json"] * marks:
            (self.folder(lab) / name).unlink(missing_ok=True)
        with suppress(OSError):
            self.folder(lab).rmdir()

    @property
    def machine(self) -> Machine:
        return attach(self.cluster_folder)

    def is_running(self, lab: Lab | None = None) -> bool:
        state = self.state
        return state.started and (not lab or state.current == lab.id) and self.machine.is_running()

    def running(self) -> Machine:
        machine, started = self.machine, self.state.started
        if started and machine.is_running():
            return machine
        if started:
            raise ClusterError(
                "The lab's cluster has died, or this machine has restarted. "
                "`kubelab start` brings it back with your work as of the last check."
            )
        raise InputError("No lab is running. Start one with `kubelab start N`; `kubelab list` shows them.")

    @contextmanager
    def locked(self, progress: Progress) -> Iterator[None]:
        self.root.mkdir(parents=True, exist_ok=True, mode=0o700)
        with holding(self.root / "lock", progress):
            yield
