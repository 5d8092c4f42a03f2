"""Which of a list's terms the text discusses together."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ... import _core

# The rows of so many terms are counted at once. As a sparse matrix, all of them would take far more
# memory than they do as a dense one.
_BLOCK = 256
# These are added to counts of shared passages, so that small ones say little: the first to each
# side of a ratio, and the second once for each mention of a term.
_CHANCE = 0.3
_STRAY = 0.02

Places = NDArray[np.intp]


class Company:
    """The passages that some terms share. Terms are given by their places in the list.

    Attributes:
        mentions: How many passages mention each term.
    """

    def __init__(self, core: _core.Hypernymy, terms: "_core.TermList") -> None:
        passages, lists = core.passages(terms)
        self._passages, size = max(passages, 1), len(lists)
        offsets = np.cumsum([0, *map(len, lists)])
        self.mentions = np.diff(offsets).astype(float)
        cells = (np.ones(offsets[-1], np.float32), np.concatenate(lists), offsets)
        by_term = csr_array(cells, (size, self._passages))
        by_passage = csr_array(by_term.T)
        self._shared = np.zeros((size, size), np.float32)
        for start in range(0, size, _BLOCK):
            rows = slice(start, start + _BLOCK)
            self._shared[rows] = (by_term[rows] @ by_passage).toarray()
        np.fill_diagonal(self._shared, 0)

    def closest(self, among: Places, k: int) -> Iterator[tuple[int, int]]:
        """`(term, other)` for the `k` others that share most passages with each term."""
        for term, row in enumerate(self._shared):
            best = among[np.argsort(-row[among], kind="stable")[:k]]
            yield from ((term, other) for other in best[row[best] > 0].tolist())

    def lift(self, terms: Places, others: Places) -> NDArray[np.float64]:
        """The logarithm of how much more often than by chance each pair shares a passage."""
        expected = self.mentions[terms] * self.mentions[others] / self._passages
        return np.asarray(np.log((self._shared[terms, others] + _CHANCE) / (expected + _CHANCE)))

    def closeness(self, terms: Places, others: Places) -> NDArray[np.float64]:
        """The passages that each pair shares, as a share of the most that its first term does."""
        most = self._shared.max(axis=1)[terms] + _STRAY * (self.mentions[terms] + 2)
        return np.asarray(self._shared[terms, others] / most, np.float64)
