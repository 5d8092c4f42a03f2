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

Imported: TypeAlias = tuple["csr_array[Any]", Vocabulary, Vocabulary, int]
"""A matrix of counts with its words, its contexts, and how many of its last rows are phrases."""


def write_cooccur(counts: _core.Counts, path: Path, vocabulary_path: Path) -> None:
    """Write the records and the vocabulary that GloVe's `shuffle` and `glove` programs read."""
    records, vocabulary = file_path(path), file_path(vocabulary_path)
    if os.path.realpath(records) == os.path.realpath(vocabulary):
        raise InputError(f"the records and the vocabulary need a file each, but both are {path}")
    _core.write_cooccur(counts, records, vocabulary)


def read_cooccur(path: Path, vocabulary_path: Path) -> Imported:
    """Read what GloVe's `cooccur` and `vocab_count` programs write."""
    core, cells = _core.read_cooccur(file_path(path), file_path(vocabulary_path))
    words = Vocabulary(core)
    matrix, single = _matrix(cells, (len(words), len(words)), path), len(words)
    # Phrases come last, have underscores, and are no contexts.
    first = int(matrix.indices.max(initial=0)) + 1
    while single > first and "_" in words.words[single - 1]:
        single -= 1
    if single == len(words):
        return matrix, words, words, 0
    return matrix[:, :single], words, words.subset(range(single)), len(words) - single


def read_triples(path: Path, encoding: str = "utf-8") -> Imported:
    """Read a word, a context and a count from each line. Repeated cells are added up.

    Words and contexts are ordered by their totals, so the order of the lines does not matter.
    Where every context is a word too, a word with a space that is no context is a phrase.
    """
    words, contexts, cells = _core.read_triples(file_path(path), encoding)
    matrix = _matrix(cells, (len(words), len(contexts)), path)
    rows = _commonest_first(words.words(), matrix.sum(axis=1))
    columns = _commonest_first(contexts.words(), matrix.sum(axis=0))
    listed, used = words.words(), set(contexts.words())
    is_window = used <= set(listed)
    is_phrase = [is_window and " " in word and word not in used for word in listed]
    rows.sort(key=is_phrase.__getitem__)
    names = Vocabulary(words).subset(rows), Vocabulary(contexts).subset(columns)
    return matrix[rows][:, columns], *names, sum(is_phrase)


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
