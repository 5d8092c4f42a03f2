"""How far scores and neighbours would move if the documents were drawn again."""

import numbers
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core, measures
from .._options import resources, whole
from .._progress import Bar
from ..contexts import Context, Window
from ..corpus import Corpus
from ..counts import Counts
from ..errors import InputError
from ..measures import Measure
from ..results import Table
from ..space import Space
from ..terms import Terms
from ..vocabulary import Vocabulary
from .documents import FEWEST, checked, index_documents, too_few
from .statistics import Floats

_WINDOW = Window(5)
# Replicates that are held at once.
_BATCH = 16
# A word's nearest `k` compete with this many times as many.
_RIVALS = 20


def bootstrap(
    corpus: Corpus,
    context: Context = _WINDOW,
    *,
    terms: Terms | None = None,
    min_count: int = 5,
    weight: str = "ppmi",
    replicates: int = 100,
    seed: int = 0,
    threads: int | None = None,
    **weighting: Any,
) -> "Bootstrap":
    """Resample a corpus's documents with replacement, to put intervals on scores.

    Args:
        context, terms, min_count: As for `Corpus.count`. Every replicate keeps the whole
            corpus's vocabulary. A `Window` without decay, mark or subsample is quick, as only
            the rows that a question needs are counted; others cost a full count each.
        weight, weighting: As for `Counts.weight`, such as `context_power=0.75`.
        replicates: How many times the documents are drawn.
        seed: The seed for drawing them. Every question is put to the same replicates.
        threads: How many threads to use. The default is one for each core.
    """
    if len(checked(corpus)) < FEWEST:
        raise too_few("the corpus", len(corpus), "resample")
    counting = {"context": context, "terms": terms, "min_count": whole(min_count, "min_count", 0)}
    replicates, seed = whole(replicates, "replicates", 2), whole(seed, "seed", 0)
    return Bootstrap(corpus, counting, {"name": weight, **weighting}, replicates, seed, threads)


class Bootstrap:
    """A corpus's replicates. `bootstrap` makes one."""

    def __init__(
        self,
        corpus: Corpus,
        counting: dict[str, Any],
        weighting: dict[str, Any],
        replicates: int,
        seed: int,
        threads: int | None,
    ) -> None:
        self._corpus, self._threads = corpus, threads
        self._counting = {**counting, "threads": threads}
        self._weighting = {**weighting, "threads": threads}
        self.replicates, self.seed = replicates, seed
        quick = _is_plain(counting["context"])
        self._index = index_documents(corpus._core, **self._counting) if quick else None

    def __reduce__(self) -> tuple[Any, ...]:
        settings = self._counting, self._weighting, self.replicates, self.seed, self._threads
        return type(self), (self._corpus, *settings)

    def __repr__(self) -> str:
        return f"<Bootstrap: {self.replicates:,} replicates of {len(self._corpus):,} documents>"

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The words that can be asked about."""
        return self.space.vocabulary if self._index is None else Vocabulary(self._index.words())

    @cached_property
    def space(self) -> Space:
        """The space of the corpus as it is, counted on first use."""
        return self._counts.weight(**self._weighting)

    def copies(self, replicate: int) -> NDArray[np.uint32]:
        """How often each document stands in a replicate."""
        size, random = len(self._corpus), np.random.default_rng([self.seed, replicate])
        return np.bincount(random.integers(size, size=size), minlength=size).astype(np.uint32)

    def samples(
        self, pairs: Iterable[Sequence[str]], measure: Measure, *, top: int | None = None
    ) -> Floats:
        """Each pair's score: in the first row in the corpus itself, then in each replicate."""
        measures.checked(measure, top)
        ids = self.vocabulary.pair_ids(pairs)
        named = [self.vocabulary.names(pair) for pair in ids]
        # The entropies that SLQS needs are those of whole columns.
        quick = self._index is not None and measure != "slqs"
        bar, rows = Bar(), []
        try:
            for counts in self._chosen_rows(np.unique(ids)) if quick else self._recounts():
                space = counts.weight(**self._weighting)
                rows.append(space.score_pairs(named, measure, top=top, threads=self._threads))
                bar.show("resampling", len(rows), self.replicates + 1)
        finally:
            bar.close()
        return np.array(rows)

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        measure: Measure,
        *,
        level: float = 0.95,
        top: int | None = None,
    ) -> Table[tuple[Any, ...]]:
        """Each `(narrower, broader)` pair's score, its interval and its standard error.

        The interval is for the score that a corpus of this size gives. Replicates have fewer
        distinct contexts than the corpus, which lowers most scores, so only their spread is used.
        """
        reach = _reach(level, len(self._corpus), self.replicates)
        named = [self.vocabulary.names(pair) for pair in self.vocabulary.pair_ids(pairs)]
        samples = self.samples(named, measure, top=top)
        figures = _intervals(samples, reach, measure)
        name = measures.name_of(measure)
        return Table(
            ("first", "second", name, "low", "high", "error"),
            [(u, v, *row) for (u, v), row in zip(named, figures.tolist(), strict=True)],
            f"{100 * level:g}% intervals from {self.replicates:,} replicates",
        )

    def score(
        self, narrower: str, broader: str, measure: Measure, **options: Any
    ) -> tuple[float, float, float]:
        """`(score, low, high)` for one pair. The options are those of `score_pairs`."""
        score, low, high = self.score_pairs([(narrower, broader)], measure, **options)[0][2:5]
        return score, low, high

    def neighbors(
        self, word: str, k: int = 10, measure: Measure = "cosine", *, level: float = 0.95
    ) -> Table[tuple[Any, ...]]:
        """A word's `k` nearest, each with its interval and its `stability`.

        That is the share of replicates that keep it among the best `k` of the nearest `20 * k`.
        """
        reach = _reach(level, len(self._corpus), self.replicates)
        rivals = self.space.neighbors(word, _RIVALS * whole(k, "k"), measure, threads=self._threads)
        samples = self.samples([(word, other) for other in rivals.words], measure)
        distances = samples[1:] if measures.is_distance(measure) else -samples[1:]
        ranks = np.argsort(np.argsort(distances, axis=1, kind="stable"), axis=1)
        # A replicate that lacks either word has no such neighbour.
        scored = np.isfinite(distances) & ((distances != 0) | measures.is_distance(measure))
        stability = ((ranks < k) & scored).mean(axis=0)
        figures = np.c_[_intervals(samples, reach, measure)[:, :3], stability].tolist()
        return Table(
            ("word", rivals.measure, "low", "high", "stability"),
            [(other, *row) for other, row in zip(rivals.words[:k], figures, strict=False)],
            f"{rivals.title}, in {self.replicates:,} replicates",
        )

    @cached_property
    def _counts(self) -> Counts:
        return self._corpus.count(**self._counting)

    def _chosen_rows(self, ids: NDArray[np.int64]) -> Iterator[Counts]:
        """These rows and one for all others: of the corpus itself, then of each replicate."""
        assert self._index is not None
        using, itself = resources(self._threads), np.ones(len(self._corpus), np.uint32)
        resampler = _core.Resampler(self._index, ids.tolist(), using)
        for start in range(-1, self.replicates, _BATCH):
            batch = range(start, min(start + _BATCH, self.replicates))
            copies = np.concatenate([self.copies(it) if it >= 0 else itself for it in batch])
            yield from map(Counts, resampler.replicates(copies, using))

    def _recounts(self) -> Iterator[Counts]:
        yield self._counts
        for replicate in range(self.replicates):
            drawn = np.repeat(np.arange(len(self._corpus)), self.copies(replicate))
            yield self._corpus.select(drawn).count(**self._counting, vocabulary=self._counts)


def _is_plain(context: Context) -> bool:
    if not isinstance(context, Window):
        return False
    return (context.decay, context.mark, context.subsample) == ("flat", None, None)


def _reach(level: float, documents: int, replicates: int) -> float:
    """How many standard errors an interval runs to each side."""
    from scipy.special import stdtrit

    if not (isinstance(level, numbers.Real) and 0 < level < 1):
        raise InputError(f"level must be above 0 and below 1, such as 0.95, not {level!r}")
    return float(stdtrit(min(documents, replicates) - 1, (1 + level) / 2))


def _intervals(samples: Floats, reach: float, measure: Measure) -> Floats:
    """A row of score, low, high and standard error for each pair."""
    score = samples[0]
    drawn = np.ma.masked_invalid(samples[1:])
    # Where resampling shrinks a score it shrinks the spread alike. The cap is for means near 0.
    shrinkage = np.clip(np.ma.divide(score, drawn.mean(axis=0)).filled(1), 1, 1.5)
    error = shrinkage * drawn.std(axis=0, ddof=1).filled(np.nan)
    lowest, highest = -np.inf, np.inf
    if isinstance(measure, str) and measure != "slqs":
        lowest = -1 if (samples < 0).any() else 0
    if isinstance(measure, str) and measure not in ("apsyn", "euclidean", "skew"):
        highest = 1
    ends = np.clip([score - reach * error, score + reach * error], lowest, highest)
    return np.column_stack([score, *ends, error])
