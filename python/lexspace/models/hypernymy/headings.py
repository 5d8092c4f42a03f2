"""Headings that join several kinds: *income tax* under *taxes and duties*."""

import re
from collections.abc import Container, Iterator, Sequence

from ... import _core
from .answers import Found, read, search

_JOINER = re.compile(r",? (?:and/or|and|or|&) | ?/ ?")
# How often what is a kind of one part belongs under the whole heading.
_BELONGS = 0.9


def under_headings(
    core: _core.Hypernymy, terms: Sequence[str], listed: "_core.TermList", k: int
) -> Iterator[tuple[int, Found]]:
    """`(term, heading)` where the term is stated to be, or ends in, one of the heading's parts.

    The parts are plural nouns, unlike those of *fish and chips*, and are not in the list.
    """
    keys = set(listed.keys())
    parts = [(part, place) for place, term in enumerate(terms) for part in _parts(core, term, keys)]
    if not parts:
        return
    kinds, likely = read(core, [part for part, _ in parts]), core.min_score()
    for term, rows in enumerate(search(core, listed, "narrower", k, likely, kinds, {})):
        for row in reversed(rows):
            heading = parts[row.place][1]
            if row.evidence != "inferred" and heading != term:
                yield term, Found(terms[heading], heading, _BELONGS * row.score, "inferred", 0, 0)


def _parts(core: _core.Hypernymy, term: str, listed: Container[str]) -> list[str]:
    joined = _JOINER.split(" ".join(term.lower().split()))
    parts = [part for piece in joined for part in piece.split(", ")]
    if len(joined) < 2 or any(" " in part or not part.endswith("s") for part in parts):
        return []
    keys = zip(read(core, parts).keys(), parts, strict=True)
    return parts if all(key != part and key not in listed for key, part in keys) else []
