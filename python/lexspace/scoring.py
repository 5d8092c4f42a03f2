"""Scoring given pairs of a space's words."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._options import resources, to_json
from .errors import InputError, UsageError
from .matrix import Matrix
from .measures import Measure, checked, name_of
from .row import Row
from .vocabulary import Missing

if TYPE_CHECKING:
    from .search import Searching

Word: TypeAlias = str | Row
Query: TypeAlias = int | tuple[NDArray[np.uint32], NDArray[np.float32]]

# How many rows are kept while your own measure runs over many pairs.
_KEPT_ROWS = 4096


class Scoring(Matrix[_core.Space]):
    """The part of `Space` that scores pairs."""

    def __init__(self, core: _core.Space) -> None:
        super().__init__(core)
        self._scorer = _core.Scorer(core)

    def row(self, word: str) -> Row:
        """A word's contexts with their weights and ranks."""
        return self._row(self.vocabulary.id(word))

    def score(
        self, narrower: Word, broader: Word, measure: Measure, *, top: int | None = None
    ) -> float:
        """How far `narrower` entails `broader`, or how alike they are, by the named measure.

        `measure` is one of `lexspace.measures.MEASURES`, or a function of two `Row`s. `top` is
        how many features `slqs` (50) and `apsyn` (100) look at.
        """
        options = checked(measure, top)
        u, v = self._query(narrower), self._query(broader)
        if callable(measure):
            return call(measure, self._as_row(narrower), self._as_row(broader))
        return self._scorer.score(u, v, to_json(options))

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        measure: Measure,
        missing: Missing = "raise",
        *,
        top: int | None = None,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for each `(narrower, broader)` pair.

        With `missing="nan"` a pair with an unknown word gets NaN instead of raising an error.
        """
        options = to_json(checked(measure, top))
        ids = self.vocabulary.pair_ids(pairs, missing)
        known = (ids[:, 0] >= 0) & (ids[:, 1] >= 0)
        chosen = np.compress(known, ids, axis=0).astype(np.uint32)
        scores = np.full(len(ids), np.nan)
        if callable(measure):
            row = lru_cache(_KEPT_ROWS)(self._row)
            scores[known] = [call(measure, row(u), row(v)) for u, v in chosen.tolist()]
        else:
            scores[known] = self._scorer.score_pairs(chosen.ravel(), options, resources(threads))
        return scores

    def score_matrix(
        self,
        narrower: Iterable[str],
        broader: Iterable[str],
        measure: Measure,
        *,
        top: int | None = None,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for all pairs: a row for each narrower word and a column for each broader."""
        options = to_json(checked(measure, top))
        us = self.vocabulary.ids(narrower).astype(np.uint32)
        vs = us if broader is narrower else self.vocabulary.ids(broader).astype(np.uint32)
        if callable(measure):
            rows = list(map(self._row, vs.tolist()))
            scores = np.array([call(measure, u, v) for u in map(self._row, us) for v in rows])
        else:
            scores = self._scorer.score_matrix(us, vs, options, resources(threads))
        return scores.reshape(len(us), len(vs))

    def _row(self, id: int) -> Row:
        (word,) = self.vocabulary.names([id])
        return Row(cast("Searching", self), word, *self._scorer.row(id), id=int(id))

    def _as_row(self, word: Word) -> Row:
        return word if isinstance(word, Row) else self.row(word)

    def _query(self, word: Word) -> Query:
        """A word or a row, as the core takes it."""
        if not isinstance(word, Row):
            return self.vocabulary.id(word)
        if word.space is self and word.id is not None:
            return word.id
        if word.space is not self and word.space.contexts != self.contexts:
            raise InputError(f"the row of {word.word!r} comes from a space with other contexts")
        return word.columns, word.weights


def call(measure: Callable[[Row, Row], float], narrower: Row, broader: Row) -> float:
    """Your own measure's score for two rows."""
    score = measure(narrower, broader)
    if not hasattr(score, "__float__") or np.ndim(score) != 0:
        raise UsageError(f"the measure {name_of(measure)} must return a number, not {score!r}")
    return float(score)
