"""Orthogonal Procrustes: the rotation that best maps one embedding onto another."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from .._options import several
from ..errors import InputError, UsageError
from .rows import Rows, unit_rows


def rotation(source: Rows, target: Rows, on: Iterable[str] | None) -> NDArray[np.float64]:
    """The orthogonal R that minimises |XR - Y|, for the unit rows X and Y of the words `on`."""
    if not isinstance(target, Rows):
        raise UsageError(f"an Embedding aligns with an Embedding, not a {type(target).__name__}")
    if source.dim != target.dim:
        raise InputError(f"cannot align {source.dim} dimensions with {target.dim}: they must match")
    theirs = set(target.words)
    words = [w for w in source.words if w in theirs] if on is None else list(several(on, "on"))
    if len(words) < source.dim:
        raise InputError(
            f"{len(words)} shared words cannot fix a rotation in {source.dim} dimensions: "
            "use more words or fewer dimensions"
        )
    x, y = (unit_rows(side.vectors[side.vocabulary.ids(words)]) for side in (source, target))
    left, _, right = np.linalg.svd(x.T @ y)
    best: NDArray[np.float64] = left @ right
    return best
