"""What the commands take from word lists and model folders."""

import pytest

import lexspace as lx
from lexspace.text.word_lists import read_single_words
from test_cli import SAMPLE, as_json, run


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "word,freq\ndog,3\ncat,2\n"),
        ("a.csv", "Wort;Zahl\ndog;0,3\ncat;2\n"),
        ("a.csv", ",word,kind\n0,dog,pet\n1,cat,pet\n"),
        ("a.csv", "word\ndog\ncat\n"),
        ("a.csv", "dog,cat\n"),
        ("a.txt", "dog 3\ncat 2\n"),
        ("a.txt", "word  frequency\ndog  12,345\ncat  2\n"),
        ("a.txt", "dog cat\n"),
        ("a.csv", "word,freq\ndog,3\ncat,2\nTotal,5\n"),
        ("a.csv", "My pets;\n;\nWord;Notes\ndog;big\ncat;\n"),
        ("a.txt", "dog\t3\ncat\t2\n"),
        ("a.txt", "# pets\ndog,\ncat\n"),
    ],
)
def test_a_word_list_may_be_a_table(tmp_path, name, content):
    (tmp_path / name).write_text(content)
    assert read_single_words(tmp_path / name) == ["dog", "cat"]


def test_marks_in_a_vocabulary_are_words(tmp_path):
    (tmp_path / "vocab.txt").write_text('the 9\n" 5\ndog 3\n"x" 2\n, 2\ntotal 1\n')
    assert read_single_words(tmp_path / "vocab.txt") == ["the", '"', "dog", '"x"', ",", "total"]


def test_lemmas_from_a_table(tmp_path):
    (tmp_path / "lemmas.csv").write_text("Lemma;Word\ndog;poodle\n;cat\n")
    found = as_json("frequencies", SAMPLE, "-n", 0, "--lemmas", tmp_path / "lemmas.csv")
    expected = lx.Corpus.read(SAMPLE).frequencies(lx.Terms(lemma={"poodle": "dog"}))
    assert found == expected.to_records()


def test_a_table_is_printed_as_csv_on_request():
    result = run("frequencies", SAMPLE, "-n", 3, "--csv")
    expected = lx.Corpus.read(SAMPLE).frequencies(limit=3).to_csv()
    assert result.stdout_bytes == expected.encode("utf-8-sig")
    assert run("frequencies", SAMPLE, "--csv", "--json").exit_code == 2


@pytest.mark.parametrize("context", ["documents", "baskets"])
def test_one_document_as_the_only_context_is_pointed_out(tmp_path, context):
    count = "count", SAMPLE, "--context", context, "-o", tmp_path / "counts.lex"
    assert run(*count).stderr.startswith("Warning: there is only one document")
    assert run(*count, "--document", "line").stderr == ""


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
