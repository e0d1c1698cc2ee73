import shutil

import pytest

from kubelab.checks.errors import InputError
from kubelab.course.catalog import Catalog
from kubelab.course.terms import Course
from kubelab.web.classroom.data import DataFolder
from kubelab.web.classroom.enrolment import first_starts, require_nothing_withheld


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"roster": "learner,name\ns001,Learner One\nS001,Learner Two\n"}, "line 3: s001 is also the ID of"),
        ({"roster": "learner,name\ns001,Learner One\n,Learner Two\n"}, "line 3: there is no ID"),
        ({"url": "https://labs.example.edu/kubelab"}, "with no path"),
        ({"url": "labs.example.edu"}, "Give the address"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(server, given, message):
    with pytest.raises(InputError, match=message):
        server.start(**given)
    assert not server.data.exists()


def test_a_folder_with_other_files_or_another_server_is_refused(server):
    server.start()
    with pytest.raises(InputError, match="holds other files"):
        DataFolder(server.folder)
    with pytest.raises(InputError, match="Another `kubelab serve`"), DataFolder(server.data).opened():
        pass


def test_ids_stay_text_in_paths_and_in_the_links_file(server):
    server.start(roster="learner\n../escape\n=1+1\n학습자\n", url="https://Labs.example.edu/")
    assert list(server.links) == ["../escape", "'=1+1", "학습자"]
    assert all(link.startswith("https://labs.example.edu/") for link in server.links.values())
    assert {seat.home.root.parent for seat in server.seats.values()} == {server.data / "seats"}


def test_a_lab_that_withholds_goals_is_not_served_whole(tmp_path):
    copy = shutil.copytree(Catalog().find("3").folder, tmp_path / "93-private")
    with (copy / "lab.yaml").open("a") as file:
        file.write("withheld: [replicas]\n")
    catalog = Catalog([tmp_path])
    with pytest.raises(InputError, match="Lab 93 withholds"):
        require_nothing_withheld(Course.plain(catalog), catalog)


def test_a_restart_keeps_to_the_column_of_ids_that_has_the_links(server):
    roster = "Username,Student number\nlearner1,9001\nlearner2,9002\n"
    for column, folder in ("Username", "a"), ("Student number", "b"):
        server.data = server.folder / folder
        first = list(server.start(roster=roster, id_column=column).links)
        assert list(server.start(roster=roster).links) == first


def test_the_first_lab_and_the_next_exam_are_wanted_ahead_until_they_are_begun(server):
    course = "zone: UTC\nlabs:\n  1:\n  2: {exam: {closes: 2020-01-01 09:00}}\n"
    course += "  3: {exam: {minutes: 9}}\n  4: {exam: {checks: 1}}\n"
    [seat] = server.start(course, "learner\ns001\n").seats.values()
    one, _, three, four = seat.labs
    assert first_starts([seat]) == {(lab, seat.home.variant(lab)) for lab in (one, three)}
    seat.home.update(current=three.id)
    seat.rules.begin(three)
    assert first_starts([seat]) == {(four, seat.home.variant(four))}
