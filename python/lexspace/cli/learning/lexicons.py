"""`lexspace lexicon`."""

from pathlib import Path
from typing import Any

import click

from ..._base.results import Table
from ...lexicon import Lexicon, read_labels, read_words
from ..models import file_argument, model_argument, open_model
from ..options import list_option, options, table_options, take
from ..output import emit, format_options, json_option
from ..writing import Writing, is_forced, output_option, save
from .options import training_options

_SHOWN_WORDS = 12

_making_options = options(
    click.option("--part", type=click.Choice(["embedding", "space"]), help="Of a model folder."),
    output_option(holds="lexicon", help="Save the lexicon."),
    output_option("--csv", help="Write every word with its label and score."),
    json_option,
)


@click.group()
def lexicon() -> None:
    """Label or score a whole vocabulary, from a few labelled words."""


@lexicon.command(cls=Writing)
@model_argument
@click.argument("labels", required=False)
@click.option("--words", multiple=True, metavar="LABEL=FILE", help="A label's words, one a line.")
@click.option("--classes", is_flag=True, help="Read numbers as labels, not as ratings.")
@table_options
@training_options
@click.option("--spelling/--no-spelling", default=None, help="Learn from letters too.")
@click.option("--normalize/--no-normalize", default=True, help="Scale rows to unit length.")
@output_option(
    "--hidden-output", holds="embedding", help="Save the network's hidden layer as an embedding."
)
@_making_options
def grow(
    model: Path, labels: str | None, words: tuple[str, ...], classes: bool, **given: Any
) -> None:
    """Learn from LABELS, a table of words and their labels or ratings, or from --words."""
    reading = take(given, "separator", "encoding")
    part, as_json, layer = map(given.pop, ("part", "as_json", "hidden_output"))
    output, csv = given.pop("output"), given.pop("csv")
    lists = [text.partition("=")[::2] for text in words]
    if not all(label and path for label, path in lists) or not (labels or lists):
        raise click.UsageError("give a table of labels, or --words LABEL=FILE for each label")
    if layer and given["classifier"] != "network":
        raise click.UsageError("--hidden-output needs --classifier network")
    pairs = read_labels(labels, **reading) if labels else []
    if classes:
        pairs = [(word, label if isinstance(label, str) else f"{label:g}") for word, label in pairs]
    for label, path in lists:
        pairs += [(word, label) for word in read_words(path, encoding=reading["encoding"])]
    grown = Lexicon.grow(_open(model, part), pairs, **given)
    if layer:
        save(grown.hidden, layer)
    _finish(grown, output, csv, as_json)


@lexicon.command(cls=Writing)
@model_argument
@list_option("--positive", required=True, metavar="WORD,...", help="The seeds of the high end.")
@list_option("--negative", required=True, metavar="WORD,...", help="The seeds of the low end.")
@click.option("-m", "--measure", default="cosine", help="How to compare a word with a seed.")
@_making_options
def seeds(
    model: Path,
    part: str | None,
    output: Path | None,
    csv: Path | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Score each word by its similarity to two sets of seed words, without training."""
    _finish(Lexicon.from_seeds(_open(model, part), **given), output, csv, as_json)


@lexicon.command()
@file_argument
@click.argument("words", nargs=-1)
@click.option("-k", type=int, default=_SHOWN_WORDS, help="How many new words for each label.")
@click.option("--min-count", type=int, default=0, help="Leave out rarer new words.")
@format_options
def show(file: Path, words: tuple[str, ...], k: int, min_count: int, as_json: bool) -> None:
    """Look WORDS up in a saved lexicon, or list the best new words for each label."""
    saved: Lexicon = open_model(file, "lexicon")
    emit(saved.table(list(words) or _best(saved, k, min_count)), as_json)


def _open(model: Path, part: str | None) -> Any:
    return open_model(model, *([part] if part else ["embedding", "space"]))


def _ends(made: Lexicon, k: int, least: int = 0) -> dict[str, list[str]]:
    ends: dict[str, dict[str, Any]] = {str(label): {"label": label} for label in made.classes}
    ends = ends or {"highest": {}, "lowest": {"lowest": True}}
    return {name: made.top(k=k, min_count=least, **how).words for name, how in ends.items()}


def _best(made: Lexicon, k: int, least: int) -> list[str]:
    return list(dict.fromkeys(word for words in _ends(made, k, least).values() for word in words))


def _finish(made: Lexicon, output: Path | None, csv: Path | None, as_json: bool) -> None:
    if output:
        save(made, output)
    if csv:
        made.table().to_csv(csv, force=is_forced())
    unused = {"unknown": made.unknown, "conflicting": made.conflicting}
    found = _ends(made, _SHOWN_WORDS)
    if as_json:
        emit(made.info() | unused | {"new": found}, as_json)
        return
    for name, words in unused.items():
        more = len(words) - _SHOWN_WORDS
        unused[name] = words[:_SHOWN_WORDS] + [f"and {more:,} more (see --json)"] * (more > 0)
    emit(made.info() | unused, as_json)
    rows = [(label, ", ".join(words)) for label, words in found.items()]
    click.echo(f"\n{Table(('label', 'new words'), rows)}")
