"""A text's thesaurus: for each word or phrase, those that could stand in its place."""

import json
from collections.abc import Iterable, Sequence
from functools import cached_property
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
from ..measures import checked
from ..space.explanation import Explanation, explanation_of
from ..text.corpus import Corpus, checked_corpus
from ..text.phrases import Phrases, phrase_list
from ..text.terms import Terms, terms_or_default

# A title warns of a word that occurs less often than this.
_ENOUGH = 20


class Thesaurus(WordModel):
    """Words and phrases that have the same words just before and just after them.

    `lexspace.build` makes one, which answers the model's `neighbors`. It can be asked about any
    phrase of its `corpus`. Saved alone it has none, and knows only the phrases that it was given.
    """

    _kind = "thesaurus"

    def __init__(self, core: _core.Thesaurus, corpus: Corpus | None = None) -> None:
        self._core, self.corpus = core, corpus
        self.vocabulary = Vocabulary(core.entries())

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
    def settings(self) -> dict[str, Any]:
        """The context and the terms that were counted."""
        options = json.loads(self._core.settings())
        context = Window(2, mark="offset", within=options.pop("within"))
        return {"context": context._settings(), **options}

    def neighbors(self, word: str, k: int = 10, **options: Unpack[SearchOptions]) -> Ranking:
        """What could stand in `word`'s place, best first, with one form of each word.

        `candidates`, `min_count` and `max_count` narrow the search. `candidates` are listed even
        if they are function words or forms of `word`.
        """
        return self.neighbors_many([word], k, **options)[0]

    def neighbors_many(
        self, words: Iterable[str], k: int = 10, **options: Unpack[SearchOptions]
    ) -> list[Ranking]:
        """`neighbors` for each word, on all threads."""
        words, rows = list(several(words, "words")), candidate_rows(self.vocabulary, options)
        checked("cosine", options.get("top"))
        k, use = min(whole(k, "k"), len(self)), resources(options.get("threads"))
        text, filtered = (
            self._text_if(self.vocabulary.find(words)),
            options.get("candidates") is None,
        )
        found = self._core.neighbors(words, text, k, (rows, filtered), use)
        return [
            Ranking(hits, self._kind, _title(name, frequency) + describe_bounds(options))
            for name, frequency, hits in found
        ]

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
        rows = list(pair_rows(pairs))
        text = self._text_if(self.vocabulary.pair_ids(rows, "nan"))
        return np.array(self._core.score_pairs(rows, text, strict, resources(threads)), float)

    def explain(
        self, first: str, second: str, *, k: int = 10, corpus: Corpus | None = None
    ) -> Explanation:
        """The contexts behind `score`, such as `-1:the` for `the` just before the word.

        With the `corpus` it also quotes lines. `k` is how many contexts of each kind it prints.
        """
        text = self._text_if(self.vocabulary.find([first, second]))
        words, score, rows = self._core.compare(first, second, text)
        return explanation_of(self, words, {self._kind: score}, self._kind, rows, k, corpus)

    def info(self) -> dict[str, Any]:
        return {"kind": self._kind, "words": len(self), **self.settings}

    def __repr__(self) -> str:
        return f"<Thesaurus: {len(self):,} entries>"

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


def _title(name: str, frequency: int) -> str:
    times = "once" if frequency == 1 else f"{frequency:,} times"
    doubt = ", too seldom to be sure" if frequency < _ENOUGH else ""
    return f"neighbors of {name} (seen {times}{doubt})"
