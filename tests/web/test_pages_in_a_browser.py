import re
import shutil
import time
from pathlib import Path

from playwright.sync_api import expect

from kubelab.course.catalog import Catalog
from kubelab.grading.work import Work
from kubelab.web.assets import STATIC
from kubelab.web.classroom.diary import Sitting

MARKUP = "<img src=x onerror=alert(1)>"
SAMPLE = Path(__file__).parents[1] / "samples" / "v1" / "home"


def test_a_lab_by_keyboard_alone_in_both_languages(learner, launch, visit):
    page = visit(launch("web", "--no-open")[1])
    page.get_by_role("link", name="Unblock the quota").press("Enter")
    expect(page.locator(".command").first).to_contain_text("kubelab answer reason VALUE")
    page.get_by_label("What is the REASON").focus()
    page.keyboard.type("FailedCreate")
    page.keyboard.press("Tab")
    expect(page.locator("#answers output").first).to_contain_text("Saved")
    assert learner.home.answers(Catalog().find("3")).read() == {"reason": "FailedCreate"}

    page.get_by_role("button", name="Hint").press("Enter")
    expect(page.locator(".hint")).to_contain_text("Hint 1 of")
    assert "Hint 2 of" in learner("hint", "3")
    expect(page.locator(".hint")).to_have_count(2)
    page.get_by_role("tab", name="Goals").press("ArrowLeft")
    page.get_by_role("button", name="한국어").press("Enter")
    expect(page.get_by_role("tabpanel", name="과제")).to_contain_text("할 일")
    for width, height in (1280, 720), (360, 740):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") == width


def test_a_mistyped_answer_is_explained_and_holds_the_check_back(launch, visit):
    page = visit(launch("web", "--no-open")[1])
    page.get_by_role("link", name="Right-size").click()
    page.get_by_label("How much memory").fill(MARKUP)
    page.keyboard.press("Control+Enter")
    expect(page.locator("#answers output")).to_contain_text(f"not '{MARKUP}'")
    expect(page.get_by_label("How much memory")).to_be_focused()
    expect(page.locator("#curtain")).to_contain_text("Start the lab")


def test_ordinary_slips_cost_nothing(learner, launch, visit):
    page, lab = visit(launch("web", "--no-open")[1]), Catalog().find("8")
    typo = next(each for each in map(str, range(99)) if lab.variant_for(each) != lab.variant_for("s001"))
    page.get_by_label("Your ID").fill(typo)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Change ID")).to_be_visible()
    page.get_by_role("link", name="Slow but alive").click()
    page.get_by_label("Which counter").fill("nr_throttled")
    page.get_by_label("For how many").fill("20ms")
    page.keyboard.press("Tab")
    expect(page.locator("#answers output.bad")).to_be_in_viewport(ratio=0.9)
    page.get_by_role("button", name="Hint").dblclick(delay=50)
    expect(page.locator(".hint").first).to_be_visible()
    page.get_by_label("What to show").select_option("throttling")
    page.reload()
    expect(page.get_by_label("What to show")).to_have_value("throttling")
    assert sum(learner.home.help_used(lab).seen.values()) == 1

    page.get_by_role("link", name="kubelab").click()
    page.get_by_role("button", name="Change ID").click()
    page.keyboard.type("s001\n")
    page.get_by_role("dialog").get_by_role("button", name="Change ID").click()
    expect(page.locator(".welcome")).to_contain_text("s001 ·")
    expect(page.get_by_label("Your ID")).to_have_count(0)
    assert (learner.home.learner, learner.home.variant(lab)) == ("s001", lab.variant_for(typo))
    assert learner.home.answers(lab).read() == {"counter": "nr_throttled"}


def test_a_seats_reset_warns_of_its_files_and_the_question_ends_with_the_exam(server, visit):
    seat = server.start("labs:\n  3: {exam: {minutes: 60}}\n").seats["s001"]
    lab = Catalog().find("3")
    seat.home.note(lab, work=Work(lab.revision, 0, 2**31, {}))
    seat.diary.entries.exams[lab.id] = sitting = Sitting(time.time())
    page = visit(server.links["s001"])
    page.get_by_role("link", name="Unblock the quota").click()
    page.get_by_role("button", name="Reset").click()
    expect(page.get_by_role("dialog")).to_contain_text("every file that you made")
    sitting.began -= 3600
    expect(page.get_by_role("dialog")).to_have_count(0)
    expect(page.locator("#curtain")).to_contain_text("The exam is over")


def test_an_answer_that_is_still_in_its_field_when_the_exam_ends_is_kept(server, visit):
    seat, lab = server.start("labs:\n  1:\n  3: {exam: {minutes: 60, checks: 2}}\n").seats["s001"], Catalog().find("3")
    seat.diary.entries.exams[lab.id] = sitting = Sitting(time.time(), closed=True)  # so that no VM starts at its end
    desk, page = visit(server.instructor), visit(server.links["s001"])
    page.get_by_role("link", name="Unblock the quota").click()
    page.get_by_label("What is the REASON").fill("FailedCreate")
    seat.home.update(current=lab.id)
    expect(desk.locator("#rows")).to_contain_text(re.compile("Exam until .* Checks left: 2"))
    assert not seat.home.answers(lab).read()
    sitting.began = time.time() - 3600 + 8
    expect(page.locator("#curtain")).to_contain_text("The exam is over")
    assert seat.home.answers(lab).read() == {"reason": "FailedCreate"}
    expect(desk.locator("#rows")).to_contain_text("The exam is over")
    page.evaluate("location.hash = ''")
    expect(page.locator("#course .primary")).to_have_attribute("href", "#01-qos")


def test_the_instructor_sees_work_and_learners_text_stays_text(server, visit):
    shutil.copytree(
        SAMPLE, server.start(roster=f"learner,name\ns001,{MARKUP}\n").data / "seats/s001", dirs_exist_ok=True
    )
    server.start(roster=f"learner,name\ns001,{MARKUP}\n")
    mine, desk = visit(server.links["s001"]), visit(server.instructor)
    mine.get_by_role("link", name="Unblock the quota").click()
    mine.get_by_label("What is the REASON").fill(f"`{MARKUP}")
    mine.keyboard.press("Tab")
    expect(mine.locator("#debrief")).not_to_be_empty()

    desk.get_by_role("link", name="s001").click()
    expect(desk.locator("#person")).to_contain_text(f"reason: `{MARKUP}")
    expect(desk.locator("#person")).to_contain_text(re.compile("Deployment web.*memory request"))
    expect(desk.locator("#rows")).to_contain_text(MARKUP)
    for page in mine, desk:
        expect(page.locator("img[src=x]")).to_have_count(0)

    desk.get_by_role("button", name="Revoke link").click()
    desk.get_by_role("dialog").get_by_role("button", name="Revoke link").click()
    expect(mine.locator("body")).to_contain_text("ask for the new one")


def test_every_word_that_the_pages_say_exists_in_both_languages():
    pairs = re.findall(r'^  "?([\w?]+)"?: \["(.+)", "(.+)"\],$', (STATIC / "words.js").read_text(), re.MULTILINE)
    sources = "".join(file.read_text() for file in STATIC.iterdir())
    assert set(re.findall(r'(?:say\(|data-word=|data-label=)"([\w?]+)"', sources)) <= {key for key, _, _ in pairs}
    for _, english, korean in pairs:
        assert set(re.findall(r"{\d}", english)) == set(re.findall(r"{\d}", korean))
