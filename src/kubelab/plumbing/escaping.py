"""Learners' text, made harmless for a terminal, an XML file or a file name."""

import re
lazy import hashlib

_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text)


def file_stem(learner: str) -> str:
    """A plain ID as it is. Any other gets a hash after `~`, which no plain ID has, so that two never collide."""
    if re.fullmatch(r"[a-z0-9][a-z0-9@._-]{0,99}", learner):
        return learner
    return re.sub(r"\W", "_", learner[:40]) + "~" + hashlib.sha256(learner.encode()).hexdigest()[:12]
