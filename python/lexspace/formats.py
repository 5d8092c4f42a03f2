"""Other tools' file formats, behind the `to_...` and `from_...` methods of the models."""

import os
import re
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from . import _core
from ._options import Path, file_path, one_of, to_json, whole_or_none
from .counts import Counts
from .errors import InputError, LimitError
from .matrix import Matrix
from .vocabulary import Vocabulary

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Layout: TypeAlias = Literal["text", "binary", "glove"]


def word2vec_layout(path: Path, binary: bool | None) -> Layout:
    """Binary if the caller says so or, failing that, if the name does."""
    if binary is None:
        binary = bool(re.search(r"\.bin(\.(gz|bz2|xz|zstd?))?$", file_path(path), re.IGNORECASE))
    return "binary" if binary else "text"


def write_vectors(embedding: _core.Embedding, path: Path, layout: Layout) -> None:
    """Write a word and its vector for each row."""
    _core.write_vectors(embedding, file_path(path), to_json(layout))


def read_vectors(
    path: Path, layout: Layout, limit: int | None, repeated: str, encoding: str
) -> _core.Embedding:
    """Read a word and its vector for each row."""
    options = {
        "layout": layout,
        "limit": whole_or_none(limit, "limit"),
        "skip_repeats": one_of(repeated, "repeated", ("raise", "first")) == "first",
        "encoding": encoding,
    }
    try:
        return _core.read_vectors(file_path(path), to_json(options))
    except InputError as error:
        # The text reader's remedy for a binary file suits a corpus, not vectors.
        if "is not plain text" in str(error):
            remedy = "read word2vec binary with from_word2vec(path, binary=True)"
            raise InputError(f"{path} is not text: {remedy}") from None
        raise


def write_cooccur(counts: Counts, path: Path, vocabulary_path: Path) -> None:
    """Write the records and the vocabulary that GloVe's `shuffle` and `glove` programs read."""
    records, vocabulary = file_path(path), file_path(vocabulary_path)
    if os.path.realpath(records) == os.path.realpath(vocabulary):
        raise InputError(f"the records and the vocabulary need a file each, but both are {path}")
    _core.write_cooccur(counts._core, records, vocabulary)


def read_cooccur(path: Path, vocabulary_path: Path) -> Counts:
    """Read what GloVe's `cooccur` and `vocab_count` programs write."""
    core, cells = _core.read_cooccur(file_path(path), file_path(vocabulary_path))
    words = Vocabulary(core)
    return Counts.from_matrix(_matrix(cells, (len(words), len(words)), path), words, words)


def write_triples(matrix: Matrix[Any], path: Path) -> None:
    """Write a header, and then a word, a context and a value for each stored cell."""
    _core.write_triples(matrix._core, file_path(path))


def read_triples(path: Path, encoding: str = "utf-8") -> Counts:
    """Read a word, a context and a count from each line. Repeated cells are added up.

    Words and contexts are ordered by their totals, so the order of the lines does not matter.
    """
    words, contexts, cells = _core.read_triples(file_path(path), encoding)
    matrix = _matrix(cells, (len(words), len(contexts)), path)
    rows = _commonest_first(words.words(), matrix.sum(axis=1))
    columns = _commonest_first(contexts.words(), matrix.sum(axis=0))
    names = Vocabulary(words).subset(rows), Vocabulary(contexts).subset(columns)
    return Counts.from_matrix(matrix[rows][:, columns], *names)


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
