"""Metrics as functions of how often each row is counted.

Each sorts its scores once. A bootstrap sample or a subset of the rows is then only a vector of
weights, and costs a few linear passes.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.arrays import Floats, Mask

Metric = Callable[[Floats], float]


class AveragePrecision:
    """The sum over thresholds of precision times the gain in recall.

    Tied scores are one threshold, and NaN scores are one last tie. `among` limits the rows.
    """

    def __init__(self, labels: Mask, scores: Floats, among: Mask | None = None) -> None:
        rank = _ranks(-scores)
        # Only thresholds that gain recall add to the sum, so the others join the next that does.
        gaining = np.unique(rank[labels if among is None else labels & among])
        step = np.searchsorted(gaining, rank)
        if among is not None:
            step[~among] = len(gaining)
        self._steps = len(gaining)
        self._cells = 2 * step + labels

    def curve(self, weights: Floats) -> tuple[Floats, Floats]:
        """The true pairs gained and the precision at each threshold."""
        size = 2 * self._steps
        counts = np.bincount(self._cells, weights, size)[:size].astype(np.float64, copy=False)
        false, true = counts[0::2], counts[1::2]
        return true, np.cumsum(true) / np.maximum(np.cumsum(true + false), 1)

    def __call__(self, weights: Floats) -> float:
        gained, precision = self.curve(weights)
        return _ratio(_dot(gained, precision), gained.sum())


class Spearman:
    """The correlation of ranks, with ties at their mean rank, over the rows without a NaN."""

    def __init__(self, ratings: Floats, scores: Floats) -> None:
        self._rows = np.flatnonzero(~np.isnan(scores))
        self._ranks = _ranks(ratings[self._rows]), _ranks(scores[self._rows])

    def __call__(self, weights: Floats) -> float:
        weights = weights[self._rows]
        centred, spread = [], 1.0
        for rank in self._ranks:
            tied = np.bincount(rank, weights)
            middle = np.cumsum(tied) - (tied + weights.sum()) / 2
            spread *= _dot(tied, middle * middle)
            centred.append(middle[rank])
        return _ratio(_dot(centred[0] * centred[1], weights), math.sqrt(spread))


class Quotient:
    """One sum over the rows divided by another, such as right answers by all answers."""

    def __init__(self, above: Floats, below: Floats) -> None:
        self._above, self._below = above, below

    def __call__(self, weights: Floats) -> float:
        return _ratio(_dot(weights, self._above), _dot(weights, self._below))


def share(hits: Mask, among: Mask) -> Quotient:
    """The share of hits among the rows that count."""
    return Quotient((hits & among).astype(float), among.astype(float))


def bootstrap(
    metrics: Sequence[Metric], clusterings: Sequence[NDArray[np.intp]], resamples: int, seed: int
) -> list[Floats]:
    """Each metric's bootstrap samples, under one way to cluster the rows or two that cross.

    With two, the variance is the sum of both, less that of the clusters which they share (two-way
    cluster-robust variance). The samples that vary more are stretched to have it.
    """
    tried = [_resampled(metrics, clusters, resamples, seed) for clusters in clusterings]
    if len(tried) == 1:
        return list(tried[0])
    cells = np.unique(np.column_stack(clusterings), axis=0, return_inverse=True)[1].ravel()
    shared = _resampled(metrics, cells, resamples, seed)
    return [_crossed(*samples) for samples in zip(*tried, shared, strict=True)]


def _crossed(first: Floats, second: Floats, shared: Floats) -> Floats:
    narrower, wider = sorted((first, second), key=_width)
    # A width stands for its standard deviation, to which it is in proportion.
    missing = _width(narrower) ** 2 - _width(shared) ** 2
    if not missing > 0:
        return wider
    middle = float(np.nanmedian(wider))
    return middle + (wider - middle) * math.sqrt(1 + missing / _width(wider) ** 2)


def _resampled(
    metrics: Sequence[Metric], clusters: NDArray[np.intp], resamples: int, seed: int
) -> Floats:
    """Each metric (rows) on the same samples (columns). A cluster's rows are drawn together."""
    random = np.random.default_rng(seed)
    size = int(clusters.max()) + 1
    places = slice(None) if np.array_equal(clusters, np.arange(size)) else clusters
    samples = np.empty((len(metrics), resamples))
    for sample in samples.T:
        drawn = np.bincount(random.integers(size, size=size), minlength=size)
        weights = drawn.astype(np.float64)[places]
        sample[:] = [metric(weights) for metric in metrics]
    return samples


def interval(samples: Floats) -> tuple[float, float]:
    """The central 95% of the samples in which the metric is defined."""
    defined = samples[~np.isnan(samples)]
    low, high = np.quantile(defined, [0.025, 0.975]) if len(defined) else (math.nan, math.nan)
    return float(low), float(high)


def _width(samples: Floats) -> float:
    low, high = interval(samples)
    return high - low


def _ranks(values: Floats) -> NDArray[np.intp]:
    # NaNs come last, as one value.
    return np.unique(values, return_inverse=True)[1]


def _dot(left: NDArray[Any], right: NDArray[Any]) -> float:
    # Not BLAS, whose order of summation depends on its number of threads.
    return float(np.einsum("i,i", left, right))


def _ratio(above: float, below: float) -> float:
    return float(above / below) if below else math.nan
