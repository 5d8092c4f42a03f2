"""Phrases that are kinds of others by their parts: *oak table* under *wood table*."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import permutations

import numpy as np

from ... import _core
from ..._base.options import resources
from .answers import Found, read

# How often what holds for two words holds for the phrases that they are in.
_SAME_SENSE = 0.65


def by_parts(
    core: _core.Hypernymy, keys: Sequence[str], min_score: float
) -> Iterator[tuple[int, Found]]:
    """`(term, parent)` for phrases that share their last word, or all the words before it."""
    halves = [key.rpartition(" ")[::2] for key in keys]
    for shared, differing in ((0, 1), (1, 0)):
        groups = defaultdict(list)
        for term, half in enumerate(halves):
            if half[0]:
                groups[half[shared]].append(term)
        pairs = [pair for group in groups.values() for pair in permutations(group, 2)]
        parts = read(core, [half[differing] for half in halves])
        places = np.array(pairs, dtype=np.uint32).ravel()
        scores = _SAME_SENSE * core.score_pairs(parts, places, resources(None))
        for (term, parent), score in zip(pairs, scores.tolist(), strict=True):
            if score >= min_score and keys[term] != keys[parent]:
                yield term, Found(keys[parent], parent, score, "inferred", 0, 0)
