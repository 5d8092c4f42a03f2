"""Phrases: a text's own, those that `phrases=` asks for, and where they occur."""

import os
from collections.abc import Iterable, Sequence
from itertools import compress
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.options import Path, Resources, file_path, resources, several
from .._base.results import Table
from ..errors import UsageError, in_brief
from .candidates import Candidates, Floats, usual_min_count
from .word_lists import read_phrases

Phrases: TypeAlias = bool | Path | Iterable[str] | Table[Any] | None
"""`True` for the phrases found in the text, or your own: a list, a table or a file."""

_ANY = resources()


class FoundPhrases(list[str]):
    """Phrases that no user listed, so none is missed if it is too rare to get a row."""


def find_phrases(
    corpus: _core.Corpus,
    k: int | None,
    terms: "_core.TermsOptions",
    min_count: int | None,
    use: Resources,
) -> Table[tuple[str, int, int, float]]:
    """See `Corpus.phrases`."""
    min_count = usual_min_count(corpus) if min_count is None else min_count
    found = Candidates.of(corpus, terms, min_count, use)
    title = f"phrases seen at least {min_count} times" if min_count > 1 else "phrases"
    return found.best(_scores(found, len(corpus)), found.is_phrase(), k, "phrase", title)


def _scores(found: Candidates, documents: int) -> Floats:
    """The cohesion, times the root of the uses that count as evidence of a term."""
    uses, evenness = found.frequency, found.evenness(documents)
    evidence = (found.whole + found.closed) / 2 * (1 - found.clutter) ** 3
    # A name that only a few documents use is one of their characters or suppliers.
    evidence *= evenness ** (0.75 + found.capitalized / uses)
    # A passage comes back to its terms, but not to turns of speech, headings or labels.
    evidence *= (found.repeated + 1) / (uses + 3) * (1 - found.numbered / (uses + 1))
    if found.opened.any():
        evidence *= np.minimum((found.opened + 1) / (0.25 * uses + 1), 1)
    scores: Floats = found.cohesion * np.sqrt(evidence)
    return scores


def phrase_list(
    corpus: _core.Corpus | Sequence[_core.Corpus],
    phrases: Phrases,
    terms: "_core.TermsOptions",
    use: Resources = _ANY,
) -> list[str]:
    """The phrases that `phrases=` asks for. `True` finds those of the corpus, or of several."""
    if isinstance(phrases, FoundPhrases):
        return phrases
    if phrases is not True:
        return listed_phrases(phrases)
    names: list[str] = []
    for text in [corpus] if isinstance(corpus, _core.Corpus) else corpus:
        found = Candidates.of(text, terms, usual_min_count(text), use)
        names += compress(found.names, found.is_phrase().tolist())
    return FoundPhrases(dict.fromkeys(names))


def listed_phrases(phrases: Phrases) -> list[str]:
    """The entries of a list, of a file, or of a table's first column."""
    if phrases is None or phrases is False:
        return []
    if isinstance(phrases, str) and " " in phrases and not os.path.exists(file_path(phrases)):
        raise UsageError(f"there is no file {phrases!r}: give even one phrase in a list")
    if isinstance(phrases, str | os.PathLike):
        return read_phrases(phrases)
    given: Any = phrases
    if hasattr(given, "columns"):
        first = next(iter(given.columns))
        given = given.column(first) if isinstance(given, Table) else given[first]
    entries = list(several(given, "phrases"))
    for entry in entries:
        if not isinstance(entry, str):
            raise UsageError(f"a phrase must be a string such as 'new york', not {in_brief(entry)}")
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
