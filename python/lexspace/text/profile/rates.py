"""A group's frequency per word, and how far it could be from that of other such documents."""

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammainccinv, gammaincinv, ndtr, stdtrit

from ..._base.arrays import Floats

_TAIL = 0.025


def intervals(
    hits: Floats, words: Floats, repeats: Floats, groups: NDArray[np.uint32], size: int
) -> tuple[Floats, Floats]:
    """Each group's 95% interval for its hits per word, or NaN if it has only one unit.

    The arguments have an entry for each independent unit. `repeats` is how many times over a unit
    has its text: 1, unless it includes copies.

    The variance is that of a ratio in a cluster sample. Counts in documents are skewed, so the
    interval is a gamma one, whose upper end allows for one more document like those that have
    hits (Fay and Feuer 1997). It is widened as Student's t is when documents are few.
    """

    def total(values: Floats) -> Floats:
        return np.bincount(groups, values, size).astype(np.float64)

    count, length, units = total(hits), total(words), total((words > 0) * 1.0)
    with np.errstate(divide="ignore", invalid="ignore"):
        residuals = hits - (count / length)[groups] * words
        # A long document pulls the rate toward its own, which hides some of its residual.
        variance = total(residuals**2 / (1 - words / length[groups]))
        variance = np.maximum(variance, total(hits * repeats))
        # The hits that a document is likely to bring, as seen here or else in all groups.
        clump = np.maximum(
            np.where(count > 0, variance / count, (hits**2).sum() / max(hits.sum(), 1)), 1
        )
        tail = ndtr(stdtrit(np.where(units > 1, units - 1, np.nan), _TAIL))
        low = np.where(count > 0, clump * gammaincinv(count / clump, tail), 0 * tail)
        high = clump * gammainccinv(count / clump + 1, tail)
        return low / length, np.minimum(high / length, 1)
