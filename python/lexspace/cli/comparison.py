"""Commands that compare corpora and put intervals on scores."""

from pathlib import Path
from typing import Any

import click

from .. import comparison
from .._base.results import Table
from ..comparison.overlap import overlap
from ..errors import InputError
from ..text.corpus import Corpus
from ..text.terms import Terms
from .counting import context_of_model, is_unset, model_settings, terms_of_model, terms_options
from .options import list_option, options_of, seed_option, take
from .output import emit, format_options, wants_csv
from .reading import (
    corpus_options,
    open_corpus,
    reading_options,
    resources,
    select,
    take_reading_options,
)
from .writing import Writing, is_forced, output_option

_compare_option = options_of(comparison.compare)
_bootstrap_option = options_of(comparison.bootstrap)
_window_option = click.option("--window", default=5, help="Words on each side.")


@click.command(cls=Writing)
@click.argument("sources", metavar="TEXT...", nargs=-1, required=True)
@click.option("--by", metavar="FIELD", help="Compare the documents by this field's values.")
@click.option("--step", type=click.IntRange(1), help="Group a number such as the year in steps.")
@list_option("--order", metavar="VALUE,...", help="The values of --by in order of time.")
@click.option("--before", multiple=True, metavar="FIELD=VALUE", help="One side's documents.")
@click.option("--after", multiple=True, metavar="FIELD=VALUE", help="The other side's documents.")
@click.option(
    "--select", "conditions", multiple=True, metavar="FIELD=VALUE", help="Use only these documents."
)
@click.option("--word", help="Show this word's collocates, neighbours and lines.")
@click.option(
    "--show",
    type=click.Choice(["collocates", "neighbors", "lines"]),
    help="Show only this table of --word.",
)
@output_option("--plot", help="Save a picture of --word.")
@click.option("--keyness", is_flag=True, help="List change in frequency instead of in use.")
@click.option("--unscored", is_flag=True, help="List the words that have no score, and why.")
@click.option(
    "-n",
    "--limit",
    type=click.IntRange(0),
    help="Words to show, 0 for all; with --show, rows for each side.  [default: 25 words, but all "
    "as JSON or CSV]",
)
@_compare_option("--min-count", help="Occurrences that a word needs on each side.")
@_compare_option("--min-documents", help="Documents that it needs on each side.")
@_compare_option("--fdr", help="The false discovery rate.")
@_compare_option("--shuffles", help="How often documents are dealt out anew.")
@_window_option
@terms_options
@seed_option
@format_options
@reading_options
def compare(
    sources: tuple[str, ...],
    word: str | None,
    show: str | None,
    plot: Path | None,
    keyness: bool,
    unscored: bool,
    limit: int | None,
    window: int,
    as_json: bool,
    **others: Any,
) -> None:
    """Rank words by their change in use.

    \b
    lexspace compare old/ new/
    lexspace compare books/ --metadata dates.csv --by year --step 10
    lexspace compare books/ --metadata dates.csv --before year=..1899 --after year=1900..
    """
    _at_most_one(word=word, keyness=keyness, unscored=unscored)
    if (plot or show) and not word:
        raise click.UsageError(f"--{'plot' if plot else 'show'} needs --word")
    if word and limit is not None and not (show and limit):
        raise click.UsageError("with --word, -n needs --show and a number above 0")
    if word and wants_csv() and not show:
        raise click.UsageError("a CSV holds one table: add --show collocates, neighbors or lines")
    how = take_reading_options(others)
    division = take(others, "conditions", "by", "step", "before", "after")
    series = _series(sources, how, **division)
    if not division["by"]:
        if others["order"]:
            raise click.UsageError("--order needs --by")
        others["order"] = list(series)
    built = model_settings()
    others["context"] = context_of_model(window, built)
    others["terms"] = terms_of_model(others["terms"], built)
    change = comparison.compare(series, threads=how["threads"], **others)

    if word:
        explanation = change.explain(word)
        if plot:
            explanation.plot(plot, force=is_forced())
        emit(getattr(explanation, show)(*filter(None, [limit])) if show else explanation, as_json)
        return
    if unscored:
        table: Table[Any] = Table(("word", "reason"), change.unscored.items(), "Unscored words")
    else:
        table = change.keyness() if keyness else change.table()
    if limit is None:
        limit = 0 if as_json or wants_csv() else 25
    emit(table[: limit or None], as_json)


@click.command()
@corpus_options
@click.option(
    "--pair", "pairs", nargs=2, multiple=True, metavar="WORD WORD", help="A pair, narrower first."
)
@click.option("--neighbors", "word", metavar="WORD", help="Show how stable its neighbours are.")
@click.option("-k", default=10, help="How many neighbours.")
@click.option("--measure", default="cosine", help="The measure.")
@_bootstrap_option("--weight", help="The weight.")
@click.option("--context-power", default=1.0, help="Smoothing for pmi and ppmi, such as 0.75.")
@_bootstrap_option("--min-count", help="Leave out words that occur less often.")
@_bootstrap_option("--replicates", help="How many random halves to score.")
@click.option("--level", default=0.95, help="The intervals' confidence level.")
@_window_option
@terms_options
@seed_option
@format_options
def bootstrap(
    corpus: Corpus,
    pairs: tuple[tuple[str, str], ...],
    word: str | None,
    k: int,
    measure: str,
    level: float,
    window: int,
    as_json: bool,
    terms: Terms,
    **others: Any,
) -> None:
    """Put intervals on scores or neighbours, from random halves of the documents of TEXT.

    A model folder brings its own context, terms, min_count and weight, unless options replace them.
    """
    if bool(pairs) == bool(word):
        raise click.UsageError("give either --pair WORD WORD or --neighbors WORD")
    if built := model_settings():
        if built.get("max_contexts") or built.get("fixed") or "selected" in built:
            raise InputError("a model with chosen words or contexts cannot be resampled")
        if is_unset("min_count"):
            others["min_count"] = built["min_count"]
        if is_unset("weight"):
            typed = {} if is_unset("context_power") else take(others, "context_power")
            others |= {"weight": built["weight"].pop("name"), **built["weight"], **typed}
    context, terms = context_of_model(window, built), terms_of_model(terms, built)
    replicates = comparison.bootstrap(
        corpus, context, terms=terms, threads=resources()["threads"], **others
    )
    if word:
        emit(replicates.neighbors(word, k, measure), as_json)
    else:
        emit(replicates.score_pairs(pairs, measure, level=level), as_json)


def _series(
    sources: tuple[str, ...],
    how: dict[str, Any],
    conditions: tuple[str, ...],
    by: str | None,
    step: int | None,
    before: tuple[str, ...],
    after: tuple[str, ...],
) -> dict[Any, Corpus]:
    """The corpora to compare: by a field, by two selections, or else one for each source."""
    _at_most_one(by=by, before=before)
    if bool(before) != bool(after):
        raise click.UsageError("--before and --after go together")
    if step and not by:
        raise click.UsageError("--step needs --by")
    if not (by or before):
        if len(set(sources)) < max(len(sources), 2):
            raise click.UsageError("give two different TEXTs, or --by, or --before and --after")
        return {source: select(open_corpus([source], how), conditions) for source in sources}
    corpus = select(open_corpus(sources, how), conditions)
    if by is None:
        return _sides(corpus, before, after)
    return corpus.group_by(by) if step is None else comparison.periods(corpus, by, step)


def _sides(corpus: Corpus, before: tuple[str, ...], after: tuple[str, ...]) -> dict[Any, Corpus]:
    """Two selections, each named by its conditions."""
    names, sides = (
        [" ".join(before), " ".join(after)],
        [select(corpus, before), select(corpus, after)],
    )
    try:
        shared = select(sides[0], after)
    except InputError:  # No document meets both.
        return dict(zip(names, sides, strict=True))
    raise overlap(names[0], names[1], len(shared))


def _at_most_one(**given: Any) -> None:
    names = [f"--{name}" for name, value in given.items() if value]
    if len(names) > 1:
        raise click.UsageError(f"{' and '.join(names)} do not go together")
