"""Dense word vectors, and the questions that they answer."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _core
from ._extras import require
from ._options import one_of, resources, several, to_json, whole
from .errors import InputError, UsageError
from .results import Ranking
from .vocabulary import Missing, Vocabulary, WordModel

if TYPE_CHECKING:
    import pandas as pd

Query: TypeAlias = str | Iterable[str] | Mapping[str, float] | ArrayLike
Method: TypeAlias = Literal["add", "mul"]
Found: TypeAlias = tuple[NDArray[np.int64], NDArray[np.float64]]

_MEASURES = ("cosine", "euclidean")
_METHODS = {"add": "3CosAdd", "mul": "3CosMul"}


class Embedding(WordModel):
    """One dense float32 row for each word.

    `vectors` is an array with a row for each of `words`, or a data frame indexed by word. A
    `Vocabulary` as `words` brings its frequencies and its look-up rule along.

    >>> embedding = Embedding([[1, 0], [1, 1], [0, 1]], ["east", "northeast", "north"])
    >>> embedding.neighbors("east", k=1).words
    ['northeast']
    """

    _kind = "embedding"

    def __init__(
        self,
        vectors: ArrayLike,
        words: Iterable[str] | Vocabulary | None = None,
        *,
        settings: Mapping[str, Any] | None = None,
    ) -> None:
        if words is None:
            if not (hasattr(vectors, "index") and hasattr(vectors, "columns")):
                raise UsageError("name the rows of the matrix with words=")
            words = map(str, vectors.index)  # type: ignore[arg-type]
        rows, self.vocabulary = _floats(vectors, 2), Vocabulary.of(words)
        if len(rows) != len(self) or not rows.size:
            raise InputError(
                f"the matrix has shape {rows.shape} and there are {len(self)} words: "
                "give one row for each word, and at least one word and one column"
            )
        self._core = _core.Embedding(
            self.vocabulary._core, rows.ravel(), rows.shape[1], to_json(dict(settings or {}))
        )

    @classmethod
    def from_matrix(cls, matrix: Any, words: Iterable[str] | Vocabulary | None = None) -> Self:
        """An embedding from an array, a SciPy sparse matrix or a data frame."""
        return cls(matrix.toarray() if hasattr(matrix, "toarray") else matrix, words)

    @cached_property
    def vectors(self) -> NDArray[np.float32]:
        """Every row, as a read-only array."""
        return self._core.vectors().reshape(self.shape)

    @property
    def dim(self) -> int:
        """The number of dimensions."""
        return self._core.dim()

    @property
    def shape(self) -> tuple[int, int]:
        """The number of words and of dimensions."""
        return len(self), self.dim

    @property
    def singular_values(self) -> NDArray[np.float64] | None:
        """The singular values, descending, or None if the vectors do not come from `Space.svd`."""
        values = self._core.singular_values()
        return values if len(values) else None

    @property
    def settings(self) -> dict[str, Any]:
        """The settings that made the embedding."""
        settings: dict[str, Any] = json.loads(self._core.settings())
        return settings

    def __getitem__(self, word: str) -> NDArray[np.float32]:
        """`embedding[word]`: a copy of the word's vector."""
        return self._core.row(self.vocabulary.id(word))

    def __repr__(self) -> str:
        return f"<Embedding: {len(self):,} words x {self.dim:,} dimensions>"

    def info(self) -> dict[str, Any]:
        return {"kind": self._kind, "words": len(self), "dim": self.dim, **self.settings}

    def to_pandas(self) -> "pd.DataFrame":
        """A data frame with a row for each word and a column for each dimension."""
        pandas = require("pandas", "pandas")
        index = pandas.Index(self.words, name="word")
        frame: pd.DataFrame = pandas.DataFrame(self.vectors, index, copy=True)
        return frame

    def score(self, first: str, second: str, measure: str = "cosine") -> float:
        """The `cosine` of two words' vectors, or their `euclidean` distance."""
        return float(self.score_pairs([(first, second)], measure)[0])

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        measure: str = "cosine",
        *,
        missing: Missing = "raise",
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for each pair. With `missing="nan"`, a pair with an unknown word gets NaN."""
        first, second = np.ascontiguousarray(self.vocabulary.pair_ids(pairs, missing).T)
        return self._core.score(_metric(measure), first, second, False, resources(threads))

    def score_matrix(
        self,
        rows: Iterable[str],
        columns: Iterable[str],
        measure: str = "cosine",
        *,
        missing: Missing = "raise",
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for each of the words in `rows` with each of those in `columns`."""
        strict = one_of(missing, "missing", ("raise", "nan")) == "raise"
        first, second = map(
            self.vocabulary.ids if strict else self.vocabulary.find, (rows, columns)
        )
        scores = self._core.score(_metric(measure), first, second, True, resources(threads))
        return scores.reshape(len(first), len(second))

    def neighbors(
        self,
        word: Query,
        k: int = 10,
        measure: str = "cosine",
        *,
        among: Iterable[str] | None = None,
        min_frequency: int | None = None,
        max_frequency: int | None = None,
    ) -> Ranking:
        """The `k` words nearest to a word, a vector or a sum of words, best first.

        A sum is a list of words, or a dict of words and their weights, each taken at unit length.
        The words of the query are left out. Only words `among` those given, and within the
        frequency bounds, are considered.
        """
        bounds = among, min_frequency, max_frequency
        if isinstance(word, str):
            return self._neighbors([word], k, measure, self._candidates(*bounds), None)[0]
        vector, named = self._probe(word)
        allowed = np.setdiff1d(self._candidates(*bounds), named).astype(np.uint32)
        k = min(whole(k, "k"), len(self))
        found = self._core.nearest(_metric(measure), [0], vector, allowed, k, resources())
        return self._ranking(*found, measure, "neighbors")

    def neighbors_many(
        self,
        words: Iterable[str],
        k: int = 10,
        measure: str = "cosine",
        *,
        among: Iterable[str] | None = None,
        min_frequency: int | None = None,
        max_frequency: int | None = None,
        threads: int | None = None,
    ) -> list[Ranking]:
        """`neighbors` for each word: far quicker than asking one at a time."""
        allowed = self._candidates(among, min_frequency, max_frequency)
        return self._neighbors(words, k, measure, allowed, threads)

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
            probes = self._of_width(_floats(queries, 2)).ravel()
            rows = np.arange(len(probes) // self.dim, dtype=np.uint32)
        else:
            rows = self._row_numbers(np.arange(len(self)) if queries is None else queries)
        allowed = None if among is None else np.unique(self._row_numbers(among))
        ids, scores = self._core.nearest(
            _metric(measure), rows.tolist(), probes, allowed, k, resources(threads)
        )
        return ids.reshape(-1, k), scores.reshape(-1, k)

    def analogy(self, a: str, b: str, c: str, k: int = 10, method: Method = "add") -> Ranking:
        """`a` is to `b` as `c` is to what? The answer is never one of the three.

        `"add"` ranks by the cosine with b - a + c, each at unit length (3CosAdd). `"mul"` ranks by
        s(b) s(c) / (s(a) + 0.001), where s = (1 + cosine) / 2 (3CosMul; Levy and Goldberg 2014).
        """
        found = self._solve(self.vocabulary.ids([a, b, c]), k, method, None, None)
        return self._ranking(*found, _METHODS[method], f"{a} : {b} :: {c} : ?")

    def analogies(
        self,
        triples: Iterable[Sequence[str]],
        method: Method = "add",
        limit: int | None = None,
        *,
        threads: int | None = None,
    ) -> list[str | None]:
        """The best answer to each `analogy`, among the first `limit` words.

        It is None where a word of the question is unknown or not among the first `limit`.
        """
        limit = len(self) if limit is None else min(whole(limit, "limit"), len(self))
        questions = [tuple(several(triple, "a triple")) for triple in several(triples, "triples")]
        if any(len(question) != 3 for question in questions):
            raise UsageError("an analogy is three words: a is to b as c is to the answer")
        ids = self.vocabulary.find(word for question in questions for word in question)
        ids = ids.reshape(-1, 3)
        known = ((ids >= 0) & (ids < limit)).all(axis=1)
        answers = np.full(len(ids), -1)
        allowed = np.arange(limit, dtype=np.uint32)
        answers[known] = self._solve(ids[known], 1, method, allowed, threads)[0]
        words = self.words
        return [words[answer] if answer >= 0 else None for answer in answers.tolist()]

    def align(self, target: "Embedding", *, on: Iterable[str] | None = None) -> "Embedding":
        """This embedding, rotated to lie as close as it can to `target` (orthogonal Procrustes).

        The rotation is fitted on the words `on`, by default all that the two share, each at unit
        length. It changes no score within this embedding.
        """
        from .alignment import rotation

        rotated = self.vectors @ rotation(self, target, on).astype(np.float32)
        return Embedding(rotated, self.vocabulary, settings={**self.settings, "aligned": True})

    def _neighbors(
        self,
        words: Iterable[str],
        k: int,
        measure: str,
        allowed: NDArray[np.int64],
        threads: int | None,
    ) -> list[Ranking]:
        rows = self.vocabulary.ids(words)
        ids, scores = self.nearest(rows, k, measure, among=allowed, threads=threads)
        return [
            self._ranking(*found, measure, f"neighbors of {word}")
            for word, *found in zip(self.vocabulary.names(rows), ids, scores, strict=True)
        ]

    def _solve(
        self,
        triples: NDArray[np.int64],
        k: int,
        method: Method,
        allowed: NDArray[np.uint32] | None,
        threads: int | None,
    ) -> Found:
        multiply, k = one_of(method, "method", _METHODS) == "mul", min(whole(k, "k"), len(self))
        flat = triples.astype(np.uint32).ravel()
        return self._core.analogies(multiply, flat, allowed, k, resources(threads))

    def _ranking(
        self, ids: NDArray[np.int64], scores: NDArray[np.float64], measure: str, title: str
    ) -> Ranking:
        words = self.vocabulary.names(ids[ids >= 0])
        return Ranking(zip(words, scores.tolist(), strict=False), measure, title)

    def _candidates(
        self, among: Iterable[str] | None, least: int | None, most: int | None
    ) -> NDArray[np.int64]:
        ids = np.arange(len(self)) if among is None else self.vocabulary.find(among)
        ids = ids[ids >= 0]
        if least is not None:
            ids = ids[self.frequencies[ids] >= least]
        return ids if most is None else ids[self.frequencies[ids] <= most]

    def _probe(self, query: Any) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """The vector of a query that is not a single word, and the rows that it names."""
        items = list(several(query, "a query"))
        if not isinstance(query, Mapping) and not any(isinstance(item, str) for item in items):
            return self._of_width(_floats(items, 1)), np.empty(0, np.int64)
        ids = self.vocabulary.ids(items)
        weights = _floats(list(query.values()) if isinstance(query, Mapping) else [1] * len(ids), 1)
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

    @classmethod
    def _wrap(cls, core: _core.Embedding) -> Self:
        embedding = cls.__new__(cls)
        embedding._core, embedding.vocabulary = core, Vocabulary(core.words())
        return embedding

    def _store(self) -> _core.Record:
        return self._core.store()

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls._wrap(_core.Embedding.restore(record))


def unit_rows(vectors: NDArray[Any]) -> NDArray[np.float64]:
    """Each row at unit length. Rows of zeros stay as they are."""
    rows = vectors.astype(np.float64)
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    rows /= np.where(lengths > 0, lengths, 1)[:, None]
    return rows


def _metric(measure: Any) -> str:
    if not isinstance(measure, str) or measure not in _MEASURES:
        raise InputError(
            f"an Embedding is scored by cosine or euclidean, not {measure!r}: inclusion and the "
            "other measures compare contexts, so ask the Space instead"
        )
    return to_json(measure)


def _floats(values: Any, ndim: int) -> NDArray[np.float32]:
    try:
        array = np.asarray(values)
    except ValueError as error:
        raise InputError(f"the vectors are not valid: {error}") from error
    if array.ndim != ndim or array.dtype.kind not in "biuf":
        raise InputError(f"expected {'a vector' if ndim == 1 else 'a matrix'} of real numbers")
    with np.errstate(over="ignore"):
        floats = np.ascontiguousarray(array, dtype=np.float32)
    if not np.isfinite(floats).all():
        raise InputError("the vectors hold NaN, infinity, or a number too large for float32")
    return floats
