"""Other tools' files of counts: GloVe's records, and triples."""

import os
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .. import _core
from .._base.options import Path, file_path
from .._base.vocabulary import Vocabulary
from ..errors import InputError, LimitError

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Named: TypeAlias = tuple["csr_array[Any]", Vocabulary, Vocabulary]
"""A matrix of counts with its words and its contexts."""


def write_cooccur(counts: _core.Counts, path: Path, vocabulary_path: Path) -> None:
    """Write the records and the vocabulary that GloVe's `shuffle` and `glove` programs read."""
    records, vocabulary = file_path(path), file_path(vocabulary_path)
    if os.path.realpath(records) == os.path.realpath(vocabulary):
        raise InputError(f"the records and the vocabulary need a file each, but both are {path}")
    _core.write_cooccur(counts, records, vocabulary)


def read_cooccur(path: Path, vocabulary_path: Path) -> Named:
    """Read what GloVe's `cooccur` and `vocab_count` programs write."""
    core, cells = _core.read_cooccur(file_path(path), file_path(vocabulary_path))
    words = Vocabulary(core)
    return _matrix(cells, (len(words), len(words)), path), words, words


def read_triples(path: Path, encoding: str = "utf-8") -> Named:
    """Read a word, a context and a count from each line. Repeated cells are added up.

    Words and contexts are ordered by their totals, so the order of the lines does not matter.
    """
    words, contexts, cells = _core.read_triples(file_path(path), encoding)
    matrix = _matrix(cells, (len(words), len(contexts)), path)
    rows = _commonest_first(words.words(), matrix.sum(axis=1))
    columns = _commonest_first(contexts.words(), matrix.sum(axis=0))
    names = Vocabulary(words).subset(rows), Vocabulary(contexts).subset(columns)
    return matrix[rows][:, columns], *names


def _matrix(cells: Any, shape: tuple[int, int], path: Path) -> "csr_array[Any]":
    from scipy.sparse import coo_array

    # SciPy adds up repeated cells, and would wrap around in silence.
    if cells[0].dtype.kind == "u" and cells[0].sum(dtype=np.float64) >= 2**63:
        raise LimitError(f"the counts in {path} add up to more than 2**63, the limit")
    # Converting now is a counting sort. Left as they are, the cells would be sorted by comparison.
    return coo_array(cells, shape=shape).tocsr()


def _commonest_first(names: list[str], totals: Any) -> list[int]:
    totals = totals.tolist()
    return sorted(range(len(names)), key=lambda place: (-totals[place], names[place]))
