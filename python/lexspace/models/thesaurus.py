"""A text's thesaurus: for each word or phrase, those that could stand in its place."""

import json
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from numbers import Real
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.candidates import SearchOptions, candidate_rows, describe_bounds
from .._base.options import Path, resources, several, whole
from .._base.results import Ranking
from .._base.vocabulary import Missing, Vocabulary, is_strict, pair_rows
from .._base.word_model import WordModel
from ..counting.contexts import Unit, Window
from ..errors import UsageError
from ..measures import checked
from ..space.explanation import Explanation, explanation_of
from ..text.corpus import Corpus, checked_corpus
from ..text.phrases import Phrases, phrase_list
from ..text.terms import Terms, terms_or_default

# A title warns of a word that occurs less often than this.
_ENOUGH = 20
# The answers for a word that occurs less often than this must stand out to be listed,
_COMMON = 300
# except for so many first ones, which are often right even when they do not.
_FEWEST = 5
# Most words of a kind, such as nouns, share some contexts. The score of an answer far down the
# list shows how many: of the one at a hundredth of the vocabulary, but within these ranks.
_BACKGROUND = 20, 50
# An answer stands out if it scores so many times that one's score, plus the margin.
_RATIO, _MARGIN = 1.1, 0.012
# An answer with this score is listed even among many others as good, as countries are.
_STRONG = 0.15
# People type an elided article with its noun, as the text spells them.
_ARTICLE = re.compile(r"^(?:l|un)['\u2019](?=\w)", re.IGNORECASE)


class Thesaurus(WordModel):
    """Words and phrases that have the same words just before and just after them.

    `lexspace.build` makes one, which answers the model's `neighbors`. It can be asked about any
    phrase of its `corpus`. Saved alone it has none, and knows only the phrases that it was given.
    """

    _kind = "thesaurus"

    def __init__(self, core: _core.Thesaurus, corpus: Corpus | None = None) -> None:
        self._core, self.corpus = core, corpus
        # These include the stop words and punctuation that are only contexts.
        self._entries = Vocabulary(core.entries())

    @classmethod
    def fit(
        cls,
        corpus: Corpus,
        *,
        terms: Terms | None = None,
        min_count: int = 5,
        within: Unit = "line",
        phrases: Phrases = False,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """Count what stands beside each word. The options are those of `Corpus.count`."""
        terms, use = terms_or_default(terms), resources(threads, memory, scratch)
        text = terms._text(checked_corpus(corpus)._core)
        options: _core.ThesaurusOptions = {
            "terms": terms._settings(text),
            "min_count": whole(min_count, "min_count", 0),
            "within": within,
        }
        listed = phrase_list(text, phrases, options["terms"], use)
        return cls(_core.Thesaurus.count(text, options, listed, use), corpus)

    @cached_property
    def vocabulary(self) -> Vocabulary:  # type: ignore[override]
        """The words and the stored phrases that can be looked up."""
        return Vocabulary(self._core.headwords())

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The context and the terms that were counted."""
        options = json.loads(self._core.settings())
        context = Window(2, mark="offset", within=options.pop("within"))
        return {"context": context._settings(), **options}

    def neighbors(
        self,
        word: str,
        k: int = 10,
        *,
        min_score: float | None = None,
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """What could stand in `word`'s place, best first, with one form of each word.

        A rare word's list ends after five, or after all that stand out, unless given a `min_score`.
        `candidates`, `min_count` and `max_count` narrow the search. `candidates` are listed even
        if they are weak, function words or forms of `word`.
        """
        return self.neighbors_many([word], k, min_score=min_score, **options)[0]

    def neighbors_many(
        self,
        words: Iterable[str],
        k: int = 10,
        *,
        min_score: float | None = None,
        **options: Unpack[SearchOptions],
    ) -> list[Ranking]:
        """`neighbors` for each word, on all threads."""
        words = self._without_articles(several(words, "words"))
        rows, filtered = candidate_rows(self._entries, options), options.get("candidates") is None
        checked("cosine", options.get("top"))
        if min_score is not None and not (isinstance(min_score, Real) and 0 <= min_score <= 1):
            raise UsageError(f"min_score must be a number from 0 to 1, not {min_score!r}")
        k, use = min(whole(k, "k"), len(self._entries)), resources(options.get("threads"))
        text = self._text_if(self._entries.find(words))
        rank = min(max(len(self._entries) // 100, _BACKGROUND[0]), _BACKGROUND[1])
        rankings = []
        for forms, hits in self._core.neighbors(words, text, max(k, rank), (rows, filtered), use):
            best, title = hits[:k], _title(forms) + describe_bounds(options)
            if min_score is not None:
                best = [(name, score) for name, score in best if score >= min_score]
            elif filtered and _uses(forms) < _COMMON:
                least = _outstanding(hits, rank)
                if (count := sum(score >= least for _, score in best)) < len(best):
                    best, title = best[: max(count, _FEWEST)], f"{title}: {_standing_out(count)}"
            rankings.append(Ranking(best, self._kind, title))
        return rankings

    def score(self, first: str, second: str) -> float:
        """How well each word fits the other's places, from 0 to 1."""
        return float(self.score_pairs([(first, second)])[0])

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        *,
        missing: Missing = "raise",
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for each pair. With `missing="nan"`, a pair with an unknown word gets NaN."""
        strict = is_strict(missing)
        rows = [self._without_articles(several(pair, "a pair")) for pair in pair_rows(pairs)]
        text = self._text_if(self._entries.pair_ids(rows, "nan"))
        return np.array(self._core.score_pairs(rows, text, strict, resources(threads)), float)

    def explain(
        self, first: str, second: str, *, k: int = 10, corpus: Corpus | None = None
    ) -> Explanation:
        """The contexts behind `score`, such as `-1:the` for `the` just before the word.

        With the `corpus` it also quotes lines. `k` is how many contexts of each kind it prints.
        """
        first, second = self._without_articles([first, second])
        text = self._text_if(self._entries.find([first, second]))
        words, score, rows = self._core.compare(first, second, text)
        return explanation_of(self, words, {self._kind: score}, self._kind, rows, k, corpus)

    def info(self) -> dict[str, Any]:
        return {"kind": self._kind, "words": len(self), **self.settings}

    def __repr__(self) -> str:
        return f"<Thesaurus: {len(self):,} entries>"

    def _without_articles(self, queries: Iterable[str]) -> list[str]:
        """`homme` for `l'homme`, unless that is an entry itself, as a name may be."""

        def bare(query: str) -> str:
            if isinstance(query, str) and _ARTICLE.match(query) and query not in self._entries:
                return _ARTICLE.sub("", query)
            return query

        return [bare(query) for query in queries]

    def _text_if(self, rows: NDArray[np.int64]) -> _core.Corpus | None:
        """The text, if one of the queries' `rows` is missing."""
        if self.corpus is None or rows.min(initial=0) >= 0:
            return None
        return Terms.from_settings(self.settings["terms"])._text(self.corpus._core)

    def _store(self) -> _core.Record:
        return self._core.store()

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls(_core.Thesaurus.restore(record))


def _outstanding(hits: list[tuple[str, float]], rank: int) -> float:
    """The least score that stands out among a query's best answers."""
    background = hits[rank - 1][1] if len(hits) >= rank else 0
    return min(_RATIO * background + _MARGIN, _STRONG)


def _standing_out(count: int) -> str:
    few = {0: "none stands out", 1: "only the first stands out"}
    return few.get(count, f"only the first {count} stand out")


def _uses(forms: list[tuple[str, int]]) -> int:
    return sum(uses for _, uses in forms)


def _title(forms: list[tuple[str, int]]) -> str:
    """Of a query and the other forms that count as one with it, each with its frequency."""
    (name, *others), uses = (form for form, _ in forms), _uses(forms)
    times = "once" if uses == 1 else f"{uses:,} times"
    times += f" with {', '.join(others)}" if others else ""
    doubt = ", too seldom to be sure" if uses < _ENOUGH else ""
    return f"neighbors of {name} (seen {times}{doubt})"
