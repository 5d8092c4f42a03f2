"""The kinds of array that pass between modules."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.floating[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Ids: TypeAlias = NDArray[np.uint32]
"""Row or column numbers, as the core takes them."""
