"""Seeded gold sets drawn from WordNet's relations."""

import functools
import itertools
import random
from collections.abc import Container, Iterator, Sequence
from typing import TYPE_CHECKING

from ..errors import InputError

if TYPE_CHECKING:
    from .wordnet import WordNet

GoldRow = tuple[str, str, bool, str, str, str]
COLUMNS = ("word1", "word2", "label", "relation", "pos", "fold")

_VALIDATION_SHARE = 0.2
# A chain of these is still the same relation; the antonym of an antonym is not.
_TRANSITIVE = ("hypernym", "hyponym", "instance_hypernym", "instance_hyponym", "entailment")


class Sampler:
    """Draws pairs of single lower-case words, each pair at most once."""

    def __init__(
        self,
        wordnet: "WordNet",
        positives: Sequence[str],
        pos: str,
        steps: int,
        allowed: Container[str] | None,
        seed: int,
    ) -> None:
        self._wordnet, self._positives, self._pos, self._steps = wordnet, positives, pos, steps
        self._allowed, self._seed = allowed, seed
        self._random = random.Random(seed)
        self._words = [word for word in wordnet.words(pos) if self._is_allowed(word)]
        self._is_common = functools.cache(self._starts_in_lower_case)
        self._drawn: set[tuple[str, str]] = set()

    def draw(self, relations: Sequence[str], label: bool, size: int) -> list[GoldRow]:
        """Up to `size` rows, taking the relations in turn while they last."""
        streams = [self._rows(relation, label) for relation in relations]
        turns = itertools.chain.from_iterable(itertools.zip_longest(*streams))
        rows = list(itertools.islice(filter(None, turns), size))
        if not rows:
            raise InputError(
                f"WordNet has no {' or '.join(relations)} pairs among these words "
                f"with pos={self._pos!r}; choose other relations or more words"
            )
        return rows

    def _rows(self, relation: str, label: bool) -> Iterator[GoldRow]:
        for word, other in self._pairs(relation):
            if (word, other) not in self._drawn and (label or not self._could_hold(word, other)):
                self._drawn.add((word, other))
                # By the pair, in either order, so that a reversed pair shares its original's fold.
                lot = random.Random(f"{self._seed} {sorted([word, other])}").random()
                fold = "val" if lot < _VALIDATION_SHARE else "test"
                yield word, other, label, relation, self._pos, fold

    def _pairs(self, relation: str) -> Iterator[tuple[str, str]]:
        """One pair for each word first, so that no large family dominates; then the rest."""
        spare = []
        for word in self._random.sample(self._words, len(self._words)):
            if not self._is_common(word):
                continue
            others = [other for other in self._partners(word, relation) if self._is_usable(other)]
            self._random.shuffle(others)
            pairs = [(other, word) if relation == "reversed" else (word, other) for other in others]
            yield from pairs[:1]
            spare += pairs[1:]
        self._random.shuffle(spare)
        yield from spare

    def _partners(self, word: str, relation: str) -> list[str]:
        if relation == "random":
            return [self._random.choice(self._words)]
        if relation == "reversed":
            return [other for name in self._positives for other in self._partners(word, name)]
        steps = self._steps if relation in _TRANSITIVE else 1
        return self._wordnet.related(word, relation, self._pos, steps=steps, senses=1)

    def _could_hold(self, word: str, other: str) -> bool:
        """Whether any sense makes the pair true, at any distance, or makes them synonyms."""
        same = self._wordnet.base_forms(other, self._pos)
        return not set(same).isdisjoint(self._wordnet.base_forms(word, self._pos)) or any(
            not set(same).isdisjoint(
                self._wordnet.related(word, r, self._pos, steps=None if r in _TRANSITIVE else 1)
            )
            for r in ("synonym", *self._positives)
        )

    def _is_allowed(self, word: str) -> bool:
        return len(word) > 2 and word.isalpha() and (self._allowed is None or word in self._allowed)

    def _is_usable(self, word: str) -> bool:
        return self._is_allowed(word) and self._is_common(word)

    def _starts_in_lower_case(self, word: str) -> bool:
        """Whether the word's first sense is written in lower case, and so is not a name."""
        senses = self._wordnet.synsets(word, self._pos) or self._wordnet.synsets(word)
        return bool(senses) and word in senses[0].words
