"""What `Counts` and `Space` share: a sparse matrix with named rows and columns."""

import json
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.arrays import as_array
from .._base.extras import require
from .._base.options import Path
from .._base.outputs import output_path
from .._base.settings import summarize
from .._base.vocabulary import Vocabulary
from .._base.word_model import WordModel
from ..errors import InputError, LimitError, UsageError

if TYPE_CHECKING:
    import pandas as pd
    from scipy.sparse import csr_array

Core = TypeVar("Core", "_core.Counts", "_core.Space")


class Matrix(WordModel, Generic[Core]):
    """Words by contexts."""

    def __init__(self, core: Core) -> None:
        self._core: Core = core
        self.vocabulary = Vocabulary(core.words())
        self.context_vocabulary = Vocabulary(core.contexts())

    @property
    def contexts(self) -> list[str]:
        """The context of each column."""
        return self.context_vocabulary.words

    @property
    def shape(self) -> tuple[int, int]:
        """The number of words and of contexts."""
        return len(self.vocabulary), len(self.context_vocabulary)

    @property
    def nnz(self) -> int:
        """The number of stored cells."""
        return self._core.cells()

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that made the matrix."""
        settings: dict[str, Any] = json.loads(self._core.settings())
        return settings

    def __getitem__(self, cell: tuple[str, str]) -> float:
        """`matrix[word, context]`: one cell."""
        if not (isinstance(cell, tuple) and len(cell) == 2):
            raise UsageError(
                f"index with a word and a context, as in ['dog', 'bark'], not {cell!r}"
            )
        return self._core.cell(self.vocabulary.id(cell[0]), self.context_vocabulary.id(cell[1]))

    def __repr__(self) -> str:
        words, contexts = self.shape
        size = f"{words:,} words x {contexts:,} contexts, {self.nnz:,} cells"
        return f"<{type(self).__name__}: {size}>"

    def info(self) -> dict[str, Any]:
        size = {"words": self._word_count, "contexts": self.shape[1], "cells": self.nnz}
        return {"kind": self._kind, **size, **summarize(self.settings)}

    def to_scipy(self, copy: bool = True) -> "csr_array[Any]":
        """The matrix as a canonical `scipy.sparse.csr_array`, which you may edit.

        With `copy=False` it is read-only and shares this object's memory, except that
        distance-weighted counts, which are stored as exact fractions, are converted.
        """
        from scipy.sparse import csr_array

        offsets, columns = self._core.pattern()
        # SciPy wants one signed type for both. Columns always fit the narrow one.
        index: Any = np.int32 if self.nnz < 2**31 else np.int64
        indices: Any = columns.view(np.int32).astype(index, copy=copy)
        matrix: csr_array[Any] = csr_array(self.shape)
        # Assigning skips the constructor's checks, which would read and may copy every cell.
        matrix.data, matrix.indices, matrix.indptr = (
            self._values(copy),
            indices,
            offsets.astype(index),
        )
        matrix.has_canonical_format = True
        return matrix

    def to_pandas(self) -> "pd.DataFrame":
        """A data frame with a `word`, a `context` and a `value` for each stored cell."""
        pandas = require("pandas", "pandas")
        cells = self.to_scipy().tocoo(copy=False)
        frame: pd.DataFrame = pandas.DataFrame(
            {
                "word": pandas.Categorical.from_codes(cells.row, self.words),
                "context": pandas.Categorical.from_codes(cells.col, self.contexts),
                "value": cells.data,
            }
        )
        return frame

    def to_triples(self, path: Path, *, force: bool = False) -> None:
        """Write a line `word<TAB>context<TAB>value` for each stored cell."""
        _core.write_triples(self._core, output_path(path, force))

    def _values(self, copy: bool) -> NDArray[Any]:
        values = self._core.values()
        return values.copy() if copy else values

    def _store(self) -> _core.Record:
        return self._core.store()


def incoming(
    matrix: Any, words: Iterable[str] | None, contexts: Iterable[str] | None, tiny: float = 0
) -> tuple[_core.Vocabulary, _core.Vocabulary, tuple[Any, Any], NDArray[Any]]:
    """The names, pattern and values of a caller's matrix, validated, summed and sorted.

    A data frame brings its own names. Columns without names are numbered. Values no larger
    than `tiny` are left out.
    """
    if hasattr(matrix, "index") and hasattr(matrix, "columns"):
        words = map(str, matrix.index) if words is None else words
        contexts = map(str, matrix.columns) if contexts is None else contexts
    if words is None:
        raise UsageError("name the rows of the matrix with words=")
    rows = _canonical(matrix)
    if tiny:
        rows.data[(rows.data <= tiny) & (rows.data >= -tiny)] = 0
    rows.eliminate_zeros()
    names = (
        Vocabulary.of(words),
        Vocabulary.of(map(str, range(rows.shape[1])) if contexts is None else contexts),
    )
    if (len(names[0]), len(names[1])) != rows.shape:
        given = f"{len(names[0])} words and {len(names[1])} contexts"
        raise InputError(f"the matrix has shape {rows.shape}, but there are {given}")
    pattern = rows.indptr.astype(np.uint64), rows.indices.astype(np.uint32)
    return names[0]._core, names[1]._core, pattern, rows.data


def _canonical(matrix: Any) -> "csr_array[Any]":
    """A copy with sorted cells, in a type that is wide enough to sum the repeated ones."""
    from scipy import sparse

    try:
        is_sparse = bool(sparse.issparse(matrix))
        matrix = matrix.copy() if is_sparse else as_array(matrix)
        if matrix.ndim != 2 or matrix.dtype.kind not in "biuf":
            raise ValueError("it must have two dimensions and hold real numbers")
        if hasattr(matrix, "check_format"):
            # SciPy accepts indices that are out of range, and converting them would crash.
            matrix.check_format(full_check=True)
    except ValueError as error:
        raise InputError(f"the matrix is not valid: {error}") from error
    wide = {"f": np.float64, "u": np.uint64}.get(matrix.dtype.kind, np.int64)
    if not is_sparse:
        matrix = matrix.astype(wide, copy=False)
    else:
        matrix = matrix if matrix.format in ("csr", "csc", "coo") else matrix.tocoo()
        matrix.data = matrix.data.astype(wide, copy=False)
        if wide is not np.float64 and _could_wrap(matrix):
            raise LimitError("a cell must be below 2**63")
    rows: csr_array[Any] = sparse.csr_array(matrix)
    rows.sum_duplicates()
    if wide is np.float64 and not np.isfinite(rows.data).all():
        raise InputError("the matrix holds NaN or infinity")
    return rows


def _could_wrap(matrix: Any) -> bool:
    """Whether a sparse matrix of integers has a cell, or a sum of repeated ones, of 2**63."""
    largest = max(int(matrix.data.max(initial=0)), -int(matrix.data.min(initial=0)))
    if largest * matrix.nnz < 2**63:
        return False
    return bool(abs(matrix.astype(np.float64).tocsr().data).max() >= 2**63)
