"""Typing metadata, joining it to files, and choosing documents by it."""

import pickle
from datetime import UTC, date, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.errors import InputError
from lexspace.text.metadata.matching import Between
from lexspace.text.metadata.values import typed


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
        ([".5", "-.25", "1e5", "1E-120", "2.5e+3"], [0.5, -0.25, 1e5, 1e-120, 2500]),
        (["TRUE", "false"], [True, False]),
        (["25/12/2020", "01/02/2020"], [date(2020, 12, 25), date(2020, 2, 1)]),
        (["Zoe\u0308", "NA"], ["Zoë", "NA"]),
    ],
)
def test_columns_get_their_types(texts, values):
    assert typed(texts) == values


@pytest.mark.parametrize(
    "texts",
    [
        ["007", "12"],
        ["1,234"],
        ["01/02/2020"],
        ["1", "about 2"],
        ["1.1", "1.10"],
        ["1e999"],
        ["."],
        ["e5"],
        ["2021-02-29 10:00:00"],
        ["2021-02-28 25:00:00"],
    ],
)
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


@pytest.mark.parametrize(
    ("ids", "keys"),
    [
        (["1.1", "1.10"], ["1.1", "1.10"]),
        (["1", "2"], ["1", "2"]),
        (["1", "2b"], [1.0, "2b"]),
        (["1.0", "2.50"], [1, 2.5]),
        (["25/12/2020", "26/12/2020"], [date(2020, 12, 25), date(2020, 12, 26)]),
    ],
)
def test_records_are_joined_by_key(tmp_path, ids, keys):
    (tmp_path / "a.csv").write_text("id,text\n{},dogs\n{},cats\n".format(*ids))
    table = {"id": keys[::-1], "who": ["Bo", "Ann"]}
    corpus = lx.Corpus.read(tmp_path / "a.csv", metadata=table, on="id")
    assert corpus.metadata["who"] == ["Ann", "Bo"]


@pytest.mark.parametrize(
    ("ids", "keys", "rows"),
    [("1 2", "1 2 2b", [0, 1]), ("1.10 2.1", "1.1 2.1", [None, 1]), ("1 2", "2.0 3.0", [None, 0])],
)
def test_keys_that_match_in_part(tmp_path, ids, keys, rows):
    (tmp_path / "a.csv").write_text("id,text\n" + "".join(f"{it},dogs\n" for it in ids.split()))
    table = tmp_path / "table.csv"
    table.write_text("n,id\n" + "".join(f"{n},{it}\n" for n, it in enumerate(keys.split())))
    with pytest.warns(UserWarning, match="no row|match no id"):
        assert lx.Corpus.read(tmp_path / "a.csv", metadata=table, on="id").metadata["n"] == rows


def test_a_table_replaces_no_field(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,dogs\n")
    with pytest.warns(UserWarning, match="already has 'file'"):
        corpus = lx.Corpus.read(tmp_path / "a.csv", metadata={"id": [1], "file": ["x"]}, on="id")
    assert corpus.metadata == {"file": [str(tmp_path / "a.csv")], "id": [1], "table_file": ["x"]}


def test_numbers_that_stayed_text_say_why(novels):
    with pytest.raises(InputError, match=r"'1\.1' and '1\.10'"):
        novels("file,part\na,1.1\nb,1.10\nc,2\n").select(part=2)


def test_groups_of_mixed_types_are_in_order():
    noon = datetime(2020, 1, 2, 12)
    values = [3, date(2020, 1, 2), noon, noon.replace(hour=13, tzinfo=UTC), date(2020, 1, 3), "a"]
    corpus = lx.Corpus.from_texts(["dogs"] * 6, metadata={"when": values[::-1]})
    assert list(corpus.group_by("when")) == values
    assert list(corpus.group_by("when", lambda it: (0, it))) == [(0, it) for it in values]


def test_months_and_time_stamps(novels):
    days = ["Thu Apr 30", "Fri May 01", "Tue Jun 30"]
    rows = (f"{file},{day} 20:19:24 +0000 2020\n" for file, day in zip("abc", days, strict=True))
    corpus = novels("file,date\n" + "".join(rows))
    for wanted, months in [
        (Between("2020-05", "2020-06"), [5, 6]),
        (slice("2020-04", "2020-06"), [4, 5]),
        ("2020-05", [5]),
    ]:
        assert [it.month for it in corpus.select(date=wanted).metadata["date"]] == months


@pytest.mark.parametrize("last", ["3/14/20 9:05", "10 Oct 18", "unknown"])
def test_dates_that_stayed_text_are_not_ordered_as_text(novels, last):
    corpus = novels(f"file,date\na,3/15/20 9:05\nb,10/14/20 9:05\nc,{last}\n")
    assert len(corpus.select(date=last)) == 1
    with pytest.raises(InputError, match="YYYY-MM-DD"):
        corpus.select(date=slice("2020-01-01", None))


def test_names_that_differ_in_case_are_one_field(tmp_path):
    (tmp_path / "a.csv").write_text("year,text,n,N\n1,a,5,6\n,b,7,8\n")
    (tmp_path / "b.csv").write_text("Year,Text\n2,c\n")
    for corpus in (
        lx.Corpus.read(tmp_path),
        lx.Corpus.read(tmp_path / "a.csv") + lx.Corpus.read(tmp_path / "b.csv"),
    ):
        assert list(corpus.metadata) == ["file", "year", "n", "N"]
        assert corpus.metadata["year"] == [1, None, 2]
    with pytest.warns(UserWarning, match="1 of 3 documents"):
        assert list(corpus.group_by("year")) == [1, 2]


def test_the_table_has_its_own_encoding(tmp_path):
    book, table = tmp_path / "a.txt", tmp_path / "table.csv"
    book.write_text("café", encoding="utf-8")
    table.write_text("file,author\na,Zoë\n", encoding="cp1252")
    with pytest.raises(InputError, match="metadata_encoding="):
        lx.Corpus.read(book, metadata=table)
    corpus = lx.Corpus.read(book, metadata=table, metadata_encoding="cp1252")
    assert (corpus.text(0), corpus.metadata["author"]) == ("café", ["Zoë"])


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


@pytest.mark.parametrize("totals", ["Total,5700,3,30", ",Total,,30", "Mean,1900.5,#DIV/0!,10"])
def test_a_row_of_totals_changes_nothing(novels, totals):
    table = "file,year,date,pages\na,1800,1800-01-02,5\nb,1900,1900-01-02,\nc,2000,2000-01-02,25\n"
    with pytest.warns(UserWarning, match="rows that match no file"):
        found = novels(table + totals).metadata
    assert repr(found) == repr(novels(table).metadata)


@pytest.mark.parametrize(
    ("years", "cause"),
    [
        (["950", "c. 1850", "1854?"], r"'c\. 1850', '1854\?'"),
        (["1800", "1850-05-01", ""], "one way"),
    ],
)
@pytest.mark.parametrize(
    "wanted", [Between("1860", None), slice("1800-05", "1900-01"), range(1860)]
)
def test_years_that_stayed_text_are_not_ordered_as_text(novels, years, cause, wanted):
    corpus = novels("file,year\na,{}\nb,{}\nc,{}\n".format(*years))
    with pytest.raises(InputError, match=cause):
        corpus.select(year=wanted)


@pytest.mark.filterwarnings("error")
def test_text_is_ordered_as_text(novels):
    corpus = novels("file,author\na,Austen\nb,Eliot\nc,Woolf\n")
    assert corpus.select(author=Between("B", "F")).metadata["author"] == ["Eliot"]
    with pytest.raises(InputError, match=r"author=X\.\.:"):
        corpus.select(author=Between("X", None))


def test_two_spellings_of_one_file_conflict(novels):
    with pytest.raises(InputError, match=r"more than one row for .*'a\.txt' and 'a'"):
        novels("file,year\na,1800\na.txt,1900\nb,1\nc,2\n")


def test_a_data_frame_s_keys_are_trimmed_like_a_file_s(tmp_path):
    (tmp_path / "12.txt").write_text("dogs")
    for key in ("12 ", 12.0):
        assert lx.Corpus.read(tmp_path, metadata={"file": [key], "n": [7]}).metadata["n"] == [7]


def test_a_workbook_is_to_be_saved_as_csv(tmp_path):
    (tmp_path / "a.txt").write_text("dogs")
    (tmp_path / "t.xlsx").write_bytes(b"PK\x03\x04\x14\x00\x00\x00\xff\xfe")
    with pytest.raises(InputError, match="as CSV"):
        lx.Corpus.read(tmp_path / "a.txt", metadata=tmp_path / "t.xlsx")
    with pytest.raises(InputError, match="as CSV"):
        lx.read_gold(tmp_path / "t.xlsx")


def test_a_document_without_a_value_is_named(novels):
    with pytest.warns(UserWarning, match=r"the first is in .*b\.txt"):
        novels("file,year\na,1\nb,\nc,2\n").group_by("year")


def test_a_corpus_is_not_saved_over_its_text(novels, tmp_path):
    with pytest.raises(lx.FileError, match="one of the inputs"):
        novels("file,year\na,1\nb,2\nc,3\n").save(tmp_path / "a.txt")
    assert (tmp_path / "a.txt").read_text() == "dogs bark"


def test_none_among_the_choices_keeps_documents_without_a_value():
    authors = ["Austen", None, "Eliot"]
    corpus = lx.Corpus.from_texts(["dogs"] * 3, metadata={"author": authors, "n": [None, 1, 2]})
    assert corpus.select(author=["Austen", None]).metadata["author"] == ["Austen", None]
    assert corpus.select(n={2, float("nan")}).metadata["n"] == [None, 2]
    assert corpus.select(author=None).metadata["n"] == [1]


VALUES = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(allow_nan=False),
    st.text("aé1 \0"),
    st.dates(),
    st.datetimes(timezones=st.sampled_from([None, UTC])).map(lambda moment: moment.replace(fold=0)),
)


@given(st.lists(VALUES, min_size=1), st.data())
def test_values_survive_selecting_joining_and_saving(values, data):
    corpus = lx.Corpus.from_texts(["dogs"] * len(values), metadata={"value": values})
    places = data.draw(st.lists(st.integers(0, len(values) - 1), min_size=1))
    joined = corpus.select(places) + lx.Corpus.from_texts(["cats"]) + corpus
    expected = [*(values[place] for place in places), None, *values]
    assert repr(pickle.loads(pickle.dumps(joined)).metadata["value"]) == repr(expected)


@given(st.lists(st.integers(-(10**24), 10**24) | st.none(), min_size=1).filter(any))
def test_written_whole_numbers_are_read_exactly(numbers):
    assert typed(["" if number is None else str(number) for number in numbers]) == numbers


@given(
    st.lists(st.datetimes(datetime(1000, 1, 1)), max_size=4),
    st.sampled_from(["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%Y", "%d/%m/%Y", "%b %d, %Y", "%d %B %Y"]),
    st.sampled_from(
        [" %H:%M", " %H:%M:%S", " %I:%M:%S %p", "T%H:%M:%S.%f", " %H:%M:%S-0930", "T%H:%M:%SZ"]
    ),
)
def test_moments_are_read_as_strptime_reads_them(moments, calendar, clock):
    texts = [moment.strftime(calendar + clock) for moment in [*moments, datetime(2020, 12, 25)]]
    layout = calendar + clock.replace("-0930", "%z").replace("Z", "%z")
    assert typed(texts) == [datetime.strptime(text, layout) for text in texts]


def test_a_saved_selection_keeps_its_types_and_nothing_of_other_documents(novels, tmp_path):
    corpus = novels("file,year,who\na,1850,Ann\nb,unknown,Secret\nc,1999,Bo\n")
    corpus.select([0, 2]).save(tmp_path / "part.lex")
    assert lx.load(tmp_path / "part.lex").metadata["year"] == ["1850", "1999"]
    assert b"Secret" not in (tmp_path / "part.lex").read_bytes()


def test_a_saved_corpus_reads_only_the_fields_that_are_asked_for(tmp_path):
    path, fields = tmp_path / "posts.lex", {"year": [1990, 1991], "who": ["Annabel", "Bo"]}
    lx.Corpus.from_texts(["dogs", "cats"], metadata=fields).save(path)
    path.write_bytes(path.read_bytes().replace(b"Annabel", b"Annabol"))
    assert lx.load(path).select(year=1991).text(0) == "cats"
    with pytest.raises(lx.DamagedFileError):
        lx.load(path).select(who="Bo")


def test_a_listed_name_that_no_document_has_is_reported():
    corpus = lx.Corpus.from_texts(["a", "b"], metadata={"country": ["USA", "CHN"]})
    with pytest.warns(UserWarning, match="no document has the country 'CHINA'"):
        assert len(corpus.select(country=["USA", "CHINA"])) == 1
