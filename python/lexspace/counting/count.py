"""Counting a corpus, and the options that say what is counted."""

import json
import warnings
from collections.abc import Iterable

from .. import _core
from .._base.options import Resources, whole, whole_or_none
from .._base.word_model import fixed_words
from ..errors import UsageError
from .contexts import Context
from .counts import Counts
from .matrix import Matrix


def count(
    corpus: _core.Corpus,
    options: "_core.CountOptions",
    vocabulary: Iterable[str] | None,
    contexts: Iterable[str] | None,
    use: Resources,
) -> Counts:
    """See `Corpus.count`."""
    rows, columns = fixed_axes(options, vocabulary, contexts)
    by_document = options["context"]["kind"] in ("documents", "baskets") and vocabulary is None
    if by_document and len(corpus) == 1 and json.loads(corpus.describe())["lines"] > 1:
        warnings.warn(
            "there is only one document, so it is every word's context: divide the text with "
            'document="line" or document="block"',
            stacklevel=3,
        )
    counts = Counts(_core.Counts.count(corpus, options, rows, columns, use))
    if vocabulary is not None and not counts.frequencies.any():
        message = "none of the vocabulary's words occurs, so every count is 0: check their case"
        warnings.warn(message, stacklevel=3)
    return counts


def counting_options(
    context: Context, terms: "_core.TermsOptions", min_count: int, max_contexts: int | None
) -> "_core.CountOptions":
    """What to count, as the core takes it."""
    if not isinstance(context, Context):
        raise UsageError(f"expected a context such as lexspace.Window(5), not {context!r}")
    return {
        "context": context._settings(),
        "terms": terms,
        "min_count": whole(min_count, "min_count", 0),
        "max_contexts": whole_or_none(max_contexts, "max_contexts"),
    }


def fixed_axes(
    options: "_core.CountOptions", vocabulary: Iterable[str] | None, contexts: Iterable[str] | None
) -> tuple[_core.Vocabulary | None, _core.Vocabulary | None]:
    """The rows and columns that the caller chose. Counts of the same kind of context give both."""
    if isinstance(vocabulary, Matrix) and contexts is None and options["max_contexts"] is None:
        theirs, ours = vocabulary.settings.get("context", {}), options["context"]
        alike = all(theirs.get(key) == ours.get(key) for key in ("kind", "scheme", "mark"))
        if alike and ours["kind"] != "documents":
            contexts = vocabulary.context_vocabulary
    rows, columns = (
        None if it is None else it._core for it in map(fixed_words, (vocabulary, contexts))
    )
    return rows, columns
