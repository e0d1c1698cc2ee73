import pytest

from kubelab.checks import Gi
from kubelab.course import texts
from kubelab.course.catalog import Catalog
from kubelab.course.lab import Lab


def shown(lab, language):
    first_hints = [hints[0] for hints in texts.hints(lab, 0, language).values()]
    return [texts.brief(lab, 0, language), texts.debrief(lab, 0, {}, 2 * Gi, language), *first_hints]


@pytest.mark.parametrize("number", [str(number) for number in range(1, 21)])
def test_the_korean_says_that_a_model_wrote_it(number):
    lab = Catalog().find(number)
    assert all("AI 모델이 쓴 번역" in text and "model-written" in text for text in shown(lab, "ko"))
    assert not any("model-written" in text for text in shown(lab, "en"))


def test_each_file_falls_back_to_english(folder, edit):
    edit("README.ko.md", "A sale starts soon", "곧 세일이 시작됩니다")
    (brief, *korean), (_, *english) = (shown(Lab(folder), language) for language in ("ko", "en"))
    assert brief.startswith("곧 세일이") and "2 ready pods" in brief
    assert korean == english


def test_the_commands_follow_the_language(run):
    assert "512Mi를 늘려" in " ".join(run("brief", "3", "--lang", "ko").split())
    assert run("hint", "3").count("model-written") == 1
    second = run("hint", "3")
    assert "REASON 열" in second and second.count("model-written") == 1
