"""From the scores of complementary halves of a corpus to an interval for the whole corpus's.

Two halves share no document, so their difference shows how a score really varies between corpora
of their size. Drawing with replacement does not: a repeated document brings no new contexts.
"""

import math
import numbers
from collections.abc import Sequence

import numpy as np

from .._base.arrays import Floats
from ..errors import InputError
from ..measures import Measure
from ..space.space import Space

# These fall from their highest value as rows overlap more. Other named measures rise from 0.
_FALLING = {"jensen_shannon": math.log(2), "skew": math.log(100), "slqs": 1.0}
_UNBOUNDED = ("apsyn", "euclidean", "slqs")
# The least error, in shared contexts. A 95% interval from a score of 0 then reaches about two.
_LEAST = 0.2
# A typical context has the mean weight of this many of a row's strongest.
_STRONGEST = 100


def reach(level: float, documents: int, replicates: int) -> float:
    """How many standard errors an interval runs to each side."""
    from scipy.special import stdtrit

    if not (isinstance(level, numbers.Real) and 0 < level < 1):
        raise InputError(f"level must be above 0 and below 1, such as 0.95, not {level!r}")
    return float(stdtrit(min(documents - 1, replicates // 2), (1 + level) / 2))


def steps(
    space: Space, pairs: Sequence[Sequence[str]], measure: Measure, top: int | None
) -> Floats:
    """How far one more shared context of typical weight would move each pair's score.

    Rows that share nothing score alike in every half, though other documents might link them.
    """
    from scipy import sparse

    if callable(measure) or measure == "slqs" or not pairs:
        return np.zeros(len(pairs))
    words = list(dict.fromkeys(word for pair in pairs for word in pair))
    rows = space.to_scipy(copy=False)[space.vocabulary.ids(words)]
    weights = np.split(rows.data, rows.indptr[1:-1])
    strongest = (np.sort(row[row > 0])[-_STRONGEST:] for row in weights)
    shared = sparse.csr_array([[row.mean() if row.size else 0] for row in strongest])
    linked = Space.from_matrix(sparse.hstack([shared, rows]), words)
    before, after = (own.score_pairs(pairs, measure, top=top) for own in (space, linked))
    return np.abs(after - before)


def intervals(samples: Floats, steps: Floats, reach: float, measure: Measure) -> Floats:
    """A row of score, low, high and standard error for each column of `Bootstrap.samples`."""
    score = samples[0]
    if callable(measure):
        # Nothing is known of its range, and so of its skew.
        error = _spread(samples[1:])
        return np.column_stack([score, score - reach * error, score + reach * error, error])
    origin, sign = (_FALLING[measure], -1) if measure in _FALLING else (0, 1)
    # Only weights below 0 make a cosine negative. A score with an empty row is no overlap.
    signed = (samples < 0).any(axis=0) & (measure == "cosine")
    size, halves = sign * (score - origin), np.nan_to_num(sign * (samples[1:] - origin))
    error = np.fmax(np.where(signed, _spread(halves), _error(size, halves)), _LEAST * steps)
    low = np.maximum(size - reach * error, np.where(signed, -1, 0))
    most = math.inf if measure in _UNBOUNDED else origin or 1
    high = np.minimum(size + _headroom(size, error, reach), most)
    ends = origin + sign * np.array([low, high])[::sign]
    # Rounding must not leave the score outside.
    return np.column_stack([score, np.minimum(ends[0], score), np.maximum(ends[1], score), error])


def _spread(halves: Floats) -> Floats:
    return np.asarray(np.ma.masked_invalid(halves).std(axis=0).filled(np.nan))


def _error(size: Floats, halves: Floats) -> Floats:
    """The standard error of a score that is never negative.

    The difference of two halves has twice a half's variance, which is twice the whole's. A sparse
    score grows with the corpus, and its error with it. If every half gives 0, it is all error.
    """
    first, second = halves[:-1:2], halves[1::2]
    error, mean = np.sqrt(np.mean((first - second) ** 2, axis=0)) / 2, halves.mean(axis=0)
    error *= np.maximum(size, mean)
    return np.asarray(np.divide(error, mean, out=np.abs(size), where=mean > 1e-7))


def _headroom(size: Floats, error: Floats, reach: float) -> Floats:
    """How far above a log-normal score its mean may lie. Adding one error lets the score be 0.

    A corpus that happens to lack a strong shared context has both a low score and a low error,
    so an interval must run further up than down.
    """
    shifted = np.maximum(size, 0) + error
    spread = np.divide(error, shifted, out=np.zeros(len(size)), where=shifted > 0)
    return np.asarray(shifted * np.expm1(spread**2 / 2 + reach * spread))
