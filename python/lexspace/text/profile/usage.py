"""What is found for each query in each group."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import _core
from ..concordance.search import counted
from ..copies import independent_units
from .groups import LEFT_OUT, Group
from .rates import intervals

if TYPE_CHECKING:
    from ..corpus import Corpus

_WIDTH = 10


class Quote(NamedTuple):
    left: str
    word: str
    right: str
    source: str
    document: int


class Companion(NamedTuple):
    """A collocate that sets a group apart."""

    word: str
    documents: int
    expected: float
    p: float
    example: Quote


class Usage(NamedTuple):
    """One query in one group. The rate and its interval are per million words."""

    group: Group
    frequency: int
    per_million: float | None
    low: float | None
    high: float | None
    documents: int
    all_documents: int
    words: int
    distinctive: list[Companion]
    typical: list[str]
    lines: list[Quote]


class Design:
    """A corpus's documents in groups, and within those in independent units."""

    def __init__(
        self,
        corpus: "Corpus",
        terms: "_core.TermsOptions",
        groups: Sequence[Group],
        membership: NDArray[np.uint32],
        deduplicate: bool,
    ) -> None:
        self._groups, self._membership = groups, membership
        found = independent_units(corpus, membership.astype(np.int64), as_given=not deduplicate)
        # A copy is in its original's unit. So its hits are in the frequency, as they are in a
        # concordance, and yet it is no further evidence.
        units, is_copy = found.of_document[found.originals], found.of_document < 0
        self._kept = membership != LEFT_OUT
        self._units = units.astype(np.uint32)
        self._unit_groups = np.empty(units.max() + 1, np.uint32)
        self._unit_groups[units] = membership
        self._original_groups = np.where(is_copy, LEFT_OUT, membership).astype(np.uint32)
        self.copies = int(np.count_nonzero(is_copy & self._kept))
        words = _core.words_per_document(corpus._core, terms)
        self._words, self._sizes = self._per_group(words), self._per_group(self._kept)
        self._unit_words = self._per_unit(words)
        self._repeats = self._unit_words / np.maximum(self._per_unit(words * ~is_copy), 1)

    @property
    def scope(self) -> str:
        """How much text there is, and how much of it is independent evidence."""
        documents, units = sum(self._sizes), len(self._unit_words)
        scope = f"{counted(documents, 'document')}, {counted(sum(self._words), 'word')}"
        if self.copies:
            copies = f"{self.copies:,} {'copy' if self.copies == 1 else 'copies'}"
            scope += f"; {copies} counted once as evidence"
        if units < documents - self.copies:
            scope += f"; related parts of files joined into {units:,} documents as evidence"
        return scope

    def usages(
        self, hits: _core.Hits, around: "_core.Neighbourhood", k: int, lines: int, seed: int
    ) -> list[Usage]:
        """A query's usage in each group."""
        counts, size = hits.per_document(), len(self._groups)
        frequencies, documents = self._per_group(counts), self._per_group(counts > 0)
        unit_groups = self._unit_groups[self._unit_groups != LEFT_OUT]
        low, high = intervals(
            self._per_unit(counts), self._unit_words, self._repeats, unit_groups, size
        )
        company = hits.company(self._original_groups, self._units, size, around, k)
        samples = hits.sample_groups(self._original_groups, size, lines, seed)
        return [
            Usage(
                self._groups[place],
                frequencies[place],
                _per_million(frequencies[place] / words if words else math.nan),
                _per_million(low[place]),
                _per_million(high[place]),
                documents[place],
                self._sizes[place],
                words,
                [Companion(*found[:4], _quotes(hits.take([found[4]]))[0]) for found in distinctive],
                typical,
                _quotes(samples[place]),
            )
            for place, (words, (distinctive, typical)) in enumerate(
                zip(self._words, company, strict=True)
            )
        ]

    def _per_group(self, counts: NDArray[np.generic]) -> list[int]:
        weights = counts[self._kept].astype(np.float64)
        return list(map(int, np.bincount(self._membership[self._kept], weights, len(self._groups))))

    def _per_unit(self, counts: NDArray[np.generic]) -> NDArray[np.float64]:
        totals = np.bincount(self._units, counts.astype(np.float64))
        return np.asarray(totals[self._unit_groups != LEFT_OUT], np.float64)


def _per_million(rate: float) -> float | None:
    return None if math.isnan(rate) else float(rate) * 1e6


def _quotes(hits: _core.Hits) -> list[Quote]:
    return [Quote(*line) for line in hits.lines(0, len(hits), _WIDTH)[0]] if len(hits) else []
