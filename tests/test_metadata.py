"""Typing metadata, joining it to files, and choosing documents by it."""

from datetime import date

import pytest

import lexspace as lx
from lexspace.errors import InputError
from lexspace.metadata.values import typed


@pytest.fixture
def novels(tmp_path):
    for name, text in {"a": "dogs bark", "b": "cats purr", "c": "dogs purr"}.items():
        (tmp_path / f"{name}.txt").write_text(text)

    def read(table):
        (tmp_path / "dates.csv").write_text(table, encoding="utf-8")
        return lx.Corpus.read(tmp_path, metadata=tmp_path / "dates.csv")

    return read


@pytest.mark.parametrize(
    ("texts", "values"),
    [
        (["1", "", "n/a", "−2.5", "１２"], [1, None, None, -2.5, 12]),
        (["1,5", "1\u00a0234,25"], [1.5, 1234.25]),
        (["1,5", "1.234,25"], [1.5, 1234.25]),
        (["1,234.5", "7"], [1234.5, 7]),
        (["1.234"], [1.234]),
        (["TRUE", "false"], [True, False]),
        (["25/12/2020", "01/02/2020"], [date(2020, 12, 25), date(2020, 2, 1)]),
        (["Zoe\u0308", "NA"], ["Zoë", "NA"]),
    ],
)
def test_columns_get_their_types(texts, values):
    assert typed(texts) == values


@pytest.mark.parametrize("texts", [["007", "12"], ["1,234"], ["01/02/2020"], ["1", "about 2"]])
def test_nothing_is_guessed(texts):
    assert typed(texts) == texts


def test_a_table_as_a_spreadsheet_saves_it(novels):
    corpus = novels("\ufeffNovels;\n;\nFile;Year\nC;1999\n a.txt ;1850\nb;1950\n")
    assert corpus.metadata["Year"] == [1850, 1950, 1999]


def test_unmatched_files_and_rows_are_reported(novels):
    with pytest.warns(UserWarning, match=r"no row for .*c\.txt|match no file: 'z'") as caught:
        corpus = novels("file,year\na,1\nb,2\nz,3\n")
    assert len(caught) == 2
    assert corpus.metadata["year"] == [1, 2, None]


@pytest.mark.parametrize(
    ("table", "message"),
    [("file,y\nz,1", "no row"), ("file,y\na,1\na,2", "more than one"), ("name,y\na,1", "on=")],
)
def test_a_table_that_does_not_fit(novels, table, message):
    with pytest.raises(InputError, match=message):
        novels(table)


def test_ambiguous_dates_cannot_be_ordered(novels):
    corpus = novels("file,date\na,01/02/2020\nb,03/04/2020\nc,05/06/2020\n")
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        corpus.select(date=slice("2020-01-01", None))


@pytest.mark.parametrize(
    ("conditions", "chosen"),
    [
        ({"author": "Zoe\u0308"}, [0, 2]),
        ({"date": range(1900, 2000)}, [1, 2]),
        ({"date": slice("1850-03-01", "1999-01-30")}, [0, 1]),
        ({"date": date(1950, 11, 2)}, [1]),
        ({"n": [0, "2"], "author": lambda name: name > "C"}, [0, 2]),
    ],
)
def test_select(novels, conditions, chosen):
    corpus = novels(
        "file,n,author,date\na,0,Zoë,1850-03-01\nb,1,Bo,1950-11-02\nc,2,Zoë,1999-01-30\n"
    )
    assert corpus.select(**conditions).metadata["n"] == chosen


def test_groups_line_up_and_add_up(novels, tmp_path):
    novels("file,year\na,1850\nb,1950\nc,1999\n").save(tmp_path / "saved.lex")
    corpus = lx.load(tmp_path / "saved.lex")
    whole, groups = corpus.count(min_count=1), corpus.group_by("year", lambda year: year // 100)
    assert {century: len(group) for century, group in groups.items()} == {18: 1, 19: 2}
    parts = [group.count(vocabulary=whole).to_scipy() for group in groups.values()]
    assert (sum(parts) != whole.to_scipy()).nnz == 0
