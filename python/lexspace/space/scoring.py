"""Scoring given pairs of a space's words."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .._base.options import Resources
from ..measures import Measure, call, checked
from .row import Word

if TYPE_CHECKING:
    from .space import Space

# How many rows are kept while your own measure runs over many pairs.
_KEPT_ROWS = 4096


def score(
    space: "Space", narrower: Word, broader: Word, measure: Measure, top: int | None
) -> float:
    """See `Space.score`."""
    options = checked(measure, top)
    u, v = space._query(narrower), space._query(broader)
    if callable(measure):
        return call(measure, space._as_row(narrower), space._as_row(broader))
    return space._scorer.score(u, v, options)


def score_pairs(
    space: "Space", ids: NDArray[np.int64], measure: Measure, top: int | None, use: Resources
) -> NDArray[np.float64]:
    """The score of each pair of rows, or NaN where one of the two is -1."""
    options = checked(measure, top)
    known = slice(None) if ids.min(initial=0) >= 0 else (ids[:, 0] >= 0) & (ids[:, 1] >= 0)
    chosen = ids[known].astype(np.uint32)
    scores = np.full(len(ids), np.nan)
    if callable(measure):
        row = lru_cache(_KEPT_ROWS)(space._row)
        scores[known] = [call(measure, row(u), row(v)) for u, v in chosen.tolist()]
    else:
        scores[known] = space._scorer.score_pairs(chosen.ravel(), options, use)
    return scores


def score_matrix(
    space: "Space",
    narrower: Iterable[str],
    broader: Iterable[str],
    measure: Measure,
    top: int | None,
    use: Resources,
) -> NDArray[np.float64]:
    """See `Space.score_matrix`."""
    options = checked(measure, top)
    us = space.vocabulary.ids(narrower).astype(np.uint32)
    vs = us if broader is narrower else space.vocabulary.ids(broader).astype(np.uint32)
    if callable(measure):
        rows = list(map(space._row, vs.tolist()))
        scores = np.array([call(measure, u, v) for u in map(space._row, us) for v in rows])
    else:
        scores = space._scorer.score_matrix(us, vs, options, use)
    return scores.reshape(len(us), len(vs))
