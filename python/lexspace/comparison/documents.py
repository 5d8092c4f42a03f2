"""What shuffling and resampling both need: enough documents, and an index of them."""

from .. import _core
from .._base.options import resources
from ..counting.contexts import Context
from ..counting.count import counting_options
from ..errors import InputError
from ..text.corpus import Corpus
from ..text.terms import Terms, terms_or_default

FEWEST = 4
"""Four documents on each side can be divided in 35 ways. With fewer, no split is as rare as 5%."""

REMEDY = (
    'read the text with document="block" or document="line" (--document on the command line), '
    "or split it into chapters; parts of one work are alike, so results then hold for these works "
    "alone"
)


def too_few(what: str, count: int, purpose: str) -> InputError:
    """The error for a corpus with fewer than `FEWEST` documents."""
    return InputError(
        f"too few documents to {purpose}: {what} has {count}, and needs at least {FEWEST}. "
        f"Add documents, or {REMEDY}"
    )


def index_documents(
    corpus: Corpus, context: Context, terms: Terms | None, min_count: int, threads: int | None
) -> _core.DocumentIndex:
    """Each word's occurrences by document, as `Corpus.count` would see them."""
    settings = terms_or_default(terms)._settings(corpus._core)
    counting = counting_options(context, settings, min_count, None)
    return _core.DocumentIndex(corpus._core, counting, resources(threads))
