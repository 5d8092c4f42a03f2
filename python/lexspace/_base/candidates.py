"""The options by which any search is narrowed to some of a vocabulary's words."""

from collections.abc import Iterable
from typing import Literal, TypeAlias, TypedDict

import numpy as np

from ..errors import InputError, UsageError
from .arrays import Ids
from .options import several, whole
from .vocabulary import Vocabulary

Role: TypeAlias = Literal["narrower", "broader"]
"""The side of the pair that a search's query stands on."""


class SearchOptions(TypedDict, total=False):
    """The options of every search."""

    candidates: Iterable[str] | None
    """Search only these words. Unknown ones are skipped."""
    min_count: int | None
    """Search only words that occur at least this often."""
    max_count: int | None
    """Search only words that occur at most this often."""
    top: int | None
    """How many features `slqs` and `apsyn` look at."""
    threads: int | None


def check_options(options: SearchOptions) -> None:
    """Refuse an option that no search has."""
    if unknown := options.keys() - SearchOptions.__annotations__.keys():
        choices = ", ".join(SearchOptions.__annotations__)
        raise UsageError(f"a search has no option {min(unknown)!r}: it has {choices}")


def candidate_rows(vocabulary: Vocabulary, options: SearchOptions) -> Ids | None:
    """The rows to search, in order. `None` is all of them."""
    check_options(options)
    words = options.get("candidates")
    least, most = options.get("min_count"), options.get("max_count")
    if words is None and not least and most is None:
        return None
    chosen = np.full(len(vocabulary), words is None)
    if words is not None:
        ids = vocabulary.find(several(words, "candidates"))
        chosen[ids[ids >= 0]] = True
    if least or most is not None:
        frequencies = vocabulary.frequencies
        least = whole(least or 0, "min_count", 0)
        most = 2**63 - 1 if most is None else whole(most, "max_count", least)
        if not frequencies.any():
            raise InputError("this model has no word frequencies: give candidates instead")
        chosen &= (frequencies >= least) & (frequencies <= most)
    return np.flatnonzero(chosen).astype(np.uint32)


def allowed_rows(vocabulary: Vocabulary, options: SearchOptions) -> Ids:
    """`candidate_rows`, always as an array."""
    rows = candidate_rows(vocabulary, options)
    return np.arange(len(vocabulary), dtype=np.uint32) if rows is None else rows


def describe_bounds(options: SearchOptions) -> str:
    """The frequency bounds, for a title."""
    least, most = options.get("min_count"), options.get("max_count")
    if most is None:
        return f", among words seen at least {least:,} times" if least else ""
    seen = f"{least:,} to {most:,}" if least else f"at most {most:,}"
    return f", among words seen {seen} times"
