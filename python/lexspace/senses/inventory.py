"""The part of `Senses` that lists and describes them."""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any, Self

import numpy as np

from .. import _core
from .._options import several, whole
from ..embedding import Embedding
from ..errors import UnknownWordError
from ..results import Ranking, Table
from ..settings import summarize
from ..vocabulary import WordModel
from .description import Sense, WordSenses

# How far a sense's vector is drawn from its word's towards its contexts.
_PULL = 1.25
# Words beyond this many of the commonest have vectors too noisy to show as neighbours.
_FAMILIAR = 30_000


class Inventory(WordModel):
    """Words and their senses. `embedding` is the one that they were induced with."""

    _kind = "senses"

    def __init__(self, core: _core.Senses) -> None:
        self._core = core
        self.embedding = Embedding._restore(core.embedding())
        self.vocabulary = self.embedding.vocabulary.subset(core.rows())
        self._bounds: list[int] = core.bounds().tolist()
        self._places = {row: place for place, row in enumerate(core.rows().tolist())}

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The settings that made the senses."""
        settings: dict[str, Any] = json.loads(self._core.settings())
        return settings

    @cached_property
    def vectors(self) -> Embedding:
        """A vector for each sense, named like `bank#1`, in the same space as `embedding`."""
        return Embedding(self._core.vectors(_PULL).reshape(len(self._labels), -1), self._labels)

    @cached_property
    def _labels(self) -> list[str]:
        return [name for place in range(len(self)) for name in self._names(place)]

    def __getitem__(self, word: str) -> WordSenses:
        """`senses[word]`: `describe(word)`."""
        return self.describe(word)

    def describe(self, word: str, k: int = 8, examples: int = 3) -> WordSenses:
        """A word's senses, each with `k` contexts and neighbours and some of its real sentences.

        Twenty contexts and five sentences are kept for each sense; `concordance` finds more.
        """
        place, k, examples = self._place(word), whole(k, "k"), whole(examples, "examples", 0)
        familiar = np.argsort(-self._core.frequencies().view(np.int64), kind="stable")[:_FAMILIAR]
        others = familiar[familiar != self._core.rows()[place]]
        span = self._span(place)
        ids, cosines = self.embedding.nearest(self.vectors.vectors[span], k, among=others)
        found = []
        for sense, name, near, scores in zip(span, self._names(place), ids, cosines, strict=True):
            kept = json.loads(self._core.description(sense))
            words = self.embedding.vocabulary.names(near[near >= 0])
            lines = map(tuple, kept["examples"][:examples])
            found.append(
                Sense(
                    name,
                    float(self._core.shares()[sense]),
                    Ranking(map(tuple, kept["contexts"][:k]), "typicality", f"contexts of {name}"),
                    Ranking(zip(words, scores.tolist(), strict=False), "cosine", f"near {name}"),
                    Table(("left", "word", "right", "source"), lines),
                )
            )
        return WordSenses(found)

    def table(
        self, words: Iterable[str] | None = None, k: int = 6
    ) -> Table[tuple[str, float, str]]:
        """One row for each sense of each word: its name, its share and its first `k` contexts."""
        k, shares, rows = whole(k, "k"), self._core.shares().tolist(), []
        for place in map(self._place, several(self.words if words is None else words, "words")):
            for sense, name in zip(self._span(place), self._names(place), strict=True):
                contexts = json.loads(self._core.description(sense))["contexts"][:k]
                rows.append((name, shares[sense], ", ".join(word for word, _ in contexts)))
        return Table(("sense", "share", "contexts"), rows)

    def info(self) -> dict[str, Any]:
        size = {"words": len(self), "senses found": self._bounds[-1], "dim": self.embedding.dim}
        return {"kind": self._kind, **size, **summarize(self.settings)}

    def __repr__(self) -> str:
        return f"<Senses: {self._bounds[-1]:,} senses of {len(self):,} words>"

    def _place(self, word: str) -> int:
        place = self._places.get(self.embedding.vocabulary.id(word))
        if place is None:
            raise UnknownWordError(f"no senses were induced for {word!r}: add it to the words")
        return place

    def _span(self, place: int) -> range:
        return range(self._bounds[place], self._bounds[place + 1])

    def _forms(self, place: int) -> list[str]:
        """A word's senses as they are written in a relabelled corpus, which has its own tags."""
        word = self.words[place]
        bare = word.rpartition("_")[0] if self.settings["terms"]["tag"] else word
        return [f"{bare}#{number + 1}" for number in range(len(self._span(place)))]

    def _names(self, place: int) -> list[str]:
        """A word's senses as a relabelled corpus counts them: `bank#1`, or with tags `bank#1_n`."""
        word = self.words[place]
        return [form + word[form.rindex("#") :] for form in self._forms(place)]

    def _store(self) -> _core.Record:
        return self._core.store()

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls(_core.Senses.restore(record))
