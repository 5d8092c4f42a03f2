"""Telling function words from a model's words alone, without its text."""

from collections.abc import Callable

import numpy as np

from .. import _core
from .._base.vocabulary import Vocabulary

# How many of the commonest words tell the language.
_COMMONEST = 300


def function_word_test(words: Vocabulary, is_tagged: bool) -> Callable[[str], bool]:
    """Whether a word is a function word in the language of `words`."""

    def bare(name: str) -> str:
        return (name.rpartition("_")[0] if is_tagged else name).lower()

    commonest = np.argsort(-words.frequencies[: 10 * _COMMONEST], kind="stable")[:_COMMONEST]
    names, frequencies = map(bare, words.names(commonest)), words.frequencies[commonest].tolist()
    listed = set(_core.function_words_among(list(zip(names, frequencies, strict=True))))
    return lambda name: bare(name) in listed
