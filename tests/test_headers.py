"""Telling a table's header from its titles and its data, and a table from a list."""

import pytest

import lexspace as lx


@pytest.mark.parametrize(
    "top", ["My posts;;updated 2024\nid;kind;text", "Export;2020\nid;;text", "id;;text"]
)
def test_a_title_or_a_header_may_have_gaps(saved, top):
    corpus = lx.Corpus.read(saved(f"{top}\n1;photo;first post\n2;link;second post", "posts.csv"))
    assert [corpus.text(0), corpus.text(1)] == ["first post", "second post"]


@pytest.mark.parametrize("rows", ["1,text,first\n2,link,second", "a,text,first\nb,text,second"])
def test_a_row_of_data_is_no_header(saved, rows):
    with pytest.raises(lx.InputError, match='no "text" among'):
        lx.Corpus.read(saved(f"id,,comment\n{rows}", "posts.csv"))


def test_a_running_list_is_not_cut_down_to_a_column(saved):
    text = "the, of, word, and\nin, is, it, that\n"
    with pytest.raises(lx.InputError, match="a header or a list"):
        lx.Terms(stop_words=saved(text, "stop.txt"))
    assert lx.Terms(stop_words=saved(text, "stop.csv")).stop_words == ("it",)


@pytest.mark.parametrize(("file", "year"), [("sub/a.txt", 2), ("ch1.2.txt", 4)])
def test_rows_for_files_that_are_not_read_change_nothing(saved, file, year):
    table = saved("file,year\na.txt,1\nsub/a.txt,2\nch1,3\nch1.2,4\n", "dates.csv")
    with pytest.warns(UserWarning, match="match no file"):
        corpus = lx.Corpus.read(saved("some text", file), metadata=table)
    assert corpus.metadata["year"] == [year]
