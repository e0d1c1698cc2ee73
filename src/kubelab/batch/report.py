"""One HTML page on the class, with no script and nothing to fetch."""

import io
import re
import statistics
from collections import Counter, defaultdict
from typing import NamedTuple

import jinja2

from kubelab.batch.feedback import feedback
from kubelab.batch.record import ClassRecord

BINS = 10
MISTAKES_SHOWN = 10


class GoalRate(NamedTuple):
    title: str
    passed: int
    judged: int


class Mistake(NamedTuple):
    lab: str
    title: str
    example: str
    rows: list[int]


def report_html(record: ClassRecord) -> bytes:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "."),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    scores = [row.score for row in record.learners if row.score is not None]
    bins = Counter(min(score * BINS // max(record.max_score, 1), BINS - 1) for score in scores)
    stream = environment.get_template("report.html").stream(
        record=record,
        scores=scores,
        median=statistics.median(scores or [0]),
        bins=[bins[number] for number in range(BINS)],
        standings=Counter(row.status for row in record.learners),
        rates=pass_rates(record),
        mistakes=mistakes(record)[:MISTAKES_SHOWN],
        feedback=feedback,
    )
    stream.dump(page := io.BytesIO(), encoding="utf-8")
    return page.getvalue()


def pass_rates(record: ClassRecord) -> dict[str, dict[str, GoalRate]]:
    """By lab and goal, among those who handed the lab in and got a verdict."""
    rates: dict[str, dict[str, GoalRate]] = defaultdict(dict)
    for row in record.learners:
        for lab, result in row.labs.items():
            for goal in result.goals if result.score is not None else ():
                title, passed, judged = rates[lab].get(goal.id, (goal.title, 0, 0))
                rates[lab][goal.id] = GoalRate(title, passed + (goal.status == "passed"), judged + 1)
    return rates


def mistakes(record: ClassRecord) -> list[Mistake]:
    """Commonest first. Failures are the same if they differ only in words with digits: figures and pod names."""
    found: dict[tuple[str, str, str], Mistake] = {}
    for number, row in enumerate(record.learners):
        for lab, result in row.labs.items():
            for goal in result.goals:
                if goal.status == "failed" and result.score is not None:
                    shape = " ".join(word for word in goal.message.split() if not re.search(r"\d", word))
                    mistake = found.setdefault((lab, goal.id, shape), Mistake(lab, goal.title, goal.message, []))
                    mistake.rows.append(number)
    return sorted(found.values(), key=lambda mistake: -len(mistake.rows))
