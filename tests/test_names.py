"""Metadata from the names of files and folders."""

import shutil
from datetime import date

import pytest

import lexspace as lx
from test_cli import as_json


@pytest.fixture
def folder(tmp_path):
    def make(*names):
        for name in names:
            (tmp_path / "texts" / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / "texts" / name).write_text("dogs bark")
        return tmp_path / "texts"

    return make


def fields(corpus):
    return {name: values for name, values in corpus.metadata.items() if name != "file"}


@pytest.mark.parametrize(
    ("pattern", "name", "expected"),
    [
        (
            "{country}_{n}_{year}.txt",
            "s 1/EU_70_2015.txt",
            {"country": "EU", "n": 70, "year": 2015},
        ),
        ("{author}_{title}.txt", "Eliot_Adam_Bede.TXT", {"author": "Eliot", "title": "Adam_Bede"}),
        ("{author}_{year}", "St. John_1850.txt", {"author": "St. John", "year": 1850}),
        ("{author}.{year}", "Eliot.1860.txt", {"author": "Eliot", "year": 1860}),
        ("{author}.{kind}", "Eliot.txt", {"author": "Eliot", "kind": "txt"}),
        ("{genre}/", "poems/a.txt", {"genre": "poems"}),
        (
            "{genre}\\*_{day}.txt",
            "news/a_2020-05-01.txt",
            {"genre": "news", "day": date(2020, 5, 1)},
        ),
        ("{code}-{}.txt", "007-x.txt", {"code": "007"}),
        ("{who}{n:d}.txt", "ann007.txt", {"who": "ann", "n": 7}),
        ("{n:d}.txt", "00.txt", {"n": 0}),
        ("{year}/{who} ({year}).txt", "1990/Zoe\u0308 (1990).txt", {"year": 1990, "who": "Zoë"}),
    ],
)
def test_fields_are_taken_and_typed(folder, pattern, name, expected):
    corpus = lx.Corpus.read(folder(name), names=pattern)
    assert fields(corpus) == {field: [value] for field, value in expected.items()}


def test_files_that_do_not_fit_are_reported_and_kept(folder):
    with pytest.warns(UserWarning, match=r"1 of 2 files .*'notes\.txt'"):
        corpus = lx.Corpus.read(folder("a_1990.txt", "notes.txt"), names="{who}_{year}.txt")
    assert fields(corpus) == {"who": ["a", None], "year": [1990, None]}


@pytest.mark.parametrize(
    ("pattern", "message"),
    [("{a}-{b}.txt", "no file's name fits.*'a_1.txt'"), ("a_*", "braces"), ("{a}_{b", "braces")],
)
def test_a_pattern_that_cannot_serve(folder, pattern, message):
    with pytest.raises(lx.InputError, match=message):
        lx.Corpus.read(folder("a_1.txt"), names=pattern)


def test_a_table_is_joined_on_a_field_of_the_name(folder):
    texts = folder("FRA_1990.txt", "FRA_1991.txt", "PER_1990.txt")
    regions = {"country": ["PER", "FRA"], "region": ["America", "Europe"]}
    corpus = lx.Corpus.read(texts, names="{country}_{year}", metadata=regions, on="country")
    assert corpus.metadata["region"] == ["Europe", "Europe", "America"]


def test_a_name_replaces_no_field_of_a_record(tmp_path):
    (tmp_path / "2020.csv").write_text("year,text\n1,a\n2,b\n")
    with pytest.warns(UserWarning, match="prefix name_"):
        corpus = lx.Corpus.read(tmp_path, names="{year}.csv")
    assert fields(corpus) == {"year": [1, 2], "name_year": [2020, 2020]}


def test_commands_select_by_name(folder):
    texts = folder("a_1990.txt", "b_1991.txt", "c_2001.txt")
    found = as_json("frequencies", texts, "--names", "{who}_{year}.txt", "--select", "year=..1999")
    assert [row["frequency"] for row in found] == [2, 2]


def test_the_members_of_an_archive_have_names_too(folder, tmp_path):
    archive = shutil.make_archive(tmp_path / "all", "zip", folder("poems/a_1.txt", "plays/b_2.txt"))
    corpus = lx.Corpus.read(archive, names="{genre}/{who}_{n}.txt")
    assert fields(corpus.select(n=1)) == {"genre": ["poems"], "who": ["a"], "n": [1]}


def test_comparing_padded_numbers_suggests_the_digits_form(folder):
    corpus = lx.Corpus.read(folder("01.txt", "70.txt"), names="{session}")
    with pytest.raises(lx.InputError, match=r"leading zero of '01'.*:d\}"):
        corpus.select(session=70)
