"""False discovery rates, and a test of rates whose unit is the document."""

from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from .._base.arrays import Floats

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def q_values(p: Floats) -> Floats:
    """The lowest false discovery rate at which Benjamini and Hochberg's rule accepts each."""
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


class Rates(NamedTuple):
    """For each row: its counts on two sides, their rates, and the difference's z and p."""

    counts: tuple[Floats, Floats]
    rates: tuple[Floats, Floats]
    z: Floats
    p: Floats


def compare_rates(counts: "csr_array[Any]", lengths: Floats, first: int) -> Rates:
    """Compare each row's count per unit of length in the `first` columns and in the others.

    Columns are documents. The variance comes from how far they stray from the rate, so one
    document that is full of a word is little evidence. It is worked out with one rate for both
    sides and with a rate for each, and the less sure result is used. The first z cannot pass the
    root of the number of documents, so it is judged as normal; the second is judged as Student's t.
    """
    from scipy import special

    sides = (slice(None, first), slice(first, None))
    sizes = [lengths[side].sum() for side in sides]
    parts = [counts[:, side].astype(np.float64) for side in sides]
    totals = [part.sum(axis=1) for part in parts]
    rates = [total / size for total, size in zip(totals, sizes, strict=True)]

    def straying(side: int, rate: Floats) -> Floats:
        part, length = parts[side], lengths[sides[side]]
        squares = part.power(2).sum(axis=1) - 2 * rate * (part @ length)
        return np.asarray(squares + rate**2 * (length @ length))

    common = (totals[0] + totals[1]) / sum(sizes)
    together = (straying(0, common) + straying(1, common)) / (sizes[0] * sizes[1])
    apart = sum(straying(side, rates[side]) / sizes[side] ** 2 for side in (0, 1))
    error = np.sqrt(np.clip([together, apart], 0, None))
    # With no spread within either side, the first variance alone decides.
    scores = np.divide(rates[1] - rates[0], error, out=np.zeros_like(error), where=error > 1e-12)
    scores[1] = np.where(error[1] > 1e-12, scores[1], np.copysign(np.inf, scores[0]))
    freedom = max(min(first, len(lengths) - first) - 1, 1)
    p = 2 * np.maximum(special.ndtr(-abs(scores[0])), special.stdtr(freedom, -abs(scores[1])))
    z = np.copysign(abs(scores).min(axis=0), scores[0])
    return Rates((totals[0], totals[1]), (rates[0], rates[1]), z, p)
