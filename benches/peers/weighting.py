"""Weights computed by NumPy on the arrays of a symmetric CSR matrix, as float32."""

from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.special import xlogy


class Cells:
    """The totals behind each stored cell, worked out only if a formula asks for them.

    `o` is the cell; `r`, `c` and `n` are the row, column and grand totals.
    """

    def __init__(self, counts, dtype=np.float32):
        self.counts, self.dtype = counts, dtype
        self.lengths = np.diff(counts.indptr)

    def per_row(self, values):
        return np.repeat(values.astype(self.dtype), self.lengths)

    def per_column(self, values):
        return values.astype(self.dtype)[self.counts.indices]

    def matrix(self, values):
        arrays = values.astype(np.float32, copy=False), self.counts.indices, self.counts.indptr
        return sparse.csr_array(arrays, shape=self.counts.shape)

    @cached_property
    def o(self):
        return self.counts.data.astype(self.dtype)

    @cached_property
    def row_totals(self):
        return self.counts.sum(axis=1)

    @property
    def column_totals(self):
        return self.row_totals

    @cached_property
    def r(self):
        return self.per_row(self.row_totals)

    @cached_property
    def c(self):
        return self.per_column(self.column_totals)

    @cached_property
    def n(self):
        return float(self.row_totals.sum())

    def expected(self):
        e = self.per_row(self.row_totals / self.n)
        e *= self.per_column(self.column_totals)
        return e

    def ratio(self):
        e = self.expected()
        return np.divide(self.o, e, out=e)

    def pmi(self):
        ratio = self.ratio()
        return np.log(ratio, out=ratio)


def ppmi(counts):
    cells = Cells(counts)
    values = cells.pmi()
    np.maximum(values, 0, out=values)
    arrays = values, counts.indices.copy(), counts.indptr.copy()
    matrix = sparse.csr_array(arrays, shape=counts.shape)
    matrix.eliminate_zeros()
    return matrix


def _log_likelihood(x):
    o, r, c, n = x.o, x.r, x.c, x.n
    observed = xlogy(o, o)
    for cell in (r - o, c - o, n - r - c + o):
        observed += cell * np.log(np.maximum(cell, 1))

    def margin(totals):
        return xlogy(totals, totals) + xlogy(n - totals, n - totals)

    observed -= x.per_row(margin(x.row_totals) - xlogy(n, n))
    observed -= x.per_column(margin(x.column_totals))
    return np.copysign(2 * observed, o * n - r * c)


def _chi_square(x):
    difference = x.o - x.expected()

    def spread(totals):
        return totals * (1 - totals / x.n)

    margins = x.per_row(spread(x.row_totals) / x.n) * x.per_column(spread(x.column_totals))
    return difference * np.abs(difference) / margins


def _z_score(x):
    e = x.expected()
    return (x.o - e) / np.sqrt(e)


def _log_dice(x):
    values = x.per_row(x.row_totals)
    values += x.per_column(x.column_totals)
    np.log2(np.divide(x.o, values, out=values), out=values)
    values += 15
    return values


def _log_entropy(x):
    o_log_o = x.matrix(x.o * np.log(x.o)).sum(axis=1, dtype=np.float64)
    totals = np.maximum(x.row_totals, 1)
    p_log_p = o_log_o / totals - np.log(totals)
    return np.log1p(x.o) * x.per_row(1 + p_log_p / np.log(x.counts.shape[1]))


FORMULAS = {
    "binary": lambda x: np.ones(x.counts.nnz, np.float32),
    "frequency": lambda x: x.o,
    "log": lambda x: np.log1p(x.o),
    "ratio": Cells.ratio,
    "pmi": Cells.pmi,
    "npmi": lambda x: x.pmi() / -np.log(x.o / x.n),
    "local_mi": lambda x: x.o * x.pmi(),
    "t_score": lambda x: (x.o - x.expected()) / np.sqrt(x.o),
    "z_score": _z_score,
    "log_likelihood": _log_likelihood,
    "chi_square": _chi_square,
    "log_dice": _log_dice,
    "tf_idf": lambda x: x.o * x.per_row(np.log(x.counts.shape[1] / np.maximum(x.lengths, 1))),
    "log_entropy": _log_entropy,
}


def weight(counts, name):
    """Any weight of `FORMULAS`. The result shares its columns and offsets with the counts."""
    # The terms of the log-likelihood nearly cancel, so float32 would leave no correct digit.
    cells = Cells(counts, np.float64 if name == "log_likelihood" else np.float32)
    return cells.matrix(FORMULAS[name](cells))
