"""A lab's prose, with the learner's figures filled in: the brief, the hints and the debrief."""

import re
from collections.abc import Mapping

from kubelab.checks.errors import InputError
from kubelab.lab import Lab


def brief(lab: Lab, variant: int, language: str = "en") -> str:
    return lab.render("README.md", variant)


def debrief(lab: Lab, variant: int, answers: Mapping[str, str], capacity: int, language: str = "en") -> str:
    as_code = {key: f"`{' '.join(answers.get(key, '?').replace('`', '').split())}`" for key in lab.description.answers}
    return lab.render("debrief.md", variant, answers=as_code, capacity=capacity)


def hints(lab: Lab, variant: int, language: str = "en") -> dict[str, list[str]]:
    """By goal, from a nudge to nearly the answer. hints.md has a `## goal-id` heading over each numbered list."""
    before, *sections = re.split(r"^## +", lab.render("hints.md", variant), flags=re.MULTILINE)
    if before.strip():
        raise InputError(f"{lab.folder / 'hints.md'} must begin with a goal's heading, such as `## {lab.goals[0].id}`.")
    found = {}
    for section in sections:
        heading, _, body = section.partition("\n")
        found[heading.strip()] = [" ".join(item.split()) for item in re.split(r"^\d+\.", body, flags=re.MULTILINE)[1:]]
    return found
