"""Where the points and labels of a map go."""

from collections.abc import Iterator
from itertools import count

import numpy as np
from scipy.spatial.distance import cdist, squareform
from scipy.stats import rankdata

from .._base.arrays import Floats

_STEPS = 200
# Inches: the room that a point takes, and the step by which a label moves away from it.
_POINT = 0.08


def arrange(similarities: Floats) -> Floats:
    """Points in a disc of diameter about 1, which lie the closer the more similar they are.

    Distances follow mostly the order of the similarities, since the cosines of sparse rows are all
    small and would put every word equally far from every other. Classical scaling gives a start,
    without chance, and stress majorisation with more weight on near pairs improves it.
    """
    size = len(similarities)
    if size < 3:
        return np.array([[0.0, 0.0], [0.5, 0.0]])[:size]
    pairs = squareform(similarities, checks=False)
    # In a disc, the share of pairs within a short distance grows as its square.
    by_rank = np.sqrt(rankdata(-pairs) / len(pairs))
    by_value = (pairs.max() - pairs) / (np.ptp(pairs) or 1)
    wanted = squareform(by_rank * (1 + 2 * by_value) / 3)
    centering = np.eye(size) - 1 / size
    values, vectors = np.linalg.eigh(-centering @ wanted**2 @ centering / 2)
    points: Floats = vectors[:, :-3:-1] * np.sqrt(np.abs(values[:-3:-1]))
    weights = _reciprocal(wanted**2)
    solve = np.linalg.pinv(_laplacian(weights), hermitian=True, rcond=1e-10)
    for _ in range(_STEPS):
        points = solve @ (
            _laplacian(weights * wanted * _reciprocal(cdist(points, points))) @ points
        )
    return points


def place_labels(points: Floats, sizes: Floats) -> Floats:
    """The centre of each point's label: the nearest place that covers no point and no label.

    Points, widths and heights are in inches. Earlier labels choose first.
    """
    centers, extents = points, np.full_like(points, _POINT)
    for point, size in zip(points, sizes * 1.08, strict=True):
        for places in _rings(point, size):
            apart = np.abs(places[:, None] - centers) >= (size + extents) / 2
            if (free := apart.any(axis=2).all(axis=1)).any():
                centers = np.vstack([centers, places[free.argmax()]])
                extents = np.vstack([extents, size])
                break
    return centers[len(points) :]


def _rings(point: Floats, size: Floats) -> Iterator[Floats]:
    """Eight places for a label around its point, ever further out."""
    sides = np.array([(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])
    for step in count():
        yield point + sides * (size / 2 + _POINT * (step + 0.55))


def _reciprocal(values: Floats) -> Floats:
    return 1 / np.where(values > 1e-12, values, np.inf)


def _laplacian(weights: Floats) -> Floats:
    laplacian: Floats = np.diag(weights.sum(axis=1)) - weights
    return laplacian
