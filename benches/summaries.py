"""Small stand-ins for large matrices, by which two processes' results are compared."""

import zlib
from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True)
class CountSummary:
    words: int = field(compare=False)  # Some peers cannot list a word that has no cell.
    cells: int
    total: int
    checksum: int

    def __str__(self):
        return f"{self.words:,} words, {self.cells:,} cells and a total of {self.total:,}"


def of_counts(matrix, words, contexts=None):
    """Exact, and the same for any order of rows and columns."""
    matrix = matrix.tocsr().astype(np.uint64)
    checksum = _hashes(words) @ (matrix @ _hashes(words if contexts is None else contexts, 1))
    return CountSummary(len(words), matrix.nnz, int(matrix.sum()), int(checksum))


def of_model(counts):
    """`of_counts` for a lexspace `Counts`."""
    return of_counts(counts.to_scipy(), counts.words, counts.contexts)


def of_cells(cells):
    """`of_counts` for a mapping from (word, context) to a count."""
    words, contexts = zip(*cells, strict=True)
    totals = np.array(list(cells.values()), np.uint64)
    checksum = (_hashes(words) * _hashes(contexts, 1)) @ totals
    return CountSummary(len(set(words)), len(cells), int(totals.sum()), int(checksum))


def of_weights(matrix):
    """Each row's absolute and signed sums, with a different random factor for each column.

    Rounding decides whether a weight near 0 is stored, so cells are not counted.
    """
    factors = np.random.default_rng(0).uniform(1, 2, matrix.shape[1])
    return np.stack([abs(matrix) @ factors, matrix @ factors])


def weights_agree(first, other):
    """Whether each row's sums agree, to within float32 rounding of the size of that row."""
    return first.shape == other.shape and bool(np.all(abs(first - other) <= 1e-4 * (first[0] + 1)))


def _hashes(names, seed=0):
    return np.array([zlib.crc32(name.encode(), seed) for name in names], np.uint64)
