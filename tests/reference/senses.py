"""Context vectors, senses and their probabilities, straight from the definitions."""

from collections import Counter
from itertools import combinations

import numpy as np


def unit(rows):
    lengths = np.linalg.norm(rows, axis=-1, keepdims=True)
    return rows / np.where(lengths > 0, lengths, 1)


def context_vectors(lines, vectors, target, window):
    """A row for each occurrence of `target`. `lines` hold row numbers, and None where unknown."""
    known = [row for line in lines for row in line if row is not None]
    shares = np.bincount(known, minlength=len(vectors)) / len(known)
    rarity = 3e-4 / (3e-4 + shares)
    scaled = unit(unit(vectors.T.astype(float)).T)
    features = scaled - np.average(scaled, axis=0, weights=shares * rarity)
    weights = rarity * (0.1 + np.maximum(features @ scaled[target], 0))
    contexts = []
    for line in lines:
        for at in (at for at, row in enumerate(line) if row == target):
            context = np.zeros(vectors.shape[1])
            for place, row in enumerate(line):
                if row not in (None, target) and abs(place - at) <= window:
                    context += weights[row] / abs(place - at) * features[row]
            contexts.append(context)
    return unit(np.array(contexts))


def typical_contexts(lines, target):
    """Local mutual information times rarity, per occurrence, of the words within 5 of `target`."""
    frequency = Counter(word for line in lines for word in line)
    near = Counter(
        word
        for line in lines
        for at in range(len(line))
        for word in line[max(at - 5, 0) : at + 6]
        if line[at] == target != word
    )
    scores = {}
    for word, count in near.items():
        share = frequency[word] / frequency.total()
        information = count * np.log(count / near.total() / share)
        scores[word] = information * 3e-4 / (3e-4 + share) / frequency[target]
    return {word: score for word, score in scores.items() if score > 0}


def k_means(points, centroids, rounds):
    for _ in range(rounds):
        nearest = (points @ centroids.T).argmax(axis=1)
        clusters = [points[nearest == it] for it in np.unique(nearest)]
        centroids = unit(np.array([cluster.sum(axis=0) for cluster in clusters]))
    return clusters


def likeness(a, b):
    def square(points):
        size, total = len(points), points.sum(axis=0)
        return max(total @ total - size, 0.1 * size) * size / max(size - 1, 1)

    return a.sum(axis=0) @ b.sum(axis=0) / np.sqrt(square(a) * square(b))


def senses(contexts, fixed=None, most=6, merge_above=0.35, min_share=0.04):
    """The senses' centroids and shares."""
    points = contexts[contexts.any(axis=1)]
    most, least = fixed or most, max(8, min_share * len(points))
    first = min(max(min(len(points) // 8, max(12, 3 * most // 2)), fixed or 1), len(points))
    clusters = k_means(points, points[(2 * np.arange(first) + 1) * len(points) // (2 * first)], 8)
    while len(clusters) > (fixed or 1):
        crowded = sum(len(it) >= least for it in clusters) > most
        due = [
            (alike, a, b)
            for a, b in combinations(range(len(clusters)), 2)
            if ((alike := likeness(clusters[a], clusters[b])) > merge_above and not fixed)
            or crowded
            or min(len(clusters[a]), len(clusters[b])) < least
        ]
        if not due:
            break
        _, a, b = max(due)
        clusters[a] = np.vstack([clusters[a], clusters.pop(b)])
    clusters = k_means(points, unit(np.array([it.sum(axis=0) for it in clusters])), 3)
    clusters.sort(key=len, reverse=True)
    shares = np.array([len(it) for it in clusters]) / len(points)
    return unit(np.array([it.sum(axis=0) for it in clusters])), shares


def probabilities(contexts, centroids, shares):
    odds = shares * np.exp(20 * contexts @ centroids.T)
    return odds / odds.sum(axis=1, keepdims=True)


def sense_vectors(vectors, target, centroids):
    directions = unit(centroids * np.linalg.norm(vectors, axis=0))
    return unit(unit(vectors[target]) + 1.25 * directions)
