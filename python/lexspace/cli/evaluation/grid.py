"""`lexspace sweep`."""

import json
from typing import Any

import click

from ... import evaluation
from ...counting.contexts import Dependencies, Documents, Window
from ..counting import max_contexts_option, min_count_option, phrases_options, terms_options
from ..options import list_option, seed_option, where_option
from ..output import emit, format_options
from ..reading import corpus_options, resources
from .options import measure_option, task_option


def _weight(text: str) -> tuple[str, dict[str, Any]]:
    name, *settings = text.split(":")
    try:
        pairs = (setting.split("=") for setting in settings)
        return name, {
            option.replace("-", "_"): json.loads(value.lower()) for option, value in pairs
        }
    except ValueError as error:
        raise click.BadParameter(
            f"write NAME or NAME:OPTION=VALUE, such as ppmi:context_power=0.75, not {text!r}",
            param_hint="--weight",
        ) from error


def _sizes(texts: list[str] | None) -> list[int]:
    return [click.IntRange(1)(text) for text in texts or ()]


@click.command()
@corpus_options
@click.option("--gold", multiple=True, required=True, metavar="FILE", help="Repeat for more sets.")
@list_option("--window", "windows", default=["2,5"], metavar="N,...", help="Window sizes, or none.")
@list_option(
    "--decay", "decays", default=["flat"], metavar="NAME,...", help="flat, harmonic or linear."
)
@click.option("--dependencies", is_flag=True, help="Also try dependency contexts.")
@click.option("--documents", is_flag=True, help="Also try documents as contexts.")
@list_option(
    "--weight", "weights", default=["ppmi"], metavar="NAME[:OPTION=VALUE],...", help="Weights."
)
@measure_option
@list_option("--dim", "dims", metavar="N,...", help="Also try SVDs of these sizes.")
@list_option("--by", metavar="context,weight,measure", help="Choose a winner for each of these.")
@min_count_option
@max_contexts_option
@terms_options
@phrases_options(None, "the gold sets' own")
@task_option
@where_option
@list_option("--validation", default=["val"], help="The folds that choose.")
@list_option("--test", default=["test"], help="The folds to report.")
@seed_option
@format_options
def sweep(corpus: Any, gold: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Try a grid of settings on TEXT; choose on validation folds and report on test folds."""
    others = [Dependencies()] * given.pop("dependencies") + [Documents()] * given.pop("documents")
    sizes = _sizes([size for size in given.pop("windows") if size != "none"])
    decays = given.pop("decays")
    result = evaluation.sweep(
        corpus,
        gold,
        contexts=[*(Window(size, decay=decay) for size in sizes for decay in decays), *others],
        weights=[_weight(text) for text in given.pop("weights")],
        measures=given.pop("measures") or [None],
        dims=_sizes(given.pop("dims")),
        **given,
        **resources(),
    )
    emit(result, as_json)
