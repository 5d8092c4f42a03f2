"""Phrases that are kinds of others by their parts: *oak table* under *wood table*."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ... import _core
from .answers import Found, read, search

# How often what holds for two words holds for the phrases that they are in.
_SAME_SENSE = 0.65


def by_parts(
    core: _core.Hypernymy, keys: Sequence[str], k: int, min_score: float
) -> Iterator[tuple[int, Found]]:
    """`(term, parent)` for phrases that share their last word, or all the words before it.

    A term gets up to `k` parents in each of these two ways.
    """
    families = defaultdict(list)
    for term, key in enumerate(keys):
        opening, _, last = key.rpartition(" ")
        if opening:
            families[opening, ""].append((term, last))
            families["", last].append((term, opening))
    for family in (family for family in families.values() if len(family) > 1):
        terms, differing = zip(*family, strict=True)
        parts = read(core, differing)
        answers = search(core, parts, "narrower", k, min_score / _SAME_SENSE, parts, {})
        for term, rows in zip(terms, answers, strict=True):
            for row in rows:
                parent = terms[row.place]
                yield term, Found(keys[parent], parent, _SAME_SENSE * row.score, "inferred", 0, 0)
