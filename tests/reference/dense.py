"""Dense vectors: SVD, similarity, analogies and the skip-gram objective, from their definitions."""

import numpy as np


def svd(matrix, dim, power):
    """`(U * S**power, S)` for at most `dim` components. Signs are arbitrary."""
    u, s, _ = np.linalg.svd(np.asarray(matrix, np.float64), full_matrices=False)
    # Rounding the weights to float32 could account for anything smaller.
    rank = np.count_nonzero(s > 2 * np.finfo(np.float32).eps * np.linalg.norm(s))
    kept = min(dim, rank)
    return u[:, :kept] * s[:kept] ** power, s[:kept]


def unit(vectors):
    vectors = np.asarray(vectors, np.float64)
    lengths = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / np.where(lengths > 0, lengths, 1)


def cosine(rows, columns):
    return unit(rows) @ unit(columns).T


def euclidean(rows, columns):
    return np.linalg.norm(np.asarray(rows, np.float64)[:, None] - columns, axis=-1)


def cos_add(vectors, a, b, c):
    """Every row's cosine with b - a + c."""
    rows = unit(vectors)
    return rows @ unit(rows[b] - rows[a] + rows[c])


def cos_mul(vectors, a, b, c):
    to_a, to_b, to_c = (1 + cosine(vectors[[a, b, c]], vectors)) / 2
    return to_b * to_c / (to_a + 0.001)
