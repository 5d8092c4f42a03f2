"""The evidence for one word's change."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from .._base.arrays import Floats, Ids, Ints
from .._base.figures import save_figure
from .._base.options import Path, resources, whole
from .._base.results import KeywordLines, Table, shown
from .._base.vocabulary import Vocabulary
from ..counting.counts import CONTEXT_POWER, Counts
from ..text.concordance.search import literal
from .periods import Period, span
from .statistics import Sums, compare_rates, q_values
from .study import Changes, Study

# Neighbours are compared among this many times as many as are asked for.
_DEPTH = 3
# They are sought among this many words, each with so many contexts and occurrences.
_RIVALS, _CONTEXTS, _EACH = 5000, 10_000, 1000
# How many collocates of each side a plot follows.
_PLOTTED = 3
# How many of each side are printed for a changed word if none is sure.
_UNSURE = 5
# A context in fewer documents cannot be sure, so it need not count against those that can.
_FEWEST_HOLDERS = 4
_LINE = ("corpus", "near", "left", "word", "right", "source")


class ChangeEvidence:
    """How one word is used on the two sides of its division. `Comparison.explain` makes one.

    Attributes:
        word: The word as it was counted.
        facts: Its row of `Comparison.table`.
    """

    def __init__(
        self,
        study: Study,
        facts: dict[str, Any],
        changes: Changes,
        row: int,
        fdr: float,
        cells: Sequence[Ids],
    ) -> None:
        self.word: str = facts["word"]
        self.facts = facts
        self._study, self._id, self._fdr = study, int(changes.ids[row]), fdr
        self._division, self._effects = int(changes.divisions[row]), changes.effects[row]
        self._sizes = np.bincount(study.unit_groups, changes.lengths)
        self._is_second = study.groups.second_side(self._division)
        self._verdicts = study.groups.verdicts

        documents, columns, ends, shares = cells
        contexts = Vocabulary(study.index.contexts())
        self._contexts = contexts.names(columns)
        self._background = contexts.frequencies[columns] / contexts.frequencies.sum()
        # The documents that have the word, and its uses in each.
        self._documents, self._uses = documents.astype(np.int64).reshape(-1, 2).T
        self._groups = study.groups.of_document[self._documents]
        # For each context and document that it shares with the word: their places, and its count.
        self._columns = np.repeat(np.arange(len(ends)), np.diff(np.r_[0, ends]).tolist())
        self._places, self._counts = shares.astype(np.int64).reshape(-1, 2).T

    def collocates(self, k: int = 10) -> Table[tuple[str, str, float, float, float, int]]:
        """Up to `k` contexts gained and `k` lost, with their counts in 100 uses on each side.

        Only changes that pass the false discovery rate are listed. They are ranked by `z`, the
        change in standard errors over documents, times their PMI with the word on the side that
        has more of them. `documents` counts those there with both. Function words come last.
        """
        return self._collocates(whole(k, "k"), self._fdr)

    def neighbors(self, k: int = 10) -> Table[tuple[str, str, int | None, int | None]]:
        """The `k` nearest common words on each side, with their ranks on both, by PPMI cosine.

        One is gained or lost if the other side's nearest `3 * k` lack it. This is a description,
        not a test: `bootstrap` shows how stable neighbours are.
        """
        before, after = (self._ranks(side, _DEPTH * whole(k, "k")) for side in (0, 1))
        lost, gained = self._verdicts
        changes = {word: gained for word in islice(after, k) if word not in before}
        changes |= {word: lost for word in islice(before, k) if word not in after}
        for word in (*islice(after, k), *islice(before, k)):
            changes.setdefault(word, "kept")
        rows = [(word, kind, before.get(word), after.get(word)) for word, kind in changes.items()]
        names = self._study.groups.side_names
        title = f"Neighbours of {self.word} (not tested: chance alone changes some)"
        return Table(("word", "change", *names), rows, title)

    def lines(self, k: int = 5, *, width: int = 8) -> Table[tuple[Any, ...]]:
        """Up to `k` lines from each side, with their documents' metadata.

        Each is from another document, and has another collocate that its side favours, as far as
        there are such.
        """
        chosen: dict[int, str | None] = {}
        for side in (0, 1):
            for column in [*self._favoured(side)[: whole(k, "k")], *[None] * k][:k]:
                if others := [own for own in self._holders(column, side) if own not in chosen]:
                    # A side of several groups gets lines from each in turn.
                    groups = self._study.groups.of_document
                    taken = np.bincount(groups[list(chosen)], minlength=len(self._is_second))
                    document = others[int(np.argmin(taken[groups[others]]))]
                    chosen[document] = None if column is None else self._contexts[column]
        records = [self._line(document, near, width) for document, near in chosen.items()]
        records = list(filter(None, records))
        columns = dict.fromkeys([*_LINE, *(name for record in records for name in record)])
        rows = (tuple(map(record.get, columns)) for record in records)
        return KeywordLines(columns, rows, f"Lines with {self.word}")

    def plot(self, path: Path | None = None, *, force: bool = False) -> Any:
        """A matplotlib figure of the word's change, collocates and frequency in each group.

        With `path`, it is also saved.
        """
        from ..plot.change import change_figure

        count = len(self._study.groups.labels)
        uses = np.bincount(self._groups, self._uses, count)
        curves: list[dict[str, Floats]] = [{}, {}]
        for side, verdict in enumerate(self._verdicts):
            for column in self._favoured(side)[:_PLOTTED]:
                own = self._columns == column
                counts = np.bincount(self._groups[self._places[own]], self._counts[own], count)
                name = f"{verdict}: {self._contexts[column]}"
                curves[side][name] = 100 * counts / np.where(uses > 0, uses, np.nan)
        scores, frequencies = np.divide(*self._effects.T), 1e6 * uses / self._sizes.clip(1)
        groups = self._study.groups
        figure = change_figure(
            self._headline(), groups, self._division, scores, curves, frequencies
        )
        save_figure(figure, path, force)
        return figure

    def to_dict(self) -> dict[str, Any]:
        """The facts and the three tables, as plain values."""
        return self.facts | {
            "copies": self._study.units.copies,
            "collocates": self.collocates().to_records(),
            "neighbors": self.neighbors().to_records(),
            "lines": self.lines().to_records(),
        }

    def __repr__(self) -> str:
        headline = self._headline() + self._study.units.note
        collocates = self.collocates()
        if not collocates and self.facts["changed"]:
            collocates = self._collocates(_UNSURE, np.inf)
        return "\n\n".join(map(str, (headline, collocates, self.neighbors(), self.lines())))

    def _collocates(self, k: int, fdr: float) -> Table[tuple[str, str, float, float, float, int]]:
        sides, z, _ = self._tested
        rows = [
            (
                self._contexts[at],
                self._verdicts[side],
                100 * float(sides[0].rates[at]),
                100 * float(sides[1].rates[at]),
                float(z[at]),
                int(sides[side].documents[at]),
            )
            for side in (1, 0)
            for at in self._favoured(side, fdr)[:k]
        ]
        title = f"Collocates in 100 uses of {self.word}"
        if not rows or fdr > self._fdr:
            title += ": none differs by more than chance explains"
            title += ", though together they do" * self.facts["changed"]
            title += ". These come nearest" * bool(rows)
        names = self._study.groups.side_names
        return Table(("context", "change", *names, "z", "documents"), rows, title)

    def _largest_shift(self) -> float:
        """The most that a content word's count beside one use has surely changed."""
        (before, after), *_ = self._tested
        sure = np.r_[self._favoured(0), self._favoured(1)]
        content = [at for at in sure if self._contexts[at] not in self._study.grammar]
        return float(np.abs(after.rates - before.rates)[content].max(initial=0))

    def _headline(self) -> str:
        facts, groups = self.facts, self._study.groups
        in_time = groups.ordered and not groups.is_pair
        verdicts = ("no sure change", "changed") if in_time else ("no sure difference", "differs")
        return shown(
            f"{self.word}, {groups.describe(self._division)}: {verdicts[facts['changed']]} "
            f"(effect {facts['effect']:.3f}, q {facts['q']:.2g})"
        )

    @cached_property
    def _tested(self) -> tuple[list[Sums], Floats, Floats]:
        """How each side uses the contexts beside the word, and each one's z and q."""
        study, width = self._study, len(self._contexts)
        units = study.units.of_document[self._documents]
        uses = np.bincount(units, self._uses, study.units.size)
        cells, joined = np.unique(
            self._columns * len(uses) + units[self._places], return_inverse=True
        )
        (columns, holders), counts = np.divmod(cells, len(uses)), np.bincount(joined, self._counts)
        sides = []
        for side in (0, 1):
            belongs = self._is_second[study.unit_groups] == side
            n = counts * belongs[holders]
            sums = [
                np.bincount(columns, terms, width) for terms in (n, n > 0, n * n, n * uses[holders])
            ]
            sides.append(Sums.of(np.column_stack(sums), uses[belongs & (uses > 0)]))
        z, p = compare_rates(*sides)
        tested = sides[0].documents + sides[1].documents >= _FEWEST_HOLDERS
        tested &= np.array(self._contexts) != self.word
        q = np.ones(width)
        # The division was chosen from among several for how much the contexts differ there.
        q[tested] = q_values(p[tested]) * np.count_nonzero(np.isfinite(self._effects[:, 0]))
        return sides, z, q

    def _favoured(self, side: int, fdr: float | None = None) -> Ints:
        """The contexts that one side surely has more of, the most telling first."""
        sides, z, q = self._tested
        ratio = sides[side].counts / max(sides[side].counts.sum(), 1) / self._background
        strength = (z if side else -z) * np.log(np.maximum(ratio, 1)) * (q <= (fdr or self._fdr))
        (sure,) = np.nonzero(strength > 0)
        is_grammar = [self._contexts[at] in self._study.grammar for at in sure]
        return sure[np.lexsort((-strength[sure], is_grammar))]

    def _ranks(self, side: int, depth: int) -> dict[str, int]:
        """The rank of each of the word's nearest on one side."""
        study = self._study
        counts = study.index.sample(
            {"rows": _RIVALS, "columns": _CONTEXTS, "each": _EACH, "whole": self._id},
            self._is_second[study.groups.of_document] == side,
            resources(study.threads),
        )
        space = Counts(counts).weight("ppmi", context_power=CONTEXT_POWER, threads=study.threads)
        # Function words go with everything, so they are like only each other.
        unlisted = {*self.word.split(), *(() if self.word in study.grammar else study.grammar)}
        nearest = space.neighbors(self.word, depth + len(unlisted), threads=study.threads).words
        others = [word for word in nearest if word not in unlisted][:depth]
        return {word: rank for rank, word in enumerate(others, 1)}

    def _holders(self, column: int | None, side: int) -> list[int]:
        """A side's documents that have the word near a context, or at all: most often first."""
        places, counts = np.arange(len(self._uses)), self._uses
        if column is not None:
            places, counts = (
                cells[self._columns == column] for cells in (self._places, self._counts)
            )
        places = places[np.argsort(-counts, kind="stable")]
        found: list[int] = self._documents[
            places[self._is_second[self._groups[places]] == side]
        ].tolist()
        return found

    def _line(self, place: int, near: str | None, width: int) -> dict[str, Any]:
        """A document's first line with the word near `near`, if one line has both."""
        groups, window = self._study.groups, self._study.window._settings()
        document = groups.document(place)
        lines = document.concordance(
            literal(self.word),
            near=near and literal(near),
            window=max(window["left"], window["right"]),
            width=width,
            limit=1,
            first=True,
            terms=self._study.terms,
        )
        if not lines:
            return {}
        label = groups.labels[groups.of_document[place]]
        name = span([label]) if isinstance(label, Period) else label
        line = dict(zip(_LINE, (name, near or "", *lines[0][:4]), strict=True))
        # The source names the file already.
        fields = (name for name in document.metadata if name not in (*_LINE, "file"))
        return line | {name: document.metadata[name][0] for name in fields}
