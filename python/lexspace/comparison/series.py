"""Corpora in order, and the two sides that a cut between them makes."""

from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import Any

import numpy as np

from .. import _core
from .._base.arrays import Floats
from .._base.results import Table
from .._base.vocabulary import Vocabulary
from ..counting.contexts import Documents, Window
from ..space.space import Space
from ..text.corpus import Corpus
from ..text.terms import Terms
from .documents import index_documents
from .periods import span
from .statistics import compare_rates, q_values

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
        return list(accumulate(map(len, self.corpora.values())))[:-1]

    def index(self, joined: Corpus) -> _core.DocumentIndex:
        """The index of `joined`, which is the corpora one after another."""
        return index_documents(joined, self.window, self.terms, self.min_count, self.threads)

    def side_labels(self, cut: int) -> tuple[list[Any], list[Any]]:
        return self.labels[: cut + 1], self.labels[cut + 1 :]

    def from_to(self, cut: int) -> str:
        """The two sides in words, such as `from 1850..1899 to 1900..1919`."""
        return "from {} to {}".format(*map(span, self.side_labels(cut)))

    def locate(self, place: int) -> tuple[Any, int]:
        """The label of a document that is numbered through the series, and its place there."""
        group = bisect_right(self.starts, place)
        return self.labels[group], place - [0, *self.starts][group]

    def spaces(self, cut: int) -> list[Space]:
        """Each side's PPMI. Only the latest cut's are kept."""
        if cut not in self._spaces:
            self._spaces = {cut: [self._space(labels) for labels in self.side_labels(cut)]}
        return self._spaces[cut]

    def keyness(self, words: Vocabulary, cut: int) -> Table[KeynessRow]:
        """The words by how surely their frequency differs between the two sides."""
        from scipy import sparse

        options: dict[str, Any] = {"terms": self.terms, "threads": self.threads}
        parts = [it.count(Documents(), vocabulary=words, **options) for it in self.corpora.values()]
        counts = sparse.csr_array(sparse.hstack([part.to_scipy(copy=False) for part in parts]))
        lengths: Floats = counts.sum(axis=0, dtype=np.float64)
        (before, after), _, z, p = compare_rates(counts, lengths, self.starts[cut])
        ratio = np.log2((after + 0.5) / after.sum()) - np.log2((before + 0.5) / before.sum())
        q, order = q_values(p), np.lexsort((-np.abs(z), p))
        figures = (
            it[order].tolist() for it in (before.astype(int), after.astype(int), ratio, z, q)
        )
        return Table(
            ("word", "before", "after", "log_ratio", "z", "q"),
            zip(words.names(order), *figures, strict=True),
            f"Change in frequency {self.from_to(cut)}",
        )

    def _space(self, labels: list[Any]) -> Space:
        corpora = [self.corpora[label] for label in labels]
        corpus = corpora[0] if len(corpora) == 1 else Corpus.concat(corpora)
        counts = corpus.count(
            self.window, terms=self.terms, min_count=self.min_count, threads=self.threads
        )
        return counts.weight("ppmi", context_power=0.75, threads=self.threads)
