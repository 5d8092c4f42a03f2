"""The parents that a list's own wording suggests. Terms are given by their keys and places."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from .answers import Found

# The score of a parent that nothing but a term's resemblance to others speaks for.
_RESEMBLANCE = 0.2
# The lengths of the endings that are compared, and the fewest letters before one.
_ENDINGS = (7, 6, 5, 4)
_STEM = 2
# A term with this many kinds is a group.
_GROUP = 3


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


def with_lookalikes(
    choices: Sequence[Sequence[Found]], keys: Sequence[str], parents: Mapping[int, Found]
) -> list[list[Found]]:
    """Adds a choice for each term that has no parent yet.

    A word gets the parent of all that end like it, and a phrase the group that it opens with.
    """
    kinds = Counter(row.place for row in parents.values())
    groups = {keys[place]: place for place, count in kinds.items() if count >= _GROUP}
    alike = defaultdict(set)
    for term, row in parents.items():
        for ending in _endings(keys[term]) if row.evidence == "stated" else ():
            alike[ending].add(row.place)
    by_ending = {ending: places.pop() for ending, places in alike.items() if len(places) == 1}

    def suggested(term: int) -> list[Found]:
        first, _, rest = keys[term].partition(" ")
        places = [groups.get(first)] if rest else map(by_ending.get, _endings(first))
        place = next((place for place in places if place is not None), term)
        is_new = term not in parents and place != term
        return [Found(keys[place], place, _RESEMBLANCE, "inferred", 0, 0)] if is_new else []

    return [[*rows, *suggested(term)] for term, rows in enumerate(choices)]


def _endings(key: str) -> list[str]:
    """The endings of a single word, the longest first."""
    return [key[-size:] for size in _ENDINGS if " " not in key and len(key) >= size + _STEM]
