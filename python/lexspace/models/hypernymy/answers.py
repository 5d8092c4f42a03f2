"""Searching a model, and the answers with their evidence."""

import json
import math
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, Self, overload

from ... import _core
from ..._base.candidates import Role, SearchOptions
from ..._base.options import refusing_surrogates, resources, whole, whole_or_none
from ..._base.results import Ranking
from ...errors import InputError

# To list k kinds, the 4k that are stated most often are scored, or at least 100.
_WEIGHED = 4
_FEWEST_WEIGHED = 100

# An answer with a lower score is no evidence, and a taxonomy takes it only as a guess.
WEAK = 0.07


class Found(NamedTuple):
    """One answer of a search."""

    name: str
    place: int
    """Its place among the candidates, if any were given."""
    score: float
    evidence: Literal["stated", "head", "inferred", "wording", "context"]
    sentences: int
    documents: int | None
    """`None` if the model does not know, as those of format version 1 do not."""


class Answers(Ranking):
    """`(word, score)` pairs, best first, which print and export with their evidence.

    `column("evidence")` says of each that sentences have `stated` it, that it follows from the
    `head` of a phrase, or that it is `inferred`.
    `column("sentences")` and `column("documents")` count where it is stated.
    """

    def __init__(self, found: Iterable[Found], title: str) -> None:
        rows: list[Any] = [(row.name, *row[2:]) for row in found]
        super().__init__(rows, "hypernymy", title)
        self.columns += ("evidence", "sentences", "documents")

    def __iter__(self) -> Iterator[tuple[str, float]]:
        return (row[:2] for row in self._rows)

    @overload
    def __getitem__(self, index: int) -> tuple[str, float]: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> tuple[str, float] | Self:
        return super().__getitem__(index) if isinstance(index, slice) else self._rows[index][:2]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __str__(self) -> str:
        return super().__str__() if self else super().__str__().partition("\n")[0]


def read(core: _core.Hypernymy, texts: Sequence[str], strict: bool = False) -> "_core.TermList":
    """Texts as the model's terms. If `strict`, one with no known word is an error."""
    with refusing_surrogates():
        return core.read(texts, strict)


def parts(core: _core.Hypernymy, narrower: str, broader: str) -> dict[str, Any]:
    """A pair's score, and all that it is made of."""
    facts: list[dict[str, Any]] = json.loads(core.parts(read(core, [narrower, broader])))
    return facts[0]


def search(
    core: _core.Hypernymy,
    queries: "_core.TermList",
    role: Role,
    k: int,
    min_score: float,
    candidates: "_core.TermList | None",
    options: SearchOptions,
) -> list[list[Found]]:
    """The best `k` answers to each query."""
    least = whole(options.get("min_count") or 0, "min_count", 0)
    how: _core.HypernymySearch = {
        "role": role,
        "k": whole(k, "k"),
        "min_score": min_score,
        "min_count": least,
        "max_count": whole_or_none(options.get("max_count"), "max_count", least),
    }
    found = json.loads(core.search(queries, how, candidates, resources(options.get("threads"))))
    return [[Found(**row) for row in rows] for rows in found]


def stated_kinds(
    core: _core.Hypernymy, query: "_core.TermList", k: int, min_score: float, options: SearchOptions
) -> list[Found]:
    """The `k` best stated kinds of a term: those with high scores and many sentences."""
    weighed = min(max(_WEIGHED * whole(k, "k"), _FEWEST_WEIGHED), sys.maxsize)
    [rows] = search(
        core, query, "broader", weighed, min_score, core.members(query, weighed), options
    )
    return sorted(rows, key=lambda row: -row.score * math.log1p(row.sentences))[:k]


def kinds(
    core: _core.Hypernymy, query: "_core.TermList", k: int, min_score: float, options: SearchOptions
) -> list[Found]:
    """The stated kinds of a term, and then the best of the others.

    By score alone, phrases such as "large animal" would come before every dog and cat.
    """
    rows = stated_kinds(core, query, k, min_score, options)
    if len(rows) < k:
        taken = {row.name for row in rows}
        [others] = search(core, query, "broader", k, min_score, None, options)
        rows += [row for row in others if row.name not in taken]
    return rows[:k]


def least_score(core: _core.Hypernymy, min_score: float | None) -> float:
    """`min_score`, checked, or else the score below which an answer is probably wrong."""
    if min_score is None:
        return core.min_score()
    if (
        isinstance(min_score, bool)
        or not isinstance(min_score, int | float)
        or not 0 <= min_score <= 1
    ):
        raise InputError(f"min_score must be a number from 0 to 1, not {min_score!r}")
    return float(min_score)
