"""Commands that ask a model about words."""

from pathlib import Path
from typing import Any

import click

from .._base.results import Table
from ..measures import INCLUSION, MEASURES
from .messages import for_shell
from .models import model_argument, note_case, whole_model, with_corpus
from .options import Decorator, options
from .output import emit, format_options, json_option


def _measure_option(default: str, *others: str) -> Decorator:
    return click.option(
        "-m",
        "--measure",
        type=click.Choice([*others, *MEASURES]),
        metavar="NAME",
        help=f"One of {', '.join([*others, *MEASURES])}.  [default: {default}]",
    )


def _k_option(what: str) -> Decorator:
    return click.option("-k", default=10, type=click.IntRange(1), help=f"{what} to show.")


_ENTAILMENT = f"the folder's hypernymy model, or else {INCLUSION}"
_entailment_option = _measure_option(_ENTAILMENT)
_pair_option = _measure_option(_ENTAILMENT, "thesaurus")
_min_score_option = click.option(
    "--min-score",
    type=click.FloatRange(0, 1),
    help="Only answers that score this much.  [default: leave out those that are probably wrong]",
)


_search_options = options(
    model_argument,
    click.argument("word"),
    _k_option("Words"),
    click.option(
        "--min-count", type=click.IntRange(0), help="Only words seen at least this often."
    ),
    click.option("--max-count", type=click.IntRange(0), help="Only words seen at most this often."),
    click.option(
        "--candidate",
        "candidates",
        multiple=True,
        metavar="WORD",
        help="Only this word; may be repeated.",
    ),
    format_options,
)


@click.command()
@model_argument
@click.argument("narrower")
@click.argument("broader")
@_pair_option
@format_options
def score(model: Path, narrower: str, broader: str, measure: str | None, as_json: bool) -> None:
    """Score how far NARROWER entails BROADER, and the reverse, or how alike they are."""
    opened = whole_model(model)
    pairs = [(narrower, broader), (broader, narrower)]
    rows = [(u, v, opened.score(u, v, measure)) for u, v in pairs]
    measure = opened._score_name(measure)
    if as_json:
        facts = dict(zip(("narrower", "broader", "score"), rows[0], strict=True))
        emit({**facts, "measure": measure, "reverse": rows[1][2]}, as_json)
    else:
        emit(Table(("narrower", "broader", measure), rows), as_json)


@click.command()
@_search_options
@_measure_option("the folder's thesaurus, or else cosine", "thesaurus")
@_min_score_option
def neighbors(model: Path, word: str, k: int, as_json: bool, **given: Any) -> None:
    """List the words that could stand in WORD's place.

    To see why one is listed: lexspace explain MODEL WORD OTHER
    """
    emit(whole_model(model).neighbors(word, k, **_named(given)), as_json)
    note_case(model, word)


@click.command()
@_search_options
@_entailment_option
@_min_score_option
def broader(model: Path, word: str, k: int, as_json: bool, **given: Any) -> None:
    """List what WORD may be a kind of.

    Unless you give bounds or candidates, a measure searches the words that are commoner than
    WORD, except the very commonest; --min-count 0 searches all.
    """
    _emit_answers(whole_model(model).broader(word, k, **_named(given)), as_json)


@click.command()
@_search_options
@_entailment_option
@_min_score_option
def narrower(model: Path, word: str, k: int, as_json: bool, **given: Any) -> None:
    """List what may be kinds of WORD.

    Unless you give bounds or candidates, a measure searches the words that are rarer than WORD,
    except the very rarest; --min-count 0 searches all.
    """
    _emit_answers(whole_model(model).narrower(word, k, **_named(given)), as_json)


@click.command()
@model_argument
@click.argument("word")
@_k_option("Contexts")
@click.option(
    "--min-count",
    type=click.IntRange(0),
    help="Only pairs seen at least this often.  [default: 3, if there are any]",
)
@format_options
def contexts(model: Path, word: str, k: int, min_count: int | None, as_json: bool) -> None:
    """List the contexts most typical of WORD by logDice, without function words."""
    emit(whole_model(model).contexts(word, k, min_count=min_count), as_json)
    note_case(model, word)


@click.command()
@model_argument
@click.argument("narrower")
@click.argument("broader")
@_pair_option
@_k_option("Rows of each kind")
@click.option(
    "--corpus",
    type=click.Path(path_type=Path),
    help="A saved corpus to quote.  [default: the model folder's]",
)
@json_option
def explain(
    model: Path,
    narrower: str,
    broader: str,
    measure: str | None,
    k: int,
    corpus: Path | None,
    as_json: bool,
) -> None:
    """Show why NARROWER is a kind of BROADER, or a neighbour: sentences and shared contexts."""
    opened = with_corpus(whole_model(model), corpus)
    emit(opened.explain(narrower, broader, measure, k=k), as_json)


def _emit_answers(answers: Table[Any], as_json: bool) -> None:
    """An empty list's title names an option, which the shell spells differently."""
    answers.title = for_shell(answers.title)
    emit(answers, as_json)


def _named(given: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in given.items() if value not in (None, ())}
