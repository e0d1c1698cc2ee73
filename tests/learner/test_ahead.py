import os
import subprocess
import time

import psutil
import pytest

from kubelab.checks.settling.waiting import eventually
from kubelab.course.catalog import Catalog
from kubelab.fixtures import background
from kubelab.fixtures.cache import Cache
from kubelab.fixtures.vm.machine import all_running
from kubelab.learner.session import Session


def building():
    return [pid for pid, folder in all_running() if folder.is_relative_to(Cache().root)]


@pytest.mark.cluster
def test_the_next_lab_is_set_up_meanwhile_at_idle_priority_and_never_after_a_stop(learner, tmp_path):
    course = tmp_path / "course"
    for name in ("first", "second"):
        learner("new", name, "--labs", course)
    with (course / "102-second/start.py").open("a") as file:
        file.write(f"# {tmp_path} {time.time()}\n")  # so that no earlier run has cached it

    learner("start", "101", "--labs", course, KUBELAB_AHEAD="1")
    eventually(building, "the second VM")
    assert {os.sched_getscheduler(pid) for pid in building()} == {os.SCHED_IDLE}
    learner("stop")
    assert not building()

    learner("start", KUBELAB_AHEAD="1")
    eventually(building, "the second VM")
    builder = psutil.Process(building()[0]).parent()
    eventually(lambda: not builder.is_running() or builder.status() == "zombie", "it to finish")
    said = []
    Session(learner.home, catalog := Catalog([course]), said.append).start(catalog.find("102"))
    assert said == ["Saving lab 101", "Starting lab 102"]


@pytest.mark.cluster
def test_a_server_sets_the_first_lab_up_for_its_class_and_that_ends_with_it(learner, tmp_path):
    course, roster, listed = tmp_path / "course", tmp_path / "roster.csv", tmp_path / "course.yaml"
    learner("new", "first", "--labs", course)
    with (course / "101-first/start.py").open("a") as file:
        file.write(f"# {tmp_path} {time.time()}\n")
    roster.write_text("learner\ns001\n")
    listed.write_text("labs: [101]")
    serve = [learner.program, "serve", "--roster", roster, "--course", listed, "--labs", course, "--port=0"]

    def serving():
        return subprocess.Popen([*serve, "--data", tmp_path / "data"], env=learner.env | {"KUBELAB_AHEAD": "1"})

    with serving() as server:
        try:
            eventually(building, "the second VM")
        finally:
            server.kill()
    eventually(lambda: not building(), "it to end", 10)

    with serving() as server:
        try:
            eventually(building, "the second VM")
            builder = psutil.Process(building()[0]).parent()
            eventually(lambda: not background.lives(builder), "it to finish")
        finally:
            server.terminate()
    said = []
    Session(learner.home, catalog := Catalog([course]), said.append).start(catalog.find("101"), "s001")
    assert said == ["Starting lab 101"]


def test_only_the_very_process_that_was_noted_is_ended(tmp_path):
    with subprocess.Popen(["sleep", "60"], start_new_session=True) as process:
        (record := tmp_path / "record").write_text(f"{process.pid} 1000.0")  # an earlier one with its ID
        background.end(record)
        assert process.poll() is None
        background.note(record, process.pid)
        background.end(record)
        assert process.wait(5) == -15
