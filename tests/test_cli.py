"""The commands that build, count and describe models."""

import json
import os
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

import lexspace as lx
from lexspace.cli import main

SAMPLE = Path(lx.__file__).parent / "text" / "sample.txt"


def run(*arguments, **options):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False, **options)


def as_json(*arguments, **options):
    result = run(*arguments, "--json", **options)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def commands(group=main):
    for name in group.list_commands(click.Context(group)):
        found = group.get_command(None, name)
        yield from commands(found) if isinstance(found, click.Group) else [found]


def test_every_command_and_option_has_help():
    for command in commands():
        assert command.help
        assert command.get_help(click.Context(command)).startswith("Usage:")
    options = [(it.name, p) for it in commands() for p in it.params if isinstance(p, click.Option)]
    assert [(name, option.name) for name, option in options if not option.help] == []


def test_redirected_output_is_utf_8():
    command = [sys.executable, "-m", "lexspace", "frequencies", "-"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert (
        "собака"
        in subprocess.check_output(command, input="собака".encode(), env=environment).decode()
    )


def test_the_demo_answers_the_three_questions():
    results = as_json("demo")
    assert results["neighbors"][0]["word"] in ("beer", "wine")
    assert results["broader"][0]["word"] == "dog"
    assert "A poodle is a kind of dog" in run("demo").output


def test_build_gives_what_python_gives_and_says_how(tmp_path):
    model = tmp_path / "model"
    facts = as_json("build", SAMPLE, "-o", model, "--window", 2, "--min-count", 2, "--svd", 8)
    assert (facts["weight"]["name"], facts["weight"]["context_power"]) == ("ppmi", 0.75)
    counts = lx.Corpus.read(SAMPLE).count(lx.Window(2), min_count=2, phrases=True)
    built, expected = lx.load(model).space, counts.weight("ppmi", context_power=0.75)
    assert (built.words, built.contexts) == (expected.words, expected.contexts)
    assert built.settings == expected.settings
    assert (built.to_scipy() != expected.to_scipy()).nnz == 0
    assert set(as_json("info", model)) == {"corpus", "counts", "space", "embedding", "hypernymy"}
    assert "dog" in [row["word"] for row in as_json("broader", model, "poodle")][:3]


def test_building_again_leaves_no_stale_part_and_no_other_file_harmed(tmp_path):
    as_json("build", SAMPLE, "-o", tmp_path, "--svd", 4)
    (tmp_path / "notes.md").write_text("mine")
    as_json("build", tmp_path, "-o", tmp_path, "--window", 1, "--no-hypernymy")
    names = sorted(path.name for path in tmp_path.iterdir())
    assert names == ["corpus.lex", "counts.lex", "manifest.lex", "notes.md", "space.lex"]
    assert lx.load(tmp_path / "space.lex").settings["context"]["left"] == 1


def test_count_reads_standard_input(tmp_path):
    command = [sys.executable, "-m", "lexspace", "count", "-", "-o", tmp_path / "counts.lex"]
    command += ["--split", "whitespace", "--min-count", "1", "--window", "2", "--json"]
    done = subprocess.run(command, input=b"a B a", capture_output=True, check=True)
    assert (json.loads(done.stdout)["total"], done.stderr) == (6, b"")
    assert lx.load(tmp_path / "counts.lex")["a", "B"] == 2


def test_count_does_not_overwrite_its_text(tmp_path):
    text = tmp_path / "text.txt"
    text.write_text("a b " * 9)
    assert run("count", text, "-o", text).exit_code == 1
    assert text.read_text() == "a b " * 9


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["count", "absent.txt", "-o", "out.lex"], "matches no file"),
        (["count", SAMPLE, "-o", "absent/out.lex"], "does not exist"),
        (["count", SAMPLE, "-o", "out.lex", "--min-count", 9999], "lower min_count"),
        (["count", SAMPLE, "-o", "out.lex", "--memory", "1MB"], "minimum"),
        (["count", SAMPLE, "-o", "out.lex", "--window", "wide"], "not a valid integer"),
        (["count", SAMPLE], "Missing option"),
        (["info", SAMPLE], "not a lexspace file"),
        (["neighbors", ".", "dog"], "lexspace build"),
        (["nieghbors"], "No such command"),
    ],
)
def test_an_error_is_one_line(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = run(*arguments)
    assert result.exit_code != 0
    assert (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert cause in result.stderr
    assert not list(tmp_path.iterdir())
