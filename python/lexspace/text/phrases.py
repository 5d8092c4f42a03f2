"""Phrases: which ones `phrases=` asks for, and where they occur."""

import os
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.options import Path, Resources, file_path, resources, several
from .._base.results import Table
from ..errors import UsageError
from .word_lists import read_words

Phrases: TypeAlias = bool | Path | Iterable[str] | Table[tuple[object, ...]] | None
"""`True` for the phrases found in the text, or your own: a list, a table or a file."""

_ANY = resources()


def phrase_list(
    corpus: _core.Corpus | Sequence[_core.Corpus],
    phrases: Phrases,
    terms: "_core.TermsOptions",
    use: Resources = _ANY,
) -> list[str]:
    """The phrases that `phrases=` asks for. `True` finds them in the corpus, or in each of several."""
    if phrases is not True:
        return listed_phrases(phrases)
    raise UsageError("give the phrases as a list or a file")


def listed_phrases(phrases: Phrases) -> list[str]:
    """The entries of a list, of a file, or of a table's first column."""
    if phrases is None or phrases is False:
        return []
    if isinstance(phrases, str) and " " in phrases and not os.path.exists(file_path(phrases)):
        raise UsageError(f"there is no file {phrases!r}: give even one phrase in a list")
    if isinstance(phrases, str | os.PathLike):
        return read_words(phrases)
    if hasattr(phrases, "columns"):
        first = next(iter(phrases.columns))
        phrases = phrases.column(first) if isinstance(phrases, Table) else phrases[first]  # type: ignore[index]
    entries = list(several(phrases, "phrases"))  # type: ignore[arg-type]
    for entry in entries:
        if not isinstance(entry, str):
            raise UsageError(f"a phrase must be a string such as 'new york', not {entry!r}")
    return entries


class Occurrences(NamedTuple):
    """Every use of some phrases, in the text's order, overlapping ones included."""

    names: list[str]
    """Each listed phrase as it is counted. One that repeats an earlier one has no occurrences."""
    phrase: NDArray[np.uint32]
    start: NDArray[np.uint64]
    """The position of the first token among all the corpus's tokens."""
    length: NDArray[np.uint32]

    @property
    def frequencies(self) -> NDArray[np.int64]:
        """How often each listed phrase occurs."""
        return np.bincount(self.phrase, minlength=len(self.names))


def occurrences(
    corpus: _core.Corpus, phrases: Sequence[str], terms: "_core.TermsOptions", use: Resources = _ANY
) -> Occurrences:
    """Where each of `phrases` occurs. They may be single words too."""
    return Occurrences(*_core.Phrases.locate(corpus, phrases, terms, use))
