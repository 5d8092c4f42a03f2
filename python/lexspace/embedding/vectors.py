"""Checking and scaling arrays of vectors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.arrays import as_array
from ..errors import InputError


def unit_rows(vectors: NDArray[Any]) -> NDArray[np.float64]:
    """Each row at unit length. Rows of zeros stay as they are."""
    rows = vectors.astype(np.float64)
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    rows /= np.where(lengths > 0, lengths, 1)[:, None]
    return rows


def floats(values: Any, ndim: int) -> NDArray[np.float32]:
    """A caller's vector or matrix, as finite float32."""
    try:
        array = as_array(values)
    except ValueError as error:
        raise InputError(f"the vectors are not valid: {error}") from error
    if array.ndim != ndim or array.dtype.kind not in "biuf":
        raise InputError(f"expected {'a vector' if ndim == 1 else 'a matrix'} of real numbers")
    with np.errstate(over="ignore"):
        narrow = np.ascontiguousarray(array, dtype=np.float32)
    if not np.isfinite(narrow).all():
        raise InputError("the vectors hold NaN, infinity, or a number too large for float32")
    return narrow
