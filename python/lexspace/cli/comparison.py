"""Commands that compare corpora and put intervals on scores."""

from pathlib import Path
from typing import Any

import click

from .. import comparison
from .._base.results import Table
from ..comparison.keyness import STATISTICS, Statistic
from ..comparison.kinds import KINDS
from ..comparison.overlap import overlap
from ..errors import InputError
from ..text.corpus import Corpus
from ..text.terms import Terms
from .concordances import period_options, unit_option
from .counting import (
    context_of_model,
    is_unset,
    model_settings,
    phrases_options,
    terms_of_model,
    terms_options,
)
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
_independent_option = click.option(
    "--independent", is_flag=True, help="Count every document, copies and parts of one work too."
)
_SHOWN = 25


@click.command(cls=Writing)
@click.argument("sources", metavar="TEXT...", nargs=-1, required=True)
@click.option("--by", metavar="FIELD", help="Compare the documents by this field's values.")
@period_options
@list_option(
    "--order", metavar="VALUE,...", help="The groups in order of time, if they have names."
)
@click.option("--before", multiple=True, metavar="FIELD=VALUE", help="One side's documents.")
@click.option("--after", multiple=True, metavar="FIELD=VALUE", help="The other side's documents.")
@click.option(
    "--select", "conditions", multiple=True, metavar="FIELD=VALUE", help="Use only these documents."
)
@click.option("--word", help="Show this word's or phrase's collocates, neighbours and lines.")
@click.option(
    "--show",
    type=click.Choice(["collocates", "neighbors", "lines"]),
    help="Show only this table of --word.",
)
@output_option("--plot", help="Save a picture of --word.")
@click.option("--kind", type=click.Choice(KINDS), help="List only this kind, such as phrase.")
@click.option("--keyness", is_flag=True, help="List change in frequency instead of in use.")
@click.option(
    "--at", metavar="LABEL", help="Cut a series before this period.  [default: the middle]"
)
@click.option("--side", metavar="LABEL", help="Only the key words of this group, before or after.")
@click.option(
    "--sort", type=click.Choice(STATISTICS), help="Their order.  [default: log_likelihood]"
)
@click.option("--unscored", is_flag=True, help="List the words that have no score, and why.")
@click.option(
    "-n",
    "-k",
    "--limit",
    type=click.IntRange(0),
    help="Words to show, 0 for all; with --show, rows for each side.  [default: 25 words, but all "
    "as JSON or CSV]",
)
@_compare_option("--min-count", help="Occurrences that a word needs on each side.")
@_compare_option("--min-documents", help="Documents that it needs on each side.")
@_independent_option
@unit_option
@_compare_option("--fdr", help="The false discovery rate.")
@_compare_option("--shuffles", help="How often documents are dealt out anew.")
@phrases_options(default=True)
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
    kind: str | None,
    keyness: bool,
    at: str | None,
    side: str | None,
    sort: Statistic | None,
    unscored: bool,
    limit: int | None,
    window: int,
    as_json: bool,
    **others: Any,
) -> None:
    """Rank words and phrases by their change in use.

    \b
    lexspace compare old/ new/
    lexspace compare books/ --metadata dates.csv --by year --step 10 --kind phrase
    lexspace compare speeches/ --metadata speakers.csv --by party --keyness
    lexspace compare books/ --metadata dates.csv --before year=..1899 --after year=1900..
    """
    _at_most_one(word=word, keyness=keyness, unscored=unscored)
    if (plot or show) and not word:
        raise click.UsageError(f"--{'plot' if plot else 'show'} needs --word")
    if word and limit is not None and not (show and limit):
        raise click.UsageError("with --word, -n needs --show and a number above 0")
    if word and wants_csv() and not show:
        raise click.UsageError("a CSV holds one table: add --show collocates, neighbors or lines")
    _at_most_one(word=word, kind=kind, unscored=unscored)
    for name, value in {"at": at, "side": side, "sort": sort}.items():
        if value and not keyness:
            raise click.UsageError(f"--{name} needs --keyness")
    how = take_reading_options(others)
    text = _text(sources, how, others["by"], **take(others, "conditions", "before", "after"))
    built = model_settings()
    others["order"] = others["order"] or None
    others["context"] = context_of_model(window, built)
    others["terms"] = terms_of_model(others["terms"], built)
    words = [word] if word else None
    change = comparison.compare(text, words=words, threads=how["threads"], **others)

    if word:
        explanation = change.explain(word)
        if plot:
            explanation.plot(plot, force=is_forced())
        emit(getattr(explanation, show)(*filter(None, [limit])) if show else explanation, as_json)
        return
    for_reading = not (as_json or wants_csv())
    if limit is None:
        limit = _SHOWN * for_reading
    tables: list[Table[Any]]
    if unscored:
        tables = [Table(("word", "reason"), change.unscored.items(), "Unscored words")]
    elif keyness:
        sides = _each_side(change) if for_reading and not side else [side]
        sort = sort or "log_likelihood"
        tables = [change.keyness(at, side=name, sort=sort, kind=kind) for name in sides]
        if for_reading:
            tables = [_main_columns(table[: limit or None], sort) for table in tables]
    else:
        tables = [change.summary(limit, kind) if for_reading and limit else change.table(kind)]
    for number, table in enumerate(tables):
        if number:
            click.echo()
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
@_independent_option
@unit_option
@phrases_options(default=False)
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


def _each_side(change: comparison.Comparison) -> list[Any]:
    """A name for each side whose key words get a table of their own."""
    return [change.labels[0], change.labels[-1]] if change.ordered else change.labels


def _main_columns(keyness: Table[Any], sort: Statistic) -> Table[Any]:
    """As much of one side's key words as fits on a screen."""
    unshown = {*STATISTICS, "key_in"} - {sort, "log_ratio"}
    names = [name for name in keyness.columns if name not in unshown]
    rows = zip(*map(keyness.column, names), strict=True)
    return Table(names, rows, keyness.title, p_values=["q"])


def _text(
    sources: tuple[str, ...],
    how: dict[str, Any],
    by: str | None,
    conditions: tuple[str, ...],
    before: tuple[str, ...],
    after: tuple[str, ...],
) -> Corpus | dict[Any, Corpus]:
    """What to compare: a corpus to divide by a field, two selections, or else each source."""
    _at_most_one(by=by, before=before)
    if bool(before) != bool(after):
        raise click.UsageError("--before and --after go together")
    if not (by or before):
        if len(set(sources)) < max(len(sources), 2):
            raise click.UsageError("give two different TEXTs, or --by, or --before and --after")
        return {source: select(open_corpus([source], how), conditions) for source in sources}
    corpus = select(open_corpus(sources, how), conditions)
    return corpus if by else _sides(corpus, before, after)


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
