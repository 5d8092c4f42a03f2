"""What every model of words can do, whatever it was made from."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from .stored import Stored
from .vocabulary import Missing, Vocabulary


class WordModel(Stored):
    """A saved object with one row for each word."""

    vocabulary: Vocabulary

    @property
    def words(self) -> list[str]:
        """The word of each row: the commonest first, unless you gave the order."""
        return self.vocabulary.words

    @property
    def frequencies(self) -> NDArray[np.int64]:
        """How often each word occurs in the corpus."""
        return self.vocabulary.frequencies

    @property
    def _word_count(self) -> int:
        """How many rows belong to single words. The rest, which follow them, are phrases."""
        return len(self) - int(getattr(self, "settings", {}).get("phrases", 0))

    def __len__(self) -> int:
        return len(self.vocabulary)

    def __iter__(self) -> Iterator[str]:
        return iter(self.vocabulary)

    def __contains__(self, word: object) -> bool:
        return word in self.vocabulary


def parts_of(model: Any, *kinds: str) -> list[Any]:
    """A `Model`'s parts of these kinds, in this order. Anything else stands for itself."""
    held = getattr(model, "parts", ()) if isinstance(model, WordModel) else ()
    return [getattr(model, kind) for kind in kinds if kind in held] or [model]


def fixed_words(words: Iterable[str] | None) -> Vocabulary | None:
    """The `vocabulary=` of a count: a model's own words, or any collection of them."""
    if isinstance(words, WordModel):
        return words.vocabulary
    if isinstance(words, set | frozenset):
        words = sorted(words, key=str)
    return None if words is None else Vocabulary.of(words)


@runtime_checkable
class PairScorer(Protocol):
    """A model that scores pairs of words. One that has several measures takes `measure` third.

    A word is looked up as typed, then as the model counted it. An unknown one raises
    `UnknownWordError`, and is not `in` the model.
    """

    def __contains__(self, word: object) -> bool: ...

    def score(self, narrower: str, broader: str, /) -> float:
        """One pair's score, the same as in any batch."""

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        *,
        missing: Missing = "raise",
    ) -> NDArray[np.float64]:
        """`score` for each pair or row of a frame; NaN for unknown words if `missing="nan"`."""
