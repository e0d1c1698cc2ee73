"""What a home stores, and reading and writing it. A field that is added has a default, so older files open whole."""

from pathlib import Path

import msgspec
from msgspec import Struct

from kubelab.checks.errors import InputError
from kubelab.checks.journal.steps import Step
from kubelab.course.lab import ANONYMOUS
from kubelab.grading.results import LabResult
from kubelab.grading.work import Work
lazy from kubelab.plumbing.storage import write_atomically

FORMAT = 1


class State(Struct, frozen=True):
    learner: str = ANONYMOUS
    language: str = "en"
    current: str | None = None
    courses: tuple[str, ...] = ()
    """The folders given with --labs, which later commands then need not repeat."""
    started: bool = False
    """The current lab's cluster was fully started and has not been stopped. If it is gone, it died."""
    provider: str = ""
    node_image: str = ""
    """The last that were asked for, which later labs keep to."""
    runs: str = "in a VM"
    """Where the current lab's cluster runs, and why."""
    figures_of: dict[str, str] = {}
    """By lab, the ID that a class's server has given to pick an exam's figures."""


class Replayed(Struct, frozen=True):
    """The steps that a resume did again on a new cluster, which logged them until this time on its clock."""

    steps: int = 0
    until: float = 0


class Record(Struct, frozen=True):
    """Where a lab stands now, beside its answers."""

    work: Work | None = None
    """The journal so far, from which the lab can be resumed."""
    kubelet_file: str | None = None
    """An edit that may not be in force, and so not in the journal."""
    result: LabResult | None = None
    """Of the last check."""
    provider: str = "vm"
    """Where the work was done. Some answers depend on the size of its node."""
    done_as: str = ""
    """The ID that picks the figures, where the work began under another than the home's."""
    checked: str = ""
    """A digest of the journal and the answers at the last check."""
    logged: list[tuple[float, Step]] = []
    """What the lab's present cluster has logged, in case it loses that."""
    replayed: Replayed = Replayed()
    unread: bool = False
    """The saved machine may hold steps that the journal lacks."""


class Best(Struct, frozen=True):
    """The check that counts: the highest score, then one with any work in it, then the latest."""

    result: LabResult
    work: Work


class Help(Struct, frozen=True):
    """Apart from the record, so that `hint` need not wait for a running check, and cannot undo what it saves."""

    seen: dict[str, int] = {}
    """How many hints, by goal."""
    solution: bool = False


def read[T: Struct](file: Path, kind: type[T]) -> T | None:
    try:
        content = msgspec.json.decode(file.read_bytes(), type=dict)
        if content.get("format") != FORMAT:
            raise InputError(f"{file} has format {content.get('format')}, and this kubelab reads {FORMAT}. Upgrade it.")
        return msgspec.convert(content, kind)
    except FileNotFoundError:
        return None
    except msgspec.DecodeError as error:
        raise InputError(f"{file} is damaged ({error}). Restore it, or move it away to start afresh.") from None


def write(file: Path, value: Struct) -> None:
    write_atomically(file, msgspec.json.format(msgspec.json.encode({"format": FORMAT, **msgspec.to_builtins(value)})))
