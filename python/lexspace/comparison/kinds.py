"""Telling words and phrases from the names and numbers that would crowd them out of a list."""

from collections import defaultdict

import numpy as np

from ..text.copies import Ints
from ..text.terms import language_of
from .study import Changes, Study

KINDS = ("word", "phrase", "part", "name", "number")
"""A list gives the first two together, and then each of the others."""

# The share of one side's uses that makes a word a name, or a part of one phrase.
_MOST = 0.5
# Here every noun has a capital.
_CAPITAL_NOUNS = ("german",)


def kinds(study: Study, changes: Changes, rows: Ints) -> Ints:
    """The place in `KINDS` of each of these scored rows of `changes`."""
    ids, counts = changes.ids[rows], changes.sums[rows, :, 0]
    names = study.vocabulary.names(ids)
    second = study.groups.second_side(changes.divisions[rows])
    sides = np.stack([~second, second], axis=1)
    uses = np.einsum("wsg,wg->ws", sides, counts)
    found = (ids >= study.index.word_count()).astype(np.int64)

    places, wholes = {name: place for place, name in enumerate(names)}, defaultdict(list)
    for phrase in np.flatnonzero(found):
        for part in _parts(names[phrase]) & places.keys():
            wholes[places[part]].append(phrase)
    for place, phrases in wholes.items():
        if ((counts[phrases] @ sides[place].T) > _MOST * uses[place]).all(axis=1).any():
            found[place] = KINDS.index("part")

    if language_of(study.groups.corpus._core) not in _CAPITAL_NOUNS:
        capitals = np.einsum("wsg,wg->ws", sides, study.capitals()[ids])
        found[(capitals > _MOST * uses).any(axis=1)] = KINDS.index("name")
    found[list(map(_is_number, names))] = KINDS.index("number")
    return found


def _parts(phrase: str) -> set[str]:
    """Each shorter run of a phrase's words."""
    words = phrase.split()
    ends = range(len(words) + 1)
    return {" ".join(words[start:end]) for end in ends for start in range(end)} - {phrase}


def _is_number(word: str) -> bool:
    """Whether it is a figure such as `19` or `48th`, or a lone letter, as lists have."""
    letters = sum(map(str.isalpha, word))
    return (word[0].isdigit() and letters <= 2) or (len(word) == 1 and word.isascii())
