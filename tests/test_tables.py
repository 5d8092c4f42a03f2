"""The one reader of delimited tables, and reading back what lexspace writes."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace._base.results import Table
from lexspace.text.delimited import read_sheet
from lexspace.text.word_lists import read_lemmas, read_single_words, read_words
from test_cli import as_json, run

AWKWARD = ["1990", "'1990", "=a1", "'=a1", "#calm", "@ann", "true", "007", "3 may", ";", ";;", ","]
AWKWARD += ['"', "a;=b", "a;'=b", "new york", "word", "nan", "total", "'tis", "|"]

cells = st.text("a1'=#;,\"\n -", min_size=1, max_size=6).filter(lambda cell: cell == cell.strip())


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")

    def save(name, content):
        path = folder / name
        text = content.to_csv() if isinstance(content, Table) else content
        path.write_text(text, encoding="utf-8-sig", newline="")
        return path

    return save


@given(st.lists(cells | st.sampled_from(AWKWARD), min_size=1, max_size=6))
def test_a_written_word_list_is_read_back(saved, words):
    path = saved("words.csv", Table(("word", "frequency"), [(word, 2) for word in words]))
    assert read_words(path) == read_single_words(path) == words


def test_every_reader_takes_the_apostrophes_off(saved):
    pairs = list(zip(AWKWARD, AWKWARD[::-1], strict=True))
    gold = Table(("word1", "word2", "score"), [(*pair, 1.5) for pair in pairs])
    assert lx.read_gold(saved("gold.csv", gold)).pairs == pairs
    assert read_lemmas(saved("lemmas.csv", Table(("word", "lemma"), pairs))) == dict(pairs)
    corpus = lx.Corpus.read(saved("posts.csv", Table(("tag", "text"), pairs)))
    assert corpus.metadata["tag"] == AWKWARD
    table = saved("tags.csv", Table(("tag", "note"), pairs))
    joined = lx.Corpus.read(table.with_name("posts.csv"), metadata=table, on="tag")
    assert joined.metadata["note"] == AWKWARD[::-1]


def test_frequencies_serve_as_a_vocabulary(saved):
    text = saved("text.txt", "in 1990 and 1990 true")
    words = saved("frequencies.csv", run("frequencies", text, "--csv").stdout.lstrip("\ufeff"))
    as_json("count", text, "--vocabulary", words, "-o", text.with_name("counts.lex"))
    counts = lx.load(text.with_name("counts.lex"))
    assert dict(zip(counts.words, counts.frequencies, strict=True)) == {
        "1990": 2,
        "and": 1,
        "in": 1,
        "true": 1,
    }


def test_an_apostrophe_in_a_plain_list_is_text(saved):
    assert read_words(saved("list.txt", "'90\n'tis\n")) == ["'90", "'tis"]


def test_the_text_of_a_corpus_keeps_its_apostrophes(saved):
    texts = ["'1984'", "'#metoo' trended"]
    corpus = lx.Corpus.read(saved("posts.csv", "n,text\n" + "".join(f"1,{t}\n" for t in texts)))
    assert [corpus.text(0), corpus.text(1)] == texts


@pytest.mark.parametrize("above", [["dog"], ["ice cream"], ["dog", "cat", "fox"]])
@pytest.mark.parametrize("last", [["covid 19", "windows 10"], ["1,000", "2,000"]])
def test_a_list_may_end_in_numbers(saved, above, last):
    assert read_words(saved("list.txt", "\n".join(above + last))) == above + last


def test_lines_above_a_table_are_dropped_only_if_they_are_headings(saved):
    assert read_words(saved("list.txt", "Pets\n\ndog,3\ncat,2\n")) == ["dog", "cat"]
    assert read_words(saved("list.txt", "Pets\n" + "dog 3\n" * 10)) == ["dog"] * 10
    with pytest.raises(lx.InputError, match="one word or phrase on each line"):
        read_words(saved("list.txt", "fox\ndog,3\ncat,2\n"))


def test_a_list_may_hold_hashtags_and_lone_quotation_marks(saved):
    assert read_words(saved("list.txt", '# my tags\n#calm\n"\ndog\n"\n')) == [
        "#calm",
        '"',
        "dog",
        '"',
    ]


@given(
    st.lists(st.tuples(*[st.text('ab ,;|"\r\n', max_size=5).map("x{}x".format)] * 2), min_size=1),
    st.sampled_from(",;|"),
    st.sampled_from(["\n", "\r\n"]),
)
def test_both_kinds_of_table_agree_with_python_s_reader(saved, rows, separator, end):
    text = io.StringIO(newline="")
    writer = csv.writer(text, delimiter=separator, lineterminator=end, quoting=csv.QUOTE_ALL)
    writer.writerows([("key", "note", "text"), *((*row, "dog") for row in rows)])
    path = saved("table.csv", text.getvalue())
    expected = [[cell.replace("\r\n", "\n").replace("\r", "\n") for cell in row] for row in rows]
    sheet = read_sheet(path, width=3, is_header=lambda names: names[0] == "key")
    assert [row.cells[:2] for row in sheet.rows] == expected
    columns = lx.Corpus.read(path).metadata
    assert list(map(list, zip(columns["key"], columns["note"], strict=True))) == expected


@given(st.text("a1é#;,|'\"\t\r\n ", max_size=30), st.integers(1, 3))
def test_any_list_is_read_or_refused(saved, text, width):
    try:
        sheet = read_sheet(saved("any.csv", text), width=width, is_header=lambda row: "a" in row)
    except lx.InputError as error:
        sheet = None
        message = str(error)
    assert "any.csv" in message if sheet is None else all(row.cells for row in sheet.rows)


def test_a_quoted_cell_may_outlast_many_reads(saved):
    long = "dog\n" * 300_000
    path = saved("long.csv", f'n,text\n1,"{long}"\n2,cat\n3,"eel\n')
    with pytest.raises(lx.InputError, match="line 300004: a quotation mark"):
        lx.Corpus.read(path)
    corpus = lx.Corpus.read(saved("long.csv", f'n,text\n1,"{long}"\n2,cat'))
    assert (corpus.info()["tokens"], corpus.metadata["n"]) == (300_001, [1, 2])


@pytest.mark.parametrize(
    "content",
    [
        '# saved on Monday, at noon, by Ann\nid,text\n1,"a, b"\n',
        'id, text\n1, "a, b" \n',
        "sep=;\nid;text\n1;a, b\n",
    ],
)
def test_remarks_and_spaces_around_a_table_change_nothing(saved, content):
    corpus = lx.Corpus.read(saved("posts.csv", content))
    assert (corpus.text(0), corpus.metadata["id"]) == ("a, b", [1])


def test_a_hashtag_begins_a_post_and_marks_inside_a_cell_stay(saved):
    corpus = lx.Corpus.read(saved("posts.csv", 'text,n\n#calm now,1\n"Oh" he said,2\n'))
    assert [corpus.text(0), corpus.text(1)] == ["#calm now", '"Oh" he said']
