"""A row for a word that a space has not seen, from a few sentences that use it."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.arrays import Ids
from .._base.vocabulary import Vocabulary
from ..counting.contexts import Documents, Window, from_settings
from ..counting.counts import Counts
from ..errors import InputError
from ..text.corpus import Corpus
from ..text.reading import DEFAULT_SPLIT, Split
from ..text.terms import Terms
from .row import Row

if TYPE_CHECKING:
    from .space import Space


def infer(space: "Space", word: str, sentences: str | Iterable[str] | Corpus) -> Row:
    """See `Space.infer`."""
    totals, settings = Counts(space._source().totals()), space.settings
    counts = count_row(totals, word, sentences)
    cells = totals._core.weight_other(counts._core, settings["weight"]) if counts else ([], [])
    columns, weights = np.array(cells[0], np.uint32), np.array(cells[1], np.float32)
    columns, weights = selected_cells(space, totals, columns, weights)
    if len(columns) == 0:
        raise InputError(f"{word!r} has no context that this space weights: give more sentences")
    return Row(space, word, columns, weights)


def examples(sentences: str | Iterable[str] | Corpus, split: Split = DEFAULT_SPLIT) -> Corpus:
    """The sentences to infer from."""
    if isinstance(sentences, Corpus):
        return sentences
    return Corpus.from_texts([sentences] if isinstance(sentences, str) else sentences, split=split)


def selected_cells(
    space: "Space", counts: Counts, columns: Ids, weights: NDArray[np.float32]
) -> tuple[Ids, NDArray[np.float32]]:
    """What `Space.select` would have left in `space` of a row with the columns of `counts`."""
    if "selected" not in space.settings:
        return columns, weights
    names = Vocabulary.of([""])._core, counts.context_vocabulary._core
    pattern = np.array([0, len(columns)], np.uint64), columns
    alone = type(space)(_core.Space(*names, pattern, weights, {}))
    chosen = alone.select(space.contexts, strongest=space.settings["selected"]["strongest"])
    return chosen._scorer.row(0)


def count_row(like: Counts, word: str, sentences: str | Iterable[str] | Corpus) -> Counts | None:
    """The word's one row of counts, made as `like` was. None if no known context is near."""
    settings = like.settings
    context = from_settings(settings["context"]) if settings else Documents()
    if isinstance(context, Documents):
        raise InputError("only counts of a corpus's windows, baskets or dependencies can infer")
    if isinstance(context, Window):
        context = replace(context, subsample=None)
    terms = Terms.from_settings(settings["terms"])
    if not isinstance(sentences, Corpus):
        given = settings["split"] == "given"
        sentences = examples(sentences, "whitespace" if given else "unicode")
        if settings["split"] == "annotated":
            terms = _unannotated(terms, sentences, like.vocabulary)
    seen = sentences.vocabulary(replace(terms, target_pos=()))
    if word not in seen:
        raise InputError(f"{word!r} does not occur in the sentences")
    if max(like.context_vocabulary.find(seen)) < 0 and getattr(context, "mark", True) is None:
        return None
    row = seen.names([seen.id(word)])
    return sentences.count(context, terms=terms, vocabulary=row, contexts=like.context_vocabulary)


def _unannotated(terms: Terms, sentences: Corpus, known: Vocabulary) -> Terms:
    """Terms by which each form stands for its commonest reading in the annotated corpus."""
    forms = sentences.vocabulary(Terms(lowercase=terms.lowercase)).words
    found = zip(forms, known.find(forms).tolist(), strict=True)
    readings = {form: known.words[row] for form, row in found if row >= 0}
    return Terms(lowercase=terms.lowercase, lemma=readings)
