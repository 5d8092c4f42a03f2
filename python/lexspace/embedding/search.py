"""Scoring and searching dense vectors."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._base.arrays import Ids
from .._base.candidates import SearchOptions, allowed_rows, describe_bounds
from .._base.options import resources, several, whole
from .._base.overlaps import without_overlaps
from .._base.results import Ranking
from ..errors import InputError, UsageError, in_brief
from ..measures import call, checked, is_distance, name_of
from ..space.analogies import Found
from .vectors import floats, unit_rows

if TYPE_CHECKING:
    from .embedding import Embedding

Measure: TypeAlias = str | Callable[[Any, Any], float]
"""`"cosine"`, `"euclidean"`, or your own function of two vectors."""
Query: TypeAlias = str | Iterable[str] | Mapping[str, float] | ArrayLike


def neighbors(
    embedding: "Embedding", words: Iterable[str], k: int, measure: Measure, options: SearchOptions
) -> list[Ranking]:
    """See `Embedding.neighbors_many`."""
    search = partial(_neighbors, embedding, measure=measure, options=options)
    if embedding._word_count == len(embedding) or options.get("candidates") is not None:
        return search(words, k)
    names = embedding.vocabulary.names(embedding.vocabulary.ids(words))
    return without_overlaps(search, names, names, k, embedding.vocabulary)


def _neighbors(
    embedding: "Embedding", words: Iterable[str], k: int, measure: Measure, options: SearchOptions
) -> list[Ranking]:
    rows, allowed = embedding.vocabulary.ids(words), _allowed(embedding, measure, options)
    found: Iterable[Found]
    if callable(measure):
        found = (
            _nearest_by(embedding, measure, embedding.vectors[r], allowed[allowed != r], k)
            for r in rows
        )
    else:
        arrays = embedding.nearest(rows, k, measure, among=allowed, threads=options.get("threads"))
        found = zip(*arrays, strict=True)
    return [
        _ranking(
            embedding, *hits, name_of(measure), f"neighbors of {word}{describe_bounds(options)}"
        )
        for word, hits in zip(embedding.vocabulary.names(rows), found, strict=True)
    ]


def neighbors_of_sum(
    embedding: "Embedding", word: Query, k: int, measure: Measure, options: SearchOptions
) -> Ranking:
    """`Embedding.neighbors` for a vector or a sum of words."""
    (vector, named), allowed = _probe(embedding, word), _allowed(embedding, measure, options)
    allowed = np.delete(allowed, np.isin(allowed, named))
    if callable(measure):
        ids, scores = _nearest_by(embedding, measure, vector, allowed, k)
    else:
        threads = options.get("threads")
        (ids,), (scores,) = embedding.nearest(
            vector[None], k, measure, among=allowed, threads=threads
        )
    return _ranking(
        embedding, ids, scores, name_of(measure), "neighbors" + describe_bounds(options)
    )


def nearest(
    embedding: "Embedding",
    queries: ArrayLike | None,
    k: int,
    measure: str,
    among: ArrayLike | None,
    threads: int | None,
) -> Found:
    """See `Embedding.nearest`."""
    k, probes = min(whole(k, "k"), len(embedding)), None
    if queries is not None and np.ndim(queries) == 2:
        probes = _of_width(embedding, floats(queries, 2)).ravel()
        rows = np.arange(len(probes) // embedding.dim, dtype=np.uint32)
    else:
        rows = _row_numbers(embedding, np.arange(len(embedding)) if queries is None else queries)
    allowed = None
    if among is not None:
        chosen = np.bincount(_row_numbers(embedding, among).astype(np.intp))
        allowed = np.flatnonzero(chosen).astype(np.uint32)
    ids, scores = embedding._core.nearest(
        metric(measure), rows.tolist(), probes, allowed, k, resources(threads)
    )
    return ids.reshape(-1, k), scores.reshape(-1, k)


def score_by(
    embedding: "Embedding", measure: Callable[[Any, Any], float], pairs: Iterable[Sequence[Any]]
) -> NDArray[np.float64]:
    """Your own measure for each pair of rows, or NaN where one of the two is -1."""
    rows: Any = embedding.vectors
    scores = (call(measure, rows[u], rows[v]) if min(u, v) >= 0 else np.nan for u, v in pairs)
    return np.fromiter(scores, np.float64)


def metric(measure: Any) -> str:
    """A measure's name, as the core takes it."""
    if measure not in ("cosine", "euclidean"):
        raise InputError(
            f"an Embedding is scored by cosine or euclidean, not {in_brief(measure)}: inclusion "
            "and the other measures compare contexts, so ask the Space instead"
        )
    return str(measure)


def _allowed(embedding: "Embedding", measure: Measure, options: SearchOptions) -> Ids:
    checked(measure if callable(measure) else "cosine", options.get("top"))
    return allowed_rows(embedding.vocabulary, options)


def _nearest_by(
    embedding: "Embedding", measure: Callable[[Any, Any], float], vector: Any, allowed: Ids, k: int
) -> Found:
    rows: Any = embedding.vectors
    ids = allowed[rows.any(axis=1)[allowed]].astype(np.int64)
    scores = np.array([call(measure, vector, rows[row]) for row in ids])
    best = np.argsort(scores if is_distance(measure) else -scores, kind="stable")[: whole(k, "k")]
    return ids[best], scores[best]


def _ranking(
    embedding: "Embedding",
    ids: NDArray[np.int64],
    scores: NDArray[np.float64],
    measure: str,
    title: str,
) -> Ranking:
    words = embedding.vocabulary.names(ids[ids >= 0])
    return Ranking(zip(words, scores.tolist(), strict=False), measure, title)


def _probe(embedding: "Embedding", query: Any) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
    """The vector of a query that is not a single word, and the rows that it names."""
    items = list(several(query, "a query"))
    if not isinstance(query, Mapping) and not any(isinstance(item, str) for item in items):
        return _of_width(embedding, floats(items, 1)), np.empty(0, np.int64)
    ids = embedding.vocabulary.ids(items)
    weights = floats(list(query.values()) if isinstance(query, Mapping) else [1] * len(ids), 1)
    return (weights @ unit_rows(embedding.vectors[ids])).astype(np.float32), ids


def vector_of(embedding: "Embedding", word: Any) -> NDArray[np.float32]:
    """A word's vector, or the vector that is given in its place."""
    if isinstance(word, str):
        return embedding[word]
    return _of_width(embedding, floats(list(several(word, "a vector")), 1))


def _of_width(embedding: "Embedding", vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    if vectors.shape[-1] != embedding.dim:
        raise InputError(f"a query vector needs {embedding.dim} numbers, not {vectors.shape[-1]}")
    return vectors


def _row_numbers(embedding: "Embedding", rows: ArrayLike) -> NDArray[np.uint32]:
    rows = np.asarray(rows)
    if rows.ndim != 1 or (rows.size and rows.dtype.kind not in "iu"):
        raise UsageError("expected a list of row numbers")
    if rows.size and not 0 <= rows.min() <= rows.max() < len(embedding):
        raise InputError(f"row numbers must lie between 0 and {len(embedding) - 1}")
    return rows.astype(np.uint32)
