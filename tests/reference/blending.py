"""The steps of `embed` after its SVD and skip-gram, and inference, from their definitions."""

import itertools
from collections import Counter, defaultdict

import numpy as np

from .dense import unit


def centred(vectors):
    rows = unit(vectors)
    return unit(rows - rows.mean(axis=0))


def blend(parts, weights, words, lines, dim):
    """The axes are arbitrary."""
    joined = np.hstack([w * centred(part) for w, part in zip(weights, parts, strict=True)])
    axes = np.linalg.svd(joined, full_matrices=False)[2][:dim]
    axes[: len(axes) // 100] *= 0.3
    vectors = unit(joined @ axes.T)
    vectors = unit(vectors + from_endings(vectors, words))
    frequencies = Counter(word for line in lines for word in line)
    alike = np.array([spelling_weights(word, words) for word in words]) * (1 - np.eye(len(words)))
    shares = np.sqrt([15 / frequencies[word] for word in words]) / (alike.sum(axis=1) + 0.3)
    vectors = unit(vectors + shares[:, None] * alike @ vectors)
    paired = np.sqrt(symmetric_pairs(words, lines))
    return unit(vectors - 0.33 * paired @ vectors / (paired.sum(axis=1) + 2)[:, None])


def from_endings(vectors, words):
    rules = defaultdict(list)
    for a, b in itertools.permutations(range(len(words)), 2):
        stem = max(n for n in range(len(words[a]) + 1) if words[b].startswith(words[a][:n]))
        endings = words[a][stem:], words[b][stem:]
        if stem >= 3 and max(map(len, endings)) <= 5:
            rules[endings].append((a, b))
    sums, counts = np.zeros_like(vectors), np.ones(len(words))
    for pairs in rules.values():
        cosines = [vectors[a] @ vectors[b] for a, b in pairs]
        if len(pairs) >= 6 and sum(cosines) / (len(pairs) + 3) > 0.1:
            kept = [pair for pair, cosine in zip(pairs, cosines, strict=True) if cosine > 0.2]
            difference = 1.5 * sum(vectors[b] - vectors[a] for a, b in kept) / (len(kept) + 2)
            for a, b in kept:
                sums[b] += vectors[a] + difference
                counts[b] += 1
    return sums / counts[:, None]


def spelling_weights(word, words):
    """The squared cosine of `word`'s weighted runs of letters with those of each of `words`."""

    def runs(word):
        word = f"<{word}>"
        return {word[at : at + n] for n in range(3, 7) for at in range(len(word) - n + 1)}

    others = [runs(other) for other in words]
    holders = Counter(run for own in others for run in own)

    def squares(some):
        return sum(np.log1p(len(words) / max(holders[run], 1)) ** 2 for run in some)

    own = runs(word)
    return np.array([squares(own & x) ** 2 / (squares(own) * squares(x)) for x in others])


def symmetric_pairs(words, lines):
    """How often two words stand in both orders around one of the first 50 words."""
    ids, counts = (
        {word: id for id, word in enumerate(words)},
        np.zeros((50, len(words), len(words))),
    )
    for line in lines:
        for left, link, right in zip(line, line[1:], line[2:], strict=False):
            if ids[link] < 50 <= min(ids[left], ids[right]) and left != right:
                counts[ids[link], ids[left], ids[right]] += 1
    return np.minimum(counts, counts.transpose(0, 2, 1)).sum(axis=0)


def context_sum(vectors, words, shares, lines, target):
    """The weighted sum of the vectors around `target`, less their mean, at unit length."""
    rows, total = unit(vectors) - unit(vectors).mean(axis=0), np.zeros(vectors.shape[1])
    for line in lines:
        for here, there in itertools.permutations(range(len(line)), 2):
            if line[here] == target and line[there] in words:
                row, nearness = words.index(line[there]), max(11 - abs(here - there), 0)
                total += nearness / (1e-3 + shares[row]) * rows[row]
    return unit(total)


def induction(sums, vectors):
    """Ridge regression towards the identity."""
    identity = np.eye(vectors.shape[1])
    return np.linalg.solve(sums.T @ sums + identity, sums.T @ centred(vectors) + identity)


def restored(vectors, direction):
    """A row of the usual length in this direction from the mean."""
    mean, length = unit(vectors).mean(axis=0), np.linalg.norm(vectors, axis=1).mean()
    return length * (mean + np.sqrt(1 - mean @ mean) * unit(direction))
