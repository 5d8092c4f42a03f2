"""Weighted sparse rows, and the questions that they answer."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from . import _core
from ._arrays import Ids
from ._options import resources, several, to_json, whole, whole_or_none
from .analogy import SparseAnalogies
from .errors import DamagedFileError, InputError, UsageError
from .matrix import incoming
from .measures import Measure
from .results import Table
from .row import Row
from .scoring import Word
from .search import INCLUSION, Searching

if TYPE_CHECKING:
    from .corpus import Corpus
    from .counts import Counts
    from .embedding import Embedding
    from .explanation import Explanation

# By default `top_contexts` wants a pair seen this often.
_OFTEN_ENOUGH = 3


class Space(Searching, SparseAnalogies):
    """One weighted row for each word, with a named column for each context.

    `Counts.weight` makes one. It keeps its counts, also when saved, for `top_contexts` and `infer`.

    >>> space = Space.from_matrix([[2, 1, 0, 0], [4, 3, 2, 1]], words=["poodle", "dog"])
    >>> space.score("poodle", "dog", "weeds_prec"), space.score("dog", "poodle", "weeds_prec")
    (1.0, 0.7)
    """

    _kind = "space"
    _counts: "Counts | None" = None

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
        return cls(_core.Space(rows, columns, pattern, values.astype(np.float32), "{}"))

    def top_contexts(
        self, word: str, k: int = 10, *, min_count: float | None = None
    ) -> Table[tuple[str, float, float | None]]:
        """A word's collocates, as `(context, weight, count)`, the strongest first.

        `count` is how often the pair was seen, or None if the space has no counts. Pairs seen less
        than `min_count` times are left out. The default is 3, unless the word has no such pair.
        """
        k, id = whole(k, "k"), self.vocabulary.id(word)
        row = self._row(id)
        order, title = np.argsort(row.ranks), f"contexts of {row.word}"
        counts: list[Any] = [None] * len(row)
        if self._observed is not None or min_count:
            counts = self._source().row(id)
            counts = list(map(int, counts)) if self._source().is_whole() else counts
            if min_count is None:
                min_count = _OFTEN_ENOUGH * (max(counts, default=0) >= _OFTEN_ENOUGH)
            elif not isinstance(min_count, int | float | np.number):
                raise UsageError(f"min_count must be a number, not {min_count!r}")
            order = order[np.array(counts)[order] >= min_count]
            title += f" by {self.settings['weight']['name']}"
            title += f", seen with it at least {min_count} times" if min_count > 1 else ""
        rows = [(row.contexts[it], float(row.weights[it]), counts[it]) for it in order[:k]]
        return Table(("context", "weight", "count"), rows, title)

    def explain(
        self,
        narrower: Word,
        broader: Word,
        measure: Measure = INCLUSION,
        *,
        k: int = 10,
        corpus: "Corpus | None" = None,
        top: int | None = None,
    ) -> "Explanation":
        """The shared and unshared contexts behind `score`, and what each adds to it.

        With the `corpus` it also quotes lines for the first shared contexts. `k` is how many
        contexts of each kind it prints.
        """
        from .explanation import explain

        return explain(self, narrower, broader, measure, k, corpus, top)

    def infer(self, word: str, sentences: "Iterable[str] | Corpus") -> Row:
        """A row for an unseen word, from a few sentences that use it. Ask it for `neighbors()`.

        The sentences are counted and weighted as the space's own corpus was.
        """
        from .inference import infer

        return infer(self, word, sentences)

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
        settings = to_json({**self.settings, "selected": selected})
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
        from .embedding import Embedding

        options = {
            "dim": whole(dim, "dim"),
            "power": power,
            "seed": whole(seed, "seed", 0),
            "tolerance": tolerance,
        }
        return Embedding._wrap(
            _core.truncated_svd(self._core, to_json(options), resources(threads))
        )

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

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        space = cls(_core.Space.restore(record))
        try:
            record.value("observed.is_whole")
        except DamagedFileError:
            return space
        space._observed = _core.Observed.restore(record.part("observed"))
        return space
