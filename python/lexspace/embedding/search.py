"""Searching an embedding's whole vocabulary: neighbours and analogies."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._arrays import Ids
from .._options import resources, several, whole
from ..analogy import Analogies, Found, Method
from ..errors import InputError, UsageError
from ..measures import checked, is_distance, name_of
from ..results import Ranking
from ..scoring import call
from ..search import SearchOptions, allowed_rows, describe_bounds
from .rows import floats, unit_rows
from .scoring import Measure, Scoring, metric

Query: TypeAlias = str | Iterable[str] | Mapping[str, float] | ArrayLike


class Searching(Scoring, Analogies):
    """The part of `Embedding` that finds the best `k` words, exactly.

    A search leaves out the words of the query and rows of zeros. Equal scores keep the
    vocabulary's order.
    """

    def neighbors(
        self,
        word: Query,
        k: int = 10,
        measure: Measure = "cosine",
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """The words nearest to a word, a vector or a sum of words, best first.

        A sum is a list of words, or a dict of words and their weights, each taken at unit length.
        `candidates`, `min_count` and `max_count` narrow the search.
        """
        if isinstance(word, str):
            return self.neighbors_many([word], k, measure, **options)[0]
        (vector, named), allowed = self._probe(word), self._allowed(measure, options)
        allowed = np.delete(allowed, np.isin(allowed, named))
        if callable(measure):
            ids, scores = self._nearest_by(measure, vector, allowed, k)
        else:
            threads = options.get("threads")
            (ids,), (scores,) = self.nearest(
                vector[None], k, measure, among=allowed, threads=threads
            )
        return self._ranking(ids, scores, name_of(measure), "neighbors" + describe_bounds(options))

    def neighbors_many(
        self,
        words: Iterable[str],
        k: int = 10,
        measure: Measure = "cosine",
        **options: Unpack[SearchOptions],
    ) -> list[Ranking]:
        """`neighbors` for each word, much faster than one by one."""
        rows, allowed = self.vocabulary.ids(words), self._allowed(measure, options)
        found: Iterable[Found]
        if callable(measure):
            found = (
                self._nearest_by(measure, self.vectors[r], allowed[allowed != r], k) for r in rows
            )
        else:
            arrays = self.nearest(rows, k, measure, among=allowed, threads=options.get("threads"))
            found = zip(*arrays, strict=True)
        return [
            self._ranking(*hits, name_of(measure), f"neighbors of {word}{describe_bounds(options)}")
            for word, hits in zip(self.vocabulary.names(rows), found, strict=True)
        ]

    def nearest(
        self,
        queries: ArrayLike | None = None,
        k: int = 10,
        measure: str = "cosine",
        *,
        among: ArrayLike | None = None,
        threads: int | None = None,
    ) -> Found:
        """`neighbors_many` on arrays: the row numbers and scores of each query's `k` nearest rows.

        `queries` holds row numbers (by default, all), which are not their own neighbours, or is
        a matrix of vectors. `among` holds the row numbers to choose from. Where fewer than `k`
        are found, the rest are -1 and NaN; `k` is cut to the number of words.
        """
        k, probes = min(whole(k, "k"), len(self)), None
        if queries is not None and np.ndim(queries) == 2:
            probes = self._of_width(floats(queries, 2)).ravel()
            rows = np.arange(len(probes) // self.dim, dtype=np.uint32)
        else:
            rows = self._row_numbers(np.arange(len(self)) if queries is None else queries)
        allowed = None
        if among is not None:
            chosen = np.bincount(self._row_numbers(among).astype(np.intp))
            allowed = np.flatnonzero(chosen).astype(np.uint32)
        ids, scores = self._core.nearest(
            metric(measure), rows.tolist(), probes, allowed, k, resources(threads)
        )
        return ids.reshape(-1, k), scores.reshape(-1, k)

    def _allowed(self, measure: Measure, options: SearchOptions) -> Ids:
        checked(measure if callable(measure) else "cosine", options.get("top"))
        return allowed_rows(self.vocabulary, options)

    def _nearest_by(
        self, measure: Callable[[Any, Any], float], vector: Any, allowed: Ids, k: int
    ) -> Found:
        rows: Any = self.vectors
        ids = allowed[rows.any(axis=1)[allowed]].astype(np.int64)
        scores = np.array([call(measure, vector, rows[row]) for row in ids])
        best = np.argsort(scores if is_distance(measure) else -scores, kind="stable")[
            : whole(k, "k")
        ]
        return ids[best], scores[best]

    def _ranked_answers(
        self, question: NDArray[np.int64], k: int, method: Method, rows: Ids, threads: int | None
    ) -> Found:
        ids, scores = self._solve(question, min(k, len(self)), method, rows, threads)
        return ids[ids >= 0], scores[ids >= 0]

    def _best_answers(
        self, questions: NDArray[np.int64], method: Method, rows: Ids, threads: int | None
    ) -> NDArray[np.int64]:
        return self._solve(questions, 1, method, rows, threads)[0]

    def _solve(
        self, questions: NDArray[np.int64], k: int, method: Method, rows: Ids, threads: int | None
    ) -> Found:
        flat = questions.astype(np.uint32).ravel()
        return self._core.analogies(method == "mul", flat, rows, k, resources(threads))

    def _ranking(
        self, ids: NDArray[np.int64], scores: NDArray[np.float64], measure: str, title: str
    ) -> Ranking:
        words = self.vocabulary.names(ids[ids >= 0])
        return Ranking(zip(words, scores.tolist(), strict=False), measure, title)

    def _probe(self, query: Any) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """The vector of a query that is not a single word, and the rows that it names."""
        items = list(several(query, "a query"))
        if not isinstance(query, Mapping) and not any(isinstance(item, str) for item in items):
            return self._of_width(floats(items, 1)), np.empty(0, np.int64)
        ids = self.vocabulary.ids(items)
        weights = floats(list(query.values()) if isinstance(query, Mapping) else [1] * len(ids), 1)
        return (weights @ unit_rows(self.vectors[ids])).astype(np.float32), ids

    def _of_width(self, vectors: NDArray[np.float32]) -> NDArray[np.float32]:
        if vectors.shape[-1] != self.dim:
            raise InputError(f"a query vector needs {self.dim} numbers, not {vectors.shape[-1]}")
        return vectors

    def _row_numbers(self, rows: ArrayLike) -> NDArray[np.uint32]:
        rows = np.asarray(rows)
        if rows.ndim != 1 or (rows.size and rows.dtype.kind not in "iu"):
            raise UsageError("expected a list of row numbers")
        if rows.size and not 0 <= rows.min() <= rows.max() < len(self):
            raise InputError(f"row numbers must lie between 0 and {len(self) - 1}")
        return rows.astype(np.uint32)
