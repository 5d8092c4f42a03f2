"""A model's space or embedding, asked by one textbook measure."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from .._base.candidates import SearchOptions
from .._base.results import Ranking
from .._base.vocabulary import Missing
from ..errors import UsageError
from ..measures import Measure
from ..space import phrases
from ..space.explanation import Explanation
from ..space.row import Row
from ..space.space import Space
from ..text.corpus import Corpus


@dataclass(frozen=True)
class Measured:
    """A space or embedding with a fixed measure, so that it answers like a `Hypernymy`.

    If there is a `text`, any phrase in it can be asked about, and `phrase_row` makes its row.
    """

    part: Any
    measure: Measure
    text: Callable[[], Corpus] | None
    phrase_row: Callable[[Space, str], Row]

    def score(self, first: str, second: str) -> float:
        return float(self.part.score(self.asked(first), self.asked(second), self.measure))

    def score_pairs(
        self, pairs: Iterable[Sequence[str]], *, missing: Missing, threads: int | None
    ) -> NDArray[np.float64]:
        if self.text:
            return phrases.score_pairs(
                self.part, self.text(), pairs, self.measure, missing, threads
            )
        scores = self.part.score_pairs(pairs, self.measure, missing=missing, threads=threads)
        return np.asarray(scores)

    def explain(self, first: str, second: str, *, k: int, corpus: Corpus | None) -> Explanation:
        pair = self.asked(first), self.asked(second)
        why: Explanation = self.part.explain(*pair, self.measure, k=k, corpus=corpus)
        return why

    def neighbors(self, word: Any, k: int, **options: Any) -> Ranking:
        return self._search(self.part.neighbors, word, k, **options)

    def broader(self, word: str, k: int, **options: Any) -> Ranking:
        return self._search(self.part.broader, word, k, **options)

    def narrower(self, word: str, k: int, **options: Any) -> Ranking:
        return self._search(self.part.narrower, word, k, **options)

    def asked(self, word: str) -> Any:
        """`word` as the part takes it: itself, or the row of a phrase that is not stored."""
        if self.text and isinstance(word, str) and word not in self.part:
            return self.phrase_row(self.part, word)
        return word

    def _search(
        self,
        search: Callable[..., Ranking],
        word: str,
        k: int,
        min_score: float | None,
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        if min_score:
            raise UsageError(
                "min_score= applies to the hypernymy model and the thesaurus, not to a measure"
            )
        return search(self.asked(word), k, self.measure, **options)
