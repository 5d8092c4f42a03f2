"""The steps of `embed` after its SVD and skip-gram, and inference, from their definitions."""

import itertools
from collections import Counter, defaultdict
from functools import cache
from operator import itemgetter

import numpy as np

from .dense import unit


def centred(vectors):
    rows = unit(vectors)
    return unit(rows - rows.mean(axis=0))


def blend(parts, weights, words, lines, dim, strengths):
    """The axes are arbitrary."""
    counts = Counter(word for line in lines for word in line)
    frequencies = np.array([counts[word] for word in words])
    vectors = joined(parts, weights, frequencies, dim - (strengths["rarity"] > 0))
    draft = unit(vectors + strengths["endings"] * from_endings(vectors, words, frequencies))

    cosines = draft @ draft.T
    nearest = np.argsort(2 * np.eye(len(words)) - cosines)[:, : -(-len(words) // 100)]
    fields = draft[nearest].mean(axis=1)
    alike = np.array([spelling_weights(word, words) for word in words]) * (1 - np.eye(len(words)))
    lent = np.array([shares_of(row) for row in alike]) @ unit(fields)
    fewer, more = symmetric_pairs(words, lines)
    excess = np.maximum(cosines - (draft * fields).sum(axis=1, keepdims=True), 0)
    pushes = excess * fewer**1.5 / np.maximum(more, 1) / (np.sqrt(fewer).sum(axis=1) + 2)[:, None]
    vectors = unit(
        draft
        + np.sqrt(strengths["spelling"] / frequencies)[:, None] * lent
        - strengths["centring"] * fields
        - strengths["contrast"] * pushes @ draft
    )
    rarity = strengths["rarity"] ** 1.5
    rare = np.minimum(rarity / (rarity + frequencies**1.5), 0.35)[:, None]
    return np.hstack([vectors * np.sqrt(1 - rare), np.sqrt(rare)])


def joined(parts, weights, frequencies, components):
    octaves = np.floor(np.log2(frequencies))
    peers = octaves[:, None] == octaves
    means = peers / (peers.sum(axis=1, keepdims=True) + 50)
    parts = [unit(centred(part) - means @ centred(part)) for part in parts]
    wide = np.hstack([weight * part for weight, part in zip(weights, parts, strict=True)])
    axes = np.linalg.svd(wide, full_matrices=False)[2][:components]
    axes[: (len(axes) + 1) // 100] *= 0.3
    return unit(wide @ axes.T)


def from_endings(vectors, words, frequencies):
    rules = defaultdict(list)
    for a, b in itertools.permutations(range(len(words)), 2):
        stem = max(n for n in range(len(words[a]) + 1) if words[b].startswith(words[a][:n]))
        endings = words[a][stem:], words[b][stem:]
        if stem >= 3 and max(map(len, endings)) <= 5:
            rules[endings].append((a, b))
    sums, weights = np.zeros_like(vectors), np.ones(len(words))
    for pairs in rules.values():
        mean = sum(vectors[a] @ vectors[b] for a, b in pairs) / (len(pairs) + 3)
        if len(pairs) >= 6 and mean > 0.08:
            kept = [(a, b) for a, b in pairs if vectors[a] @ vectors[b] > max(0.08, 0.35 - mean)]
            difference = 2.5 * sum(vectors[b] - vectors[a] for a, b in kept) / (len(kept) + 2)
            trust = np.sqrt(mean / 0.3) * len(kept) / (len(kept) + len(words) / 2000)
            for a, b in kept:
                weight = trust * (2 * frequencies[a] / (frequencies[a] + frequencies[b])) ** 0.25
                sums[b] += weight * (vectors[a] + difference)
                weights[b] += weight
    return sums / weights[:, None]


def shares_of(likenesses):
    return likenesses / (likenesses.sum() + 0.3)


def reading(word, words, shares):
    """Each word's share in the cheapest of all readings of `word`: in parts, or as misspelt."""
    costs = dict(zip(words, -np.log(shares), strict=True))

    def divisions(rest, has_part=False):
        if not rest:
            return [(0, [])]
        found = [(cost + 5, parts) for cost, parts in divisions(rest[1:], has_part)]
        shortest = 4 if has_part or rest == word else 7 if rest == word[1:] else 6
        for part in words:
            if rest.startswith(part) and len(part) >= shortest:
                later = divisions(rest[len(part) :], True)
                found += [(cost + costs[part], [part, *parts]) for cost, parts in later]
        return found

    cost, parts = min(divisions(word))
    size = len(word)
    found = np.array([parts.count(part) * len(part) / size for part in words])
    for row, other in enumerate(words):
        if word[0] == other[0] and (slips := edits(word, other)) <= (size >= 5) + (size >= 7):
            cost, found = min(
                (cost, found),
                (costs[other] + 8 * slips, np.eye(len(words))[row]),
                key=itemgetter(0),
            )
    return found


@cache
def edits(first, second):
    """Letters that are wrong, missing, extra or swapped with the next."""
    if not (first and second):
        return len(first + second)
    swapped = len(first) > 1 and first[:2] == second[:2][::-1]
    return min(
        edits(first[1:], second[1:]) + (first[0] != second[0]),
        edits(first[1:], second) + 1,
        edits(first, second[1:]) + 1,
        edits(first[2:], second[2:]) + 1 if swapped else np.inf,
    )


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
    """Uses in the rarer and the commoner order, of words that have both around a common word."""
    ids, counts = (
        {word: id for id, word in enumerate(words)},
        np.zeros((50, len(words), len(words))),
    )
    for line in lines:
        for left, link, right in zip(line, line[1:], line[2:], strict=False):
            if ids[link] < 50 <= min(ids[left], ids[right]) and left != right:
                counts[ids[link], ids[left], ids[right]] += 1
    fewer, more = np.sort([counts, counts.transpose(0, 2, 1)], axis=0)
    return fewer.sum(axis=0), (more * (fewer > 0)).sum(axis=0)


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
