"""Dense word vectors, and the questions that they answer."""

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._base.arrays import Ids
from .._base.candidates import SearchOptions
from .._base.extras import require
from .._base.options import Path, refusing_surrogates, resources
from .._base.outputs import output_path
from .._base.results import Ranking
from .._base.vocabulary import Missing, Vocabulary
from ..errors import InputError, UsageError, in_brief
from ..space.analogies import Analogies, Found, Method
from ..space.inference import examples
from ..text.corpus import Corpus
from . import formats, search, variants
from .alignment import rotated, rotation
from .lookup import EmbeddedWords
from .search import Measure, Query
from .vectors import floats

if TYPE_CHECKING:
    import pandas as pd


class Embedding(Analogies):
    """One dense float32 row for each word.

    `vectors` is an array with a row for each of `words`, or a data frame indexed by word. A
    `Vocabulary` as `words` brings its frequencies and its look-up rule along.

    A search is exact. It leaves out the words of the query and rows of zeros. Equal scores keep the
    vocabulary's order.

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
        rows, self.vocabulary = floats(vectors, 2), EmbeddedWords(Vocabulary.of(words)._core)
        if len(rows) != len(self) or not rows.size:
            raise InputError(
                f"the matrix has shape {rows.shape} and there are {len(self)} words: "
                "give one row for each word, and at least one word and one column"
            )
        self._core = _core.Embedding(
            self.vocabulary._core, rows.ravel(), rows.shape[1], dict(settings or {})
        )

    @classmethod
    def from_matrix(cls, matrix: Any, words: Iterable[str] | Vocabulary | None = None) -> Self:
        """An embedding from an array, a SciPy sparse matrix or a data frame."""
        return cls(matrix.toarray() if hasattr(matrix, "toarray") else matrix, words)

    @property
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

    def score(
        self, first: str | ArrayLike, second: str | ArrayLike, measure: Measure = "cosine"
    ) -> float:
        """The `cosine` of two words' vectors, their `euclidean` distance, or a function of them.

        A vector, such as one from `infer`, can stand for either word.
        """
        if isinstance(first, str) and isinstance(second, str):
            return float(self.score_pairs([(first, second)], measure)[0])
        pair = [search.vector_of(self, word) for word in (first, second)]
        return Embedding(pair, ["first", "second"]).score("first", "second", measure)

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        measure: Measure = "cosine",
        *,
        missing: Missing = "raise",
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for each pair. With `missing="nan"`, a pair with an unknown word gets NaN."""
        ids = self.vocabulary.pair_ids(pairs, missing)
        if callable(measure):
            return search.score_by(self, measure, ids.tolist())
        first, second = np.ascontiguousarray(ids.T)
        return self._core.score(search.metric(measure), first, second, False, resources(threads))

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
            scores = search.score_by(self, measure, ((u, v) for u in us for v in vs))
        else:
            scores = self._core.score(search.metric(measure), us, vs, True, resources(threads))
        return scores.reshape(len(us), len(vs))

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
        return search.neighbors_of_sum(self, word, k, measure, options)

    def neighbors_many(
        self,
        words: Iterable[str],
        k: int = 10,
        measure: Measure = "cosine",
        **options: Unpack[SearchOptions],
    ) -> list[Ranking]:
        """`neighbors` for each word, much faster than one by one."""
        return search.neighbors(self, words, k, measure, options)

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
        return search.nearest(self, queries, k, measure, among, threads)

    def infer(
        self, word: str, sentences: str | Iterable[str] | Corpus | None = None
    ) -> NDArray[np.float32]:
        """A vector for a word or phrase that may have none. Pass it to `neighbors` or `score`.

        With `sentences` that use it, the vector comes from the words around it there. Without, a
        known word keeps its own, a phrase has the sum of its words', and any other word is read as
        a compound, a derived form or a misspelling. One that is spelt too little like any known
        word is an `UnknownWordError`.
        """
        if not isinstance(word, str):
            raise UsageError(f"expected a word or a phrase, not {in_brief(word)}")
        text = None if sentences is None else examples(sentences)._core
        with refusing_surrogates():
            return self._core.infer(word, text)

    def align(self, target: "Embedding", *, on: Iterable[str] | None = None) -> "Embedding":
        """This embedding, rotated to lie as close as it can to `target` (orthogonal Procrustes).

        The rotation is fitted on the words `on`, by default all that the two share, each at unit
        length. It changes no score within this embedding.
        """
        if not isinstance(target, Embedding):
            raise UsageError(
                f"an Embedding aligns with an Embedding, not a {type(target).__name__}"
            )
        vectors = rotated(self.vectors, rotation(self, target, on))
        return Embedding(vectors, self.vocabulary, settings={**self.settings, "aligned": True})

    def to_word2vec(self, path: Path, *, binary: bool | None = None, force: bool = False) -> None:
        """Write word2vec's format, which gensim reads: binary if the name has `.bin`, or text."""
        formats.write_vectors(
            self._core, output_path(path, force), formats.word2vec_layout(path, binary)
        )

    def to_glove(self, path: Path, *, force: bool = False) -> None:
        """Write GloVe's text format: word2vec's without the first line."""
        formats.write_vectors(self._core, output_path(path, force), "glove")

    @classmethod
    def from_word2vec(
        cls,
        path: Path,
        *,
        binary: bool | None = None,
        limit: int | None = None,
        repeated: Literal["raise", "first"] = "raise",
        encoding: str = "utf-8",
    ) -> Self:
        """Read word2vec's format: binary if the name has `.bin`, or text (fastText's `.vec` too).

        `limit` reads only the first words. With `repeated="first"`, a word that comes twice keeps
        its first vector. `encoding` applies to text.
        """
        layout = formats.word2vec_layout(path, binary)
        return cls._wrap(formats.read_vectors(path, layout, limit, repeated, encoding))

    @classmethod
    def from_glove(
        cls,
        path: Path,
        *,
        limit: int | None = None,
        repeated: Literal["raise", "first"] = "raise",
        encoding: str = "utf-8",
    ) -> Self:
        """Read GloVe's text format. The options are those of `from_word2vec`."""
        return cls._wrap(formats.read_vectors(path, "glove", limit, repeated, encoding))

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
        spare = variants.SPARE if "embed" in self.settings and flat.size else 0
        found = self._core.analogies(method == "mul", flat, rows, k + spare, resources(threads))
        if not spare:
            return found
        return variants.without_variants(self, questions.reshape(-1, 3), found, k, threads)

    @classmethod
    def _wrap(cls, core: _core.Embedding) -> Self:
        embedding = cls.__new__(cls)
        embedding._core, embedding.vocabulary = core, EmbeddedWords(core.words())
        return embedding

    def _store(self) -> _core.Record:
        return self._core.store()

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls._wrap(_core.Embedding.restore(record))
