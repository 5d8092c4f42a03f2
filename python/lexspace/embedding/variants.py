"""Keeping mere variants of an analogy's words, such as "kings" for "king", out of its answers.

`embed` puts the forms of a word so close together that they would outscore the right answer.
"""

from difflib import SequenceMatcher
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .._base.options import resources
from ..space.analogies import Found

if TYPE_CHECKING:
    from .embedding import Embedding

SPARE = 20
"""How many more answers to fetch than are wanted."""
# A variant is spelt like its word, and has this cosine with it.
_CLOSE = 0.75
# It is still an answer if it differs from the word as the question asks, by this cosine between the
# two differences. Less will do beside an irregular form, such as "men" for "man".
_PARALLEL = 0.25
_PARALLEL_TO_IRREGULAR = 0.1
# Words that are spelt alike have the same first letter, and this share of their letters in common.
_SHARED_LETTERS = 0.4


def without_variants(
    embedding: "Embedding", questions: NDArray[np.int64], found: Found, k: int, threads: int | None
) -> Found:
    """The first `k` answers to each question that are left, filled up with -1."""
    ids, scores = found[0].reshape(len(questions), -1), found[1].reshape(len(questions), -1)

    def cosine(first: NDArray[np.int64], second: NDArray[np.int64]) -> NDArray[np.float64]:
        us, vs = (rows.ravel() for rows in np.broadcast_arrays(first, second))
        flat = embedding._core.score("cosine", us, vs, False, resources(threads))
        return flat.reshape(len(questions), -1)

    words, alike = embedding.words, cache(_are_spelt_alike)
    a, b, c = np.hsplit(questions, 3)
    to_a, to_b, to_c = (cosine(np.maximum(ids, 0), word) for word in (a, b, c))
    dropped = ids < 0
    for word, other, to_word, to_other in ((b, c, to_b, to_c), (c, b, to_c, to_b)):
        # Of answer - word and other - a, with all four at unit length.
        product = to_other - to_a - cosine(word, other) + cosine(word, a)
        lengths = 2 * np.sqrt((1 - to_word) * (1 - cosine(other, a)))
        # With `other` the same as `a`, the question has no difference to follow.
        suspects = ~dropped & (other != a) & (to_word > _CLOSE) & (product < _PARALLEL * lengths)
        is_roughly_parallel = product >= _PARALLEL_TO_IRREGULAR * lengths
        for row, place in np.argwhere(suspects).tolist():
            answer, before, after = words[ids[row, place]], words[a[row, 0]], words[other[row, 0]]
            # A longer word, such as "actress" for "actor", may be derived, and no form.
            is_irregular = len(after) <= len(before) + 1 and is_roughly_parallel[row, place]
            is_asked_for = (answer[-2:] == after[-2:] or is_irregular) and alike(before, after)
            dropped[row, place] = not is_asked_for and alike(answer, words[word[row, 0]])
    # Among few candidates, a variant is better than no answer.
    dropped = np.where(dropped.all(axis=1, keepdims=True), ids < 0, dropped)
    first = np.argsort(dropped, axis=1, kind="stable")[:, :k]
    ids = np.take_along_axis(np.where(dropped, -1, ids), first, axis=1)
    return ids.ravel(), np.take_along_axis(scores, first, axis=1).ravel()


def _are_spelt_alike(first: str, second: str) -> bool:
    first, second = first.casefold(), second.casefold()
    return (
        first[:1] == second[:1] and SequenceMatcher(None, first, second).ratio() >= _SHARED_LETTERS
    )
