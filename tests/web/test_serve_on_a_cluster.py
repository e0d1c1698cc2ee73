import csv
import itertools
import json
import re

import pytest
from playwright.sync_api import expect

from kubelab.checks.settling.waiting import eventually
from kubelab.course.catalog import Catalog
from kubelab.fixtures.vm.machine import all_running
from kubelab.web.classroom.data import DataFolder

pytestmark = pytest.mark.cluster
LAB = Catalog().find("3")
SLOW = 60_000


def with_the_first_figures(folder):
    """A secret that needs no ready state but the one which other tests share."""
    data = DataFolder(folder)
    with data.opened():
        for data.secrets.exams in map(str, itertools.count()):
            if LAB.variant_for(data.exam_id("s001")) == 0:
                return data.save_secrets()
    return None


def test_an_exam_through_parking_a_kill_and_its_deadline_to_the_gradebook(learner, launch, visit, tmp_path):
    def run(command, shows):
        page.locator("#terminal").click()
        page.keyboard.type(f"clear; {command}\n")
        expect(page.locator("#terminal .xterm-rows")).to_contain_text(shows, timeout=SLOW)

    def vms():
        return [folder for _, folder in all_running() if folder.is_relative_to(data)]

    data, roster, course = tmp_path / "class data", tmp_path / "roster.csv", tmp_path / "course.yaml"
    roster.write_text("learner\ns001\ns002\n")
    course.write_text("labs: {3: {exam: {minutes: 60, checks: 2}}}")
    with_the_first_figures(data)
    arguments = "serve", "--roster", roster, "--data", data, "--course", course, "--port"
    server, instructor = launch(*arguments, 0)
    port = re.search(r":(\d+)/", instructor)[1]
    page = visit(dict(csv.reader((data / "links.csv").read_text().splitlines()))["s001"])
    page.get_by_role("link", name="Unblock the quota").click()
    page.get_by_role("button", name="Begin the exam").click()
    page.get_by_role("dialog").get_by_role("button", name="Begin the exam").click()
    expect(page.locator("#terminal")).to_contain_text("[lab 03-quota]", timeout=300_000)

    run(f"ls '{data}'; kubelab ssh -- uname -n", re.compile("No such file or directory.*node"))
    run("kubelab hint; kubelab check --labs /", re.compile("no hints.*takes no options"))
    run("kubectl get quota > note; kubelab answer reason FailedCreate; check", "Score: 1/")
    expect(page.locator("#check")).to_contain_text("1 left")
    expect(visit(instructor).locator("#rows tr").first).to_contain_text(re.compile("s001.*Working.*Lab 3"))

    run("nano draft", "GNU nano")
    page.keyboard.type("unsaved words")
    expect(page.locator("#terminal .xterm-rows")).to_contain_text("unsaved words")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#curtain")).to_contain_text("Parked", timeout=SLOW)
    assert not vms()
    page.get_by_role("button", name="Go on").click()
    expect(page.locator("#curtain")).to_be_hidden(timeout=SLOW)
    expect(page.locator("#terminal .xterm-rows")).to_contain_text("unsaved words")
    page.locator("#terminal").click()
    page.keyboard.press("Control+x")
    expect(page.locator("#terminal .xterm-rows")).to_contain_text("Save modified buffer", timeout=SLOW)
    page.keyboard.type("n")
    # Keys that arrive before the prompt are nano's, and end with it.
    expect(page.locator("#terminal .xterm-rows")).to_contain_text("[lab 03-quota]", timeout=SLOW)
    run("cat note; kubelab answer object ReplicaSet", re.compile("team-a-quota.*Recorded object"))

    server.kill()
    eventually(lambda: not vms(), "the killed server's VM to end")
    course.write_text("zone: UTC\nlabs: {3: {exam: {closes: 2020-01-01 09:00, checks: 2}}}")
    launch(*arguments, port)
    expect(page.locator("#curtain")).to_contain_text("The exam is over", timeout=SLOW)
    expect(page.locator("#score")).to_contain_text("2/", timeout=SLOW)  # the unchecked answer counts
    expect(page.locator("#state")).to_have_text("Parked", timeout=SLOW)

    learner("grade", data, "--out", tmp_path / "results")
    rows = json.loads((tmp_path / "results" / "grades.json").read_text())["learners"]
    assert [(row["learner"], row["status"], row["score"]) for row in rows] == [
        ("s001", "graded", 2),
        ("s002", "missing", None),
    ]
    assert not rows[0]["marks"][LAB.id].get("remarks")
