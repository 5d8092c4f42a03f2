"""Any phrase of the text as a row of a space."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.arrays import Ids
from .._base.options import Resources, resources
from .._base.vocabulary import Missing, is_strict, pair_rows
from ..counting.counts import Counts
from ..errors import InputError, UnknownWordError
from ..measures import Measure
from ..text.corpus import Corpus
from ..text.terms import Terms
from . import scoring
from .inference import selected_cells
from .row import Row

if TYPE_CHECKING:
    from .space import Space

# How many words' frequencies show that a corpus is the one that was counted.
_CHECKED = 100


def can_count(space: "Space") -> bool:
    """Whether the space knows how it was counted, in a way that phrases can be."""
    kind = space.settings.get("context", {}).get("kind")
    return kind in ("window", "documents") and space._observed is not None


def check_counted(space: "Space", corpus: Corpus) -> None:
    """Refuse a corpus whose words do not have the frequencies that the space records."""
    if not can_count(space):
        return  # Counting a phrase gives the reason.
    rows = range(min(space._word_count, _CHECKED))
    own = corpus.vocabulary(Terms.from_settings(space.settings["terms"]))
    places = own.find(space.vocabulary.names(rows))
    found, expected = np.where(places >= 0, own.frequencies[places], 0), space.frequencies[rows]
    if not np.array_equal(found[expected > 0], expected[expected > 0]):
        raise InputError("this space was counted from another corpus: give that one")


def phrase_rows(
    space: "Space", corpus: Corpus, phrases: Sequence[str], strict: bool, use: Resources
) -> list[Row | None]:
    """The row of each phrase, stored or not, in one pass over the corpus. None if it has none."""
    totals = space._source().totals()
    core, names = totals.of_phrases(corpus._core, phrases, strict, use)
    counts, weighted = Counts(core), core.weight(space.settings["weight"], use)
    counted, weights = _cells(core), _cells(weighted)
    rows = {}
    for name, frequency, own, cells in zip(
        counts, counts.frequencies, counted, weights, strict=True
    ):
        row = Row(space, name, *selected_cells(space, counts, *cells))
        is_selected = "selected" in space.settings
        columns = counts.context_vocabulary.ids(row.contexts) if is_selected else row.columns
        row.frequency = int(frequency)
        row.counts = own[1][np.searchsorted(own[0], columns)].tolist()
        rows[name] = row if frequency else None
    return [rows[name] if name in rows else _stored(space, name) for name in names]


def phrase_row(space: "Space", corpus: Corpus, phrase: str) -> Row:
    """See `Space.phrase`."""
    row = _stored(space, phrase)
    if row is None and _may_be_phrase(phrase):
        row = phrase_rows(space, corpus, [phrase], True, resources())[0]
    if row is None and " " in phrase.strip():
        raise UnknownWordError(f"the phrase {phrase!r} does not occur in the corpus")
    return space.row(phrase) if row is None else row


def score_pairs(
    space: "Space",
    corpus: Corpus,
    pairs: Iterable[Sequence[str]],
    measure: Measure,
    missing: Missing,
    threads: int | None,
) -> NDArray[np.float64]:
    """`Space.score_pairs`, where any phrase in the corpus is known."""
    strict = is_strict(missing)
    listed = list(pair_rows(pairs))
    ids = space.vocabulary.pair_ids(listed, "nan")
    scores = scoring.score_pairs(space, ids, measure, None, use := resources(threads))
    rows: dict[str, Row | None] = {listed[pair][side]: None for pair, side in np.argwhere(ids < 0)}
    if absent := list(filter(_may_be_phrase, rows)):
        rows.update(zip(absent, phrase_rows(space, corpus, absent, strict, use), strict=True))
    for pair in np.flatnonzero((ids < 0).any(axis=1)):
        first, second = (rows.get(word, word) for word in listed[pair])
        if first is not None and second is not None:
            scores[pair] = space.score(first, second, measure)
        elif strict:
            phrase_row(space, corpus, listed[pair][first is not None])  # It says why.
    return scores


def _may_be_phrase(text: str) -> bool:
    """Plain letters are one token, so the corpus need not be searched for them."""
    return not (isinstance(text, str) and text.isascii() and text.isalpha())


def _stored(space: "Space", word: str) -> Row | None:
    return space.row(word) if word in space else None


def _cells(matrix: _core.Counts | _core.Space) -> list[tuple[Ids, NDArray[Any]]]:
    """Each row's columns and values."""
    (offsets, columns), values = matrix.pattern(), matrix.values()
    return [(columns[start:end], values[start:end]) for start, end in pairwise(offsets.tolist())]
