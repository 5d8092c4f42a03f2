"""What shuffling and resampling both need: enough independent documents, and an index of them."""

from collections.abc import Iterable

import numpy as np

from .. import _core
from .._base.arrays import Ints
from .._base.options import resources
from ..counting.contexts import Context
from ..counting.count import counting_options
from ..errors import InputError
from ..text.corpus import Corpus
from ..text.phrases import Phrases, phrase_list
from ..text.terms import Terms, query_words, terms_or_default
from ..text.units import FEWEST

REMEDY = (
    'read the text with document="block" or document="line", or split it into chapters; parts of '
    "one work are alike, so results then hold for these works alone"
)


def too_few(what: str, count: int, purpose: str, note: str) -> InputError:
    """The error for fewer than `FEWEST` independent documents. `note` is that of their `Units`."""
    return InputError(
        f"too few documents to {purpose}: {what} has {count}, and needs at least {FEWEST}{note}. "
        f"Add documents, or {REMEDY}"
    )


def index_documents(
    corpus: Corpus,
    units: Ints,
    phrases: list[str],
    *,
    context: Context,
    terms: Terms | None,
    min_count: int,
    threads: int | None,
) -> _core.DocumentIndex:
    """Each word's occurrences by document, as `Corpus.count` would see them."""
    terms = terms_or_default(terms)
    text = terms._text(corpus._core)
    counting = counting_options(context, terms._settings(text), min_count, None)
    # The core's mark for a document that is left out is what -1 wraps around to.
    return _core.DocumentIndex(text, counting, phrases, units.astype(np.uint32), resources(threads))


def phrases_for(
    phrases: Phrases, corpus: Corpus, terms: Terms | None, threads: int | None
) -> list[str]:
    """The phrases that `phrases=` asks for."""
    terms = terms_or_default(terms)
    text = terms._text(corpus._core)
    return phrase_list(text, phrases, terms._settings(text), resources(threads))


def phrases_among(queries: Iterable[str], corpus: Corpus, terms: Terms | None) -> list[str]:
    """The queries that have several words."""
    texts = (query for query in queries if isinstance(query, str))
    return [text for text in texts if len(query_words(corpus._core, text, terms)) > 1]
