"""Keywords in context."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.errors import UnknownWordError
from strategies import corpora


@given(corpora(max_length=80), st.integers(0, 3), st.integers(1, 3), st.sampled_from([None, "b"]))
def test_lines_match_a_plain_search(lines, width, window, near):
    lines = [*lines, ["a", "b"]]
    expected = [
        (" ".join(line[:i][::-1][:width][::-1]), " ".join(line[i + 1 :][:width]), document)
        for document, line in enumerate(lines)
        for i, word in enumerate(line)
        if word == "a" and (near is None or near in line[max(0, i - window) : i + window + 1])
    ]
    corpus = lx.Corpus.from_tokens(lines)
    found = corpus.concordance("a", near=near, window=window, width=width, limit=None)
    assert [(left, right, document) for left, _, right, _, document in found] == expected


def test_the_text_is_as_written_and_has_its_source(tmp_path):
    path = tmp_path / "a.txt"
    path.write_text("Title\n\nOh, the DOGS (all two) bark.\nA dog.\n")
    corpus = lx.Corpus.read(path)
    found = corpus.concordance("dog", terms=lx.Terms(stem="plural"), limit=1)
    assert found == [("Oh, the", "DOGS", "(all two) bark.", f"{path}:3", 0)]
    with pytest.raises(UnknownWordError, match="near="):
        corpus.concordance("the dogs")


def test_a_part_of_speech_narrows_the_search(tmp_path):
    (tmp_path / "a.vrt").write_text("a\tDT\nrun\tNN\n\nwe\tPRP\nrun\tVB\n")
    found = lx.Corpus.read(tmp_path).concordance("run", terms=lx.Terms(target_pos="v"))
    assert found.column("left") == ["we"]
