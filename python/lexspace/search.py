"""Searching a space's whole vocabulary."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from itertools import compress
from operator import not_
from typing import Literal, TypeAlias, TypedDict, Unpack

import numpy as np

from ._arrays import Ids
from ._options import Resources, resources, several, to_json, whole
from .errors import InputError, UsageError
from .measures import Measure, checked, is_distance, name_of
from .results import Ranking
from .row import Row
from .scoring import Query, Scoring, Word, call
from .vocabulary import Vocabulary

Role: TypeAlias = Literal["narrower", "broader"]

INCLUSION = "clarke_de"
"""The measure of `broader`, `narrower` and `explain`, unless another is named."""

# In a smaller corpus, frequencies say too little to narrow a search by.
_FEWEST_TOKENS = 100_000
# A word that is more than one in this many tokens is nearly always a function word.
_FUNCTION_WORD = 3000
# A word that is at least one in this many tokens has a row that chance does not decide.
_FAMILIAR_WORD = 100_000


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


class Searching(Scoring):
    """The part of `Space` that finds the best `k` words, exactly.

    A search leaves out the query itself and words that share no context with it. Equal scores
    keep the vocabulary's order, and NaN comes last.
    """

    def neighbors(
        self,
        word: Word,
        k: int = 10,
        measure: Measure = "cosine",
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """The words with the best `score(word, other, measure)`, best first.

        `candidates`, `min_count` and `max_count` narrow the search. Without them, a row from
        `infer` is compared with the words that make up at least 1 in 100,000 tokens.
        """
        return self.neighbors_many([word], k, measure, **options)[0]

    def neighbors_many(
        self,
        words: Iterable[Word],
        k: int = 10,
        measure: Measure = "cosine",
        **options: Unpack[SearchOptions],
    ) -> list[Ranking]:
        """`neighbors` for each word, much faster than one by one."""
        words = list(several(words, "words"))
        search = partial(
            self._search, k=k, measure=measure, role="narrower", title="neighbors of {}"
        )
        inferred = [isinstance(word, Row) and word.id is None for word in words]
        if not (any(inferred) and self._wants_bounds(options)):
            return search(words, options=options)
        bounded: SearchOptions = {**options, "min_count": self._tokens // _FAMILIAR_WORD}
        new = iter(search(list(compress(words, inferred)), options=bounded))
        known = iter(search(list(compress(words, map(not_, inferred))), options=options))
        return [next(new if is_new else known) for is_new in inferred]

    def broader(
        self,
        word: Word,
        k: int = 10,
        measure: Measure = INCLUSION,
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """What `word` may be a kind of: the words with the best `score(word, other, measure)`.

        Function words include every word's contexts. So, unless you give `candidates`, `min_count`
        or `max_count`, it searches the words that are at least as frequent as `word` and make up at
        most 1 in 3,000 tokens. `min_count=0` searches all.
        """
        options = self._with_default_bounds(word, "narrower", options)
        return self._search([word], k, measure, "narrower", "broader than {}", options)[0]

    def narrower(
        self,
        word: Word,
        k: int = 10,
        measure: Measure = INCLUSION,
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """What may be kinds of `word`: the words with the best `score(other, word, measure)`.

        The few contexts of a rare word are included by chance. So, unless you give `candidates`,
        `min_count` or `max_count`, it searches the words whose frequency is between 2 * sqrt(f) and
        `word`'s own, f. `min_count=0` searches all.
        """
        options = self._with_default_bounds(word, "broader", options)
        return self._search([word], k, measure, "broader", "narrower than {}", options)[0]

    def _with_default_bounds(self, word: Word, role: Role, options: SearchOptions) -> SearchOptions:
        if not self._wants_bounds(options):
            return options
        query = self._query(word)
        own = int(self.frequencies[query]) if isinstance(query, int) else 0
        if role == "narrower":
            most = max(self._tokens // _FUNCTION_WORD, 2 * own)
            return {**options, "min_count": own, "max_count": most}
        if own == 0:
            return options
        return {**options, "min_count": min(math.isqrt(4 * own), own // 2), "max_count": own}

    def _wants_bounds(self, options: SearchOptions) -> bool:
        given = map(options.get, ("candidates", "min_count", "max_count"))
        return all(option is None for option in given) and self._tokens >= _FEWEST_TOKENS

    @cached_property
    def _tokens(self) -> int:
        return int(self.frequencies.sum())

    def _search(
        self,
        words: list[Word],
        k: int,
        measure: Measure,
        role: Role,
        title: str,
        options: SearchOptions,
    ) -> list[Ranking]:
        """`role` is the side of the pair that the query stands on."""
        candidates = candidate_rows(self.vocabulary, options)
        search = {"measure": checked(measure, options.get("top")), "role": role, "k": whole(k, "k")}
        queries = list(map(self._query, words))
        use = resources(options.get("threads"))
        if callable(measure):
            rows = map(self._as_row, words)
            found = [self._search_by(measure, row, candidates, role, use)[:k] for row in rows]
        else:
            found = self._scorer.search(queries, candidates, to_json(search), use)
        names = (it.word if isinstance(it, Row) else self._held_as(it) for it in words)
        return [
            Ranking(hits, name_of(measure), title.format(name) + describe_bounds(options))
            for name, hits in zip(names, found, strict=True)
        ]

    def _held_as(self, word: str) -> str:
        return self.vocabulary.names([self.vocabulary.id(word)])[0]

    def _search_by(
        self,
        measure: Callable[[Row, Row], float],
        row: Row,
        candidates: Ids | None,
        role: Role,
        use: Resources,
    ) -> list[tuple[str, float]]:
        """Every word that a search may give, in the order of your own measure."""
        ids = np.sort(self.vocabulary.ids(self._sharing(self._query(row), candidates, use)))
        others = map(self._row, ids.tolist())
        pairs = ((row, other) if role == "narrower" else (other, row) for other in others)
        scores = np.array([call(measure, *pair) for pair in pairs])
        order = np.argsort(scores if is_distance(measure) else -scores, kind="stable")
        return list(zip(self.vocabulary.names(ids[order]), scores[order].tolist(), strict=True))

    def _sharing(self, query: Query, candidates: Ids | None, use: Resources) -> list[str]:
        """The words that share a context with the query: all that a cosine search finds."""
        search = {"measure": checked("cosine", None), "role": "narrower", "k": len(self) + 1}
        (found,) = self._scorer.search([query], candidates, to_json(search), use)
        return [word for word, _ in found]


def candidate_rows(vocabulary: Vocabulary, options: SearchOptions) -> Ids | None:
    """The rows to search, in order. `None` is all of them."""
    if unknown := options.keys() - SearchOptions.__annotations__.keys():
        choices = ", ".join(SearchOptions.__annotations__)
        raise UsageError(f"a search has no option {min(unknown)!r}: it has {choices}")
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
