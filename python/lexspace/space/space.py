"""Weighted sparse rows, and the questions that they answer."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.arrays import Ids
from .._base.candidates import SearchOptions
from .._base.options import resources, several, whole, whole_or_none
from .._base.results import Ranking, Table
from .._base.vocabulary import Missing
from ..counting.counts import Counts
from ..counting.matrix import Matrix, incoming
from ..errors import InputError, UsageError
from ..measures import INCLUSION, Measure
from ..text.corpus import Corpus, checked_corpus
from . import inference, phrases, scoring, search, sparse_analogies
from .analogies import Analogies, Found, Method
from .explanation import Explanation, explain
from .row import Query, Row, Word

if TYPE_CHECKING:
    from ..embedding.embedding import Embedding

# By default `top_contexts` wants a pair seen this often.
_OFTEN_ENOUGH = 3


class Space(Matrix[_core.Space], Analogies):
    """One weighted row for each word, with a named column for each context.

    `Counts.weight` makes one. It keeps its counts, also when saved, for `top_contexts` and `infer`.

    A search is exact. It leaves out the query and the words that share no context with it. Equal
    scores keep the vocabulary's order, and NaN comes last.

    >>> space = Space.from_matrix([[2, 1, 0, 0], [4, 3, 2, 1]], words=["poodle", "dog"])
    >>> space.score("poodle", "dog", "weeds_prec"), space.score("dog", "poodle", "weeds_prec")
    (1.0, 0.7)
    """

    _kind = "space"
    _counts: Counts | None = None

    def __init__(self, core: _core.Space) -> None:
        super().__init__(core)
        self._scorer = _core.Scorer(core)

    @classmethod
    def from_matrix(
        cls, matrix: Any, words: Iterable[str] | None = None, contexts: Iterable[str] | None = None
    ) -> Self:
        """A space from your own weights: an array, a SciPy sparse matrix or a data frame."""
        # What is this small would be a stored zero as float32.
        rows, columns, pattern, values = incoming(matrix, words, contexts, tiny=2.0**-150)
        if max(float(values.max(initial=0)), -float(values.min(initial=0))) > float(
            np.finfo(np.float32).max
        ):
            raise InputError("the matrix holds a weight that is too large for float32")
        return cls(_core.Space(rows, columns, pattern, values.astype(np.float32), {}))

    def row(self, word: str) -> Row:
        """A word's contexts with their weights and ranks."""
        return self._row(self.vocabulary.id(word))

    def score(
        self, narrower: Word, broader: Word, measure: Measure = INCLUSION, *, top: int | None = None
    ) -> float:
        """How far `narrower` entails `broader`, or how alike they are, by the named measure.

        `measure` is one of `lexspace.measures.MEASURES`, or a function of two `Row`s. `top` is
        how many features `slqs` (50) and `apsyn` (100) look at.
        """
        return scoring.score(self, narrower, broader, measure, top)

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        measure: Measure = INCLUSION,
        *,
        missing: Missing = "raise",
        top: int | None = None,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for each `(narrower, broader)` pair.

        With `missing="nan"` a pair with an unknown word gets NaN instead of raising an error.
        """
        ids = self.vocabulary.pair_ids(pairs, missing)
        return scoring.score_pairs(self, ids, measure, top, resources(threads))

    def score_matrix(
        self,
        narrower: Iterable[str],
        broader: Iterable[str],
        measure: Measure = INCLUSION,
        *,
        top: int | None = None,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for all pairs: a row for each narrower word and a column for each broader."""
        return scoring.score_matrix(self, narrower, broader, measure, top, resources(threads))

    def neighbors(
        self,
        word: Word,
        k: int = 10,
        measure: Measure = "cosine",
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """The words with the best `score(word, other, measure)`, best first.

        `candidates`, `min_count` and `max_count` narrow the search. Without them, a row from
        `infer` is compared with the words that make up at least 1 in 100,000 tokens.
        """
        return self.neighbors_many([word], k, measure, **options)[0]

    def neighbors_many(
        self,
        words: Iterable[Word],
        k: int = 10,
        measure: Measure = "cosine",
        **options: Unpack[SearchOptions],
    ) -> list[Ranking]:
        """`neighbors` for each word, much faster than one by one."""
        return search.neighbors(self, list(several(words, "words")), k, measure, options)

    def broader(
        self,
        word: Word,
        k: int = 10,
        measure: Measure = INCLUSION,
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """What `word` may be a kind of: the words with the best `score(word, other, measure)`.

        Function words include every word's contexts. So, unless you give `candidates`, `min_count`
        or `max_count`, it searches the words that are at least as frequent as `word` and make up at
        most 1 in 3,000 tokens. `min_count=0` searches all.
        """
        return search.entailments(self, word, k, measure, "narrower", options)

    def narrower(
        self,
        word: Word,
        k: int = 10,
        measure: Measure = INCLUSION,
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """What may be kinds of `word`: the words with the best `score(other, word, measure)`.

        The few contexts of a rare word are included by chance. So, unless you give `candidates`,
        `min_count` or `max_count`, it searches the words whose frequency is between 2 * sqrt(f) and
        `word`'s own, f. `min_count=0` searches all.
        """
        return search.entailments(self, word, k, measure, "broader", options)

    def top_contexts(
        self, word: Word, k: int = 10, *, min_count: float | None = None
    ) -> Table[tuple[str, float, float | None]]:
        """A word's collocates, as `(context, weight, count)`, the strongest first.

        `count` is how often the pair was seen, or None if the space has no counts. Pairs seen less
        than `min_count` times are left out. The default is 3, unless the word has no such pair.
        """
        k, row = whole(k, "k"), self._as_row(word)
        order, title = np.argsort(row.ranks), f"contexts of {row.word}"
        counts: list[Any] = [None] * len(row)
        if (self._observed is not None or min_count) and (row.counts or row.id is not None):
            counts = row.counts or self._source().row(row.id or 0)
            counts = list(map(int, counts)) if self._source().is_whole() else counts
            if min_count is None:
                min_count = _OFTEN_ENOUGH * (max(counts, default=0) >= _OFTEN_ENOUGH)
            elif not isinstance(min_count, int | float | np.number):
                raise UsageError(f"min_count must be a number, not {min_count!r}")
            order = order[np.array(counts)[order] >= min_count]
            title += f" by {self.settings['weight']['name']}"
            title += f", seen with it at least {min_count} times" if min_count > 1 else ""
        rows = [(row.contexts[cell], float(row.weights[cell]), counts[cell]) for cell in order[:k]]
        return Table(("context", "weight", "count"), rows, title)

    def explain(
        self,
        narrower: Word,
        broader: Word,
        measure: Measure = INCLUSION,
        *,
        k: int = 10,
        corpus: Corpus | None = None,
        top: int | None = None,
    ) -> Explanation:
        """The shared and unshared contexts behind `score`, and what each adds to it.

        With the `corpus` it also quotes lines for the first shared contexts. `k` is how many
        contexts of each kind it prints.
        """
        return explain(self, narrower, broader, measure, k, corpus, top)

    def phrase(self, phrase: str, corpus: Corpus) -> Row:
        """The row that any phrase in `corpus`, the counted text, would have if it were stored."""
        phrases.check_counted(self, checked_corpus(corpus))
        return phrases.phrase_row(self, corpus, phrase)

    def infer(self, word: str, sentences: Iterable[str] | Corpus) -> Row:
        """A row for an unseen word, from a few sentences that use it. Ask it for `neighbors()`.

        The sentences are counted and weighted as the space's own corpus was.
        """
        return inference.infer(self, word, sentences)

    def select(
        self,
        contexts: Iterable[str] | None = None,
        *,
        most_frequent: int | None = None,
        strongest: int | None = None,
        threads: int | None = None,
    ) -> Self:
        """A space with fewer cells, whose weights are unchanged. The options apply in this order.

        Args:
            contexts: Keep these contexts, in this order. Unknown ones are skipped.
            most_frequent: Keep this many of the commonest contexts. Where frequencies are not
                known, those are the ones that most words have.
            strongest: Keep this many of each row's largest weights.
        """
        columns = self._columns(contexts, most_frequent)
        strongest = whole_or_none(strongest, "strongest")
        limits = strongest, self.settings.get("selected", {}).get("strongest")
        selected = {
            "contexts": self.shape[1] if columns is None else len(columns),
            "strongest": min(filter(None, limits), default=None),
        }
        settings = {**self.settings, "selected": selected}
        use = resources(threads)
        space = type(self)(self._scorer.select(columns, strongest, settings, use))
        if self._observed is not None:
            space._observed = self._observed.select(self._core, space._core, columns, use)
        return space

    def without_counts(self) -> Self:
        """The same weights, in a space that saves smaller but cannot `infer` or show counts."""
        return type(self)(self._core)

    def svd(
        self,
        dim: int = 300,
        *,
        power: float = 0.5,
        seed: int = 0,
        tolerance: float = 1e-3,
        threads: int | None = None,
    ) -> "Embedding":
        """Dense vectors `U * S**power` from the truncated singular value decomposition."""
        from ..embedding.embedding import Embedding

        options: _core.SvdOptions = {
            "dim": whole(dim, "dim"),
            "power": power,
            "seed": whole(seed, "seed", 0),
            "tolerance": tolerance,
        }
        return Embedding._wrap(_core.truncated_svd(self._core, options, resources(threads)))

    def _row(self, id: int) -> Row:
        (word,) = self.vocabulary.names([id])
        return Row(self, word, *self._scorer.row(id), id=int(id))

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

    @cached_property
    def _tokens(self) -> int:
        return int(self.frequencies[: self._word_count].sum())

    @cached_property
    def _has_negative_weights(self) -> bool:
        return bool(self._core.values().min(initial=0) < 0)

    def _ranked_answers(
        self, question: NDArray[np.int64], k: int, method: Method, rows: Ids, threads: int | None
    ) -> Found:
        return sparse_analogies.ranked_answers(self, question, k, method, rows, threads)

    def _best_answers(
        self, questions: NDArray[np.int64], method: Method, rows: Ids, threads: int | None
    ) -> NDArray[np.int64]:
        return sparse_analogies.best_answers(self, questions, method, rows, threads)

    @cached_property
    def _observed(self) -> _core.Observed | None:
        """What the space keeps of its counts, and saves."""
        return None if self._counts is None else _core.Observed(self._core, self._counts._core)

    def _source(self) -> _core.Observed:
        if self._observed is None:
            raise InputError("this space has no counts: make it with Counts.weight")
        return self._observed

    def _columns(self, contexts: Iterable[str] | None, most_frequent: int | None) -> Ids | None:
        """The columns that `select` keeps. `None` is all of them."""
        if contexts is None and most_frequent is None:
            return None
        columns = np.arange(self.shape[1])
        if contexts is not None:
            found = self.context_vocabulary.find(several(contexts, "contexts"))
            columns = np.array(list(dict.fromkeys(found[found >= 0].tolist())))
            if len(columns) == 0:
                raise InputError("the space has none of these contexts")
        if most_frequent is not None:
            often = self.context_vocabulary.frequencies
            if not often.any():
                often = np.bincount(self._core.pattern()[1], minlength=self.shape[1])
            commonest = np.argsort(-often[columns], kind="stable")
            columns = columns[np.sort(commonest[: whole(most_frequent, "most_frequent")])]
        return columns.astype(np.uint32)

    def _store(self) -> _core.Record:
        record, observed = self._core.store(), self._observed
        return record if observed is None else record.with_part("observed", observed.store())

    def _store_packed(self) -> _core.Record:
        packed = None if self._counts is None else self._core.store_packed(self._counts._core)
        return packed or self._store()

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        space = cls(_core.Space.restore(record))
        if record.has_array("counts.packed.bytes"):
            space._counts = Counts._restore(record.part("counts"))
        elif record.has_array("observed.bytes"):
            space._observed = _core.Observed.restore(record.part("observed"))
        return space
