"""Commands that list a text's terms: `phrases` and `terms`."""

import os
from typing import Any

import click

from ..text.corpus import Corpus
from ..text.frequency_lists import is_frequency_list
from ..text.terms import Terms
from .counting import model_settings, terms_of_model, terms_options
from .models import is_saved, whole_model
from .output import emit, format_options
from .reading import corpus_options, resources

_k_option = click.option(
    "-k", default=50, type=click.IntRange(0), help="How many to show; 0 for all."
)
_min_count_option = click.option(
    "--min-count",
    type=click.IntRange(1),
    help="Only those seen at least this often.  [default: by the text's size]",
)
reference_option = click.option(
    "--reference",
    metavar="TEXT|LIST",
    help="General text to find key terms by: a saved corpus or model, text, or a frequency list.",
)


@click.command()
@corpus_options
@_k_option
@_min_count_option
@terms_options
@format_options
def phrases(corpus: Corpus, k: int, min_count: int | None, terms: Terms, as_json: bool) -> None:
    """List the phrases of two to five words in TEXT, best first."""
    terms, threads = terms_of_model(terms, model_settings()), resources()["threads"]
    emit(corpus.phrases(k or None, terms=terms, min_count=min_count, threads=threads), as_json)


@click.command("terms")
@corpus_options
@reference_option
@_k_option
@_min_count_option
@terms_options
@format_options
def terms(
    corpus: Corpus, reference: str | None, k: int, terms: Terms, as_json: bool, **options: Any
) -> None:
    """List the words and phrases that TEXT is about, best first."""
    options |= {"terms": terms_of_model(terms, model_settings()), "threads": resources()["threads"]}
    emit(corpus.key_terms(reference and open_reference(reference), k or None, **options), as_json)


def open_reference(reference: str) -> Any:
    if is_saved(reference):
        return whole_model(reference)
    if os.path.isfile(reference) and is_frequency_list(reference):
        return reference
    return Corpus.read(reference, **resources())
