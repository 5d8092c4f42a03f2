"""Weights on dense tables.

`o` is the cell; `r`, `c` and `n` are the row, column and grand totals; `e = r * c / n`.
"""

import numpy as np


def weight(counts, name, **options):
    """The weighted table in float64. Cells that were not observed stay 0."""
    o = np.asarray(counts, dtype=np.float64)
    r, c, n = o.sum(axis=1, keepdims=True), o.sum(axis=0, keepdims=True), o.sum()
    with np.errstate(divide="ignore", invalid="ignore"):
        return np.where(o > 0, WEIGHTS[name](o, r, c, n, **options), 0.0)


def binary(o, r, c, n):
    return np.ones_like(o)


def frequency(o, r, c, n):
    return o


def log(o, r, c, n):
    return np.log(1 + o)


def ratio(o, r, c, n):
    return (o * n) / (r * c)


def pmi(o, r, c, n, context_power=1.0, shift=1.0, discount=False):
    smoothed = c**context_power
    value = np.log((o * smoothed.sum()) / (r * smoothed)) - np.log(shift)
    if discount:
        m = np.minimum(r, c)
        value = value * o / (o + 1) * m / (m + 1)
    return value


def ppmi(o, r, c, n, **options):
    return np.maximum(0, pmi(o, r, c, n, **options))


def npmi(o, r, c, n):
    return np.where(o == n, 1.0, pmi(o, r, c, n) / -np.log(o / n))


def local_mi(o, r, c, n):
    return o * pmi(o, r, c, n)


def t_score(o, r, c, n):
    return (o - r * c / n) / np.sqrt(o)


def z_score(o, r, c, n):
    e = r * c / n
    return (o - e) / np.sqrt(e)


def log_likelihood(o, r, c, n):
    observed = [o, r - o, c - o, n - r - c + o]
    expected = [r * c / n, r * (n - c) / n, (n - r) * c / n, (n - r) * (n - c) / n]
    terms = [
        np.where((obs > 0) & (exp > 0), obs * np.log(obs / exp), 0.0)
        for obs, exp in zip(observed, expected, strict=True)
    ]
    return np.sign(o * n - r * c) * 2 * sum(terms)


def chi_square(o, r, c, n):
    determinant = o * (n - r - c + o) - (r - o) * (c - o)
    margins = r * (n - r) * c * (n - c)
    return np.where(margins > 0, np.sign(determinant) * n * determinant**2 / margins, 0.0)


def log_dice(o, r, c, n):
    return 14 + np.log2(2 * o / (r + c))


def tf_idf(o, r, c, n):
    return o * np.log(o.shape[1] / np.count_nonzero(o, axis=1, keepdims=True))


def log_entropy(o, r, c, n):
    columns, p = o.shape[1], o / r
    p_log_p = np.where(o > 0, p * np.log(p), 0.0).sum(axis=1, keepdims=True)
    return np.log(1 + o) * (1 + p_log_p / np.log(columns) if columns > 1 else 1)


WEIGHTS = {
    formula.__name__: formula
    for formula in (
        binary,
        frequency,
        log,
        ratio,
        pmi,
        ppmi,
        npmi,
        local_mi,
        t_score,
        z_score,
        log_likelihood,
        chi_square,
        log_dice,
        tf_idf,
        log_entropy,
    )
}
