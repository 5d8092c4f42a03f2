"""Finding the best `k` words of a space, exactly."""

import math
from collections.abc import Callable
from functools import partial
from itertools import compress
from operator import not_
from typing import TYPE_CHECKING

import numpy as np

from .. import _core
from .._base.arrays import Ids
from .._base.candidates import Role, SearchOptions, candidate_rows, describe_bounds
from .._base.options import Resources, resources, whole
from .._base.overlaps import without_overlaps
from .._base.results import Ranking
from ..measures import Measure, call, checked, is_distance, name_of
from .row import Query, Row, Word

if TYPE_CHECKING:
    from .space import Space

# In a smaller corpus, frequencies say too little to narrow a search by.
_FEWEST_TOKENS = 100_000
# A word that is more than one in this many tokens is nearly always a function word.
_FUNCTION_WORD = 3000
# A word that is at least one in this many tokens has a row that chance does not decide.
_FAMILIAR_WORD = 100_000


def neighbors(
    space: "Space", words: list[Word], k: int, measure: Measure, options: SearchOptions
) -> list[Ranking]:
    """See `Space.neighbors_many`."""
    search = partial(_neighbors, space, k=k, measure=measure)
    inferred = [isinstance(word, Row) and word.id is None and not word.frequency for word in words]
    if not (any(inferred) and _wants_bounds(space, options)):
        return search(words, options=options)
    bounded: SearchOptions = {**options, "min_count": space._tokens // _FAMILIAR_WORD}
    new = iter(search(list(compress(words, inferred)), options=bounded))
    known = iter(search(list(compress(words, map(not_, inferred))), options=options))
    return [next(new if is_new else known) for is_new in inferred]


def _neighbors(
    space: "Space", words: list[Word], k: int, measure: Measure, options: SearchOptions
) -> list[Ranking]:
    search = partial(
        _search, space, measure=measure, role="narrower", title="neighbors of {}", options=options
    )
    has_phrases = space.settings.get("phrases") or any(getattr(w, "frequency", 0) for w in words)
    if not has_phrases or options.get("candidates") is not None:
        return search(words, k)
    names = [word.word if isinstance(word, Row) else _held_as(space, word) for word in words]
    return without_overlaps(search, words, names, k, space.vocabulary)


def entailments(
    space: "Space", word: Word, k: int, measure: Measure, role: Role, options: SearchOptions
) -> Ranking:
    """See `Space.broader`, where the word's role is the narrower, and `Space.narrower`."""
    title = "broader than {}" if role == "narrower" else "narrower than {}"
    options = _with_default_bounds(space, word, role, options)
    return _search(space, [word], k, measure, role, title, options)[0]


def _with_default_bounds(
    space: "Space", word: Word, role: Role, options: SearchOptions
) -> SearchOptions:
    if not _wants_bounds(space, options):
        return options
    query = space._query(word)
    own = int(space.frequencies[query]) if isinstance(query, int) else 0
    own = own or getattr(word, "frequency", None) or 0
    if role == "narrower":
        most = max(space._tokens // _FUNCTION_WORD, 2 * own)
        return {**options, "min_count": own, "max_count": most}
    if own == 0:
        return options
    return {**options, "min_count": min(math.isqrt(4 * own), own // 2), "max_count": own}


def _wants_bounds(space: "Space", options: SearchOptions) -> bool:
    given = map(options.get, ("candidates", "min_count", "max_count"))
    return all(option is None for option in given) and space._tokens >= _FEWEST_TOKENS


def _search(
    space: "Space",
    words: list[Word],
    k: int,
    measure: Measure,
    role: Role,
    title: str,
    options: SearchOptions,
) -> list[Ranking]:
    """`role` is the side of the pair that the query stands on."""
    candidates = candidate_rows(space.vocabulary, options)
    search: _core.SearchRequest = {
        "measure": checked(measure, options.get("top")),
        "role": role,
        "k": whole(k, "k"),
    }
    queries = list(map(space._query, words))
    use = resources(options.get("threads"))
    if callable(measure):
        rows = map(space._as_row, words)
        found = [_search_by(space, measure, row, candidates, role, use)[:k] for row in rows]
    else:
        found = space._scorer.search(queries, candidates, search, use)
    names = (word.word if isinstance(word, Row) else _held_as(space, word) for word in words)
    return [
        Ranking(hits, name_of(measure), title.format(name) + describe_bounds(options))
        for name, hits in zip(names, found, strict=True)
    ]


def _held_as(space: "Space", word: str) -> str:
    return space.vocabulary.names([space.vocabulary.id(word)])[0]


def _search_by(
    space: "Space",
    measure: Callable[[Row, Row], float],
    row: Row,
    candidates: Ids | None,
    role: Role,
    use: Resources,
) -> list[tuple[str, float]]:
    """Every word that a search may give, in the order of your own measure."""
    ids = np.sort(space.vocabulary.ids(_sharing(space, space._query(row), candidates, use)))
    others = map(space._row, ids.tolist())
    pairs = ((row, other) if role == "narrower" else (other, row) for other in others)
    scores = np.array([call(measure, *pair) for pair in pairs])
    order = np.argsort(scores if is_distance(measure) else -scores, kind="stable")
    return list(zip(space.vocabulary.names(ids[order]), scores[order].tolist(), strict=True))


def _sharing(space: "Space", query: Query, candidates: Ids | None, use: Resources) -> list[str]:
    """The words that share a context with the query: all that a cosine search finds."""
    search: _core.SearchRequest = {
        "measure": checked("cosine", None),
        "role": "narrower",
        "k": len(space) + 1,
    }
    (found,) = space._scorer.search([query], candidates, search, use)
    return [word for word, _ in found]
