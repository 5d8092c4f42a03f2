"""Any phrase of the text as a row of a space, and lists of neighbours that have phrases in them."""

import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.arrays import Ids
from .._base.options import one_of, resources, several, whole
from .._base.results import Ranking
from .._base.vocabulary import Missing
from ..counting.counts import Counts
from ..errors import UnknownWordError
from ..measures import Measure
from ..text.corpus import Corpus
from . import scoring
from .inference import selected_cells
from .row import Row

if TYPE_CHECKING:
    from .space import Space

Query = TypeVar("Query")


def can_count(space: "Space") -> bool:
    """Whether the space knows how it was counted, in a way that phrases can be."""
    kind = space.settings.get("context", {}).get("kind")
    return kind in ("window", "documents") and space._observed is not None


def phrase_rows(space: "Space", corpus: Corpus, phrases: Sequence[str]) -> list[Row | None]:
    """The row of each phrase, stored or not, in one pass over the corpus. None if it has none."""
    totals = space._source().totals()
    core, names = totals.of_phrases(corpus._core, phrases)
    counts, weighted = Counts(core), core.weight(space.settings["weight"], resources())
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
    row = phrase_rows(space, corpus, [phrase])[0] if row is None else row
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
    strict = one_of(missing, "missing", ("raise", "nan")) == "raise"
    listed = list(
        np.asarray(pairs).tolist() if hasattr(pairs, "columns") else several(pairs, "pairs")
    )
    ids = space.vocabulary.pair_ids(listed, "nan")
    scores = scoring.score_pairs(space, ids, measure, None, resources(threads))
    absent = list(dict.fromkeys(listed[pair][side] for pair, side in np.argwhere(ids < 0)))
    rows = dict(zip(absent, phrase_rows(space, corpus, absent), strict=True)) if absent else {}
    for pair in np.flatnonzero((ids < 0).any(axis=1)):
        first, second = (rows.get(word, word) for word in listed[pair])
        if first is not None and second is not None:
            scores[pair] = space.score(first, second, measure)
        elif strict:
            phrase_row(space, corpus, listed[pair][first is not None])  # It says why.
    return scores


def _stored(space: "Space", word: str) -> Row | None:
    return space.row(word) if word in space else None


def _cells(matrix: _core.Counts | _core.Space) -> list[tuple[Ids, NDArray[Any]]]:
    """Each row's columns and values."""
    (offsets, columns), values = matrix.pattern(), matrix.values()
    return [(columns[start:end], values[start:end]) for start, end in pairwise(offsets.tolist())]


def without_overlaps(
    search: Callable[[list[Query], int], list[Ranking]],
    queries: list[Query],
    names: list[str],
    k: int,
) -> list[Ranking]:
    """The best `k` for each query that are neither a part of its name nor an extension of it.

    "york" and "new york city" share most contexts with "new york" because they are the same text.
    """
    asked, rankings = min(2 * whole(k, "k") + 10, 2**62), []
    for query, name, found in zip(queries, names, search(queries, asked), strict=True):
        kept = [hit for hit in found if not _overlap(name, hit[0])]
        if len(kept) < k and len(found) == asked:
            kept = list(without_overlaps(search, [query], [name], asked)[0])
        rankings.append(Ranking(kept[:k], found.measure, found.title))
    return rankings


def _overlap(first: str, second: str) -> bool:
    """Whether one is a phrase that has the other in it, or its plural in -s."""
    short, long = sorted((_words(first), _words(second)), key=len)
    return long.count(" ") > 2 and short in long


def _words(phrase: str) -> str:
    """With a space on both sides of each word, and no word ending in s or 's."""
    words = re.split(r"\s+|(?<=\b\w')(?=\w\w)", phrase.casefold())
    return f" {' '.join(word.removesuffix('s').removesuffix(chr(39)) for word in words)} "
