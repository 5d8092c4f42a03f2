"""Finding the terms for a hierarchy: those below a root, and those that connect a list."""

from collections import Counter
from collections.abc import Sequence

from ... import _core
from .answers import kinds, parts, read, search, stated_kinds

# Terms that only share a topic are often linked by accident, so their links need this score.
FIRM = 0.5
# A kind that only one document states needs this score.
_SURE = 0.8
# The most kinds that are added below a term, and how many of the most often stated are weighed.
_KINDS = 3
_WEIGHED = 20


def kinds_below(core: _core.Hypernymy, root: str, k: int, min_score: float) -> list[str]:
    """The `k` best stated kinds of `root`. If it has fewer, their kinds follow, and so on.

    The product of the scores that lead from a term up to the root must reach `min_score`.
    """
    [top] = read(core, [root], strict=True).names()
    chances, waiting = {top: 1.0}, [top]
    for term in waiting:
        if len(chances) > k:
            break
        if term != top and not _has_kinds(core, term):
            continue
        for row in kinds(core, read(core, [term]), k, min_score / chances[term], {}):
            if row.name not in chances:
                chances[row.name] = chances[term] * row.score
                waiting.append(row.name)
    return waiting[1 : k + 1]


def connections(
    core: _core.Hypernymy, terms: Sequence[str], min_score: float
) -> tuple[list[str], list[str]]:
    """The terms that group those of a list, and some that are stated to be kinds of them."""
    return _groups(core, terms, min_score), _kinds(core, terms, max(min_score, FIRM))


def _groups(core: _core.Hypernymy, terms: Sequence[str], min_score: float) -> list[str]:
    """The best answer to what each term is, if it is the best for another too, or firm.

    A head is firm only if the text uses it for a kind of thing, by stating kinds of it.
    """
    answers = search(core, read(core, terms), "narrower", 1, min_score, None, {})
    best = [rows[0] for rows in answers if rows]
    firm = {
        row.name
        for row in best
        if row.score >= FIRM
        and (row.evidence == "stated" or (row.evidence == "head" and _has_kinds(core, row.name)))
    }
    votes = Counter(row.name for row in best)
    return [term for term, count in votes.most_common() if count > 1 or term in firm]


def _kinds(core: _core.Hypernymy, terms: Sequence[str], min_score: float) -> list[str]:
    """For each term, the kinds that are most often stated."""
    found = []
    for term in terms:
        rows = stated_kinds(core, read(core, [term]), _WEIGHED, min_score, {})
        firm = [row.name for row in rows if (row.documents or 0) > 1 or row.score >= _SURE]
        found += firm[:_KINDS]
    return found


def _has_kinds(core: _core.Hypernymy, term: str) -> bool:
    """Whether anything is stated to be one. This is far quicker to learn than what is."""
    return bool(parts(core, term, term)["parts"]["broader"]["as_kind"])
