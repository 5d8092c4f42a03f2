"""A short vector for each context, so that different contexts of like meaning count as alike."""

import numpy as np

from .. import _core
from .._base.arrays import Floats, Mask
from .._base.options import resources
from ..counting.counts import CONTEXT_POWER, Counts
from ..embedding.vectors import unit_rows

# Rough vectors serve as well as exact ones, and the commonest contexts are enough to make them.
_COLUMNS, _TOLERANCE = 3000, 0.05
# Each context is counted from an equal share of this many occurrences, but at least from this many.
_OCCURRENCES, _LEAST = 6_000_000, 300


def meanings(index: _core.DocumentIndex, counted: Mask, threads: int | None) -> Floats:
    """A unit row for each context, from the SVD of the PPMI of the `counted` documents.

    They come from all sides together, so they favour no division of the documents over another.
    """
    each = max(_OCCURRENCES // len(index.contexts()), _LEAST)
    sampling: _core.Sampling = {"rows": None, "columns": _COLUMNS, "each": each, "whole": None}
    counts = Counts(index.sample(sampling, counted, resources(threads)))
    space = counts.weight("ppmi", context_power=CONTEXT_POWER, threads=threads)
    rows = np.zeros((len(space), _core.MEANING_DIMENSIONS), np.float32)
    if space.nnz:
        found = space.svd(_core.MEANING_DIMENSIONS, tolerance=_TOLERANCE, threads=threads)
        rows[:, : found.dim] = unit_rows(found.vectors)
    return rows
