"""Commands that find a query in the text."""

from pathlib import Path
from typing import Any, Literal

import click

from .._base.outputs import write_output
from .._base.results import shown
from ..counting.contexts import UNITS
from ..text.concordance.collocates import association_measures
from ..text.corpus import Corpus
from ..text.terms import Terms
from .counting import model_settings, terms_of_model, terms_options
from .options import list_option, options, options_of, seed_option
from .output import emit, format_options, wants_csv
from .reading import corpus_options
from .writing import Writing, is_forced, output_option

_LINES_ON_SCREEN = 25
_NOT_TEXT = (".xlsx", ".xls", ".ods", ".tsv", ".html", ".htm", ".xml", ".docx", ".pdf", ".parquet")

_lines_option = options_of(Corpus.concordance)
_collocates_option = options_of(Corpus.collocates)
_profile_option = options_of(Corpus.profile)
_within_option = _lines_option(
    "--within", type=click.Choice(UNITS), help="What a hit and its context never leave."
)
_copies_option = click.option("--keep-copies", is_flag=True, help="Count every copy of a document.")


def _step(_: click.Context, __: click.Parameter, step: str | None) -> int | str | None:
    return int(step) if step and step.lstrip("-").isdecimal() else step


unit_option = click.option(
    "--unit", metavar="FIELD", help="Documents with one value here are one piece of evidence."
)
period_options = options(
    click.option(
        "--step", metavar="N|year|month|day", callback=_step, help="The length of a period."
    ),
    click.option(
        "--ordered/--unordered",
        default=None,
        help="Whether the groups are periods.  [default: numbers and dates are]",
    ),
)


@click.command(cls=Writing)
@corpus_options
@click.argument("query")
@click.option(
    "-n",
    "-k",
    "--limit",
    type=click.IntRange(0),
    help=f"Lines to give; 0 for all.  [default: {_LINES_ON_SCREEN}; all with --csv, --json or -o]",
)
@click.option("--first", is_flag=True, help="Give the first lines, not a random sample.")
@seed_option
@list_option("--sort", metavar="KEY,...", help="left, word, right, or fields of the metadata.")
@list_option("--show", metavar="FIELD,...", help="Metadata to add as columns.")
@click.option("--near", metavar="QUERY", help="Only where this is close by.")
@_lines_option("--window", help="How close, in words.")
@_lines_option("--width", help="Words to show on each side.")
@_within_option
@output_option(help="Write to this file, as CSV or JSON if its name ends so.")
@terms_options
@format_options
def concordance(
    corpus: Corpus,
    query: str,
    limit: int | None,
    sort: list[str] | None,
    show: list[str] | None,
    output: Path | None,
    terms: Terms,
    as_json: bool,
    **options: Any,
) -> None:
    """Show QUERY in context. TEXT may be text files, a saved corpus or a model folder.

    \b
    A query is a word or a phrase, and may have:
      right*  wom?n           any letters; one letter
      (civil|human) rights    alternatives
      the * of                any one word
      take {0,3} account      a gap of up to three words
      [lemma=run pos=VERB]    annotation, where the corpus has it
    """
    format = _format(output, as_json)
    if limit is None and output is None and format == "text":
        limit = _LINES_ON_SCREEN
    lines = corpus.concordance(
        query,
        limit=limit or None,
        sort=sort or (),
        show=show or (),
        terms=terms_of_model(terms, model_settings()),
        **options,
    )
    if output is None:
        for piece in lines._pieces(format):
            click.echo(piece, nl=False)
    else:
        write_output(output, lines._pieces(format), is_forced())
    # The totals are not among the rows, and a program that reads those needs no more than them.
    if output is not None or (format != "text" and len(lines) < lines.total):
        click.echo(shown(lines.title), err=True)


def _format(output: Path | None, as_json: bool) -> Literal["text", "csv", "json"]:
    if as_json and wants_csv():
        raise click.UsageError("--json and --csv do not go together")
    named = output.suffix.lower() if output else ""
    if named in _NOT_TEXT:
        raise click.UsageError(f"cannot write a {named} file: end its name in .csv, .json or .txt")
    asked = ".json" if as_json else ".csv" if wants_csv() else named
    return "json" if asked == ".json" else "csv" if asked == ".csv" else "text"


@click.command()
@corpus_options
@click.argument("query")
@_collocates_option("-k", type=click.IntRange(0), help="Collocates to show; 0 for all.")
@_collocates_option("--window", help="Words on each side.")
@click.option("--left", type=int, help="Words to the left, if not --window.")
@click.option("--right", type=int, help="Words to the right, if not --window.")
@_within_option
@click.option("--relations", is_flag=True, help="In parsed text, list each grammatical relation.")
@click.option("--relation", metavar="NAME", help="List one relation, such as obj or obj^-1.")
@_collocates_option(
    "-m",
    "--measure",
    type=click.Choice(association_measures()),
    metavar="NAME",
    help=f"One of {', '.join(association_measures())}.",
)
@click.option(
    "--min-count", type=int, help="Only words seen this often near QUERY.  [default: up to 3]"
)
@_collocates_option("--min-documents", help="Only words seen near it in this many documents.")
@click.option("--function-words", is_flag=True, help="List function words too.")
@_copies_option
@terms_options
@format_options
def collocates(
    corpus: Corpus,
    query: str,
    k: int,
    relations: bool,
    relation: str | None,
    keep_copies: bool,
    terms: Terms,
    as_json: bool,
    **options: Any,
) -> None:
    """List the words that go with QUERY, which is written as for `concordance`.

    TEXT may be text files, a saved corpus or a model folder.
    """
    terms = terms_of_model(terms, model_settings())
    found = corpus.collocates(
        query,
        k or None,
        relation=relation or relations,
        deduplicate=not keep_copies,
        terms=terms,
        **options,
    )
    emit(found, as_json)


@click.command(cls=Writing)
@corpus_options
@click.option(
    "-t",
    "--term",
    "queries",
    multiple=True,
    required=True,
    metavar="QUERY",
    help="A word or a query, as for `concordance`; may be repeated.",
)
@click.option("--by", required=True, metavar="FIELD", help="The metadata that gives the groups.")
@period_options
@output_option(help="Write a page that can be sent on (.html), or the table (.csv).")
@output_option("--plot", help="Write a figure: PDF, SVG or PNG.")
@_profile_option("-k", help="Collocates for each group, at most.")
@_profile_option("--window", help="Words on each side that count as collocates.")
@_within_option
@_profile_option("--lines", help="Sample lines for each group, in the page.")
@seed_option
@_copies_option
@unit_option
@terms_options
@format_options
def profile(
    corpus: Corpus,
    output: Path | None,
    plot: Path | None,
    keep_copies: bool,
    terms: Terms,
    as_json: bool,
    **options: Any,
) -> None:
    """Show how often some terms occur in each period or group, and in what company.

    TEXT may be text files, a saved corpus or a model folder.
    """
    terms = terms_of_model(terms, model_settings())
    named = output.suffix.lower() if output else ""
    if output is not None and named not in (".html", ".htm", ".csv"):
        raise click.UsageError(f"cannot write {output}: end its name in .html or .csv")
    found = corpus.profile(deduplicate=not keep_copies, terms=terms, **options)
    if output is not None:
        (found.to_csv if named == ".csv" else found.to_html)(output, force=is_forced())
    if plot is not None:
        found.plot(plot, force=is_forced())
    emit(found, as_json)
