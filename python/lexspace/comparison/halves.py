"""How far scores and neighbours would move with other documents, judged by random halves."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from .. import _core, measures
from .._base.arrays import Floats, Mask
from .._base.options import flag, resources, whole
from .._base.progress import Bar
from .._base.results import Table
from .._base.vocabulary import Vocabulary, pair_rows
from ..counting.contexts import WINDOW, Context, Documents, Window
from ..counting.counts import Counts
from ..errors import LimitError
from ..measures import Measure
from ..space.space import Space
from ..text.corpus import Corpus, checked_corpus
from ..text.phrases import Phrases
from ..text.terms import Terms
from ..text.units import FEWEST, Units, independent_units
from .documents import index_documents, phrases_among, phrases_for, too_few
from .intervals import intervals, reach, steps

# Replicates that are held at once.
_BATCH = 16
# A word's nearest `k` compete with this many times as many.
_RIVALS = 20
_MOST_REPLICATES = 100_000


def bootstrap(
    corpus: Corpus,
    context: Context = WINDOW,
    *,
    terms: Terms | None = None,
    min_count: int = 5,
    phrases: Phrases = False,
    weight: str = "ppmi",
    replicates: int = 100,
    independent: bool = False,
    unit: str | None = None,
    seed: int = 0,
    threads: int | None = None,
    **weighting: Any,
) -> "Bootstrap":
    """Split a corpus's documents into random halves many times, to put intervals on scores.

    Args:
        context, terms, min_count: As for `Corpus.count`. A `Window` without decay, mark or
            subsample is quick, as only the rows that a question needs are counted; with others
            each half is counted in full.
        phrases: Phrases that may be neighbours, as for `Corpus.count`. Any phrase in the text can
            be asked about without this.
        weight, weighting: As for `Counts.weight`, such as `context_power=0.75`.
        replicates: How many halves are scored. Each split gives two. At most 100,000.
        independent: Take every document as evidence of its own, copies and parts of one work too.
        unit: A field such as `"author"`. Documents with one value count as one piece of evidence.
        seed: The seed for splitting. Every question is put to the same replicates.
        threads: How many threads to use. The default is one for each core.
    """
    counting = {"context": context, "terms": terms, "min_count": whole(min_count, "min_count", 0)}
    replicates, seed = whole(replicates, "replicates", 2), whole(seed, "seed", 0)
    if replicates > _MOST_REPLICATES:
        raise LimitError(f"replicates must be at most {_MOST_REPLICATES:,}, not {replicates:,}")
    as_given = flag(independent, "independent")
    units = independent_units(
        checked_corpus(corpus), as_given=as_given, field=unit, threads=threads
    )
    if units.size < FEWEST:
        raise too_few("the corpus", units.size, "resample", units.note)
    if units.copies:
        corpus = units.text.select(units.of_document >= 0)
        units = units._replace(text=corpus)
    names, weighting = phrases_for(phrases, corpus, terms, threads), {"name": weight, **weighting}
    return Bootstrap(units, names, counting, weighting, replicates, seed, threads)


class Bootstrap:
    """A corpus's replicates. `bootstrap` makes one.

    Attributes:
        copies: How many documents were left out as copies.
    """

    def __init__(
        self,
        units: Units,
        phrases: list[str],
        counting: dict[str, Any],
        weighting: dict[str, Any],
        replicates: int,
        seed: int,
        threads: int | None,
    ) -> None:
        """`units.text` is without the bare copies, which `units.of_document` still lists."""
        corpus = units.text
        self._corpus, self._units, self._phrases, self._threads = corpus, units, phrases, threads
        self._counting = {**counting, "threads": threads}
        self._weighting = {**weighting, "threads": threads}
        self.replicates, self.seed, self.copies = replicates, seed, units.copies
        self._index = None
        if _is_plain(counting["context"]):
            self._index = index_documents(corpus, np.arange(len(corpus)), phrases, **self._counting)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), self._arguments(self._phrases)

    def __repr__(self) -> str:
        size, note = self._units.size, self._units.note
        return f"<Bootstrap: {self.replicates:,} replicates of {size:,} documents{note}>"

    @cached_property
    def vocabulary(self) -> Vocabulary:
        """The words that can be asked about. So can any phrase in the text."""
        return self.space.vocabulary if self._index is None else Vocabulary(self._index.words())

    @cached_property
    def space(self) -> Space:
        """The space of the whole corpus, counted on first use."""
        return self._counts.weight(**self._weighting)

    def half(self, replicate: int) -> Mask:
        """Whether each document is in a replicate. A copy without a comment is in none.

        Each odd-numbered half is the complement of the one before it.
        """
        split, side = divmod(replicate, 2)
        places = np.random.default_rng([self.seed, split]).permutation(self._units.size)
        units = self._units.of_document
        return np.asarray((places % 2 == side)[units] & (units >= 0))

    def samples(
        self, pairs: Iterable[Sequence[str]], measure: Measure, *, top: int | None = None
    ) -> Floats:
        """Each pair's score: in the first row in the corpus itself, then in each replicate."""
        able, named = self._knowing(pairs)
        return able._scores(named, measure, top)[0]

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        measure: Measure,
        *,
        level: float = 0.95,
        top: int | None = None,
    ) -> Table[tuple[Any, ...]]:
        """Each `(narrower, broader)` pair's score, its interval and its standard error.

        The interval is for the mean score of corpora of this kind and size.
        """
        errors = reach(level, self._units.size, self.replicates)
        able, named = self._knowing(pairs)
        figures = intervals(*able._scores(named, measure, top), errors, measure)
        name = measures.name_of(measure)
        return Table(
            ("first", "second", name, "low", "high", "error"),
            [(u, v, *row) for (u, v), row in zip(named, figures.tolist(), strict=True)],
            f"{100 * level:g}% intervals from {self.replicates:,} replicates{self._units.note}",
        )

    def score(
        self, narrower: str, broader: str, measure: Measure, **options: Any
    ) -> tuple[float, float, float]:
        """`(score, low, high)` for one pair. The options are those of `score_pairs`."""
        score, low, high = self.score_pairs([(narrower, broader)], measure, **options)[0][2:5]
        return score, low, high

    def neighbors(
        self, word: str, k: int = 10, measure: Measure = "cosine"
    ) -> Table[tuple[str, float, float]]:
        """A word's `k` nearest, each with its score and its `stability`.

        That is the share of replicates that keep it among the best `k` of the nearest `20 * k`.
        They get no intervals, which being chosen for a high score would bias.
        """
        able, ((word, _),) = self._knowing([(word, word)])
        rivals = able.space.neighbors(word, _RIVALS * whole(k, "k"), measure, threads=self._threads)
        samples, _ = able._scores([[word, rival] for rival in rivals.words], measure, None)
        distances = samples[1:] if measures.is_distance(measure) else -samples[1:]
        ranks = np.argsort(np.argsort(distances, axis=1, kind="stable"), axis=1)
        # A replicate that lacks either word has no such neighbour.
        scored = np.isfinite(distances) & ((distances != 0) | measures.is_distance(measure))
        stability = ((ranks < k) & scored).mean(axis=0)
        return Table(
            ("word", rivals.measure, "stability"),
            zip(rivals.words[:k], samples[0].tolist(), stability.tolist(), strict=False),
            f"{rivals.title}, in {self.replicates:,} replicates{self._units.note}",
        )

    @cached_property
    def _counts(self) -> Counts:
        return self._corpus.count(**self._counting, phrases=self._phrases)

    def _arguments(self, phrases: list[str]) -> tuple[Any, ...]:
        settings = self._counting, self._weighting, self.replicates, self.seed, self._threads
        return self._units, phrases, *settings

    def _knowing(self, pairs: Iterable[Sequence[str]]) -> tuple["Bootstrap", list[list[str]]]:
        """The same replicates with a row for each phrase in `pairs`, and the pairs as counted."""
        pairs, able = list(pair_rows(pairs)), self
        unknown = np.argwhere(self.vocabulary.pair_ids(pairs, missing="nan") < 0)
        queries = dict.fromkeys(pairs[row][place] for row, place in unknown)
        if phrases := phrases_among(queries, self._corpus, self._counting["terms"]):
            able = Bootstrap(*self._arguments(self._phrases + phrases))
        return able, [able.vocabulary.names(pair) for pair in able.vocabulary.pair_ids(pairs)]

    def _counted_half(self, replicate: int) -> Mask:
        return self.half(replicate)[self._units.of_document >= 0]

    def _scores(
        self, pairs: list[list[str]], measure: Measure, top: int | None
    ) -> tuple[Floats, Floats]:
        """The pairs' samples and steps."""
        measures.checked(measure, top)
        # The entropies that SLQS needs are those of whole columns.
        quick = self._index is not None and measure != "slqs"
        matrices = self._chosen_rows(pairs) if quick else self._recounts()
        bar = Bar()
        try:
            space = next(matrices).weight(**self._weighting)
            rows = [space.score_pairs(pairs, measure, top=top, threads=self._threads)]
            for counts in matrices:
                half = counts.weight(**self._weighting)
                rows.append(half.score_pairs(pairs, measure, top=top, threads=self._threads))
                bar.show("resampling", len(rows) - 1, self.replicates)
        finally:
            bar.close()
        return np.array(rows), steps(space, pairs, measure, top)

    def _chosen_rows(self, pairs: list[list[str]]) -> Iterator[Counts]:
        """These words' rows and one for all others: of the corpus itself, then of each half."""
        assert self._index is not None
        using, itself = resources(self._threads), np.ones(len(self._corpus), bool)
        ids = np.unique(self.vocabulary.pair_ids(pairs))
        resampler = _core.Resampler(self._index, ids.tolist(), using)
        for start in range(-1, self.replicates, _BATCH):
            batch = range(start, min(start + _BATCH, self.replicates))
            kept = [self._counted_half(number) if number >= 0 else itself for number in batch]
            yield from map(Counts, resampler.replicates(np.hstack(kept, dtype=np.uint32), using))

    def _recounts(self) -> Iterator[Counts]:
        """The corpus's counts, then each half's without the contexts that it has too seldom.

        Which rare contexts pass `min_count` is part of the chance. As in the core's resampler,
        a context's frequency in a half is taken from the half's share of its column.
        """
        yield self._counts
        least, contexts = self._counting["min_count"] - 0.5, self._counts.context_vocabulary
        needed = least * self._counts.to_scipy(copy=False).sum(axis=0, dtype=np.float64)
        for replicate in range(self.replicates):
            half = self._corpus.select(self._counted_half(replicate))
            counts = half.count(**self._counting, vocabulary=self._counts)
            if least > 1 and not isinstance(self._counting["context"], Documents):
                cells = counts.to_scipy()
                rare = cells.sum(axis=0, dtype=np.float64) * contexts.frequencies < needed
                cells.data[rare[cells.indices]] = 0
                counts = Counts.from_matrix(cells, counts.vocabulary, contexts)
            yield counts


def _is_plain(context: Context) -> bool:
    if not isinstance(context, Window):
        return False
    return (context.decay, context.mark, context.subsample) == ("flat", None, None)
