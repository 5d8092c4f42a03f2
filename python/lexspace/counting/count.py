"""Counting a corpus, and the options that say what is counted."""

import json
import warnings
from collections.abc import Iterable
from itertools import compress, takewhile

from .. import _core
from .._base.options import Resources, refusing_surrogates, whole, whole_or_none
from .._base.vocabulary import Vocabulary
from .._base.word_model import WordModel, fixed_words
from ..errors import UsageError, in_brief
from ..text.phrases import FoundPhrases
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
    options, rows, columns = fixed_axes(corpus, options, vocabulary, contexts)
    by_document = options["context"]["kind"] in ("documents", "baskets") and vocabulary is None
    if by_document and len(corpus) == 1 and json.loads(corpus.describe())["lines"] > 1:
        warnings.warn(
            "there is only one document, so it is every word's context: divide the text with "
            'document="line" or document="block"',
            stacklevel=3,
        )
    with refusing_surrogates():
        counts = Counts(_core.Counts.count(corpus, options, rows, columns, use))
    if vocabulary is not None and not counts.frequencies.any():
        message = "none of the vocabulary's words occurs, so every count is 0: check their case"
        warnings.warn(message, stacklevel=3)
    if vocabulary is None:
        _warn_of_lost(options.get("phrases", []), counts, options["min_count"])
    return counts


def _warn_of_lost(listed: list[str], counts: Counts, min_count: int) -> None:
    """Name the phrases of a user's list that got no row."""
    if isinstance(listed, FoundPhrases) or len(listed) == len(counts) - counts._word_count:
        return
    if lost := list(compress(listed, counts.vocabulary.find(listed) < 0)):
        some = ", ".join(map(repr, lost[:3])) + (", ..." if len(lost) > 3 else "")
        warnings.warn(
            f"{len(lost):,} of {len(listed):,} phrases got no row ({some}): a phrase must occur "
            f"min_count={min_count} times as it is typed, punctuation and underscores included",
            stacklevel=4,
        )


def counting_options(
    context: Context, terms: "_core.TermsOptions", min_count: int, max_contexts: int | None
) -> "_core.CountOptions":
    """What to count, as the core takes it."""
    if not isinstance(context, Context):
        raise UsageError(f"expected a context such as lexspace.Window(5), not {in_brief(context)}")
    return {
        "context": context._settings(),
        "terms": terms,
        "min_count": whole(min_count, "min_count", 0),
        "max_contexts": whole_or_none(max_contexts, "max_contexts"),
    }


def fixed_axes(
    corpus: _core.Corpus,
    options: "_core.CountOptions",
    vocabulary: Iterable[str] | None,
    contexts: Iterable[str] | None,
) -> tuple["_core.CountOptions", _core.Vocabulary | None, _core.Vocabulary | None]:
    """The options, words and columns that the caller chose.

    Counts of the same kind of context give both axes. A vocabulary's phrases join the options'.
    """
    if isinstance(vocabulary, Matrix) and contexts is None and options["max_contexts"] is None:
        theirs, ours = vocabulary.settings.get("context", {}), options["context"]
        alike = all(theirs.get(key) == ours.get(key) for key in ("kind", "scheme", "mark"))
        if alike and ours["kind"] != "documents":
            contexts = vocabulary.context_vocabulary
    rows, columns = fixed_words(vocabulary), fixed_words(contexts)
    if rows is not None and (words := _word_count(corpus, vocabulary, rows)) < len(rows):
        options = {**options, "named_phrases": rows.words[words:]}
        rows = rows.subset(range(words))
    return options, None if rows is None else rows._core, None if columns is None else columns._core


def _word_count(corpus: _core.Corpus, given: object, rows: Vocabulary) -> int:
    """Where the phrases start in the vocabulary `rows`, which was made from `given`."""
    if isinstance(given, WordModel) and getattr(given, "settings", None):
        return given._word_count
    if json.loads(corpus.describe())["split"] != "unicode":
        return len(rows)  # Here a token may have a space in it.
    spaced = [" " in name.strip() for name in rows]
    words = len(spaced) - sum(takewhile(bool, reversed(spaced))) or len(rows)
    if any(spaced[:words]):
        warnings.warn(
            f"{rows.words[spaced.index(True)]!r} is a phrase, so its row among the words is empty: "
            "list phrases after the vocabulary's single words",
            stacklevel=5,
        )
    return words
