"""Groups of documents made ready for shuffling: their units, their index and its meanings."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from .. import _core
from .._base.arrays import Floats, Ids, Ints
from .._base.options import resources
from .._base.vocabulary import Vocabulary
from ..counting.contexts import Window
from ..text.terms import Terms, function_words, language_of
from ..text.units import FEWEST, Units, independent_units
from .documents import index_documents, too_few
from .groups import Groups
from .meanings import meanings
from .statistics import Sums


class Changes(NamedTuple):
    """What shuffling found for some words.

    Attributes:
        ids: The words, in increasing order. Every other array but `lengths` has a row for each.
        sums: For each group, the four sums of a `Sums`.
        effects: For each division, the effect and its noise.
        divisions: The one with the highest score, or -1 where the word is too rare for any.
        scores: Only for the words with such a division: that score, and then each shuffle's.
        lengths: Each unit's number of words.
    """

    ids: Ids
    sums: Floats
    effects: Floats
    divisions: Ints
    scores: Floats
    lengths: Floats


@dataclass
class Study:
    """Groups, and how to count and shuffle them. See `compare`."""

    groups: Groups
    units: Units
    window: Window
    terms: Terms | None
    phrases: list[str]
    min_count: int
    min_documents: int
    shuffles: int
    seed: int
    threads: int | None

    @cached_property
    def index(self) -> _core.DocumentIndex:
        """Each word's occurrences. A pickle leaves it out."""
        return index_documents(
            self.units.text,
            self.units.of_document,
            self.phrases,
            context=self.window,
            terms=self.terms,
            min_count=self.min_count,
            threads=self.threads,
        )

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The single words, and then the phrases."""
        return Vocabulary(self.index.words())

    @cached_property
    def language(self) -> str | None:
        """The language of the text, if it is a known one."""
        return language_of(self.groups.corpus._core)

    @cached_property
    def grammar(self) -> frozenset[str]:
        """Its function words."""
        return frozenset(function_words(self.language) if self.language else ())

    @cached_property
    def unit_groups(self) -> Ints:
        """Each unit's group."""
        return _unit_groups(self.groups, self.units)

    def changes(self, ids: Ids) -> Changes:
        """Shuffle the documents of these words."""
        vectors, use = self._meanings.ravel(), resources(self.threads)
        sums, effects, divisions, scores, lengths = self.index.changes(
            self._design, ids, vectors, use
        )
        return Changes(
            ids,
            sums.reshape(len(ids), -1, 4),
            effects.reshape(len(ids), -1, 2),
            divisions,
            scores.reshape(-1, self.shuffles + 1),
            lengths[: self.units.size],
        )

    def usage(self, changes: Changes, side: Any) -> Sums:
        """How the groups that `side` marks use the words."""
        return Sums.of(side @ changes.sums, changes.lengths[side[self.unit_groups]])

    def habits(self) -> Floats:
        """For each word and group, the uses with a capital, and those in an opening or a close."""
        counts = self.index.habits(self._design).reshape(len(self.groups.labels), -1, 2)
        return counts.swapaxes(0, 1).astype(np.float64)

    def __getstate__(self) -> dict[str, Any]:
        return {
            name: kept for name, kept in vars(self).items() if name not in ("index", "_meanings")
        }

    @cached_property
    def _meanings(self) -> Floats:
        return meanings(self.index, self.units.of_document >= 0, self.threads)

    @property
    def _design(self) -> "_core.Design":
        later = np.arange(1, len(self.groups.labels))
        return {
            "starts": np.searchsorted(self.unit_groups, later).tolist(),
            "ordered": self.groups.ordered,
            "min_count": self.min_count,
            "min_documents": self.min_documents,
            "shuffles": self.shuffles,
            "seed": self.seed,
        }


def enough_units(
    groups: Groups, independent: bool, field: str | None, threads: int | None
) -> Units:
    """The groups' units, of which some division must leave `FEWEST` on each side."""
    # A side of a series has the units of several groups.
    needed = -(-2 * FEWEST // len(groups.labels)) if groups.ordered else FEWEST
    units = independent_units(
        groups.corpus,
        groups.of_document,
        needed=needed,
        as_given=independent,
        field=field,
        threads=threads,
    )
    sizes = np.bincount(_unit_groups(groups, units), minlength=len(groups.labels))
    side = sizes.cumsum() if groups.ordered else sizes
    smaller = int(np.minimum(side, units.size - side).max())
    if smaller < FEWEST:
        raise too_few("the smaller side", smaller, "shuffle", units.note)
    return units


def _unit_groups(groups: Groups, units: Units) -> Ints:
    found, counted = np.empty(units.size, np.int64), units.of_document >= 0
    found[units.of_document[counted]] = groups.of_document[counted]
    return found
