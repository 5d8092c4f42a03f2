"""Words and the relations between them."""

import os
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any

from .._base.options import one_of, whole, whole_or_none
from .._base.results import Table
from ..errors import InputError
from .database import PARTS, POINTERS, Part, Synset, locate
from .profile import profile
from .relations import CLOSEST_FIRST, FAMILIES, NEGATIVES, RELATIONS
from .sampling import COLUMNS, GoldRow, Sampler

_PART_NAMES = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


class WordNet:
    """Princeton WordNet, from `folder` or from where Debian, NLTK or Princeton install it.

    A word is looked up without regard to case, and through its base forms ("geese", "ran").
    `pos` is "n", "v", "a" or "r", or None for all four.
    """

    def __init__(self, folder: str | os.PathLike[str] | None = None) -> None:
        self.folder = locate(folder)
        self._parts: dict[str, Part] = {}

    def __repr__(self) -> str:
        return f"<WordNet in {self.folder}>"

    def __contains__(self, word: str) -> bool:
        return bool(self.base_forms(word))

    def words(self, pos: str | None = None) -> list[str]:
        """Every word and phrase, in lower case."""
        return sorted({word for part in self._each(pos) for word in part.words()})

    def base_forms(self, word: str, pos: str | None = None) -> list[str]:
        """The listed words that `word` is or inflects: "geese" gives "goose"."""
        return list(dict.fromkeys(b for part in self._each(pos) for b in part.base_forms(word)))

    def synsets(self, word: str, pos: str | None = None) -> list[Synset]:
        """The senses of a word, commonest first within each part of speech."""
        return list(dict.fromkeys(synset for synset, _ in self._senses(word, pos, None)))

    def related(
        self,
        word: str,
        relation: str = "hypernym",
        pos: str | None = None,
        *,
        steps: int | None = 1,
        senses: int | None = None,
    ) -> list[str]:
        """The lower-cased words that are the `relation` of `word`, nearest first.

        The relation is followed up to `steps` times (None for no limit) from the word's first
        `senses` senses (None for all). An unknown word has no relatives.
        """
        one_of(relation, "relation", RELATIONS)
        steps = whole_or_none(steps, "steps")
        senses = whole_or_none(senses, "senses")
        start = list(self._senses(word, pos, senses))
        if relation == "synonym":
            reached = [(synset, 0) for synset, _ in start]
        elif relation == "cohyponym":
            own = {synset for synset, _ in start}
            children = self._follow(self._follow(start, "hypernym", 1), "hyponym", 1)
            reached = [(synset, 0) for synset, _ in children if synset not in own]
        else:
            reached = self._follow(start, relation, steps)
        names = (s.words[number - 1 : number] if number else s.words for s, number in reached)
        itself = self.base_forms(word, pos)
        found = dict.fromkeys(name.lower() for group in names for name in group)
        return [name for name in found if name not in itself]

    def relatives(self, word: str, pos: str | None = None, *, steps: int = 3) -> dict[str, str]:
        """Each word that is related to `word`, with its closest relation.

        Hypernyms and hyponyms are followed for `steps` steps, and the others for one.
        """
        found = dict.fromkeys(self.base_forms(word, pos), CLOSEST_FIRST[0])
        for relation in CLOSEST_FIRST[1:]:
            reach = steps if relation in ("hypernym", "hyponym") else 1
            for other in self.related(word, relation, pos, steps=reach):
                found.setdefault(other, relation)
        return found

    def relation(
        self, word: str, other: str, pos: str | None = None, *, steps: int = 3
    ) -> str | None:
        """What `other` is to `word`, if anything: ("poodle", "dogs") gives "hypernym"."""
        return self._closest(self.relatives(word, pos, steps=steps), other, pos)

    def gold(
        self,
        positives: str | Sequence[str] = "hypernym",
        negatives: str | Sequence[str] | None = None,
        *,
        pos: str | None = None,
        size: int = 1000,
        steps: int = 3,
        words: Container[str] | None = None,
        seed: int = 0,
    ) -> Table[GoldRow]:
        """Up to `size` true and as many false pairs, in val and test folds, for `evaluate`.

        The second word is the named relation of the first word's commonest sense. Negatives may
        also be "reversed" or "random", and are never true under any sense. `words`, such as a
        model, limits the vocabulary. `pos` defaults to verbs for relations that only they have.
        """
        true = _listed(positives)
        false = [n for n in NEGATIVES if n not in true] if negatives is None else _listed(negatives)
        for name in true:
            one_of(name, "relation", RELATIONS)
        for name in false:
            one_of(name, "relation", (*RELATIONS, "reversed", "random"))
        if not true or not false:
            raise InputError("a gold set needs both positive and negative relations")
        verbal = {"entailment", "cause", "verb_group"}.intersection(true)
        sampler = Sampler(self, true, pos or ("v" if verbal else "n"), steps, words, seed)
        rows = sampler.draw(true, True, whole(size, "size"))
        rows += sampler.draw(false, False, len(rows))
        return Table(COLUMNS, sorted(rows), f"wordnet-{'-'.join(true)}")

    def profile(
        self,
        model: Any,
        words: str | Iterable[str],
        k: int = 10,
        *,
        pos: str | None = None,
        steps: int = 3,
        **search: Any,
    ) -> Table[tuple[str, int, float, str]]:
        """How often a model's `k` nearest neighbours of `words` stand in each relation to them.

        Each neighbour counts once, under its closest relation. Words that WordNet lacks are
        left out, and the title says how many. Further options go to the model's `neighbors`.
        """
        return profile(self, model, _listed(words), k, pos, steps, search)

    def synset_counts(self) -> Table[tuple[str | int, ...]]:
        """How many synsets have at least one pointer of each kind, by part of speech."""
        return self._count("Synsets", lexical=False)

    def lemma_counts(self) -> Table[tuple[str | int, ...]]:
        """How many lemmas (a word in one synset) have at least one pointer of each kind."""
        return self._count("Lemmas", lexical=True)

    @cached_property
    def _counts(self) -> Counter[tuple[bool, str, str]]:
        """By whether it is lemmas that are counted, by relation and by part of speech."""
        counts: Counter[tuple[bool, str, str]] = Counter()
        for pos, part in zip(PARTS, self._each(None), strict=True):
            for synset in part:
                counts[False, "all", pos] += 1
                counts[True, "all", pos] += len(synset.words)
                for relation, source in {(link.relation, link.source) for link in synset.pointers}:
                    counts[bool(source), relation, pos] += 1
        return counts

    def _count(self, what: str, lexical: bool) -> Table[tuple[str | int, ...]]:
        rows: list[tuple[str | int, ...]] = [
            (name, *(self._counts[lexical, name, pos] for pos in PARTS))
            for name in ("all", *POINTERS.values())
        ]
        used = [row for row in rows if any(row[1:])]
        return Table(("relation", *_PART_NAMES.values()), used, f"{what} with each relation")

    def _closest(self, relatives: dict[str, str], other: str, pos: str | None) -> str | None:
        held = [relatives[base] for base in self.base_forms(other, pos) if base in relatives]
        return min(held, key=CLOSEST_FIRST.index, default=None)

    def _each(self, pos: str | None) -> Iterator[Part]:
        return map(self._part, PARTS if pos is None else [one_of(pos, "pos", PARTS)])

    def _part(self, pos: str) -> Part:
        if pos not in self._parts:
            self._parts[pos] = Part(self.folder, pos)
        return self._parts[pos]

    def _senses(self, word: str, pos: str | None, most: int | None) -> Iterator[tuple[Synset, int]]:
        """Each sense, with the word's number in its synset."""
        for part in self._each(pos):
            senses = [(s, base) for base in part.base_forms(word) for s in part.senses(base)]
            for synset, base in senses[:most]:
                names = enumerate(synset.words, 1)
                yield from ((synset, number) for number, name in names if name.lower() == base)

    def _follow(
        self, start: Iterable[tuple[Synset, int]], relation: str, steps: int | None
    ) -> list[tuple[Synset, int]]:
        """Breadth first. A word number of 0 stands for the whole synset."""
        kinds = FAMILIES.get(relation, (relation,))
        reached: dict[tuple[Synset, int], None] = {}
        frontier, taken = list(start), 0
        while frontier and taken != steps:
            found = dict.fromkeys(
                (self._part(pointer.pos).synset(pointer.offset), pointer.target)
                for synset, number in frontier
                for pointer in synset.pointers
                if pointer.relation in kinds and (not number or pointer.source in (0, number))
            )
            frontier, taken = [place for place in found if place not in reached], taken + 1
            reached |= found
        return list(reached)


def _listed(names: str | Iterable[str]) -> list[str]:
    return [names] if isinstance(names, str) else list(dict.fromkeys(names))
