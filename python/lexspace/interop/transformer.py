"""A scikit-learn transformer from documents to vectors."""

import os
from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from .._base.extras import require
from .._base.options import Path, several
from ..counting.contexts import Context, Documents
from ..counting.counts import CONTEXT_POWER
from ..embedding.embedding import Embedding
from ..errors import InputError, UsageError, in_brief
from ..models.loading import load
from ..models.model import Model
from ..text.corpus import Corpus
from ..text.reading import DEFAULT_SPLIT, Split
from ..text.terms import Terms, terms_or_default

require("sklearn", "sklearn")

from sklearn.base import (  # noqa: E402
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    TransformerMixin,
)
from sklearn.feature_extraction.text import TfidfTransformer  # noqa: E402
from sklearn.preprocessing import normalize  # noqa: E402
from sklearn.utils.validation import check_is_fitted  # noqa: E402

# Documents are multiplied out this many at a time, so that Ctrl-C is seen in between.
_BLOCK = 2048
# The core refuses a corpus without words, but a batch of empty documents is no mistake here.
_PADDING = "lexspace"


class DocumentVectorizer(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """A float32 vector of unit length for each document: a weighted sum of its words' vectors.

    Each word's vector is taken at unit length and weighted by `(1 + ln count) * idf`. Unknown words
    are skipped, and a document without a known word gets zeros. Documents are strings, lists of
    tokens, a table with one column of either, or a `Corpus`.

    Args:
        embedding: Ready word vectors: an `Embedding`, a `Model` that has one, or the path of
            either. Without them, `fit` counts the documents, applies PPMI and takes the SVD.
        context: What `fit` counts. The default is `Documents()`, as in latent semantic analysis.
        dim: The number of dimensions that `fit` learns, if the documents have as many.
        min_count: `fit` learns no vector for words that occur less often.
        context_power: PPMI's smoothing, as in `Counts.weight`.
        terms: How tokens become words. With ready vectors and no terms, a word is looked up as
            written, then as the embedding counted it, then in lower case.
        split: `"whitespace"` for strings that are already tokenised.
        idf: Whether words that are in many of the fitted documents count for less.
        seed: The seed of the SVD.
        threads: How many threads to use. The default is one for each core.

    Attributes:
        embedding_: The word vectors.
        tfidf_: The fitted weighting of word counts.

    >>> vectors = Embedding([[1, 0], [0, 1]], ["east", "north"])
    >>> DocumentVectorizer(vectors).fit_transform(["Go north!", "Stay."]).tolist()
    [[0.0, 1.0], [0.0, 0.0]]
    """

    def __init__(
        self,
        embedding: Embedding | Model | Path | None = None,
        *,
        context: Context | None = None,
        dim: int = 100,
        min_count: int = 2,
        context_power: float = CONTEXT_POWER,
        terms: Terms | None = None,
        split: Split = DEFAULT_SPLIT,
        idf: bool = True,
        seed: int = 0,
        threads: int | None = None,
    ) -> None:
        self.embedding = embedding
        self.context = context
        self.dim = dim
        self.min_count = min_count
        self.context_power = context_power
        self.terms = terms
        self.split = split
        self.idf = idf
        self.seed = seed
        self.threads = threads

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the word vectors, unless they were given, and the idf. `y` is ignored."""
        self._fit(X)
        return self

    def transform(self, X: Any) -> NDArray[np.float32]:
        """A row for each document, which does not depend on the other documents."""
        check_is_fitted(self)
        return self._pool(self._count(_documents(X), self.embedding_))

    def fit_transform(self, X: Any, y: Any = None) -> NDArray[np.float32]:
        """`fit` and `transform` in one, which also suits a generator."""
        return self._pool(self._fit(X))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        tags.transformer_tags.preserves_dtype = []
        return tags

    def _fit(self, X: Any) -> "csr_array[np.float32]":
        documents = _documents(X)
        embedding = self._learn(documents) if self.embedding is None else self._ready()
        counts = self._count(documents, embedding)
        if not counts.nnz:
            raise InputError("the embedding has none of the documents' words: check terms, split")
        self.tfidf_ = TfidfTransformer(norm=None, use_idf=self.idf, sublinear_tf=True).fit(counts)
        self.embedding_, self._n_features_out = embedding, embedding.dim
        lengths = np.sqrt(np.einsum("ij,ij->i", *[embedding.vectors] * 2, dtype=np.float64))
        self._lengths = np.where(lengths > 0, lengths, 1).astype(np.float32)
        return counts

    def _learn(self, documents: "list[Any] | Corpus") -> Embedding:
        counts = self._read(documents, padded=False).count(
            Documents() if self.context is None else self.context,
            terms=self.terms,
            min_count=self.min_count,
            threads=self.threads,
        )
        space = counts.weight("ppmi", context_power=self.context_power, threads=self.threads)
        if not space.nnz:
            raise InputError(
                f"no word prefers any context in these documents (n_samples={len(documents)}): "
                "give more of them, lower min_count, or pass ready vectors as embedding"
            )
        return space.svd(self.dim, seed=self.seed, threads=self.threads)

    def _ready(self) -> Embedding:
        given = self.embedding
        embedding = load(given) if isinstance(given, str | os.PathLike) else given
        embedding = embedding.embedding if isinstance(embedding, Model) else embedding
        if not isinstance(embedding, Embedding):
            raise UsageError(
                f"embedding must be an Embedding or the path of one, not {in_brief(embedding)}: "
                "Space.svd and Embedding.from_matrix make one"
            )
        stem = terms_or_default(self.terms).stem
        if stem not in (None, embedding.settings.get("terms", {}).get("stem")):
            raise InputError(f"the embedding was not made with stem={stem!r}: leave it out")
        return embedding

    def _read(self, documents: "list[Any] | Corpus", padded: bool) -> Corpus:
        if isinstance(documents, Corpus):
            return documents
        if _are_tokens(documents):
            return Corpus.from_tokens(documents + [[_PADDING]] * padded, threads=self.threads)
        texts = documents + [_PADDING] * padded
        return Corpus.from_texts(texts, split=self.split, threads=self.threads)

    def _count(
        self, documents: "list[Any] | Corpus", embedding: Embedding
    ) -> "csr_array[np.float32]":
        """Documents by the embedding's words.

        The documents' own words are counted and then looked up, so that the cost does not grow
        with the embedding, whose look-up also applies its stems and lemmas.
        """
        as_written = self.embedding is not None and self.terms is None
        terms = Terms(lowercase=False) if as_written else terms_or_default(self.terms)
        counts = self._read(documents, padded=True).count(
            Documents(), terms=replace(terms, stem=None), min_count=1, threads=self.threads
        )
        rows = embedding.vocabulary.find(counts.words)
        if as_written:
            rest = np.flatnonzero(rows < 0)
            rows[rest] = embedding.vocabulary.find(map(str.lower, counts.vocabulary.names(rest)))
        known = np.flatnonzero(rows >= 0)
        renumber = csr_array(
            (np.ones(len(known), np.float32), (known, rows[known])), (len(rows), len(embedding))
        )
        by_document = counts.to_scipy(copy=False).astype(np.float32).T.tocsr()
        found: csr_array[np.float32] = by_document[: len(documents)] @ renumber
        # Sums must not follow the order of words in this batch.
        found.sort_indices()
        return found

    def _pool(self, counts: "csr_array[np.float32]") -> NDArray[np.float32]:
        vectors = np.empty((counts.shape[0], self.embedding_.dim), np.float32)
        for start in range(0, len(vectors), _BLOCK):
            weights = self.tfidf_.transform(counts[start : start + _BLOCK], copy=False)
            weights.data /= self._lengths[weights.indices]
            vectors[start : start + _BLOCK] = normalize(weights @ self.embedding_.vectors)
        return vectors


def _documents(X: Any) -> "list[Any] | Corpus":
    if isinstance(X, Corpus):
        return X
    if len(getattr(X, "shape", ())) == 2:
        if X.shape[1] != 1:
            raise InputError(f"expected one column of documents, not {X.shape[1]}: select it")
        X = np.asarray(X)[:, 0]
    if isinstance(X, dict):
        raise UsageError("documents must be a list or another iterable, not a dict")
    return list(X.to_list() if hasattr(X, "to_list") else several(X, "documents"))


def _are_tokens(documents: list[Any]) -> bool:
    first = next((document for document in documents if isinstance(document, Iterable)), "")
    return not isinstance(first, str | bytes)
