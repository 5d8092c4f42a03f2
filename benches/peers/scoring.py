"""`clarke_de` and `weeds_prec` for many pairs of rows of a CSR matrix with positive entries."""

import numpy as np
from scipy import sparse

BATCH = 500


class Scorer:
    """Holds what can be worked out before the pairs are known, as a lexspace `Space` does."""

    def __init__(self, matrix, measure):
        self.matrix, self.clarke = matrix, measure == "clarke_de"
        # An empty row shares nothing, so any divisor gives it 0.
        self.totals = np.maximum(matrix.sum(axis=1), np.finfo(np.float32).tiny)
        values = matrix.data if self.clarke else np.ones_like(matrix.data)
        self.broad = sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)

    def batched(self, narrower, broader):
        """Slices out both sides of a batch of pairs and combines them with SciPy."""
        shared = []
        for start in range(0, len(narrower), BATCH):
            batch = slice(start, start + BATCH)
            u, v = self.matrix[narrower[batch]], self.broad[broader[batch]]
            shared.append((u.minimum(v) if self.clarke else u.multiply(v)).sum(axis=1))
        return np.concatenate(shared) / self.totals[narrower]

    def grouped(self, narrower, broader):
        """Makes each broader word's row dense once, and looks all its narrower words up in it."""
        order = np.argsort(broader, kind="stable")
        shared = np.zeros(len(order))
        dense = np.zeros(self.matrix.shape[1], self.matrix.dtype)
        ones = np.ones_like(dense)
        for group in np.split(order, np.flatnonzero(np.diff(broader[order])) + 1):
            row = slice(*self.broad.indptr[broader[group[0]] :][:2])
            dense[self.broad.indices[row]] = self.broad.data[row]
            u = self.matrix[narrower[group]]
            if self.clarke:
                np.minimum(u.data, dense.take(u.indices), out=u.data)
            shared[group] = u @ (ones if self.clarke else dense)
            dense.fill(0)
        return shared / self.totals[narrower]
