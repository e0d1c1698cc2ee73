"""The command line, as far as it goes without a cluster."""

import inspect
import json
import pkgutil
import re
import subprocess
from importlib import import_module
from pathlib import Path

import click
import pytest

from kubelab import cli
from kubelab.course.catalog import Catalog

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (["start", "99"], "There is no lab '99'"),
        (["check"], "No lab has been started"),
        (["kubectl", "get", "pods"], "No lab is running"),
        (["answer", "--lab=2", "peak", "161"], "with its unit"),
        (["answer", "--lab=2", "peek", "161Mi"], "It asks for: peak"),
        (["start", "1", "--learner", " "], "not a learner ID"),
        (["play", "6"], "would give the answer away"),
        (["image", "import", __file__], "not from `kubelab image export`"),
    ],
)
def test_wrong_input_gets_one_message(learner, arguments, says):
    assert says in learner(*arguments, status=2)


def test_malformed_answers_stop_a_check_before_any_cluster(learner):
    learner("answer", "--lab=1", "api.oom_score_adj", "-997")
    file = learner.home.answers(Catalog().find("1"))
    assert file.read() == {"api.oom_score_adj": "-997"}
    file.path.write_text("api.qos: [")
    assert "answers.yaml cannot be read" in learner("check", "1", status=2)


def test_hints_come_one_at_a_time_with_the_figures(learner):
    assert "128Mi" not in learner("hint", "2")
    assert "128Mi" in learner("hint", "2")


def test_a_home_of_format_1_opens_whole_and_its_hint_follows_the_failure(learner):
    goal = {"id": "limit", "title": "T", "status": "failed", "points": 0, "max_points": 1, "message": "Too high."}
    record = {
        "format": 1,
        "work": {"revision": 1, "variant": 0, "capacity": 1, "journal": [{"step": "kubelet", "settings": {}}]},
        "result": {"lab": "02-oom", "status": "failed", "score": 2, "max_score": 5, "goals": [goal]},
    }
    (learner.home.root / "labs/02-oom").mkdir(parents=True)
    (learner.home.root / "labs/02-oom/.record.json").write_text(json.dumps(record))
    (learner.home.root / "state.json").write_text('{"format": 1, "learner": "s001", "current": "02-oom"}')
    assert "2/5" in learner("list")
    assert "Too high.\n\nHint 1 of 2: The limit" in learner("hint")
    assert len(learner.home.record(Catalog().find("2")).work.journal) == 1
    (learner.home.root / "state.json").write_text('{"format": 2}')
    assert "Upgrade" in learner("list", status=2)


def test_make_passes_text_as_text(learner):
    text = "$(shell echo no) `echo no` 'a' \"b\" $HOME"
    command = ["make", "--old-file=.venv/.ready", f"BIN={learner.program.parent}", "answer", "lab=3", "key=reason"]
    subprocess.run([*command, f"value={text}"], cwd=ROOT, env=learner.env, check=True, timeout=60)
    assert learner.home.answers(Catalog().find("3")).read() == {"reason": text}


def test_cleaning_discards_answers_only_when_told_and_never_the_learners_own_files(learner, tmp_path):
    lab = Catalog().find("2")
    learner("answer", "--lab=2", "peak", "161Mi")
    (learner.home.folder(lab) / "notes.txt").write_text("mine")
    assert "are kept" in learner("clean", KUBELAB_CACHE=str(tmp_path))
    assert learner.home.answers(lab).read() == {"peak": "161Mi"}
    assert "answers, work and scores" in learner("clean", "--work", KUBELAB_CACHE=str(tmp_path))
    assert [file.name for file in learner.home.folder(lab).iterdir()] == ["notes.txt"]


def test_every_command_that_is_written_can_be_called(learner):
    written = {
        each.name
        for module in pkgutil.iter_modules(cli.__path__)
        for name, each in inspect.getmembers(import_module(f"{cli.__name__}.{module.name}"))
        if isinstance(each, click.Command) and not name.startswith("_")
    }
    assert set(re.findall(r"^  ([a-z]+) ", learner("--help"), re.MULTILINE)) == written
    assert "Did you mean 'check'?" in learner("chek", status=2)


@pytest.mark.parametrize("command", ["--help", "list", "hint 3", "kubectl get pods"])
def test_a_light_command_imports_nothing_heavy(learner, command):
    env = learner.env | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([learner.program, *command.split()], env=env, capture_output=True, text=True, timeout=60)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"aiohttp", "kubernetes", "openpyxl", "paramiko", "pytest", "rattler"}
