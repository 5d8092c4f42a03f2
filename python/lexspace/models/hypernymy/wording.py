"""What the wording of a list's terms says of which goes under which."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

# Words that open with this many like letters are of one family: "contract", "contractual".
_STEM = 6
# A word that ends this many terms says little of each, as "law" in "maritime law".
_GENERIC = 5
_JOINING = frozenset(["a", "and", "for", "in", "of", "on", "or", "the", "to", "with"])


class Wording:
    """Some terms, given by their keys and numbered in that order.

    Attributes:
        topical: Cell (u, v) is 1 if v is the subject that u opens with, before a generic head:
            *maritime law* for *maritime lien*.
    """

    def __init__(self, keys: Sequence[str], has_general_head: NDArray[np.bool_]) -> None:
        """Only a general head makes a topic: a golf bag is golf equipment, but no golf ball."""
        self._keys = keys
        words = [_words(key) for key in keys]
        self._stems = stems = _incidence(
            [sorted({word[:_STEM] for word in term}) for term in words]
        )
        weights = csr_array(stems * (1 + np.log((1 + len(keys)) / (1 + stems.sum(axis=0)))))
        self._shares = csr_array(weights / weights.sum(axis=1)[:, None])

        heads = Counter(term[-1] for term in words)
        is_topic = np.array([len(term) == 2 and heads[term[-1]] >= _GENERIC for term in words])
        # The head of "philosophy of science" is not its last word.
        is_topic &= has_general_head & np.array([key.count(" ") <= 1 for key in keys])
        openings = _incidence([[term[0][:_STEM]] for term in words])
        self.topical = csr_array(openings @ csr_array(openings * is_topic[:, None]).T)

    def repeated(self, terms: NDArray[np.intp], others: NDArray[np.intp]) -> NDArray[np.float64]:
        """For each pair, the share of the other's stems that the term has. Rare ones count more."""
        shared = csr_array(self._stems[terms] * self._shares[others])
        return np.asarray(shared.sum(axis=1), np.float64)

    def repeated_of(self, chosen: csr_array) -> csr_array:
        """The same for every term (row) and the others (columns) on the diagonal of `chosen`.

        The whole matrix would be dense if all terms ended in one word.
        """
        return csr_array(self._stems @ (chosen @ self._shares).T)

    def contains(self, term: int, other: int) -> bool:
        """Whether a term has all of another in it, as its ending or as some of its words."""
        whole, part = self._keys[term], self._keys[other]
        return whole.endswith(part) or f" {part} " in f" {whole} "

    def ends_in(self, term: int, other: int) -> bool:
        return self._keys[term].endswith(self._keys[other])

    def ending_length(self, term: int, other: int) -> int:
        """How many letters `other` has, if the term ends in it."""
        return len(self._keys[other]) * self.ends_in(term, other)


def _words(key: str) -> list[str]:
    return [word for word in re.findall(r"\w+", key) if word not in _JOINING] or [key]


def _incidence(rows: Sequence[Sequence[str]]) -> "csr_array[np.float64]":
    """A matrix with a column for each string, and a 1 where a row has it."""
    strings, columns = np.unique([string for row in rows for string in row], return_inverse=True)
    offsets = np.cumsum([0, *map(len, rows)])
    return csr_array((np.ones(len(columns)), columns, offsets), (len(rows), len(strings)))
