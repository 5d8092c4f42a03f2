"""Commands that take a model folder for their text use its settings."""

import csv
import shutil
from pathlib import Path

import pytest

import lexspace as lx
from test_cli import SAMPLE, as_json, run

SETTINGS = "--window", "2", "--stem", "plural"


@pytest.fixture(autouse=True)
def model(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    as_json("build", SAMPLE, "--document", "line", *SETTINGS, "--min-count", "2", "-o", "m")


def test_an_interval_is_for_the_models_own_score():
    def score(*options):
        question = "--pair", "dogs", "animals", "--measure", "invcl", "--replicates", "4"
        return as_json("bootstrap", "m", *question, *options)[0]["invcl"]

    assert score() == pytest.approx(lx.load("m/space.lex").score("dog", "animal", "invcl"))
    counts = lx.load("m/corpus.lex").count(lx.Window(3), terms=lx.Terms(stem="plural"), min_count=2)
    expected = counts.weight("ppmi").score("dog", "animal", "invcl")
    assert score("--window", "3", "--context-power", "1") == pytest.approx(expected)


def test_comparing_uses_the_models_window_and_terms():
    lines = [it for it in Path(SAMPLE).read_text("utf-8").splitlines() if it]
    with open("posts.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("text", "side"), *((it, n % 2) for n, it in enumerate(lines))])
    as_json("build", "posts.csv", *SETTINGS, "--no-hypernymy", "-o", "m")
    question = "--by", "side", "--min-count", "5", "--min-documents", "3"
    assert as_json("compare", "m", *question) == as_json(
        "compare", "posts.csv", *SETTINGS, *question
    )
    lines = as_json("compare", "m", *question, "--word", "the", "--show", "lines", "-n", "7")
    assert len(lines) == 14


def test_a_model_inside_the_folder_of_texts_is_not_text():
    Path("books").mkdir()
    shutil.copy(SAMPLE, "books/a.txt")
    first = as_json("build", "books", "-o", "books/model")
    again = run("build", "books", "--no-hypernymy", "-o", "books/model")
    assert "Removed" in again.stderr
    assert lx.load("books/model/corpus.lex").info()["tokens"] == first["tokens"]


def test_paired_tests_as_csv():
    Path("gold.tsv").write_text(
        "dog\tanimal\tTrue\ncat\tanimal\tTrue\ndog\tcat\tFalse\ntea\tdog\tFalse"
    )
    arguments = "evaluate", "m", "gold.tsv", "--measure", "invcl,cosine", "--paired"
    (row,) = csv.DictReader(run(*arguments, "--csv").stdout.lstrip("\ufeff").splitlines())
    test = lx.compare_models(*[lx.load("m/space.lex")] * 2, "gold.tsv", ("invcl", "cosine"))
    assert (row["gold"], float(row["p"])) == ("gold.tsv", test.p_value)
