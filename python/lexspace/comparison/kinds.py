"""Telling words and phrases from names, numbers and whatever else would crowd a list."""

import re
from collections import defaultdict

import numpy as np

from ..text.copies import Ints
from ..text.terms import function_words, language_of
from .study import Changes, Study

KINDS = ("word", "phrase", "part", "echo", "name", "grammar", "number")
"""A list gives the first two together, and then each of the others."""

# The share of one side's uses that makes a word a name, or a part of one phrase.
_MOST = 0.5
# A phrase only echoes a word of its own that scores this many times as high.
_ECHO = 1.5
# Here every noun has a capital.
_CAPITAL_NOUNS = ("german",)
# Figures such as 19, 48th and 1914-1918, the letters of lists, and English tens: forty-eighth.
_NUMBER = re.compile(
    r"\W*\d[\d\W]*[^\W\d]{0,2}|[a-z]|(twen|thir|for|fif|six|seven|eigh|nine)t(y|ieth|y-\w+)",
    re.IGNORECASE,
)


def kinds(study: Study, changes: Changes) -> Ints:
    """The place in `KINDS` of each scored word of `changes`. Those of the others mean nothing."""
    ids, counts = changes.ids, changes.sums[:, :, 0]
    names = study.vocabulary.names(ids)
    second = study.groups.second_side(changes.divisions)
    sides = np.stack([~second, second], axis=1)
    uses = np.einsum("wsg,wg->ws", sides, counts)
    found = (ids >= study.index.word_count()).astype(np.int64)

    places, wholes = {name: place for place, name in enumerate(names)}, defaultdict(list)
    for phrase in np.flatnonzero(found & (changes.divisions >= 0)):
        for part in _parts(names[phrase]) & places.keys():
            wholes[places[part]].append(phrase)
    scores = np.zeros(len(ids))
    scores[changes.divisions >= 0] = changes.scores[:, 0]
    for place, phrases in wholes.items():
        echoes = [phrase for phrase in phrases if scores[place] > _ECHO * scores[phrase]]
        found[echoes] = KINDS.index("echo")
    for place, phrases in wholes.items():
        leading = [phrase for phrase in phrases if found[phrase] != KINDS.index("echo")]
        if ((counts[leading] @ sides[place].T) > _MOST * uses[place]).all(axis=1).any():
            found[place] = KINDS.index("part")

    language = language_of(study.groups.corpus._core)
    if language not in _CAPITAL_NOUNS:
        capitals = np.einsum("wsg,wg->ws", sides, study.capitals()[ids])
        found[(capitals > _MOST * uses).any(axis=1)] = KINDS.index("name")
    grammar = set(function_words(language) if language else ())
    found[[name in grammar for name in names]] = KINDS.index("grammar")
    found[[bool(_NUMBER.fullmatch(name)) for name in names]] = KINDS.index("number")
    return found


def _parts(phrase: str) -> set[str]:
    """Each shorter run of a phrase's words."""
    words = phrase.split()
    ends = range(len(words) + 1)
    return {" ".join(words[start:end]) for end in ends for start in range(end)} - {phrase}
