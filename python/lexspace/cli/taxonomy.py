"""The command that arranges terms in a hierarchy."""

import os
import shlex
from pathlib import Path

import click

from .._base.figures import save_figure
from ..models.hypernymy.skos import DEFAULT_BASE
from ..text.word_lists import read_words
from .messages import for_shell
from .models import model_argument, whole_model
from .output import emit, format_options, wants_csv
from .phrases import open_reference, reference_option
from .writing import Writing, is_forced, output_option


@click.command(cls=Writing)
@model_argument
@click.argument("words", nargs=-1, metavar="[TERM]...")
@click.option(
    "--terms",
    "listed",
    type=click.Path(path_type=Path),
    help="A list of terms: one on each line, or a table with a column called term.",
)
@click.option("--root", help="The term at the top. Alone, it gives the kinds of that term.")
@click.option("-k", default=100, type=click.IntRange(1), help="Terms to find, if none are given.")
@reference_option
@click.option(
    "--connect/--no-connect",
    default=None,
    help="Add the terms that group these, and stated kinds of each.  [default: only for key terms]",
)
@click.option("--min-score", type=click.FloatRange(0, 1), help="Leave out edges that score less.")
@output_option("--skos", help="Write SKOS, in Turtle, to this file.")
@click.option("--base", default=DEFAULT_BASE, help="What each SKOS concept's address starts with.")
@click.option("--language", metavar="TAG", help="The language of the SKOS labels, such as en.")
@output_option("--plot", help="Draw the tree in this file.")
@format_options
def taxonomy(
    model: Path,
    words: tuple[str, ...],
    listed: Path | None,
    root: str | None,
    k: int,
    reference: str | None,
    connect: bool | None,
    min_score: float | None,
    skos: Path | None,
    base: str,
    language: str | None,
    plot: Path | None,
    as_json: bool,
) -> None:
    """Arrange terms by what is a kind of what.

    With no TERM, --terms or --root, it arranges the text's key terms.
    """
    terms = [*words, *read_words(listed)] if listed else words or None
    if len(words) == 1 and not (listed or root or connect):
        raise click.UsageError(_for_one_term(words[0]))
    built = whole_model(model)
    general = reference and open_reference(reference)
    found = built.taxonomy(
        terms, root=root, k=k, connect=connect, min_score=min_score, reference=general
    )
    for gap in () if found.edges else built.hypernymy.lacking:
        click.echo(for_shell(gap), err=True)
    if skos:
        found.to_skos(skos, base=base, language=language, force=is_forced())
    if plot:
        from ..plot import taxonomy as draw

        save_figure(draw(found), plot, is_forced())
    emit(found.edges if wants_csv() else found, as_json)


def _for_one_term(term: str) -> str:
    """What was probably meant, since one term makes no hierarchy."""
    if os.path.isfile(term):
        return f"{term} is a file: use --terms {term} to arrange the terms in it"
    if "," in term:
        return "put spaces between the terms instead of commas, and quotes around each phrase"
    return (
        f"one term makes no hierarchy: give more, or use --root {shlex.quote(term)} for its kinds"
    )
