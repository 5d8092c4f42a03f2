"""The evidence for one word's change."""

from itertools import islice
from typing import Any

import numpy as np

from .. import _core
from .._base.arrays import Floats
from .._base.options import Path, whole
from .._base.results import Table
from .._base.vocabulary import Vocabulary
from .plot import plot_change
from .series import Series
from .statistics import compare_rates

# Neighbours are compared among this many times as many as are asked for.
_DEPTH = 3
# How many collocates of each side a plot follows.
_PLOTTED = 3
_LINE = ("corpus", "near", "left", "word", "right", "source")


class ChangeEvidence:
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
        effects: Floats,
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
        self._documents = documents[::2]
        self._groups = np.searchsorted(series.starts, self._documents, side="right")
        self._uses = documents[1::2].astype(np.float64)
        self._counts = csr_array(
            (shares[1::2], shares[::2], np.r_[0, ends]), shape=(len(columns), len(self._uses))
        )

    def collocates(self, k: int = 10) -> Table[tuple[str, str, float, float, float, int]]:
        """Up to `k` contexts gained and `k` lost, with their counts in 100 uses on each side.

        They are ranked by `z`, the change in standard errors over documents, times their PMI with
        the word on the side that has more of them. `documents` counts those there with both.
        """
        first = int(np.searchsorted(self._groups, self._cut, side="right"))
        counts, rates, z, _ = compare_rates(self._counts, self._uses, first)
        eligible = (np.diff(self._counts.indptr) > 1) & (np.array(self._contexts) != self.word)
        rows = []
        for change, side, sign in (("gained", 1, 1), ("lost", 0, -1)):
            ratio = counts[side] / max(counts[side].sum(), 1) / self._background
            strength = sign * z * np.log(np.maximum(ratio, 1)) * eligible
            best = np.argsort(-strength, kind="stable")[: whole(k, "k")]
            for at in best[strength[best] > 0]:
                before, after = (100 * float(rate[at]) for rate in rates)
                documents = len(self._holders(self._contexts[at], side))
                rows.append((self._contexts[at], change, before, after, float(z[at]), documents))
        title = f"Collocates in 100 uses of {self.word}"
        return Table(("context", "change", "before", "after", "z", "documents"), rows, title)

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
        """Up to `k` lines from each side, with their documents' metadata.

        Each is from another document, and has another collocate that its side favours, as far as
        there are such.
        """
        collocates = self.collocates(2 * whole(k, "k"))
        records: list[dict[str, Any]] = []
        for side, wanted in enumerate(("lost", "gained")):
            found: dict[int, dict[str, Any]] = {}
            contexts = [context for context, change, *_ in collocates if change == wanted]
            for near in [*contexts, *[None] * k]:
                place = next((it for it in self._holders(near, side) if it not in found), None)
                if len(found) == k or place is None:
                    continue
                if line := self._line(place, near, width):
                    found[place] = line
            records += found.values()
        columns = dict.fromkeys([*_LINE, *(name for record in records for name in record)])
        rows = (tuple(map(record.get, columns)) for record in records)
        return Table(columns, rows, f"Lines with {self.word}")

    def plot(self, path: Path | None = None, *, force: bool = False) -> Any:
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
            self._headline(),
            series.labels,
            self._cut,
            self._effects,
            curves,
            frequencies,
            path,
            force,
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
        facts = self.facts
        verdict = "changed" if facts["changed"] else "no sure change"
        return (
            f"{self.word}, {self._series.from_to(self._cut)}: {verdict} "
            f"(effect {facts['effect']:.3f}, q {facts['q']:.2g})"
        )

    def _holders(self, context: str | None, side: int) -> list[int]:
        """A side's documents that have the word near `context`, or at all: most often first."""
        counts = self._uses
        if context is not None:
            counts = self._counts[[self._contexts.index(context)]].toarray()[0].astype(np.float64)
        (found,) = np.nonzero((counts > 0) & ((self._groups > self._cut) == side))
        return list(map(int, self._documents[found[np.argsort(-counts[found], kind="stable")]]))

    def _line(self, place: int, near: str | None, width: int) -> dict[str, Any] | None:
        """A document's first line with the word near `near`, if one line has both."""
        (label, own), window = self._series.locate(place), self._series.window._settings()
        document = self._series.corpora[label].select([own])
        lines = document.concordance(
            self.word,
            near=near,
            window=max(window["left"], window["right"]),
            width=width,
            limit=1,
            terms=self._series.terms,
        )
        if not lines:
            return None
        line = dict(zip(_LINE, (label, near or "", *lines[0][:4]), strict=True))
        if not document._core.files()[document._core.document_files()[0]]:
            line["source"] = f"document {own}"
        # The source names the file already.
        fields = (name for name in document.metadata if name not in (*_LINE, "file"))
        return line | {name: document.metadata[name][0] for name in fields}
