"""`lexspace classify`."""

from pathlib import Path
from typing import Any

import click

from ...entailment_classifier import EntailmentClassifier
from ...evaluation import read_gold
from ...results import Table
from ..evaluation.options import list_option, where_option
from ..models import model_argument, open_model, part
from ..output import emit, json_option, output_option
from .options import protect, table_options, training_options

_KINDS = ("space", "embedding")
_READING = ("word_columns", "value_column", "positive", "separator", "encoding")


@click.group()
def classify() -> None:
    """Learn entailment from labelled word pairs."""


@classify.command()
@model_argument
@click.argument("gold")
@click.option("--with", "others", multiple=True, metavar="MODEL", help="Add a model's features.")
@list_option("-m", "--measure", "measures", metavar="NAME,...", help="A space's measures to use.")
@click.option("--vectors/--no-vectors", default=True, help="Use an embedding's vectors too.")
@training_options
@list_option("--fold", help="Learn only from these folds of GOLD, such as train.")
@where_option
@list_option("--word-columns", metavar="A,B", help="The words' columns: names or numbers.")
@click.option("--value-column", metavar="COLUMN", help="The labels' column.")
@list_option("--positive", metavar="LABEL,...", help="The labels that count as true.")
@table_options
@output_option(help="Save the classifier, with its models.")
@json_option
def fit(
    model: Path,
    gold: str,
    others: tuple[str, ...],
    output: Path | None,
    as_json: bool,
    **given: Any,
) -> None:
    """Learn from the pairs in GOLD, and validate on pairs that share no word with them.

    A model folder gives both its space and its embedding.
    """
    protect([output], [model, gold, *others])
    rows = read_gold(gold, task="detection", **{name: given.pop(name) for name in _READING})
    rows = rows.select(given.pop("fold"), given.pop("where"))
    models = []
    for path in [model, *map(Path, others)]:
        files = [part(path, kind) for kind in _KINDS if part(path, kind).exists()] or [path]
        models += [open_model(file, *_KINDS) for file in files]
    chosen = {name: value for name, value in given.items() if value is not None}
    classifier = EntailmentClassifier.fit(models, rows, **chosen)
    if output:
        classifier.save(output)
    emit(classifier.info() | ({"unknown": classifier.unknown} if as_json else {}), as_json)


@classify.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("narrower")
@click.argument("broader", nargs=-1)
@click.option("-k", type=int, default=10, help="How many words to list without BROADER.")
@json_option
def score(file: Path, narrower: str, broader: tuple[str, ...], k: int, as_json: bool) -> None:
    """How likely NARROWER is to entail each BROADER word, or the likeliest such words."""
    classifier: EntailmentClassifier = open_model(file, "entailment_classifier")
    if not broader:
        emit(classifier.broader(narrower, k), as_json)
        return
    rows = [(narrower, word, classifier.score(narrower, word)) for word in broader]
    emit(Table(("narrower", "broader", "probability"), rows), as_json)
