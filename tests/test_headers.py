"""Telling a table's header from its titles and its data, and a table from a list."""

import pytest

import lexspace as lx


@pytest.fixture
def saved(tmp_path):
    def save(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


@pytest.mark.parametrize(
    "top", ["My posts;;updated 2024\nid;kind;text", "Export;2020\nid;;text", "id;;text"]
)
def test_a_title_or_a_header_may_have_gaps(saved, top):
    corpus = lx.Corpus.read(saved("posts.csv", f"{top}\n1;photo;first post\n2;link;second post"))
    assert [corpus.text(0), corpus.text(1)] == ["first post", "second post"]


@pytest.mark.parametrize("rows", ["1,text,first\n2,link,second", "a,text,first\nb,text,second"])
def test_a_row_of_data_is_no_header(saved, rows):
    with pytest.raises(lx.InputError, match='no "text" among'):
        lx.Corpus.read(saved("posts.csv", f"id,,comment\n{rows}"))


def test_a_running_list_is_not_cut_down_to_a_column(saved):
    text = "the, of, word, and\nin, is, it, that\n"
    with pytest.raises(lx.InputError, match="a header or a list"):
        lx.Terms(stop_words=saved("stop.txt", text))
    assert lx.Terms(stop_words=saved("stop.csv", text)).stop_words == ("it",)


@pytest.mark.parametrize(("file", "year"), [("sub/a.txt", 2), ("ch1.2.txt", 4)])
def test_rows_for_files_that_are_not_read_change_nothing(saved, file, year):
    table = saved("dates.csv", "file,year\na.txt,1\nsub/a.txt,2\nch1,3\nch1.2,4\n")
    with pytest.warns(UserWarning, match="match no file"):
        corpus = lx.Corpus.read(saved(file, "some text"), metadata=table)
    assert corpus.metadata["year"] == [year]
