"""Telling words and phrases from names, numbers and whatever else would crowd a list."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable

import numpy as np

from .._base.arrays import Floats, Ints, Mask
from ..text.forms import base_forms
from .study import Changes, Study

KINDS = (
    "word",
    "phrase",
    "form",
    "part",
    "echo",
    "diffuse",
    "formula",
    "name",
    "grammar",
    "number",
)
"""A list gives the first two together, and then each of the others."""

# The share of one side's uses that makes a word a name, a formula, or a part of one phrase.
_MOST = 0.5
# A phrase only echoes a word of its own that scores this many times as high.
_ECHO = 1.5
# A genre with set openings or closes has at least this many words for them. Fewer words that are
# found there only show where some subject comes up.
_FEWEST_FORMULAE = 20
# A formula is in this many documents. A rarer word can fall in their openings by chance, or be
# the subject that they introduce.
_FEWEST_HOLDERS = 20
# With this many uses on each side, a collocate that explains a change would show.
_FEWEST_USES = 50
# A document comes back to its subjects: each use has this many others there beyond chance.
_RECURRING = 0.25
# A phrase that is no subject needs a collocate gained or lost in this share of its uses.
_BOUND = 0.25
# Collocates take time to test, so only this many of the best phrases have theirs looked at.
_EXAMINED = 200
# Here every noun has a capital.
_CAPITAL_NOUNS = ("german",)
# Figures such as 19, 48th and 1914-1918, the letters of lists, and English tens: forty-eighth.
_NUMBER = re.compile(
    r"\W*\d[\d\W]*[^\W\d]{0,2}|[a-z]|(twen|thir|for|fif|six|seven|eigh|nine)t(y|ieth|y-\w+)",
    re.IGNORECASE,
)


def kinds(study: Study, changes: Changes, scores: Floats) -> Ints:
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
    for place, phrases in wholes.items():
        echoes = [phrase for phrase in phrases if scores[place] > _ECHO * scores[phrase]]
        found[echoes] = KINDS.index("echo")
    for place, phrases in wholes.items():
        leading = [phrase for phrase in phrases if found[phrase] != KINDS.index("echo")]
        if ((counts[leading] @ sides[place].T) > _MOST * uses[place]).all(axis=1).any():
            found[place] = KINDS.index("part")

    capitals, framing = np.einsum("wsg,wgh->hws", sides, study.habits()[ids])
    holders = np.einsum("wsg,wg->ws", sides, changes.sums[:, :, 1])
    is_name = (capitals > _MOST * uses).any(axis=1)
    is_formula = ((framing > _MOST * uses) & (holders >= _FEWEST_HOLDERS)).any(axis=1)
    if np.count_nonzero(is_formula & (changes.divisions >= 0)) >= _FEWEST_FORMULAE:
        found[is_formula] = KINDS.index("formula")
    if study.language not in _CAPITAL_NOUNS:
        found[is_name] = KINDS.index("name")
    found[[name in study.grammar for name in names]] = KINDS.index("grammar")
    found[[bool(_NUMBER.fullmatch(name)) for name in names]] = KINDS.index("number")
    if study.language:
        (rivals,) = np.nonzero((found <= KINDS.index("phrase")) & (changes.divisions >= 0))
        rivals = rivals[np.argsort(-scores[rivals], kind="stable")]
        found[rivals[_repeats([names[at] for at in rivals], study.language)]] = KINDS.index("form")
    return found


def diffuse(
    study: Study, changes: Changes, phrases: Ints, shifts: Callable[[Ints], Iterable[float]]
) -> Ints:
    """Those of the changed `phrases`, best first, that only follow the drift of the whole text.

    "Integral part" goes with any subject, so its contexts move as the subjects do. A phrase that
    documents come back to is a subject itself, even if no one collocate explains its change.
    `shifts` gives each row's largest sure change in a content word's rate beside it.
    """
    phrases = phrases[:_EXAMINED]
    if not len(phrases):
        return phrases
    counts, _, squares, products = np.moveaxis(changes.sums[phrases], 2, 0)
    sizes = np.bincount(study.unit_groups, changes.lengths, counts.shape[1]).clip(1)
    uses = counts.sum(axis=1)
    recurrence = (squares - counts - counts / sizes * products).sum(axis=1) / uses
    # Short documents come back to nothing, and so cannot show what is a subject.
    is_passing = (recurrence < _RECURRING) & (np.median(recurrence) >= _RECURRING)
    second = (counts * study.groups.second_side(changes.divisions[phrases])).sum(axis=1)
    is_common = np.minimum(second, uses - second) >= _FEWEST_USES
    passing: Ints = phrases[is_passing & is_common]
    is_diffuse: Mask = np.fromiter(shifts(passing), float) <= _BOUND
    return passing[is_diffuse]


def ranking(scores: Floats, kinds: Ints, changed: Mask) -> Ints:
    """The order of a list: the changed by kind and then by score, and after them the rest.

    A phrase has fewer senses than a word, and so moves less. One that is in the best tenth of the
    changed phrases, of any kind, therefore stands in the first tenth of the words and phrases.
    """
    phrase, *others = map(KINDS.index, ("phrase", "echo", "diffuse"))
    tiers = np.where(changed, kinds.clip(phrase), len(KINDS))
    order = np.lexsort((-scores, tiers))
    leading = order[: np.count_nonzero(tiers == phrase)]
    places, is_phrase = np.arange(len(leading)) + 0.5, kinds[leading] == phrase
    rivals = np.sort(-scores[changed & np.isin(kinds, (phrase, *others))])
    shares = (np.searchsorted(rivals, -scores[leading[is_phrase]]) + 0.5) / len(rivals)
    places[is_phrase] = np.minimum(places[is_phrase], shares * len(leading))
    order[: len(leading)] = leading[np.argsort(places, kind="stable")]
    return order


def _repeats(names: list[str], language: str) -> Mask:
    """Whether each word or phrase is an inflected form of an earlier one."""
    firsts: dict[tuple[str, ...], str] = {}
    keys = base_forms(names, language)
    return np.array(
        [firsts.setdefault(key, name) != name for key, name in zip(keys, names, strict=True)], bool
    )


def _parts(phrase: str) -> set[str]:
    """Each shorter run of a phrase's words."""
    words = phrase.split()
    ends = range(len(words) + 1)
    return {" ".join(words[start:end]) for end in ends for start in range(end)} - {phrase}
