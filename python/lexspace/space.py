"""Weighted sparse rows, and the questions that they answer."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from . import _core
from .errors import InputError
from .matrix import incoming
from .search import Searching

if TYPE_CHECKING:
    from .embedding import Embedding


class Space(Searching):
    """One weighted row for each word, with a named column for each context."""

    _kind = "space"

    @classmethod
    def from_matrix(
        cls, matrix: Any, words: Iterable[str] | None = None, contexts: Iterable[str] | None = None
    ) -> Self:
        """A space from your own weights: an array, a SciPy sparse matrix or a data frame."""
        rows, columns, pattern, values = incoming(matrix, words, contexts)
        if np.abs(values).max(initial=0) > np.finfo(np.float32).max:
            raise InputError("the matrix holds a weight that is too large for float32")
        return cls(_core.Space(rows, columns, pattern, values.astype(np.float32), "{}"))

    def svd(
        self,
        dim: int = 300,
        *,
        power: float = 0.5,
        seed: int = 0,
        tolerance: float = 1e-3,
        threads: int | None = None,
    ) -> "Embedding":
        """Dense vectors `U * S**power` from the truncated singular value decomposition."""
        from .svd import truncated_svd

        return truncated_svd(self, dim, power, seed, tolerance, threads)

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls(_core.Space.restore(record))
