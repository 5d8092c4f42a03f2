"""No command destroys a file that it cannot make again."""

import shutil
from pathlib import Path

import pytest

import lexspace as lx
from lexspace.cli.writing import Writing
from test_cli import SAMPLE, as_json, commands, run

BUILD = "build", "books/a.txt", "--no-hypernymy", "--no-phrases"


@pytest.fixture(autouse=True)
def books(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("books").mkdir()
    shutil.copy(SAMPLE, "books/a.txt")
    Path("books/b.txt").write_text("the cat sat and a dog ran " * 9)


def refusal(*arguments):
    """The message of a command that must fail and change no file."""

    def files():
        return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    before, result = files(), run(*arguments)
    assert (result.exit_code, files()) == (1, before)
    return result.output


@pytest.mark.parametrize("command", ["count", "sgns"])
def test_a_forgotten_output_name_costs_no_text(command):
    assert "exists: choose another" in refusal(command, "-o", "books/a.txt", "books/b.txt")


def test_an_empty_or_saved_file_is_replaced():
    Path("out").touch()
    for book in ("books/a.txt", "books/b.txt"):
        assert as_json("count", book, "-o", "out")["total"] == lx.load("out").total


def test_a_saved_file_of_another_kind_is_replaced_only_by_force():
    as_json(*BUILD, "-o", "m")
    assert "holds space" in refusal("count", "books", "-o", "m/space.lex")
    as_json("count", "books", "-o", "m/space.lex", "--force")
    assert "holds counts" in refusal(*BUILD, "-o", "m")
    as_json(*BUILD, "-o", "m", "--force")
    assert isinstance(lx.load("m/space.lex"), lx.Space)


@pytest.mark.parametrize(
    "command",
    [
        "evaluate m gold.csv --plot",
        "lexicon seeds m --positive dog --negative tea --csv",
        "export m --format triples -o",
        "count books --metadata dates.csv -o",
    ],
)
def test_force_replaces_an_unrelated_file_but_never_an_input(command):
    as_json(*BUILD, "-o", "m")
    Path("gold.csv").write_text("poodle,dog,true\ndog,tea,false\n")
    Path("dates.csv").write_text("file,year\na,1\nb,2\n")
    Path("mine").write_text("mine")
    assert "--force" in refusal(*command.split(), "mine")
    named = [word for word in command.split() if word.endswith(".csv")]
    for read in [*named, "books/b.txt" if "books" in command else "m/counts.lex"]:
        assert "one of the inputs" in refusal(*command.split(), read, "--force")
    as_json(*command.split(), "mine", "--force")
    assert Path("mine").read_bytes() != b"mine"


def test_two_outputs_need_two_names():
    as_json(*BUILD, "-o", "m")
    result = run("lexicon", "seeds", "m", "--positive=dog", "--negative=tea", "-ox", "--csv=x")
    assert (result.exit_code, list(Path().glob("*x"))) == (2, [])


def test_a_selection_does_not_replace_the_corpus_that_it_is_from():
    as_json("build", "books", "--no-hypernymy", "-o", "m")
    assert "one of the inputs" in refusal("build", "m", "--select", "file=books/a.txt", "-o", "m")


def test_every_command_with_an_output_checks_it():
    writers = [it for it in commands() if any(hasattr(p, "holds") for p in it.params)]
    assert len(writers) > 10
    assert all(isinstance(it, Writing) for it in writers)


def test_export_replaces_only_by_force():
    as_json(*BUILD, "-o", "m")
    assert "--force" in refusal("export", "m", "--format", "triples", "-o", "books/a.txt")
    Path("v.vocab").write_text("mine")
    export = "export", "m", "--format", "cooccur", "-o", "v.bin"
    assert "v.vocab exists" in refusal(*export)
    as_json(*export, "--force")
    assert lx.Counts.from_glove("v.bin", "v.vocab").words == lx.load("m/counts.lex").words


def test_build_keeps_trained_vectors_but_for_another_text_only_by_force():
    as_json(*BUILD, "-o", "m")
    as_json("sgns", "books/a.txt", "--dim", 4, "--epochs", 1, "-o", "m")
    trained = Path("m/embedding.lex").read_bytes()
    assert "no build made" in refusal(*BUILD, "--svd", 4, "-o", "m")
    assert "embedding.lex" not in run(*BUILD, "--window", 2, "-o", "m").output
    other = "build", "books/b.txt", "--no-hypernymy", "-o", "m"
    assert "made for another text" in refusal(*other)
    with pytest.raises(lx.FileError, match="made for another text"):
        lx.build(lx.Corpus.read("books/b.txt"), hypernymy=False).save("m")
    assert "made before this text: embedding.lex" in run(*other, "--force").output
    assert Path("m/embedding.lex").read_bytes() == trained


@pytest.mark.parametrize("text", ["books", "books/a.txt"])
def test_a_text_that_has_grown_is_built_again_beside_its_vectors(text):
    as_json(*BUILD, "-o", "m")
    as_json("sgns", "m", "--dim", 4, "--epochs", 1, "-o", "m")
    with open("books/a.txt", "a") as book:
        book.write("\nOne more line.")
    result = run("build", text, "--no-hypernymy", "-o", "m")
    assert result.exit_code == 0
    assert "made before this text: embedding.lex" in result.output


@pytest.mark.parametrize("text", ["books", "books/a.txt", "books/*.txt"])
def test_a_model_does_not_go_among_its_texts(text):
    assert "holds the text" in refusal("build", text, "-o", "books")


def test_a_space_without_cells_is_not_saved():
    options = "--context", "documents", "--document", "file"
    assert "only one document" in refusal(*BUILD, *options, "-o", "m")
    assert "--shift" in refusal(*BUILD, "--shift", 1e9, "-o", "m")


def test_a_file_of_the_wrong_kind_comes_with_a_remedy():
    as_json("count", "books", "-o", "counts.lex")
    assert "`lexspace build`" in refusal("neighbors", "counts.lex", "dog")


def test_a_part_of_a_model_is_replaced_only_from_its_own_text():
    as_json(*BUILD, "--svd", "5", "-o", "m")
    assert "part of a model" in refusal("count", "books/b.txt", "-o", "m/counts.lex")
    assert "part of a model" in refusal("sgns", "books/b.txt", "-o", "m")
    assert as_json("count", "m", "-o", "m/counts.lex")["total"] == lx.load("m/counts.lex").total


@pytest.mark.parametrize("output", ["m", "m/embedding.lex"])
def test_vectors_of_another_text_enter_a_model_only_by_force(output):
    as_json(*BUILD, "-o", "m")
    command = "sgns", "books/b.txt", "--dim", 4, "--subsample", 0, "-o", output
    assert "m is a model of another text" in refusal(*command)
    as_json(*command, "--force")
    assert lx.load("m").embedding.words == lx.load("m/embedding.lex").words


def test_a_saved_object_does_not_take_the_name_of_another_format():
    assert "end its name in .lex" in run("sgns", "books", "-o", "vectors.txt").output
    assert not Path("vectors.txt").exists()


@pytest.mark.parametrize(
    ("command", "advice"),
    [
        ("neighbours m dog", "Did you mean 'neighbors'?"),
        ("senses m dog", "show"),
        ("neighbors m hot dog", "Put a phrase in quotation marks"),
        ("neighbors dog m", "no model folder or saved file of that name"),
        ("neighbors m/embedding.lex dog", "add one with `lexspace embed"),
    ],
)
def test_a_slip_is_told_its_remedy(command, advice):
    as_json(*BUILD, "-o", "m")
    result = run(*command.split())
    assert result.exit_code
    assert advice in result.output
