"""What grading has found so far, committed as it arrives, so that no rerun and no crash repeats it."""

import sqlite3
from collections.abc import Iterable
from compression import zstd

import msgspec
from msgspec import Struct

from kubelab.batch.record import TimedStep
from kubelab.batch.replays.jobs import Job
from kubelab.grading.marks import Mark
from kubelab.grading.results import LabResult

SCHEMA = """
    CREATE TABLE IF NOT EXISTS marks (lab TEXT, learner TEXT, work TEXT, mark BLOB, PRIMARY KEY (lab, learner, work));
    CREATE TABLE IF NOT EXISTS replays (lab TEXT, variant INT, work TEXT, mark BLOB, PRIMARY KEY (lab, variant, work));
"""


class Marked(Struct, frozen=True):
    """One learner's work once its evidence is read, with all else that the record shows of it."""

    digest: str
    revision: int
    variant: int
    mark: Mark
    answers: dict[str, str]
    hints: dict[str, int]
    solution_opened: bool
    steps: list[TimedStep]


class Replayed(Struct, frozen=True):
    digest: str
    result: LabResult
    claimed: int | None
    """The score from evidence that it was held against."""


class Verdicts:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def marked(self, lab: str, learner: str, work: str) -> Marked | None:
        query = "SELECT mark FROM marks WHERE lab = ? AND learner = ? AND work = ?"
        row = self._database.execute(query, [lab, learner, work]).fetchone()
        return msgspec.json.decode(zstd.decompress(row[0]), type=Marked) if row else None

    def keep_marks(self, lab: str, marks: Iterable[tuple[tuple[str, str], Marked]]) -> None:
        rows = ((lab, learner, work, zstd.compress(msgspec.json.encode(each))) for (learner, work), each in marks)
        with self._database:
            self._database.execute("BEGIN")
            self._database.executemany("REPLACE INTO marks VALUES (?, ?, ?, ?)", rows)

    def replayed(self, job: Job) -> Replayed | None:
        """The latest, which may be from before the lab or kubelab changed."""
        query = "SELECT mark FROM replays WHERE lab = ? AND variant = ? AND work = ?"
        row = self._database.execute(query, [job.lab, job.variant, job.key]).fetchone()
        return msgspec.json.decode(row[0], type=Replayed) if row else None

    def keep_replay(self, job: Job, result: LabResult) -> None:
        replayed = msgspec.json.encode(Replayed(job.digest, result, job.claimed))
        self._database.execute("REPLACE INTO replays VALUES (?, ?, ?, ?)", [job.lab, job.variant, job.key, replayed])
