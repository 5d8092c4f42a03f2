"""Corpora in order, and the two sides that a cut between them makes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ..contexts import Documents, Window
from ..corpus import Corpus
from ..results import Table
from ..space import Space
from ..terms import Terms
from ..vocabulary import Vocabulary
from .statistics import Floats, compare_rates, q_values

KeynessRow = tuple[str, int, int, float, float, float]


@dataclass
class Series:
    """Labelled corpora, and how to count them. Cut `i` falls after corpus `i`."""

    corpora: Mapping[Any, Corpus]
    window: Window
    terms: Terms | None
    min_count: int
    threads: int | None
    _spaces: dict[int, list[Space]] = field(default_factory=dict)

    @property
    def labels(self) -> list[Any]:
        return list(self.corpora)

    @property
    def starts(self) -> list[int]:
        """How many documents come before each cut."""
        return np.cumsum([len(it) for it in self.corpora.values()])[:-1].tolist()  # type: ignore[no-any-return]

    def side_labels(self, cut: int) -> tuple[list[Any], list[Any]]:
        return self.labels[: cut + 1], self.labels[cut + 1 :]

    def side_names(self, cut: int) -> list[str]:
        """A name for each side, such as `1850..1890`."""
        sides = self.side_labels(cut)
        return [f"{it[0]}..{it[-1]}" if len(it) > 1 else str(it[0]) for it in sides]

    def spaces(self, cut: int) -> list[Space]:
        """Each side's PPMI. Only the latest cut's are kept."""
        if cut not in self._spaces:
            self._spaces = {cut: [self._space(labels) for labels in self.side_labels(cut)]}
        return self._spaces[cut]

    def keyness(self, words: Vocabulary, cut: int) -> Table[KeynessRow]:
        """The words by how surely their frequency differs between the two sides."""
        from scipy import sparse, special

        options: dict[str, Any] = {"terms": self.terms, "threads": self.threads}
        parts = [it.count(Documents(), vocabulary=words, **options) for it in self.corpora.values()]
        counts = sparse.csr_array(sparse.hstack([part.to_scipy(copy=False) for part in parts]))
        lengths: Floats = counts.sum(axis=0, dtype=np.float64)
        first = self.starts[cut]
        (before, after), _, z = compare_rates(counts, lengths, first)
        ratio = np.log2((after + 0.5) / after.sum()) - np.log2((before + 0.5) / before.sum())
        freedom = max(min(first, len(lengths) - first) - 1, 1)
        q = q_values(2 * special.stdtr(freedom, -np.abs(z)))
        order = np.argsort(-np.abs(z), kind="stable")
        figures = (
            it[order].tolist() for it in (before.astype(int), after.astype(int), ratio, z, q)
        )
        return Table(
            ("word", "before", "after", "log_ratio", "z", "q"),
            zip(words.names(order), *figures, strict=True),
            "Change in frequency from {} to {}".format(*self.side_names(cut)),
        )

    def _space(self, labels: list[Any]) -> Space:
        corpora = [self.corpora[label] for label in labels]
        corpus = corpora[0] if len(corpora) == 1 else Corpus.concat(corpora)
        counts = corpus.count(
            self.window, terms=self.terms, min_count=self.min_count, threads=self.threads
        )
        return counts.weight("ppmi", context_power=0.75, threads=self.threads)
