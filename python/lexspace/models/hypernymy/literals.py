"""Spelling a pattern's fixed words as the tokeniser spells the text."""

import re

from ... import _core
from ...errors import InputError
from ...text.corpus import Corpus

_SLOTS = frozenset({"X", "Xs", "S", "Xn", "Y", "Ys", "Xv", "Xing", "Yv"})
_AS_WRITTEN: "_core.TermsOptions" = {"lowercase": False, "normalize": False, "punctuation": True}


def tokenised(pattern: str) -> str:
    """The pattern with each fixed word cut into tokens: `z.B.` becomes `z.B .`."""
    return " ".join(_respell(part, pattern) for part in pattern.split())


def _respell(part: str, pattern: str) -> str:
    choices = (part.removesuffix("?") or part).split("|")
    for choice in filter(None, choices):
        tokens = _tokens(choice)
        # The core explains a slot that lacks its spaces. In `e.g|e.g.`, one choice serves for both.
        if len(tokens) < 2 or not _SLOTS.isdisjoint(tokens) or tokens[0] in choices:
            continue
        if choice == part:
            return " ".join(tokens)
        raise InputError(
            f"in the pattern {pattern!r}, {choice!r} is {len(tokens)} tokens, but `|` and `?` "
            f"apply to one: write {' '.join(tokens)!r} in a pattern of its own"
        )
    return part


def _tokens(word: str) -> list[str]:
    # A corpus needs a token, which an invisible character is not.
    distinct = Corpus.from_texts([word, "."], wrapped=False)._core.term_keys(_AS_WRITTEN)
    return re.findall("|".join(map(re.escape, sorted(distinct, key=len, reverse=True))), word)
