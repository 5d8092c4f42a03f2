"""The kinds of array that pass between modules."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Ints: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]
Ids: TypeAlias = NDArray[np.uint32]
"""Row or column numbers, as the core takes them."""


def as_array(values: Any) -> NDArray[Any]:
    """`np.asarray`, but pandas's nullable numbers stay numbers, with NaN where one is missing."""
    array = np.asarray(values)
    if array.dtype == object and hasattr(values, "dtypes"):
        kinds = {getattr(dtype, "kind", "O") for dtype in np.atleast_1d(values.dtypes)}
        if kinds <= set("biuf"):
            exact = "f" not in kinds and not values.isna().to_numpy().any()
            array = values.to_numpy(np.int64) if exact else values.to_numpy(float, na_value=np.nan)
    return array
