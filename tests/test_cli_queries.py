"""The commands that ask a model about words."""

import json

import pytest
from click.testing import CliRunner

import lexspace as lx
from lexspace.cli import main


@pytest.fixture(scope="module")
def space():
    return lx.sample_corpus().count(lx.Window(2), min_count=1).weight()


@pytest.fixture(scope="module")
def folder(space, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    lx.sample_corpus().save(folder / "corpus.lex")
    space.save(folder / "space.lex")
    return folder


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


def answer(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_score_names_its_measure_and_gives_both_directions(space, folder):
    assert answer("score", folder, "Poodle", "dog", "-m", "weeds_prec") == {
        "narrower": "Poodle",
        "broader": "dog",
        "measure": "weeds_prec",
        "score": space.score("poodle", "dog", "weeds_prec"),
        "reverse": space.score("dog", "poodle", "weeds_prec"),
    }
    assert "clarke_de" in run("score", folder / "space.lex", "poodle", "dog").stdout


@pytest.mark.parametrize("command", ["neighbors", "broader", "narrower"])
def test_searches(command, space, folder):
    search = getattr(space, command)
    assert answer(command, folder, "dog") == search("dog").to_records()
    found = answer(command, folder, "dog", "-k", 3, "-m", "lin", "--min-count", 4)
    assert found == search("dog", 3, "lin", min_count=4).to_records()
    assert [it["word"] for it in answer(command, folder, "dog", "--candidate", "cat")] == ["cat"]


def test_contexts(space, folder):
    assert (
        answer("contexts", folder, "dog", "-k", 4)
        == lx.load(folder).contexts("dog", 4).to_records()
    )


def test_explain_quotes_the_folders_corpus(space, folder):
    found = answer("explain", folder, "poodle", "dog")
    assert sum(row["contribution"] for row in found["shared"]) == pytest.approx(found["score"])
    assert {line["word"].lower() for line in found["lines"]} == {"poodle", "dog"}
    assert answer("explain", folder / "space.lex", "poodle", "dog")["lines"] is None
    assert "in the corpus" in run("explain", folder, "poodle", "dog", "-m", "balapinc").stdout


def test_an_embedding_answers_by_cosine(space, tmp_path):
    embedding, path = space.svd(10), tmp_path / "embedding.lex"
    embedding.save(path)
    assert answer("neighbors", path, "dog") == embedding.neighbors("dog").to_records()
    assert answer("score", path, "cat", "dog")["score"] == embedding.score("cat", "dog")
    assert "needs" in run("broader", path, "dog").stderr


def test_an_unknown_word_is_one_line(folder):
    result = run("neighbors", folder, "poodel")
    assert result.exit_code == 1
    assert result.stderr.count("\n") == 1
    assert 'did you mean "poodle"' in result.stderr


def test_an_empty_list_names_its_option_as_the_shell_takes_it(tmp_path):
    lx.build(lx.sample_corpus(), min_count=2).save(tmp_path / "model")
    assert "not known; --min-score 0 shows" in run("broader", tmp_path / "model", "wet").stdout
