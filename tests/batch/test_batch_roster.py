import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kubelab.batch.roster import Roster
from kubelab.checks.errors import InputError

quick = settings(max_examples=50, derandomize=True, deadline=None, database=None)
CLEAN = "Student ID,Name\ns001,학생 하나\ns002,학생 둘\n"
EXPECTED = [("s001", "학생 하나"), ("s002", "학생 둘")]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("roster") / "roster.csv"

    def read(content, submitted=("s001",), column=None):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        roster = Roster(path, column)
        column = roster.id_column(submitted)
        return [(roster.learner(person, column), person.name) for person in roster.people]

    return read


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.encode("cp949"),
        CLEAN.replace("Student ID,Name", "학번,성명").encode("cp949"),
        CLEAN.replace(",", ";").replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "Operating systems, spring,\n,\n\n" + CLEAN + ",\n\n",
        "Student ID\n" + CLEAN,
        CLEAN + "Student ID,Name\n",
        CLEAN + "Total,\n",
        CLEAN.replace(",", " , ").replace("s00", "S00"),
        CLEAN.replace("\n", ",,\n"),
        "First name,Last name,ID number,Email address\n학생,하나,s001,a@example.org\n학생,둘,s002,b@example.org\n",
        "Student,ID,SIS User ID,SIS Login ID\n  Points Possible,,,\n학생 하나,11,901,s001\n학생 둘,12,902,s002\n",
    ],
)
def test_as_people_save_it(read, content):
    assert read(content) == EXPECTED


def test_leading_zeros_are_kept(read):
    assert read("id\n007\n7\n") == [("007", ""), ("7", "")]


def test_a_named_column_wins(read):
    assert read("id,Matrikel\ns001,m1\n", column="matrikel") == [("m1", "")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("s001,One\ns002,Two\n", "no heading for learner IDs"),
        ("", "no heading|not a text file"),
        ("learner,name\n", "no learner IDs below"),
        ("id,username\n1,one\n", "could be in 'username', 'id'. Name one with --id-column"),
        ("id,ID\ns001,s002\n", "two columns named"),
        ("name,id\nOne, Learner,s001\n", "line 2: more cells"),
        ('id,name\ns001,"One\ns002,Two\n', "Check its quotes"),
        ("id\n" + "x" * 101, "line 2"),
        (b"PK\x03\x04" + bytes(range(256)), "CSV UTF-8"),
        (b"id\n" * 3_000_000, "over 8 MiB"),
    ],
    ids=range(10),
)
def test_refusals(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


@quick
@given(st.lists(st.text("abé한,;\"'|=", min_size=1), min_size=1, max_size=5), st.sampled_from(",;\t"))
def test_whatever_a_spreadsheet_writes(read, names, delimiter):
    rows = [(f"s{number:03}", name) for number, name in enumerate(names)]
    csv.writer(file := io.StringIO(), delimiter=delimiter).writerows([("learner", "name"), *rows])
    assert read(file.getvalue()) == rows


@quick
@given(st.binary(max_size=40) | st.text('s1,;"\n\r\0 ').map(str.encode))
def test_anything_else_is_read_or_refused(read, tail):
    try:
        assert read(b"learner,name\n" + tail)
    except InputError as error:
        assert "roster.csv" in str(error)
