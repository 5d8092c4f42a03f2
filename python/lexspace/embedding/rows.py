"""An embedding as data: its rows and their words."""

import json
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._extras import require
from .._options import to_json
from ..errors import InputError, UsageError
from ..vocabulary import Vocabulary, WordModel

if TYPE_CHECKING:
    import pandas as pd


class Rows(WordModel):
    """The part of `Embedding` that holds the vectors."""

    def __init__(
        self,
        vectors: ArrayLike,
        words: Iterable[str] | Vocabulary | None = None,
        *,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        if words is None:
            if not (hasattr(vectors, "index") and hasattr(vectors, "columns")):
                raise UsageError("name the rows of the matrix with words=")
            words = map(str, vectors.index)  # type: ignore[arg-type]
        rows, self.vocabulary = floats(vectors, 2), Vocabulary.of(words)
        if len(rows) != len(self) or not rows.size:
            raise InputError(
                f"the matrix has shape {rows.shape} and there are {len(self)} words: "
                "give one row for each word, and at least one word and one column"
            )
        self._core = _core.Embedding(
            self.vocabulary._core, rows.ravel(), rows.shape[1], to_json(dict(settings or {}))
        )

    @classmethod
    def from_matrix(cls, matrix: Any, words: Iterable[str] | Vocabulary | None = None) -> Self:
        """An embedding from an array, a SciPy sparse matrix or a data frame."""
        return cls(matrix.toarray() if hasattr(matrix, "toarray") else matrix, words)

    @cached_property
    def vectors(self) -> NDArray[np.float32]:
        """Every row, as a read-only array."""
        return self._core.vectors().reshape(self.shape)

    @property
    def dim(self) -> int:
        """The number of dimensions."""
        return self._core.dim()

    @property
    def shape(self) -> tuple[int, int]:
        """The number of words and of dimensions."""
        return len(self), self.dim

    @property
    def singular_values(self) -> NDArray[np.float64] | None:
        """The singular values, descending, or None if the vectors do not come from `Space.svd`."""
        values = self._core.singular_values()
        return values if len(values) else None

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that made the embedding."""
        settings: dict[str, Any] = json.loads(self._core.settings())
        return settings

    def __getitem__(self, word: str) -> NDArray[np.float32]:
        """`embedding[word]`: a copy of the word's vector."""
        return self._core.row(self.vocabulary.id(word))

    def __repr__(self) -> str:
        return f"<Embedding: {len(self):,} words x {self.dim:,} dimensions>"

    def info(self) -> dict[str, Any]:
        return {"kind": self._kind, "words": len(self), "dim": self.dim, **self.settings}

    def to_pandas(self) -> "pd.DataFrame":
        """A data frame with a row for each word and a column for each dimension."""
        pandas = require("pandas", "pandas")
        index = pandas.Index(self.words, name="word")
        frame: pd.DataFrame = pandas.DataFrame(self.vectors, index, copy=True)
        return frame

    @classmethod
    def _wrap(cls, core: _core.Embedding) -> Self:
        embedding = cls.__new__(cls)
        embedding._core, embedding.vocabulary = core, Vocabulary(core.words())
        return embedding

    def _store(self) -> _core.Record:
        return self._core.store()

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls._wrap(_core.Embedding.restore(record))


def unit_rows(vectors: NDArray[Any]) -> NDArray[np.float64]:
    """Each row at unit length. Rows of zeros stay as they are."""
    rows = vectors.astype(np.float64)
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    rows /= np.where(lengths > 0, lengths, 1)[:, None]
    return rows


def floats(values: Any, ndim: int) -> NDArray[np.float32]:
    """A caller's vector or matrix, as finite float32."""
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"the vectors are not valid: {error}") from error
    if array.ndim != ndim or array.dtype.kind not in "biuf":
        raise InputError(f"expected {'a vector' if ndim == 1 else 'a matrix'} of real numbers")
    with np.errstate(over="ignore"):
        narrow = np.ascontiguousarray(array, dtype=np.float32)
    if not np.isfinite(narrow).all():
        raise InputError("the vectors hold NaN, infinity, or a number too large for float32")
    return narrow
