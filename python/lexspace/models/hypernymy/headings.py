"""Headings that join several kinds: *income tax* under *taxes and duties*."""

import re
from collections.abc import Container, Iterator, Sequence
from statistics import fmean

from ... import _core
from .answers import WEAK, Found, read, search

_JOINER = re.compile(r",? (?:and/or|and|or|&) | ?/ ?")
# How often what is a kind of one part belongs under the whole heading.
_BELONGS = 0.9
# What a text calls a subject of study or of work.
_SUBJECT = "field"


def under_headings(
    core: _core.Hypernymy, terms: Sequence[str], listed: "_core.TermList", k: int
) -> Iterator[tuple[int, Found]]:
    """`(term, heading)` where the term is stated to be, or ends in, one of the heading's parts.

    The parts are plural nouns or two fields of study, unlike those of *fish and chips*. One that
    is in the list keeps its own kinds.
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


def fitting_parts(core: _core.Hypernymy, term: str, answers: list[Found]) -> list[Found]:
    """A term's answers, without the inferred ones that do not hold for each part of a heading.

    Faint evidence for a part will do, unless another answer is likely for them all.
    """
    parts = _parts(core, term, ())
    if not parts:
        return answers
    least = [min(_scores(core, parts, row.name)) for row in answers]
    needed = core.min_score() if max(least, default=0) >= core.min_score() else WEAK
    pairs = zip(answers, least, strict=True)
    return [row for row, score in pairs if row.evidence != "inferred" or score >= needed]


def _scores(core: _core.Hypernymy, narrower: Sequence[str], broader: str) -> list[float]:
    """The score of each term as a kind of another, or 0 if that is no evidence."""
    answers = search(core, read(core, narrower), "narrower", 1, WEAK, read(core, [broader]), {})
    return [rows[0].score if rows else 0.0 for rows in answers]


def _parts(core: _core.Hypernymy, term: str, listed: Container[str]) -> list[str]:
    joined = _JOINER.split(" ".join(term.lower().split()))
    parts = [part for piece in joined for part in piece.split(", ")]
    if len(joined) < 2 or any(" " in part for part in parts):
        return []
    keys = dict(zip(parts, read(core, parts).keys(), strict=True))
    unlisted = [part for part in parts if keys[part] not in listed]
    if len(parts) == 2 and _are_fields(core, parts):
        return unlisted
    are_plural = all(part.endswith("s") and key != part for part, key in keys.items())
    return parts if are_plural and unlisted == parts else []


def _are_fields(core: _core.Hypernymy, words: Sequence[str]) -> bool:
    """Whether the mean of their scores as a field is a likely one."""
    scores = _scores(core, words, _SUBJECT)
    return all(scores) and fmean(scores) >= core.min_score()
