"""Documents that repeat another, and the comments that they add to it."""

from typing import TYPE_CHECKING

import numpy as np

from .. import _core
from .._base.arrays import Ints, Mask
from .._base.options import resources

if TYPE_CHECKING:
    from .corpus import Corpus

SHORTEST_REMOVED = 6
"""Different people often write the same few words, so a shorter text is never removed as a copy."""

# Up to this share of some documents may be copies without a search in the others.
_FEW = 0.01


def originals(
    corpus: "Corpus",
    groups: Ints | None = None,
    threads: int | None = None,
    shortest: int = SHORTEST_REMOVED,
) -> Ints:
    """For each document, the one of its group that it is a copy of, or else itself.

    That is the first of its set, but for reposts marked `RT @name`. Documents in the group -1
    are not looked at.
    """
    numbers = np.zeros(len(corpus), np.uint32) if groups is None else groups.astype(np.uint32)
    found, _ = _core.find_originals(corpus._core, numbers, shortest, resources(threads))
    return found.astype(np.int64)


def originals_for(corpus: "Corpus", chosen: Mask) -> Ints:
    """`originals` for a question about the `chosen` documents.

    Searching the whole corpus takes far longer than such a question. So it is done only if many of
    the chosen repeat one another or are marked as reposts, and their originals may be anywhere.
    """
    groups = np.where(chosen, 0, -1).astype(np.uint32)
    found, marked = _core.find_originals(corpus._core, groups, SHORTEST_REMOVED, resources())
    copies = max(int(np.count_nonzero(found != np.arange(len(corpus)))), marked)
    is_enough = copies <= _FEW * np.count_nonzero(chosen) or chosen.all()
    return found.astype(np.int64) if is_enough else originals(corpus)


def first_versions(corpus: "Corpus", threads: int | None = None) -> list[int]:
    """The documents that are no copies."""
    is_first = originals(corpus, threads=threads) == np.arange(len(corpus))
    places: list[int] = np.flatnonzero(is_first).tolist()
    return places


def cut_to_comments(
    corpus: "Corpus", originals: Ints, threads: int | None = None
) -> tuple["Corpus", Mask]:
    """The corpus with each copy that has a comment cut down to it, and which documents those are.

    A comment is what a copy adds before or after its original's text.
    """
    is_comment = np.zeros(len(corpus), bool)
    if np.array_equal(originals, np.arange(len(corpus))):
        return corpus, is_comment
    core, comments = _core.cut_to_comments(
        corpus._core, originals.astype(np.uint32), resources(threads)
    )
    is_comment[comments] = True
    return type(corpus)(core, corpus._metadata) if len(comments) else corpus, is_comment


def left_out(copies: int, comments: int) -> str:
    """A sentence to follow a title, or nothing if there are no copies."""
    sentence = f". Left out {copies:,} {'copy' if copies == 1 else 'copies'}" * (copies > 0)
    return sentence + f", but kept the words that {comments:,} of them added" * (comments > 0)
