"""Every submission that a results folder has seen. A lab's work is kept once, however many files carry it."""

import hashlib
import sqlite3
from compression import zstd
from datetime import datetime

import msgspec
from msgspec import Struct

from kubelab.grading.results import LabResult
from kubelab.grading.work import Work

SCHEMA = """
    CREATE TABLE IF NOT EXISTS works (key TEXT PRIMARY KEY, work BLOB NOT NULL);
    CREATE TABLE IF NOT EXISTS documents (name TEXT PRIMARY KEY, content BLOB NOT NULL);
"""


class Receipt(Struct, omit_defaults=True):
    """One upload of one file."""

    sha256: str
    source: str
    seen: datetime
    learner: str = ""
    """The ID that the file carries."""
    uploader: str = ""
    """The ID of the learner whose upload the LMS says it is."""
    uploaded: datetime | None = None
    """By the LMS's or the server's record. Naive where that is a local time."""
    stated: datetime | None = None
    """By the instructor's word."""
    marked_late: bool = False
    served: bool = False
    problem: str = ""
    withdrawn: bool = False
    works: dict[str, str] = {}
    """The key of each lab's work."""
    verdicts: dict[str, LabResult] = {}
    """From a version 1 results folder, which kept these and not the work."""
    remarks: list[str] = []
    """From there too."""

    @property
    def owner(self) -> str:
        return self.uploader or self.learner

    @property
    def refusal(self) -> str:
        if not self.problem and self.owner != self.learner:  # Else one upload could change a classmate's grade.
            return f"Uploaded by {self.owner}, but it carries the ID {self.learner}. Submit under your own ID."
        return self.problem


class Archive:
    """Nothing lasts until `commit`."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        database.execute("BEGIN")
        self.receipts = msgspec.json.decode(self.document("receipts") or b"[]", type=list[Receipt])

    def keep_work(self, work: Work) -> str:
        content = msgspec.json.encode(work, order="deterministic")
        key = hashlib.sha256(content).hexdigest()[:32]
        if not self._database.execute("SELECT 1 FROM works WHERE key = ?", [key]).fetchone():
            self._database.execute("INSERT INTO works VALUES (?, ?)", [key, zstd.compress(content)])
        return key

    def work(self, key: str) -> bytes:
        return zstd.decompress(self._database.execute("SELECT work FROM works WHERE key = ?", [key]).fetchone()[0])

    def document(self, name: str) -> bytes:
        row = self._database.execute("SELECT content FROM documents WHERE name = ?", [name]).fetchone()
        return zstd.decompress(row[0]) if row else b""

    def keep_document(self, name: str, content: bytes) -> None:
        self._database.execute("REPLACE INTO documents VALUES (?, ?)", [name, zstd.compress(content)])

    def commit(self) -> None:
        self.keep_document("receipts", msgspec.json.encode(self.receipts))
        self._database.execute("COMMIT")
