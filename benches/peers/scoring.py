"""Inclusion measures for many pairs of rows of a CSR matrix with positive entries."""

import numpy as np
from scipy import sparse

BATCH = 500


def batched(matrix, narrower, broader, measure):
    """Slices out both sides of a batch of pairs and combines them with SciPy."""
    others = matrix if measure == "clarke_de" else _pattern(matrix)
    shared = []
    for start in range(0, len(narrower), BATCH):
        u, v = matrix[narrower[start : start + BATCH]], others[broader[start : start + BATCH]]
        shared.append((u.minimum(v) if measure == "clarke_de" else u.multiply(v)).sum(axis=1))
    return _share_of_row(np.concatenate(shared), matrix, narrower)


def grouped(matrix, narrower, broader, measure):
    """Makes each broader word's row dense once, and looks all its narrower words up in it."""
    order = np.argsort(broader, kind="stable")
    shared = np.zeros(len(order))
    dense = np.zeros(matrix.shape[1], matrix.dtype)
    ones = np.ones_like(dense)
    for group in np.split(order, np.flatnonzero(np.diff(broader[order])) + 1):
        row = slice(*matrix.indptr[broader[group[0]] :][:2])
        u = matrix[narrower[group]]
        if measure == "clarke_de":
            dense[matrix.indices[row]] = matrix.data[row]
            np.minimum(u.data, dense.take(u.indices), out=u.data)
            shared[group] = u @ ones
        else:
            dense[matrix.indices[row]] = 1
            shared[group] = u @ dense
        dense.fill(0)
    return _share_of_row(shared, matrix, narrower)


def _pattern(matrix):
    return sparse.csr_array(
        (np.ones_like(matrix.data), matrix.indices, matrix.indptr), matrix.shape
    )


def _share_of_row(shared, matrix, rows):
    totals = matrix.sum(axis=1)[rows]
    return np.divide(shared, totals, out=np.zeros(len(rows)), where=totals > 0)
