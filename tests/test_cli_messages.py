"""Messages name only options that the command has, as it spells them."""

import click
import pytest

from lexspace.cli import main
from lexspace.cli.messages import for_shell, note_command
from test_cli import run


@pytest.mark.parametrize(
    ("command", "message", "shown"),
    [
        ("build", "guesses, which min_score=0 lists, or english=True.", "guesses."),
        ("broader", "none; min_score=0 shows them", "none; --min-score 0 shows them"),
        ("score", "none; min_score=0.5 shows them", "none"),
        ("compare", "mend that, or pass ordered=False", "mend that, or pass --unordered"),
        ("taxonomy", "save it (for UTF-16, set encoding=)", "save it"),
        (
            "count",
            "save it (for UTF-16, set encoding=)",
            "save it (for UTF-16, set --encoding)",
        ),
        ("sweep", "no rows; if so, name it with separator=", "no rows"),
        ("count", "no match; year=1990 is in none", "no match; year=1990 is in none"),
    ],
)
def test_options_are_respelled_or_left_out(command, message, shown):
    with click.Context(main) as context:
        note_command(context, main.get_command(context, command), [])
        assert for_shell(message) == shown


@pytest.mark.parametrize("name", ["a (english=1).txt", "a; separator=1.txt", "a k=3.txt"])
def test_a_file_keeps_its_name(tmp_path, name):
    assert name in run("taxonomy", tmp_path, "--terms", tmp_path / name).stderr


def test_patterns_are_asked_for_where_a_model_is_built(tmp_path):
    text, model = tmp_path / "text.txt", tmp_path / "model"
    text.write_text("Pudel bellen laut\nHunde bellen laut\n" * 10, encoding="utf-8")
    advice = ". Build the model again with patterns for its language"
    assert f"{advice} (pass --pattern).\n" in run("build", text, "-o", model).stderr
    assert f"{advice}.\n" in run("taxonomy", model, "pudel", "hunde").stderr


def test_a_list_in_another_encoding(tmp_path):
    (tmp_path / "terms.txt").write_text("café\n", encoding="cp1252")
    printed = run("taxonomy", tmp_path, "--terms", tmp_path / "terms.txt").stderr
    assert printed.endswith("save this file as UTF-8\n")


@pytest.mark.parametrize("command", ["neighbors", "contexts"])
def test_a_capitalised_word_that_is_mostly_another(tmp_path, command):
    text = "das alte Schloss steht\n" * 10 + "er schloss die Tür\n" * 30
    (tmp_path / "text.txt").write_text(text, encoding="utf-8")
    run("build", tmp_path / "text.txt", "-o", tmp_path / "lower")
    run("build", tmp_path / "text.txt", "-o", tmp_path / "kept", "--keep-case")
    note = run(command, tmp_path / "lower", "Schloss").stderr
    assert "includes schloss, which is 75% of the uses" in note
    assert "--keep-case" in note
    for folder, word in [("lower", "schloss"), ("lower", "Tür"), ("kept", "Schloss")]:
        assert not run(command, tmp_path / folder, word).stderr
