"""Which words are used differently in different corpora."""

import numbers
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from .. import _core
from .._base.arrays import Floats
from .._base.options import one_of, resources, whole
from .._base.results import Table
from .._base.vocabulary import Vocabulary
from ..counting.contexts import WINDOW, Window
from ..errors import InputError, UsageError
from ..text.corpus import Corpus, checked_corpus
from ..text.terms import Terms
from .documents import FEWEST, REMEDY, too_few
from .explanation import ChangeEvidence
from .meanings import meanings
from .overlap import check_apart
from .periods import in_order, span
from .series import KeynessRow, Series
from .statistics import pooled_p, q_values
from .words import ByWord

_PREVIEW = 20
# The share of the median effect that ranking treats as noise.
_USUAL = 0.05


def compare(
    a: Corpus | Mapping[Any, Corpus],
    b: Corpus | None = None,
    *,
    order: Iterable[Any] | None = None,
    context: Window = WINDOW,
    terms: Terms | None = None,
    min_count: int = 10,
    min_documents: int = FEWEST,
    fdr: float = 0.05,
    shuffles: int = 127,
    seed: int = 0,
    threads: int | None = None,
) -> "Comparison":
    """Rank words by their change in use, against what shuffling whole documents gives.

    Args:
        a: The first corpus, or a series `{label: corpus}` in order, as `Corpus.group_by` gives.
            A word in a series is scored at the cut where before and after differ most.
        b: The second corpus. No document may be on two sides.
        order: The series' labels in order of time, where `group_by` could only sort them as text.
        context: A `Window` without decay, mark or subsample.
        terms: How tokens become words.
        min_count: A word is scored only if it occurs this often on each side,
        min_documents: and in this many documents of each side.
        fdr: The false discovery rate: the share of `changed` that may be there by chance.
        shuffles: How often each word's documents are dealt out anew.
        seed: The seed for shuffling.
        threads: How many threads to use. The default is one for each core.
    """
    if isinstance(a, Mapping) == (b is not None):
        raise UsageError("give two corpora, or one series such as corpus.group_by('decade')")
    given = a if isinstance(a, Mapping) else {"a": a, "b": b}
    corpora = {label: checked_corpus(given[label]) for label in in_order(list(given), order)}
    if len(corpora) < 2:
        raise InputError(f"a series needs at least two corpora, but its labels are {list(corpora)}")
    series = Series(corpora, context, terms, whole(min_count, "min_count"), threads)
    documents = sum(map(len, corpora.values()))
    smaller = [min(start, documents - start) for start in series.starts]
    if max(smaller) < FEWEST:
        raise too_few("the smaller side", max(smaller), "shuffle")
    if not (isinstance(fdr, numbers.Real) and 0 < fdr < 1):
        raise InputError(f"fdr must be above 0 and below 1, such as 0.05, not {fdr!r}")
    if (whole(shuffles, "shuffles") + 1) * fdr < 1:
        raise InputError(f"{shuffles} shuffles can find nothing at fdr={fdr}: use at least 1/fdr")
    design: _core.Design = {
        "cuts": series.starts,
        "min_count": min_count,
        "min_documents": whole(min_documents, "min_documents", 2),
        "shuffles": shuffles,
        "seed": whole(seed, "seed", 0),
    }
    check_apart(corpora)
    joined = Corpus.concat(corpora.values())
    index = series.index(joined)
    vectors = meanings(joined, context, terms, min_count, threads)
    return Comparison(series, index, vectors, design, float(fdr))


class Comparison:
    """What `compare` found.

    Attributes:
        scores: Each scored word's effect over its noise, the highest first.
        changed: The words that pass the false discovery rate, in the same order.
        labels: The corpora's labels: `a` and `b`, unless they came as a series.
    """

    def __init__(
        self,
        series: Series,
        index: _core.DocumentIndex,
        vectors: Floats,
        design: "_core.Design",
        fdr: float,
    ) -> None:
        self._series, self._index, self._design = series, index, design
        self.labels, self.fdr = series.labels, fdr
        self.vocabulary = Vocabulary(index.words())
        sizes, effects, self._cuts, scores = index.changes(
            design, vectors.ravel(), resources(series.threads)
        )
        self._sizes = sizes.astype(np.int64).reshape(len(self.vocabulary), -1, 2)
        self._effects = effects.reshape(len(self.vocabulary), -1, 2)
        scores = scores.reshape(-1, design["shuffles"] + 1)
        if not len(scores):
            raise InputError(
                f"no word occurs min_count={design['min_count']} times and in "
                f"min_documents={design['min_documents']} documents on both sides: "
                f"lower them, or {REMEDY}"
            )
        scored = np.flatnonzero(self._cuts >= 0)
        effect, noise = self._effects[scored, self._cuts[scored]].T
        # Where nearly every word differs a little, the surest changes are those of the commonest
        # words. Taking a share of the usual effect as noise puts the large changes first.
        usual = max(float(np.median(effect)), 0)
        moderated = scores[:, 0] * noise / np.hypot(noise, _USUAL * usual)
        order = np.argsort(-moderated, kind="stable")
        self._ranked = scored[order]
        self._q = q_values(pooled_p(scores))[order]
        words = self.vocabulary.names(self._ranked)
        found = zip(words, moderated[order].tolist(), strict=True)
        self.scores: dict[str, float] = ByWord(
            found, self.vocabulary, "has no score: `unscored` says why"
        )
        self.changed: list[str] = list(compress(words, self._q <= fdr))

    def table(self) -> Table[tuple[Any, ...]]:
        """Every scored word, the highest score first.

        `effect` is half the squared distance between its mean context vectors on the two sides,
        less what chance gives. `q` is the lowest false discovery rate that would list the word.
        `before` and `after` are its frequencies. In a longer series, `at` is the first label after
        its cut.
        """
        ids, cuts = self._ranked, self._cuts[self._ranked]
        running = self._sizes[:, :, 0].cumsum(axis=1)
        columns = {
            "word": list(self.scores),
            "score": list(self.scores.values()),
            "effect": self._effects[ids, cuts, 0].tolist(),
            "q": self._q.tolist(),
            "changed": (self._q <= self.fdr).tolist(),
            "before": running[ids, cuts].tolist(),
            "after": (running[ids, -1] - running[ids, cuts]).tolist(),
        }
        if len(self.labels) > 2:
            columns["at"] = [self.labels[cut + 1] for cut in cuts]
        sides = self._series.from_to(0) if len(self.labels) == 2 else f"over {span(self.labels)}"
        title = (
            f"Change in use {sides}: {len(self.changed):,} of {len(ids):,} scored words, "
            f"at a false discovery rate of {100 * self.fdr:g}%"
        )
        if not self.changed:
            title += ". None is sure; the first are still the likeliest"
        return Table(columns, zip(*columns.values(), strict=True), title)

    @cached_property
    def unscored(self) -> dict[str, str]:
        """Why each other word has no score. Words below `min_count` in all are not listed."""
        ids = np.flatnonzero(self._cuts < 0)
        reasons = map(self._reason, self._sizes[ids].tolist())
        found = zip(self.vocabulary.names(ids), reasons, strict=True)
        return ByWord(found, self.vocabulary, "has a score")

    def keyness(self, at: Any = None) -> Table[KeynessRow]:
        """Change in frequency, the surest first, for scored and unscored words alike.

        `log_ratio` is log2 of the later rate over the earlier. `z` and `q` take documents as the
        unit. A series is cut before the label `at`, or else in the middle.
        """
        later = self.labels[1:]
        cut = (len(later) - 1) // 2 if at is None else later.index(one_of(at, "label", later))
        return self._series.keyness(self.vocabulary, cut)

    def explain(self, word: str) -> ChangeEvidence:
        """One word's collocates, neighbours and lines on each side, and its plot."""
        id = self.vocabulary.id(word)
        (word,) = self.vocabulary.names([id])
        if self._cuts[id] < 0:
            raise InputError(
                f"{word!r} has no score, as it is {self.unscored[word]}: "
                "see keyness() (--keyness) or a concordance instead"
            )
        table = self.table()
        facts = dict(zip(table.columns, table[list(self.scores).index(word)], strict=True))
        cut = int(self._cuts[id])
        return ChangeEvidence(self._series, self._index, facts, cut, self._effects[id])

    def to_dict(self) -> dict[str, Any]:
        """The results as plain values."""
        return {
            "labels": self.labels,
            "fdr": self.fdr,
            "changed": self.changed,
            "words": self.table().to_records(),
            "unscored": self.unscored,
        }

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_index"}

    @cached_property
    def _index(self) -> _core.DocumentIndex:
        """A pickle leaves the index out, so it is made again when `explain` needs it."""
        return self._series.index(Corpus.concat(self._series.corpora.values()))

    def __repr__(self) -> str:
        return str(self.table()[:_PREVIEW])

    def _repr_html_(self) -> str:
        return self.table()[:_PREVIEW]._repr_html_()

    def _reason(self, sizes: list[list[int]]) -> str:
        if len(sizes) > 2:
            found = [label for label, size in zip(self.labels, sizes, strict=True) if size[0]]
            return f"only in {found[0]}" if len(found) == 1 else "too rare on a side of every cut"
        problems = []
        for label, (count, documents) in zip(self.labels, sizes, strict=True):
            if count == 0:
                return f"missing from {label}"
            if count < self._design["min_count"]:
                problems.append(f"too rare in {label}")
            elif documents < self._design["min_documents"]:
                problems.append(f"in too few documents of {label}")
        return " and ".join(problems)
