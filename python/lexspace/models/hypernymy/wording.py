"""The parents that a list's own wording suggests. Terms are given by their keys and places."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from .answers import Found

# The score of a parent that nothing but the spelling of the terms speaks for.
_RESEMBLANCE = 0.2
# The fewest letters of a term that ends a longer word, and before it: "hand", "cart".
_HEAD = 4
_PREFIX = 3
# No word ends in a term of this many letters by accident, as "velocity" does in "city".
LONG_HEAD = 7
# Words that open with this many like letters are of one family: "contract", "contractual".
_STEM = 6
# A word that ends this many terms says little of each, as "law" in "maritime law".
_GENERIC = 5
# A term with this many kinds is a group.
_GROUP = 3
# The lengths of the endings that are compared, and the fewest letters before one.
_ENDINGS = (7, 6, 5)
_BEFORE_ENDING = 2


def with_compounds(choices: Sequence[Sequence[Found]], keys: Sequence[str]) -> list[list[Found]]:
    """Adds parents such as *mutant animal* for *mutant mouse*, if that may be an animal."""
    places = {key: place for place, key in enumerate(keys)}

    def compounds(term: int) -> Iterator[Found]:
        first, _, rest = keys[term].partition(" ")
        taken = {term, *(row.place for row in choices[term])}
        for row in choices[term] if rest else ():
            name = f"{first} {keys[row.place]}"
            if (place := places.get(name, term)) not in taken:
                yield Found(name, place, row.score, "inferred", 0, 0)

    return [[*rows, *compounds(term)] for term, rows in enumerate(choices)]


class Wording:
    """A partly arranged list, indexed by the parts of its terms.

    `known` says whether the text has each term's last word. If it has, the model has judged the
    term by that word, and knows better than the spelling: a tree house is no tree.
    """

    def __init__(
        self, keys: Sequence[str], known: Sequence[bool], parents: Mapping[int, Found]
    ) -> None:
        self._keys, self._known, self._placed = keys, known, set(parents)
        self._words = [re.findall(r"\w+", key) or [key] for key in keys]
        self._places = {key: place for place, key in enumerate(keys)}
        self._kinds = Counter(row.place for row in parents.values())

        self._by_ending: dict[str, set[int]] = defaultdict(set)
        for term, row in parents.items():
            for ending in _endings(self._words[term]) if row.evidence == "stated" else ():
                self._by_ending[ending].add(row.place)

        heads = Counter(words[-1] for words in self._words)
        generic = {head for head, count in heads.items() if count >= _GENERIC}
        generic -= {keys[term] for term in parents}
        self._topics: dict[str, list[int]] = defaultdict(list)
        for term, (first, *rest) in enumerate(self._words):
            is_topic = " ".join(rest) in generic if rest else self._kinds[term] > 0
            if is_topic and len(first) >= _HEAD:
                self._topics[first[:_STEM]].append(term)

    def suggest(self, term: int) -> Iterator[Found]:
        """Possible parents of a term, the likeliest first."""
        for find in (self._ending_it, self._opening_alike, self._within, self._of_lookalikes):
            for place in find(term):
                if self._keys[place] != self._keys[term]:
                    yield Found(self._keys[place], place, _RESEMBLANCE, "wording", 0, 0)

    def _ending_it(self, term: int) -> Iterator[int]:
        """*Cart* for *handcart*."""
        last, fewest = self._words[term][-1], LONG_HEAD if self._known[term] else _HEAD
        endings = (last[start:] for start in range(_PREFIX, len(last) - fewest + 1))
        return (self._places[ending] for ending in endings if ending in self._places)

    def _opening_alike(self, term: int) -> Iterator[int]:
        """*Maritime law* for *maritime lien*, and *contracts* for *contractual duty*."""
        words = self._words[term]

        def is_above(topic: int) -> bool:
            if self._known[term] and self._words[topic] == words[:1]:
                return False
            # A term that is as long is only the likelier parent if it has a place of its own.
            length = len(self._words[topic]) - (topic in self._placed)
            return self._kinds[topic] > self._kinds[term] or length < len(words)

        def distance(topic: int) -> tuple[bool, int]:
            return self._words[topic][0] != words[0], -len(self._words[topic])

        return filter(is_above, sorted(self._topics.get(words[0][:_STEM], ()), key=distance))

    def _within(self, term: int) -> Iterator[int]:
        """*Acne* for *acne vulgaris*, if it is a group."""
        words = () if self._known[term] else self._words[term][:-1]
        places = (self._places[word] for word in words if word in self._places)
        return (place for place in places if self._kinds[place] >= _GROUP)

    def _of_lookalikes(self, term: int) -> Iterator[int]:
        """For a word that the text lacks, the one parent of all the words that end like it."""
        for ending in () if self._known[term] else _endings(self._words[term]):
            if len(places := self._by_ending.get(ending, ())) == 1:
                yield from places


def _endings(words: Sequence[str]) -> list[str]:
    """The endings of a single word, the longest first."""
    word, *more = words
    return [word[-size:] for size in _ENDINGS if not more and len(word) >= size + _BEFORE_ENDING]
