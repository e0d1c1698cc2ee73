"""The one file that a learner hands in: JSON, so that it is readable, and data that cannot expand or run."""

import codecs
import json
import re

import msgspec
from msgspec import Struct

from kubelab.checks.errors import InputError
from kubelab.course.catalog import learner_id
from kubelab.course.lab import ANONYMOUS
from kubelab.grading.work import Work

FORMAT = "kubelab-submission"
VERSION = 2
"""Version 1 is the same without evidence."""
MAX_BYTES = 16 * 2**20
MAX_DEPTH = 40
MAX_LABS = 100
MAX_STEPS = 1000
AGAIN = "Hand in the file that `kubelab submit` writes, unchanged."
_ALIKE, _ALL_ELSE = bytes.maketrans(b"{}", b"[]"), bytes(set(range(256)) - set(b'"{}[]'))


class Submission(Struct, frozen=True, forbid_unknown_fields=True):
    learner: str
    labs: dict[str, Work]


def dump(submission: Submission) -> bytes:
    """Refuses to write what `load` would refuse."""
    document = {"format": FORMAT, "version": VERSION, **msgspec.structs.asdict(submission)}
    content = msgspec.json.format(msgspec.json.encode(document), indent=0) + b"\n"
    load(content)
    return content


def load(content: bytes) -> Submission:
    if len(content) > MAX_BYTES:
        raise InputError(
            f"The submission is over {MAX_BYTES // 2**20} MiB. "
            "Run `kubelab reset` in the lab with the longest journal, redo it and submit again."
        )
    try:
        text = content.decode(json.detect_encoding(content)).encode()
        _limit_depth(text)
        document = msgspec.json.decode(text)
        if not isinstance(document, dict) or document.pop("format", None) != FORMAT:
            raise InputError(f"This is not a kubelab submission. {AGAIN}")
        if document.pop("version", None) not in range(1, VERSION + 1):
            raise InputError(f"The submission's format is newer than version {VERSION}. Upgrade kubelab to read it.")
        submission = msgspec.convert(document, Submission)
    except (UnicodeError, msgspec.DecodeError) as error:
        raise InputError(f"This is damaged, or not a kubelab submission ({str(error)[:200]}). {AGAIN}") from None
    learner = learner_id(submission.learner)
    if learner == ANONYMOUS:
        raise InputError("The submission has no learner ID. Write it again with `kubelab submit --learner ID`.")
    if len(submission.labs) > MAX_LABS:
        raise InputError(f"The submission has over {MAX_LABS} labs. {AGAIN}")
    for lab, work in submission.labs.items():
        if len(work.journal) > MAX_STEPS:
            raise InputError(
                f"Lab {lab[:100]} has over {MAX_STEPS} steps. Run `kubelab reset` in it, redo it and submit again."
            )
    return Submission(learner, submission.labs)


def claimed_learner(content: bytes) -> str | None:
    """The ID at the top of a file that `load` refuses, so that the refusal reaches its owner."""
    top = codecs.decode(content[:2048], json.detect_encoding(content), "replace")
    found = re.search(r'"learner"\s*:\s*("(?:[^"\\]|\\.)*")', top)
    try:
        learner = learner_id(msgspec.json.decode(found[1], type=str)) if found else None
    except InputError, msgspec.DecodeError:
        return None
    return None if learner == ANONYMOUS else learner


def _limit_depth(text: bytes) -> None:
    """On the brackets outside strings, which is many times quicker than walking the values."""
    marks = text.replace(b"\\\\", b"").replace(b'\\"', b"").translate(_ALIKE, _ALL_ELSE)
    brackets = b"".join(marks.split(b'"')[::2])
    if b"[" * (MAX_DEPTH + 1) not in brackets:
        for _ in range(MAX_DEPTH):
            brackets = brackets.replace(b"[]", b"")  # the innermost level
        if b"[]" not in brackets and b"[" * (MAX_DEPTH + 1) not in brackets:
            return
    raise InputError(f"The submission is nested over {MAX_DEPTH} levels deep. {AGAIN}")
