"""What is found for each query in each group."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ... import _core
from ..concordance.search import counted
from ..copies import SHORTEST_REMOVED
from ..forms import base_forms
from ..terms import language_of
from ..units import independent_units
from .groups import LEFT_OUT, Group
from .rates import intervals

if TYPE_CHECKING:
    from ..corpus import Corpus

_WIDTH = 10
# So many times as many collocates are sought as are listed, since some only repeat another.
_SPARE = 3


class Quote(NamedTuple):
    left: str
    word: str
    right: str
    source: str
    document: int


class Companion(NamedTuple):
    """A group's collocate, and the `phrase` that it usually stands in there."""

    word: str
    phrase: str
    documents: int
    expected: float
    p: float
    example: Quote


class Usage(NamedTuple):
    """One query in one group. The rate and its interval are per million words.

    `frequency` has all hits, and `copied` those in copies. The other figures leave copies out,
    but for their comments.
    """

    group: Group
    frequency: int
    copied: int
    per_million: float | None
    low: float | None
    high: float | None
    documents: int
    all_documents: int
    words: int
    distinctive: list[Companion]
    typical: list[Companion]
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
        unit: str | None,
    ) -> None:
        self._groups, self._membership = groups, membership
        found = independent_units(
            corpus, membership.astype(np.int64), as_given=not deduplicate, field=unit
        )
        self._joined = "related neighbours in a file" if unit is None else f"those with one {unit}"
        units, is_bare_copy = found.of_document[found.originals], found.of_document < 0
        is_copy = found.originals != np.arange(len(corpus))
        self._comments_cut = found.text._core if found.comments else None
        self._kept, self._language = membership != LEFT_OUT, language_of(corpus._core)
        self._units = units.astype(np.uint32)
        self._unit_groups = np.empty(units.max() + 1, np.uint32)
        self._unit_groups[units] = membership
        self._quoted_groups = np.where(is_bare_copy, LEFT_OUT, membership).astype(np.uint32)
        self.copies = int(np.count_nonzero(is_copy))
        words = _core.words_per_document(corpus._core, terms)
        self._all_words = sum(self._per_group(words))
        if self._comments_cut is not None:
            words = _core.words_per_document(self._comments_cut, terms)
        # People do repeat a few words without copying. So a short copy stays in the rates, but in
        # its original's unit, where it is no further evidence.
        self._is_counted = ~is_bare_copy | (words < SHORTEST_REMOVED)
        words = words * self._is_counted
        self._words, self._sizes = self._per_group(words), self._per_group(self._is_counted)
        self._unit_words = self._per_unit(words)
        self._repeats = self._unit_words / np.maximum(self._per_unit(words * ~is_copy), 1)

    @property
    def scope(self) -> str:
        """How much text there is, and how much of it is independent evidence."""
        documents, units = int(self._kept.sum()), len(self._unit_words)
        scope = f"{counted(documents, 'document')}, {counted(self._all_words, 'word')}"
        if self.copies:
            copies = f"{self.copies:,} {'copy' if self.copies == 1 else 'copies'}"
            scope += f"; {copies} counted once"
        if units < documents - self.copies:
            scope += f"; tested as {units:,} documents, since {self._joined} count as one"
        return scope

    def usages(
        self,
        search: "_core.SearchOptions",
        hits: _core.Hits,
        around: "_core.Neighbourhood",
        k: int,
        lines: int,
        seed: int,
    ) -> list[Usage]:
        """A query's usage in each group. `hits` are those of `search` in the whole corpus."""
        all_counts, size, groups = hits.per_document(), len(self._groups), self._quoted_groups
        if self._comments_cut is not None:
            hits = _core.Hits(self._comments_cut, search, None)
        counts = hits.per_document() * self._is_counted
        frequencies, uses, documents = map(self._per_group, (all_counts, counts, counts > 0))
        unit_groups = self._unit_groups[self._unit_groups != LEFT_OUT]
        low, high = intervals(
            self._per_unit(counts), self._unit_words, self._repeats, unit_groups, size
        )
        hits = hits.without(groups == LEFT_OUT)
        company = hits.company(groups, self._units, size, around, _SPARE * k)
        samples = hits.sample_groups(groups, size, lines, seed)
        usages = []
        for place, (distinctive, typical) in enumerate(company):
            words = self._words[place]
            usages.append(
                Usage(
                    self._groups[place],
                    frequencies[place],
                    frequencies[place] - uses[place],
                    _per_million(uses[place] / words if words else math.nan),
                    _per_million(low[place]),
                    _per_million(high[place]),
                    documents[place],
                    self._sizes[place],
                    words,
                    *self._companions(hits, distinctive, typical, k),
                    _quotes(samples[place]),
                )
            )
        return usages

    def _companions(
        self,
        hits: _core.Hits,
        distinctive: "_core._Companions",
        typical: "_core._Companions",
        k: int,
    ) -> tuple[list[Companion], list[Companion]]:
        """The distinctive collocates and the typical ones: `k` in all, each with a line."""
        if not (found := distinctive + typical):
            return [], []
        chosen = _without_repeats([row[:2] for row in found], self._language)[:k]
        examples = _quotes(hits.take([found[place][5] for place in chosen]))
        companions = [
            Companion(*found[place][:5], quote)
            for place, quote in zip(chosen, examples, strict=True)
        ]
        sure = sum(place < len(distinctive) for place in chosen)
        return companions[:sure], companions[sure:]

    def _per_group(self, counts: NDArray[np.generic]) -> list[int]:
        weights = counts[self._kept].astype(np.float64)
        return list(map(int, np.bincount(self._membership[self._kept], weights, len(self._groups))))

    def _per_unit(self, counts: NDArray[np.generic]) -> NDArray[np.float64]:
        totals = np.bincount(self._units, counts.astype(np.float64))
        return np.asarray(totals[self._unit_groups != LEFT_OUT], np.float64)


def _without_repeats(collocates: list[tuple[str, str]], language: str | None) -> list[int]:
    """The places of those `(word, phrase)` that add to the earlier ones, in whatever inflection.

    One does not if its word is in an earlier phrase, or if its phrase only extends one. Hyphens
    count as spaces.
    """
    words = base_forms((word.replace("-", " ") for word, _ in collocates), language)
    phrases = base_forms((phrase.replace("-", " ") for _, phrase in collocates), language)
    listed: dict[int, str] = {}
    for place, forms in enumerate(zip(words, phrases, strict=True)):
        word, phrase = (f" {' '.join(form)} " for form in forms)
        if not any(word in earlier or earlier in phrase for earlier in listed.values()):
            listed[place] = phrase
    return list(listed)


def _per_million(rate: float) -> float | None:
    return None if math.isnan(rate) else float(rate) * 1e6


def _quotes(hits: _core.Hits) -> list[Quote]:
    return [Quote(*line) for line in hits.lines(0, len(hits), _WIDTH)[0]] if len(hits) else []
