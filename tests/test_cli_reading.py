"""What the commands take from word lists and model folders."""

import pytest

import lexspace as lx
from lexspace.terms import read_word_list
from test_cli import SAMPLE, as_json


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "word,freq\ndog,3\ncat,2\n"),
        ("a.csv", "Wort;Zahl\ndog;0,3\ncat;2\n"),
        ("a.csv", ",word,kind\n0,dog,pet\n1,cat,pet\n"),
        ("a.csv", "word\ndog\ncat\n"),
        ("a.csv", "dog,cat\n"),
        ("a.txt", "dog\t3\ncat\t2\n"),
        ("a.txt", "# pets\ndog,\ncat\n"),
    ],
)
def test_a_word_list_may_be_a_table(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert read_word_list(tmp_path / name) == ["dog", "cat"]


def test_a_model_folder_gives_its_terms_and_its_words(tmp_path):
    model, output = tmp_path / "model", tmp_path / "counts.lex"
    as_json("build", SAMPLE, "-o", model, "--stem", "plural", "--no-hypernymy")
    for command, *rest in [("frequencies",), ("concordance", "dog", "-n", 500)]:
        stemmed = as_json(command, model, *rest)
        assert stemmed == as_json(command, SAMPLE, *rest, "--stem", "plural")
        assert stemmed != as_json(command, model, *rest, "--lowercase")
    for source in (model, model / "space.lex"):
        as_json("count", SAMPLE, "-o", output, "--vocabulary", source)
        assert lx.load(output).words == lx.load(model / "counts.lex").words
