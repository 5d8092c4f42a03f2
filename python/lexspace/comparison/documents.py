"""What shuffling and resampling both need: enough documents, and an index of them."""

from typing import Any

from .. import _core
from .._options import resources, to_json
from ..contexts import Context
from ..corpus import Corpus
from ..errors import InputError, UsageError
from ..terms import Terms, terms_or_default

FEWEST = 4
"""Four documents on each side can be divided in 35 ways. With fewer, no split is as rare as 5%."""

REMEDY = (
    'read the text with document="block" or document="line" (--document on the command line), '
    "or split it into chapters; parts of one work are alike, so results then hold for these works "
    "alone"
)


def checked(corpus: Any) -> Corpus:
    """`corpus`, which must be one."""
    if not isinstance(corpus, Corpus):
        kind = type(corpus).__name__
        raise UsageError(f"expected a Corpus, whose documents can be drawn anew, not a {kind}")
    return corpus


def too_few(what: str, count: int, purpose: str) -> InputError:
    """The error for a corpus with fewer than `FEWEST` documents."""
    return InputError(
        f"too few documents to {purpose}: {what} has {count}, and needs at least {FEWEST}. "
        f"Add documents, or {REMEDY}"
    )


def index_documents(
    corpus: _core.Corpus, context: Context, terms: Terms | None, min_count: int, threads: int | None
) -> _core.DocumentIndex:
    """Each word's occurrences by document, as `Corpus.count` would see them."""
    if not isinstance(context, Context):
        raise UsageError(f"expected a context such as lexspace.Window(5), not {context!r}")
    counting = {
        "context": context._settings(),
        "terms": terms_or_default(terms)._settings(corpus),
        "min_count": min_count,
    }
    return _core.DocumentIndex(corpus, to_json(counting), resources(threads))
