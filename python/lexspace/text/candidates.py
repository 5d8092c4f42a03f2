"""The word sequences of a text that could be terms, and which of them are phrases."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.options import Resources, whole
from .._base.results import Table

Floats = NDArray[np.float64]

PLAIN, LINKED, LOOSE = range(3)
"""How a candidate's parts are joined: "hair cell", "rule of law", "Trinidad and Tobago"."""


@dataclass(frozen=True)
class Candidates:
    """An entry for each candidate in each field. Those up to `nested` count its uses."""

    names: list[str]
    frequency: Floats
    whole: Floats
    """With no noun or adjective next to it."""
    closed: Floats
    """With none after it."""
    opened: Floats
    """After a determiner or a preposition."""
    leading: Floats
    """Before one."""
    capitalized: Floats
    numbered: Floats
    """With a capital, and just before a number."""
    repeated: Floats
    """Soon after another use."""
    nested: Floats
    """Inside the commonest longer candidate."""
    documents: Floats
    roots: Floats
    """The sum over documents of the square root of its frequency."""
    clutter: Floats
    """The share of the nearby tokens that are capitalised, numbers or past the line's end."""
    verbal: Floats
    """How often the most verb-like of its words stands where a verb would, as a share."""
    cohesion: Floats
    """The normalised PMI of its two parts, where it divides most easily."""
    dice: Floats
    joint: Floats
    words: NDArray[np.int64]
    """A row of its content words, filled up with -1. They are places among the candidates."""

    @classmethod
    def of(
        cls,
        corpus: _core.Corpus,
        terms: "_core.TermsOptions",
        min_count: int,
        use: Resources,
        *,
        words: bool = False,
    ) -> "Candidates":
        """The phrases that occur `min_count` times, and before them the single `words` if asked."""
        how: _core.CandidateOptions = {
            "terms": terms,
            "min_count": whole(min_count, "min_count"),
            "words": words,
        }
        names, parts, columns = _core.Phrases.candidates(corpus, how, use)
        return cls(names, words=parts.reshape(len(names), -1 if names else 2), **columns)

    @cached_property
    def is_word(self) -> NDArray[np.bool_]:
        """Whether each is a single word."""
        is_own: NDArray[np.bool_] = self.words[:, 0] == np.arange(len(self.names))
        return is_own

    def evenness(self, documents: int) -> Floats:
        """1 for a candidate whose uses are spread as widely as they could be, and less if not."""
        return self.roots**2 / (self.frequency * np.minimum(self.frequency, documents))

    def is_fragment(self) -> NDArray[np.bool_]:
        """Whether each is nearly always part of something longer, as "york times" is."""
        # "stem cells" seldom stands whole, but it ends many longer terms.
        is_head = (self.closed > 0.75 * self.frequency) & (self.opened > 0)
        return ((self.whole < 0.15 * self.frequency) & ~is_head) | self.is_nested()

    def is_nested(self) -> NDArray[np.bool_]:
        """Whether one longer candidate accounts for most uses of each."""
        return self.nested > 0.75 * self.frequency

    def is_phrase(self) -> NDArray[np.bool_]:
        """Whether each holds together as a term does, and is no fragment."""
        is_name = self.capitalized > 0.7 * self.frequency
        holds = np.select(
            [self.joint == PLAIN, is_name, self.joint == LINKED],
            [self.cohesion > 0.2, self.cohesion > 0.35, self.dice > 0.04],
            self.dice > 0.3,
        )
        # A noun phrase often follows an article or a preposition, and "taking place" never does.
        is_nominal = is_name | (self.opened + 1 > 0.1 * self.frequency) | (not self.opened.any())
        return holds & is_nominal & (self.cohesion > 0.2) & ~self.is_fragment()

    def best(
        self, scores: Floats, chosen: NDArray[np.bool_], k: int | None, column: str, title: str
    ) -> Table[tuple[str, int, int, float]]:
        """The name, frequency, documents and score of the `k` best that are `chosen`."""
        places = np.flatnonzero(chosen)
        order = places[np.lexsort((-self.frequency[places], -scores[places]))][:k]
        counts = (
            column[order].astype(np.int64).tolist() for column in (self.frequency, self.documents)
        )
        names = map(self.names.__getitem__, order.tolist())
        title += f", the first {k} of {len(places):,}" if len(order) < len(places) else ""
        rows: Any = zip(names, *counts, scores[order].tolist(), strict=True)
        return Table((column, "frequency", "documents", "score"), rows, title)


def token_count(corpus: _core.Corpus) -> int:
    """How many tokens the corpus has, punctuation included."""
    return int(json.loads(corpus.describe())["tokens"])


def usual_min_count(corpus: _core.Corpus) -> int:
    """The fewest uses that make a phrase: 3 in a million tokens, and 13 in 60 million."""
    tokens = token_count(corpus)
    return max(2 if tokens < 100_000 else 3, round(float(np.cbrt(tokens)) / 30))
