"""`lexspace classify`."""

from pathlib import Path
from typing import Any

import click

from ..._base.results import Table
from ...evaluation import read_gold
from ...models.entailment_classifier import EntailmentClassifier
from ..models import file_argument, model_argument, open_model, whole_model
from ..options import GOLD_OPTIONS, gold_options, list_option, take, where_option
from ..output import emit, format_options, json_option
from ..writing import Writing, output_option, save
from .options import training_options


@click.group()
def classify() -> None:
    """Learn entailment from labelled word pairs."""


@classify.command(cls=Writing)
@model_argument
@click.argument("gold")
@click.option("--with", "others", multiple=True, metavar="MODEL", help="Add a model's features.")
@list_option("-m", "--measure", "measures", metavar="NAME,...", help="A space's measures to use.")
@click.option("--vectors/--no-vectors", default=True, help="Use an embedding's vectors too.")
@training_options
@list_option("--fold", help="Learn only from these folds of GOLD, such as train.")
@where_option
@gold_options
@output_option(holds="entailment_classifier", help="Save the classifier, with its models.")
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
    rows = read_gold(gold, task="detection", **take(given, *GOLD_OPTIONS))
    rows = rows.select(given.pop("fold"), given.pop("where"))
    models = [whole_model(model), *map(whole_model, others)]
    chosen = {name: value for name, value in given.items() if value is not None}
    classifier = EntailmentClassifier.fit(models, rows, **chosen)
    if output:
        save(classifier, output)
    emit(classifier.info() | ({"unknown": classifier.unknown} if as_json else {}), as_json)


@classify.command()
@file_argument
@click.argument("narrower")
@click.argument("broader", nargs=-1)
@click.option("-k", type=int, default=10, help="How many words to list without BROADER.")
@format_options
def score(file: Path, narrower: str, broader: tuple[str, ...], k: int, as_json: bool) -> None:
    """How likely NARROWER is to entail each BROADER word, or the likeliest such words."""
    classifier: EntailmentClassifier = open_model(file, "entailment_classifier")
    if not broader:
        emit(classifier.broader(narrower, k), as_json)
        return
    rows = [(narrower, word, classifier.score(narrower, word)) for word in broader]
    emit(Table(("narrower", "broader", "probability"), rows), as_json)
