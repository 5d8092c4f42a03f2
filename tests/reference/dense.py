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


def sgns_loss(inputs, outputs):
    """-log s(v . first) - sum of log s(-v . other), over the input vectors v; s is the logistic."""
    scores = inputs @ outputs.T
    return np.logaddexp(0, -scores[:, 0]).sum() + np.logaddexp(0, scores[:, 1:]).sum()


def gradient(function, point, step=1e-5):
    """By central differences, so that it owes nothing to a derivation."""
    nudges = step * np.eye(point.size).reshape(-1, *point.shape)
    slopes = [(function(point + nudge) - function(point - nudge)) / (2 * step) for nudge in nudges]
    return np.reshape(slopes, point.shape)


def lone_word_training(start, length, window, tokens, epochs, rate):
    """The expected vector of one number, and each epoch's loss, where a text has only one word.

    Every negative sample is then the word itself and is skipped, so little is left to chance.
    """
    reaches = np.arange(1, window + 1)[:, None]
    contexts = 2 * np.minimum(np.arange(length), reaches).mean()
    steps = 500
    vector, output, losses = float(start), 0.0, []
    for done in (np.arange(epochs * steps) + 0.5) / (epochs * steps):
        losses.append(np.logaddexp(0, -vector * output))
        move = rate * (1 - 0.996 * done) * contexts * tokens / steps / (1 + np.exp(vector * output))
        vector, output = vector + move * output, output + move * vector
    return vector, np.reshape(losses, (epochs, steps)).mean(axis=1)
