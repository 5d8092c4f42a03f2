"""Finding the terms for a hierarchy: those below a root, and those that connect a list."""

import heapq
from collections import Counter
from collections.abc import Sequence
from operator import itemgetter

from ... import _core
from ..._base.candidates import Role
from .answers import Found, parts, read, search

# A term that only one of a list's terms is linked to is added if the link has this score.
_FIRM = 0.5
# A kind that only one document states needs this score.
_SURE = 0.8
# The most kinds that are added below a term, and how many of the most often stated are weighed.
_KINDS = 3
_WEIGHED = 20


def kinds_below(core: _core.Hypernymy, root: str, k: int, min_score: float) -> list[str]:
    """The `k` likeliest kinds of `root`. If it has fewer, their kinds follow, and so on.

    The product of the scores that lead from a term up to the root must reach `min_score`.
    """
    [top] = read(core, [root], strict=True).names()
    chances, waiting = {top: 1.0}, [top]
    for term in waiting:
        if len(chances) > k:
            break
        if term != top and not _has_kinds(core, term):
            continue
        for row in _answers(core, [term], "broader", k, min_score / chances[term])[0]:
            if row.name not in chances:
                chances[row.name] = chances[term] * row.score
                waiting.append(row.name)
    return waiting[1 : k + 1]


def connections(core: _core.Hypernymy, terms: Sequence[str], min_score: float) -> list[str]:
    """The terms that group those of a list, and some that are stated to be kinds of them."""
    return [*_groups(core, terms, min_score), *_kinds(core, terms, max(min_score, _FIRM))]


def _groups(core: _core.Hypernymy, terms: Sequence[str], min_score: float) -> list[str]:
    """The best answer to what each term is, if it is the best for another too, or firmly stated."""
    best = [rows[0] for rows in _answers(core, terms, "narrower", 1, min_score) if rows]
    stated = {row.name for row in best if row.evidence == "stated" and row.score >= _FIRM}
    votes = Counter(row.name for row in best)
    return [term for term, kinds in votes.most_common() if kinds > 1 or term in stated]


def _kinds(core: _core.Hypernymy, terms: Sequence[str], min_score: float) -> list[str]:
    """For each term, the kinds that are most often stated. Searching for them is far slower."""
    stated: dict[str, dict[str, int]] = {name: {} for name in read(core, terms).names()}
    for narrower, broader, sentences in core.links():
        # A lone letter is what is left of a longer name, such as "C57BL/6 J".
        if broader in stated and len(narrower) > 1:
            stated[broader][narrower] = sentences
    kinds = []
    for term, counts in stated.items():
        often = read(core, [*dict(heapq.nlargest(_WEIGHED, counts.items(), key=itemgetter(1)))])
        [rows] = search(core, read(core, [term]), "broader", _WEIGHED, min_score, often, {})
        firm = [row for row in rows if (row.documents or 0) > 1 or row.score >= _SURE]
        kinds += [row.name for row in sorted(firm, key=lambda row: -row.sentences)[:_KINDS]]
    return kinds


def _has_kinds(core: _core.Hypernymy, term: str) -> bool:
    """Whether anything is stated to be one. This is far quicker to learn than what is."""
    return bool(parts(core, term, term)["parts"]["broader"]["as_kind"])


def _answers(
    core: _core.Hypernymy, terms: Sequence[str], role: Role, k: int, min_score: float
) -> list[list[Found]]:
    return search(core, read(core, terms), role, k, min_score, None, {})
