"""Finds the files in what the instructor names, one at a time. Archives are read in memory and never unpacked."""

import stat
from collections.abc import Collection, Iterable, Iterator
from functools import partial
from io import FileIO
from pathlib import Path

from kubelab.batch.intake.archive import is_zip, unzip
from kubelab.batch.intake.upload import Upload, is_clutter, labelled, read_upload
from kubelab.batch.lms.download import labels
from kubelab.batch.lms.label import Label
from kubelab.batch.roster import Roster
from kubelab.checks.errors import InputError

__all__ = ["Upload", "uploads"]


def uploads(paths: Iterable[Path], *, skip: Collection[Path] = (), roster: Roster | None = None) -> Iterator[Upload]:
    """Each file once, in a stable order. `skip` names files and folders that hold no submissions."""
    seen = {path.resolve() for path in skip}
    try:
        for path in paths:
            found = list(_walk(path, seen))
            said = labels({file.as_posix(): partial(FileIO, file) for file in found if file.is_file()}, roster)
            for file in found:
                label = said.get(file.as_posix(), Label())
                if file != path and file.is_symlink():
                    yield Upload(str(file), problem="Links in a folder are not followed. Put the file itself there.")
                elif not label.own:
                    yield from labelled(_read_file(file, label, roster), label)
    except OSError as error:  # The instructor's to fix, and no learner's fault.
        raise InputError(f"Cannot read {error.filename}: {error.strerror}. Fix that and run again.") from None


def _walk(path: Path, seen: set[Path]) -> Iterator[Path]:
    if path.resolve() in seen:
        return
    seen.add(path.resolve())
    if not path.is_dir():
        yield path
        return
    for child in sorted(path.iterdir()):
        if not is_clutter(child.name):
            yield from [child] if child.is_symlink() else _walk(child, seen)


def _read_file(path: Path, label: Label, roster: Roster | None) -> Iterator[Upload]:
    status = path.stat()  # `is_file` would hide that a folder is closed to us
    if not stat.S_ISREG(status.st_mode):
        yield Upload(str(path), problem="This is not a regular file. Put the submission itself there.")
        return
    size = status.st_size
    with path.open("rb") as file:
        if not is_zip(path.name):
            yield read_upload(str(path), file, size)
        else:
            yield from unzip(str(path), file, size, label, roster)
