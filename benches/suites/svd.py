"""The truncated SVD of a PPMI matrix, beside SciPy's two exact solvers."""

from functools import partial

import numpy as np

from .. import texts
from ..harness import Job, compare, least, target

DIM, QUERIES, K = 300, 1000, 10


def run(args):
    for text in texts.each(args):
        contenders = {
            "lexspace": partial(with_lexspace, text),
            "PROPACK": partial(with_scipy, text, "propack"),
            "ARPACK": partial(with_scipy, text, "arpack"),
        }
        results = compare(args, f"SVD, {DIM} dimensions: {text.name}", contenders, agree)
        ours, *peers = (results[name] for name in contenders)
        speed = least(peer.seconds for peer in peers) / ours.seconds
        target("against the faster solver", speed, at_least=3)
        exact = next((peer.summary for peer in peers if peer.summary), None)
        if exact and ours.summary:
            error, shared = differences(ours.summary, exact)
            target("largest error in a singular value", 100 * error, at_most=0.1, unit="%")
            target(f"top {K} neighbours the same", 100 * shared, at_least=98, unit="%")


def with_lexspace(text):
    import lexspace as lx

    space = lx.Space.from_matrix(*text.ppmi())
    return Job(
        lambda: space.svd(DIM), lambda reduced: summary(reduced.vectors, reduced.singular_values)
    )


def with_scipy(text, solver):
    from scipy.sparse.linalg import svds

    matrix, _ = text.ppmi()
    return Job(
        lambda: svds(matrix, DIM, solver=solver, random_state=0, return_singular_vectors="u"),
        lambda result: summary(result[0] * np.sqrt(result[1]), result[1]),
    )


def summary(vectors, values):
    """The singular values, and the neighbours of words spread over the whole vocabulary."""
    units = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)
    queries = np.linspace(0, len(units) - 1, QUERIES).astype(int)
    cosines = units[queries] @ units.T
    cosines[np.arange(QUERIES), queries] = -np.inf
    return np.sort(values), [set(np.argpartition(-row, K)[:K].tolist()) for row in cosines]


def differences(first, other):
    shared = [len(a & b) / K for a, b in zip(first[1], other[1], strict=True)]
    return np.abs(first[0] / other[0] - 1).max(), np.mean(shared)


def agree(first, other):
    error, shared = differences(first, other)
    return bool(error <= 0.001 and shared >= 0.98)
