"""Halves, and change in use by loops over pairs of documents and every way of dividing them."""

from itertools import combinations, product

import numpy as np


def by_document(documents, words, size):
    """An array of counts by document, word and context."""
    counts = np.zeros((len(documents), len(words), len(words)))
    for d, tokens in enumerate(documents):
        for i, j in product(range(len(tokens)), repeat=2):
            if 0 < abs(i - j) <= size and tokens[i] in words and tokens[j] in words:
                counts[d, words.index(tokens[i]), words.index(tokens[j])] += 1
    return counts


def frequencies(documents, words):
    """An array of counts by document and word."""
    return np.array([[document.count(word) for word in words] for document in documents], float)


def pruned(half, whole, frequencies, min_count):
    """A half's counts without the contexts whose share of their frequency rounds to too few."""
    enough = half.sum(axis=0) * frequencies >= (min_count - 0.5) * whole.sum(axis=0)
    return half * enough if min_count > 1 else half


def drift(totals, first):
    """Each context's squared relative change in frequency, less nine times its variance."""
    lengths = totals.sum(axis=1)
    size_a, size_b = lengths[:first].sum(), lengths[first:].sum()
    with np.errstate(all="ignore"):
        a, b = totals[:first].sum(axis=0) / size_a, totals[first:].sum(axis=0) / size_b
        residuals = totals - np.outer(lengths, totals.sum(axis=0) / lengths.sum())
        variance = (residuals**2).sum(axis=0) / (size_a * size_b)
        return np.fmax(0, ((a - b) ** 2 - 9 * variance) / (a + b) ** 2)


def contrast(vectors, sizes, first):
    """The mean product of two documents on one side, less that of two on different sides."""
    second = [d for d in range(len(vectors)) if d not in first]
    means = []
    for pairs in (combinations(first, 2), combinations(second, 2), product(first, second)):
        products, count = np.sum(
            [(vectors[d] @ vectors[e], sizes[d] * sizes[e]) for d, e in pairs], 0
        )
        if count == 0:
            return 0
        means.append(products / count)
    return (means[0] + means[1]) / 2 - means[2]


def effect_and_noise(a, b, words, word, size, meanings):
    """A word's contrast less the mean over all divisions, and the noise that those show."""
    counts, own = by_document(a + b, words, size), words.index(word)
    totals = frequencies(a + b, words)
    uses = np.array([document.count(word) for document in a + b])
    rows = counts[uses > 0, own] / np.sqrt(uses[uses > 0, None])
    rows[:, own] = 0

    k = np.maximum((rows > 0).sum(axis=0), 1)
    common = 1e-4 + 2 / len(words)
    rows *= common / (common + totals.sum(axis=0) / totals.sum())
    rows /= (1 + k / (5 + 0.02 * len(rows))) * (1 + (k - 1) * drift(totals, len(a)))
    vectors, sizes = rows @ meanings, rows.sum(axis=1)
    vectors -= np.outer(sizes, vectors.sum(axis=0) / (sizes.sum() or 1))

    first = np.count_nonzero(uses[: len(a)])
    contrasts = [contrast(vectors, sizes, it) for it in combinations(range(len(rows)), first)]
    caution = 1 + np.sqrt(1 / first + 1 / (len(rows) - first))
    return contrasts[0] - np.mean(contrasts), np.hypot(np.std(contrasts) * caution, 1e-4)


def log_likelihood(counts, lengths, first):
    """G² of the table of the word against all others, on two sides."""
    table = np.array([np.add.reduceat(cells, [0, first]) for cells in (counts, lengths - counts)])
    expected = np.outer(table.sum(axis=1), table.sum(axis=0)) / table.sum()
    return 2 * np.sum(table[table > 0] * np.log(table[table > 0] / expected[table > 0]))


def rate_z(counts, lengths, first):
    """The later rate less the earlier, over the larger of two standard errors."""
    sides = [(counts[:first], lengths[:first]), (counts[first:], lengths[first:])]
    rates = [n.sum() / size.sum() for n, size in sides]
    together = ((counts - counts.sum() / lengths.sum() * lengths) ** 2).sum()
    together /= lengths[:first].sum() * lengths[first:].sum()
    apart = sum(
        ((n - rate * size) ** 2).sum() / size.sum() ** 2
        for (n, size), rate in zip(sides, rates, strict=True)
    )
    variance = max(together, apart)
    return (rates[1] - rates[0]) / np.sqrt(variance) if variance > 1e-20 else 0
