"""Scoring pairs of dense vectors."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .._options import resources, to_json
from ..errors import InputError
from ..scoring import call
from ..vocabulary import Missing
from .rows import Rows

Measure: TypeAlias = str | Callable[[Any, Any], float]
"""`"cosine"`, `"euclidean"`, or your own function of two vectors."""


class Scoring(Rows):
    """The part of `Embedding` that scores pairs."""

    def score(self, first: str, second: str, measure: Measure = "cosine") -> float:
        """The `cosine` of two words' vectors, their `euclidean` distance, or a function of them."""
        return float(self.score_pairs([(first, second)], measure)[0])

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        measure: Measure = "cosine",
        missing: Missing = "raise",
        *,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for each pair. With `missing="nan"`, a pair with an unknown word gets NaN."""
        ids = self.vocabulary.pair_ids(pairs, missing)
        if callable(measure):
            return self._score_by(measure, ids.tolist())
        first, second = np.ascontiguousarray(ids.T)
        return self._core.score(metric(measure), first, second, False, resources(threads))

    def score_matrix(
        self,
        rows: Iterable[str],
        columns: Iterable[str],
        measure: Measure = "cosine",
        *,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for each of the words in `rows` with each of those in `columns`."""
        us = self.vocabulary.ids(rows)
        vs = us if columns is rows else self.vocabulary.ids(columns)
        if callable(measure):
            scores = self._score_by(measure, ((u, v) for u in us for v in vs))
        else:
            scores = self._core.score(metric(measure), us, vs, True, resources(threads))
        return scores.reshape(len(us), len(vs))

    def _score_by(
        self, measure: Callable[[Any, Any], float], pairs: Iterable[Sequence[Any]]
    ) -> NDArray[np.float64]:
        rows: Any = self.vectors
        scores = (call(measure, rows[u], rows[v]) if min(u, v) >= 0 else np.nan for u, v in pairs)
        return np.fromiter(scores, np.float64)


def metric(measure: Any) -> str:
    """A measure's name, as the core takes it."""
    if measure not in ("cosine", "euclidean"):
        raise InputError(
            f"an Embedding is scored by cosine or euclidean, not {measure!r}: inclusion and the "
            "other measures compare contexts, so ask the Space instead"
        )
    return to_json(measure)
