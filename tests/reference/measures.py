"""Measures on dense rows: `u` is the narrower word's row and `v` the broader word's.

A row's features are its entries above 0. `score` sets the others to 0 and deals with empty rows,
so that the formulas need not.
"""

import numpy as np

SEE_NEGATIVE_ENTRIES = {"cosine", "euclidean"}
UNDEFINED_WHEN_EMPTY = {"jensen_shannon", "skew", "slqs"}
SMALLEST_FIRST = {"euclidean", "jensen_shannon", "skew"}


def score(matrix, narrower, broader, name, **options):
    """One measure between two rows of the matrix, given by their numbers."""
    matrix = np.asarray(matrix, dtype=np.float64)
    if name not in SEE_NEGATIVE_ENTRIES:
        matrix = np.maximum(matrix, 0)
    u, v = matrix[narrower], matrix[broader]
    if name != "euclidean" and not (u.any() and v.any()):
        return np.nan if name in UNDEFINED_WHEN_EMPTY else 0.0
    if name == "slqs":
        options["matrix"] = matrix
    return float(MEASURES[name](u, v, **options))


def score_matrix(matrix, name, **options):
    """Every pair's score. The row is the narrower word and the column the broader."""
    rows = range(len(matrix))
    return np.array([[score(matrix, i, j, name, **options) for j in rows] for i in rows])


def shared(u, v):
    return (u > 0) & (v > 0)


def ranks(u):
    """1 for the largest weight; ties go to the lower column."""
    return np.argsort(np.argsort(-u, kind="stable")) + 1


def strongest(u, top):
    return (u > 0) & (ranks(u) <= top)


def weeds_prec(u, v):
    return u[shared(u, v)].sum() / u.sum()


def weeds_rec(u, v):
    return weeds_prec(v, u)


def clarke_de(u, v):
    return np.minimum(u, v).sum() / u.sum()


def invcl(u, v):
    return np.sqrt(max(0, clarke_de(u, v) * (1 - clarke_de(v, u))))


def lin(u, v):
    return (u + v)[shared(u, v)].sum() / (u.sum() + v.sum())


def bal_prec(u, v):
    return np.sqrt(lin(u, v) * weeds_prec(u, v))


def cos_weeds(u, v):
    return np.sqrt(cosine(u, v) * weeds_prec(u, v))


def apinc_sum(u, v):
    rank_u, rank_v = ranks(u)[shared(u, v)], ranks(v)[shared(u, v)]
    precision = np.array([np.sum(rank_u <= rank) / rank for rank in rank_u])
    relevance = 1 - rank_v / (np.count_nonzero(v) + 1)
    return np.sum(precision * relevance)


def apinc(u, v):
    return apinc_sum(u, v) / np.count_nonzero(u)


def apinc_potts(u, v):
    return apinc_sum(u, v) / np.count_nonzero(v)


def balapinc(u, v):
    return np.sqrt(lin(u, v) * apinc(u, v))


def balapinc_potts(u, v):
    return np.sqrt(lin(u, v) * apinc_potts(u, v))


def entropy(column):
    p = column[column > 0] / column.sum()
    return -np.sum(p * np.log(p))


def slqs(u, v, matrix, top=50):
    def generality(row):
        return np.median([entropy(column) for column in matrix.T[strongest(row, top)]])

    return 1 - generality(u) / generality(v) if generality(v) > 0 else np.nan


def apsyn(u, v, top=100):
    both = strongest(u, top) & strongest(v, top)
    return np.sum(2 / (ranks(u) + ranks(v))[both])


def cosine(u, v):
    return u @ v / (np.linalg.norm(u) * np.linalg.norm(v))


def euclidean(u, v):
    return np.linalg.norm(u - v)


def jaccard(u, v):
    return np.minimum(u, v).sum() / np.maximum(u, v).sum()


def dice(u, v):
    return 2 * np.minimum(u, v).sum() / (u.sum() + v.sum())


def kullback_leibler(p, q):
    return np.sum(p[p > 0] * np.log(p[p > 0] / q[p > 0]))


def jensen_shannon(u, v):
    p, q = u / u.sum(), v / v.sum()
    mean = (p + q) / 2
    return (kullback_leibler(p, mean) + kullback_leibler(q, mean)) / 2


def skew(u, v):
    p, q = u / u.sum(), v / v.sum()
    return kullback_leibler(p, 0.99 * q + 0.01 * p)


MEASURES = {
    formula.__name__: formula
    for formula in (
        weeds_prec,
        weeds_rec,
        clarke_de,
        invcl,
        lin,
        bal_prec,
        cos_weeds,
        apinc,
        apinc_potts,
        balapinc,
        balapinc_potts,
        slqs,
        apsyn,
        cosine,
        euclidean,
        jaccard,
        dice,
        jensen_shannon,
        skew,
    )
}
