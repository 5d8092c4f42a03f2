"""Lists of neighbours without the query's own words and extensions."""

import re
from collections.abc import Callable
from typing import TypeVar

from .. import _core
from .options import whole
from .results import Ranking
from .vocabulary import Vocabulary

Query = TypeVar("Query")

# White space, or the end of an elided word as in "d'école".
_BOUNDARY = re.compile(r"\s+|(?<=\b\w')(?=\w\w)")


def without_overlaps(
    search: Callable[[list[Query], int], list[Ranking]],
    queries: list[Query],
    names: list[str],
    k: int,
    vocabulary: Vocabulary,
) -> list[Ranking]:
    """The best `k` for each query that are neither a part of its name nor an extension of it.

    "york" and "new york city" share most contexts with "new york" because they are the same text.
    """
    asked, rankings = min(2 * whole(k, "k") + 10, 2**62), []
    for query, name, found in zip(queries, names, search(queries, asked), strict=True):
        kept = [hit for hit in found if not overlap(name, hit[0], vocabulary)]
        if len(kept) < k and len(found) == asked:
            kept = list(without_overlaps(search, [query], [name], asked, vocabulary)[0])
        rankings.append(Ranking(kept[:k], found.measure, found.title))
    return rankings


def overlap(first: str, second: str, vocabulary: Vocabulary) -> bool:
    """Whether one is a phrase that has the other in it, in any form that counts as the same."""
    if " " not in first + second:
        return False
    short, long = sorted((_words(first, vocabulary), _words(second, vocabulary)), key=len)
    return any(long[start : start + len(short)] == short for start in range(len(long)))


def _words(phrase: str, vocabulary: Vocabulary) -> list[str]:
    """Each word as the vocabulary holds it, in the singular and without a possessive."""
    words = [word.removesuffix("'s") for word in _BOUNDARY.split(phrase.strip())]
    ids = vocabulary.find(words)
    held = iter(vocabulary.names(ids[ids >= 0]))
    words = [next(held) if row >= 0 else word for word, row in zip(words, ids, strict=True)]
    return _core.Phrases.singulars([word.casefold() for word in words])
