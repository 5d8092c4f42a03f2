"""False discovery rates, and a test of rates whose unit is the document."""

from typing import NamedTuple

import numpy as np

from .._base.arrays import Floats


def q_values(p: Floats) -> Floats:
    """The lowest false discovery rate at which Benjamini and Hochberg's rule accepts each."""
    # `scipy.stats` has this too, but importing it takes longer than scoring a word does.
    order = np.argsort(p, kind="stable")[::-1]
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(p[order] * len(p) / np.arange(len(p), 0, -1))
    return q


def pooled_p(scores: Floats) -> Floats:
    """For each score in the first column, the share of all scores that are at least as high.

    The other columns are shuffles. One word's few shuffles could never show a chance small enough
    to stand out among thousands of words, but all words' together can.
    """
    pool = np.sort(scores, axis=None)
    return (pool.size - np.searchsorted(pool, scores[:, 0])) / pool.size


class Sums(NamedTuple):
    """How the documents of one side use some words. A document of length l has a word n times.

    Attributes:
        counts, documents, squares, products: For each word, the sum of n, the number of documents
            that have it, and the sums of n² and n l.
        lengths: Each document's l.
    """

    counts: Floats
    documents: Floats
    squares: Floats
    products: Floats
    lengths: Floats

    @classmethod
    def of(cls, sums: Floats, lengths: Floats) -> "Sums":
        """`sums` has a row of the four for each word."""
        return cls(sums[:, 0], sums[:, 1], sums[:, 2], sums[:, 3], lengths)

    @property
    def size(self) -> float:
        """The sum of the lengths, but at least 1."""
        return max(float(self.lengths.sum()), 1)

    @property
    def rates(self) -> Floats:
        """Each word's count per unit of length."""
        return self.counts / self.size

    def straying(self, rates: Floats) -> Floats:
        """For each word, the sum of (n - rate l)²."""
        return self.squares - 2 * rates * self.products + rates**2 * (self.lengths @ self.lengths)


def compare_rates(first: Sums, second: Sums) -> tuple[Floats, Floats]:
    """The z and p of each word's second rate less its first.

    The variance comes from how far documents stray from the rate, so one document that is full of
    a word is little evidence. It is worked out with one rate for both sides and with a rate for
    each, and the less sure result is used. The first z cannot pass the root of the number of
    documents, so it is judged as normal; the second is judged as Student's t.
    """
    from scipy import special

    common = (first.counts + second.counts) / (first.size + second.size)
    together = (first.straying(common) + second.straying(common)) / (first.size * second.size)
    apart = sum(side.straying(side.rates) / side.size**2 for side in (first, second))
    error = np.sqrt(np.clip([together, apart], 0, None))
    # With no spread within either side, the first variance alone decides.
    difference = second.rates - first.rates
    scores = np.divide(difference, error, out=np.zeros_like(error), where=error > 1e-12)
    scores[1] = np.where(error[1] > 1e-12, scores[1], np.copysign(np.inf, scores[0]))
    freedom = max(min(len(first.lengths), len(second.lengths)) - 1, 1)
    p = 2 * np.maximum(special.ndtr(-abs(scores[0])), special.stdtr(freedom, -abs(scores[1])))
    return np.copysign(abs(scores).min(axis=0), scores[0]), p
