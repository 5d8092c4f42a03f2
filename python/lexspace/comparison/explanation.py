"""The evidence for one word's change."""

from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._options import Path, whole
from ..results import Table
from ..vocabulary import Vocabulary
from .plot import plot_change
from .series import Series
from .statistics import Floats, compare_rates

# Neighbours are compared among this many times as many as are asked for.
_DEPTH = 3
# How many collocates of each side a plot follows.
_PLOTTED = 3


class Explanation:
    """How one word is used before and after its cut. `Comparison.explain` makes one.

    Attributes:
        word: The word as it was counted.
        facts: Its row of `Comparison.table`.
    """

    def __init__(
        self,
        series: Series,
        index: _core.DocumentIndex,
        facts: dict[str, Any],
        cut: int,
        effects: NDArray[np.float32],
    ) -> None:
        from scipy.sparse import csr_array

        self.word: str = facts["word"]
        self.facts = facts
        self._series, self._cut, self._effects = series, cut, effects
        documents, columns, ends, shares = index.row(Vocabulary(index.words()).id(self.word))
        contexts = Vocabulary(index.contexts())
        self._contexts = contexts.names(columns)
        self._background = contexts.frequencies[columns] / contexts.frequencies.sum()
        # These have a column for each document that has the word.
        self._groups = np.searchsorted(series.starts, documents[::2], side="right")
        self._uses = documents[1::2].astype(np.float64)
        self._counts = csr_array(
            (shares[1::2], shares[::2], np.r_[0, ends]), shape=(len(columns), len(self._uses))
        )

    def collocates(self, k: int = 10) -> Table[tuple[str, str, float, float, float]]:
        """Up to `k` contexts gained and `k` lost, with their counts in 100 uses on each side.

        They are ranked by `z`, the change in standard errors over documents, times their PMI with
        the word on the side that has more of them.
        """
        first = int(np.searchsorted(self._groups, self._cut, side="right"))
        counts, rates, z = compare_rates(self._counts, self._uses, first)
        eligible = (np.diff(self._counts.indptr) > 1) & (np.array(self._contexts) != self.word)
        rows = []
        for change, side, sign in (("gained", 1, 1), ("lost", 0, -1)):
            ratio = counts[side] / max(counts[side].sum(), 1) / self._background
            strength = sign * z * np.log(np.maximum(ratio, 1)) * eligible
            best = np.argsort(-strength, kind="stable")[: whole(k, "k")]
            for at in best[strength[best] > 0]:
                before, after = (100 * float(rate[at]) for rate in rates)
                rows.append((self._contexts[at], change, before, after, float(z[at])))
        title = f"Collocates in 100 uses of {self.word}"
        return Table(("context", "change", "before", "after", "z"), rows, title)

    def neighbors(self, k: int = 10) -> Table[tuple[str, str, int | None, int | None]]:
        """The `k` nearest words on each side, with their ranks on both, by PPMI cosine.

        One is gained or lost if the other side's nearest `3 * k` lack it. This is a description,
        not a test: `bootstrap` shows how stable neighbours are. The first call counts both sides.
        """
        depth, threads = _DEPTH * whole(k, "k"), self._series.threads
        rankings = (
            space.neighbors(self.word, depth, threads=threads).words
            for space in self._series.spaces(self._cut)
        )
        before, after = ({word: rank for rank, word in enumerate(it, 1)} for it in rankings)
        changes = {word: "gained" for word in islice(after, k) if word not in before}
        changes |= {word: "lost" for word in islice(before, k) if word not in after}
        for word in (*islice(after, k), *islice(before, k)):
            changes.setdefault(word, "kept")
        rows = [(word, it, before.get(word), after.get(word)) for word, it in changes.items()]
        return Table(("word", "change", "before", "after"), rows, f"Neighbours of {self.word}")

    def lines(self, k: int = 5, *, width: int = 8) -> Table[tuple[Any, ...]]:
        """Up to `k` lines from each side: one for each collocate that it alone favours."""
        collocates, rows = self.collocates(2 * whole(k, "k")), []
        sides = self._series.side_labels(self._cut)
        for labels, wanted in zip(sides, ("lost", "gained"), strict=True):
            found: dict[tuple[Any, ...], str] = {}
            contexts = [context for context, change, *_ in collocates if change == wanted]
            for near in [*contexts, *[None] * k]:
                if len(found) < k:
                    lines = self._lines(labels, near, len(found) + 1, width)
                    if new := next((line for line in lines if line not in found), None):
                        found[new] = near or ""
            rows += [(line[0], near, *line[1:]) for line, near in found.items()]
        columns = ("corpus", "near", "left", "word", "right", "source")
        return Table(columns, rows, f"Lines with {self.word}")

    def plot(self, path: Path | None = None) -> Any:
        """A matplotlib figure of the word's change, collocates and frequency along the series.

        With `path`, it is also saved.
        """
        series = self._series
        belongs = self._groups[:, None] == np.arange(len(series.labels))
        uses = self._uses @ belongs
        curves: dict[tuple[str, str], Floats] = {}
        for context, change, *_ in self.collocates(_PLOTTED):
            counts = (self._counts[[self._contexts.index(context)]] @ belongs)[0]
            curves[context, change] = 100 * counts / np.where(uses > 0, uses, np.nan)
        tokens = [max(corpus.info()["tokens"], 1) for corpus in series.corpora.values()]
        frequencies = 1e6 * uses / tokens
        return plot_change(
            self._headline(), series.labels, self._cut, self._effects, curves, frequencies, path
        )

    def to_dict(self) -> dict[str, Any]:
        """The facts and the three tables, as plain values."""
        return self.facts | {
            "collocates": self.collocates().to_records(),
            "neighbors": self.neighbors().to_records(),
            "lines": self.lines().to_records(),
        }

    def __repr__(self) -> str:
        parts = (self._headline(), self.collocates(), self.neighbors(), self.lines())
        return "\n\n".join(map(str, parts))

    def _headline(self) -> str:
        facts, (before, after) = self.facts, self._series.side_names(self._cut)
        verdict = "changed" if facts["changed"] else "no sure change"
        return (
            f"{self.word}, from {before} to {after}: {verdict} "
            f"(effect {facts['effect']:.3f}, q {facts['q']:.2g})"
        )

    def _lines(self, labels: list[Any], near: str | None, limit: int, width: int) -> Any:
        """Concordance lines from each of these corpora in turn, the word's busiest first."""
        series = self._series
        uses = dict(zip(series.labels, np.bincount(self._groups, self._uses), strict=False))
        window = series.window._settings()
        for label in sorted(filter(uses.get, labels), key=lambda label: -uses[label]):
            lines = series.corpora[label].concordance(
                self.word,
                near=near,
                window=max(window["left"], window["right"]),
                width=width,
                limit=limit,
                terms=series.terms,
            )
            yield from ((label, *line[:4]) for line in lines)
