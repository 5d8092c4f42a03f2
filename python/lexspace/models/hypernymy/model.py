"""Fitting and querying the hypernymy model."""

import json
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from ... import _core
from ..._base.candidates import Role, SearchOptions, candidate_rows, describe_bounds
from ..._base.options import Path, one_of, resources, several, whole
from ..._base.results import Ranking, Table
from ..._base.vocabulary import Missing, Vocabulary
from ..._base.word_model import WordModel
from ...errors import UsageError
from ...text.corpus import Corpus, checked_corpus
from ...text.terms import Terms, terms_or_default
from .evidence import Evidence, gather
from .gaps import lacking
from .literals import tokenised

Patterns = Iterable[str] | Mapping[str, float]


class Hypernymy(WordModel):
    """Scores how far one word is a kind of another. Make one with `Hypernymy.fit`.

    It finds statements such as "poodles and other dogs", lets each word inherit what is stated of
    words that are used like it, and ranks by the inclusion of contexts where nothing is stated.
    """

    _kind = "hypernymy"

    def __init__(self, core: _core.Hypernymy) -> None:
        self._core = core
        self.vocabulary = Vocabulary(core.words())

    @classmethod
    def fit(
        cls,
        corpus: Corpus,
        *,
        terms: Terms | None = None,
        min_count: int = 5,
        patterns: Patterns | None = None,
        english: bool | None = None,
        function_words: Path | Iterable[str] | None = None,
        head: Literal["last", "first"] = "last",
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """Learn from a corpus alone, with no lexicon, examples or pretrained model.

        Args:
            terms: How tokens become words. English plurals are folded unless this names a stemmer
                or lemmas.
            min_count: Words that occur less often are left out, unless a pattern matches them.
            patterns: Your own patterns in place of `english_patterns()`, such as `"Y ,? wie X"`,
                or a mapping from each to the weight of one match. `X` is the narrower word or a
                list of them, `Y` the broader, `a|b` either word, and `a?` an optional word.
            english: Whether the text is English. By default its commonest words decide.
            function_words: Words that may open a phrase without being part of it, such as
                articles: a language (see `stop_words`), a collection, or a file.
            head: Whether a phrase's head is its `"last"` noun, or its `"first"` as in French.
            threads: How many threads to use. The default is one for each core.
            memory: A budget such as `"2GB"`, beyond which work goes through scratch files.
            scratch: The folder for those files.
        """
        text = checked_corpus(corpus)._core
        options: _core.HypernymyOptions = {
            "terms": terms_or_default(terms)._settings(text),
            "min_count": whole(min_count, "min_count", 0),
            "patterns": None if patterns is None else _weighted(patterns, corpus),
            "english": english,
            "function_words": Terms(stop_words=function_words)._plain_settings()["stop_words"],
            "head_first": one_of(head, "head", ("last", "first")) == "first",
        }
        use = resources(threads, memory, scratch)
        return cls(_core.Hypernymy.fit(text, options, use))

    @staticmethod
    def english_patterns() -> dict[str, float]:
        """The built-in patterns with their weights, to read or to extend."""
        return dict(_core.Hypernymy.english_patterns())

    def score(self, narrower: str, broader: str) -> float:
        """How far `narrower` is a kind of `broader`, from 0 to 1. It is not a probability."""
        return float(self.score_pairs([(narrower, broader)])[0])

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        *,
        missing: Missing = "raise",
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for each `(narrower, broader)` pair.

        With `missing="nan"` a pair with an unknown word gets NaN instead of raising an error.
        """
        ids = self.vocabulary.pair_ids(pairs, missing)
        known = (ids >= 0).all(axis=1)
        scores = np.full(len(ids), np.nan)
        chosen = ids[known].astype(np.uint32).ravel()
        scores[known] = self._core.score_pairs(chosen, resources(threads))
        return scores

    def broader(self, word: str, k: int = 10, **options: Unpack[SearchOptions]) -> Ranking:
        """What `word` is a kind of: the words with the best `score(word, other)` above 0.

        `candidates`, `min_count` and `max_count` narrow the search.
        """
        return self._search(word, k, "narrower", "broader than", options)

    def narrower(self, word: str, k: int = 10, **options: Unpack[SearchOptions]) -> Ranking:
        """The kinds of `word`: the words with the best `score(other, word)` above 0."""
        return self._search(word, k, "broader", "narrower than", options)

    def explain(
        self, narrower: str, broader: str, *, k: int = 5, corpus: Corpus | None = None
    ) -> Evidence:
        """What a score is made of, with the sentences that support it.

        The model keeps those sentences itself. A `corpus` adds lines that hold both words. `k` is
        the most routes, and lines, that are shown.
        """
        if corpus is not None:
            checked_corpus(corpus)
        return gather(self, narrower, broader, whole(k, "k"), corpus)

    def links(self) -> Table[tuple[str, str, int]]:
        """`(narrower, broader, matches)` for each pair that a pattern links, most matches first."""
        links = self._core.links().reshape(-1, 3).astype(np.int64)
        narrower, broader, matches = links[np.argsort(-links[:, 2], kind="stable")].T
        names = self.vocabulary.names
        rows = zip(names(narrower), names(broader), matches.tolist(), strict=True)
        return Table(("narrower", "broader", "matches"), rows)

    @cached_property
    def _settings(self) -> dict[str, Any]:
        settings: dict[str, Any] = json.loads(self._core.settings())
        return settings

    @property
    def patterns(self) -> Table[tuple[str, float, int]]:
        """`(pattern, weight, matches)` for each pattern that was looked for."""
        found = zip(self._settings["patterns"], self._settings["matches"], strict=True)
        rows = ((pattern, weight, matches) for (pattern, weight), matches in found)
        return Table(("pattern", "weight", "matches"), rows)

    @property
    def lacking(self) -> list[str]:
        """The evidence that the corpus did not give, in plain sentences. Empty if it gave all."""
        return lacking(self._settings)

    def info(self) -> dict[str, Any]:
        settings = self._settings
        return {
            "kind": self._kind,
            "words": len(self),
            "patterns": len(settings["patterns"]),
            "matches": sum(settings["matches"]),
            "links": self._core.link_count(),
            **{it: settings[it] for it in ("linked_words", "tokens", "english", "tagged")},
            "min_count": settings["min_count"],
            "stem": settings["terms"]["stem"],
            "lacking": self.lacking,
        }

    def __repr__(self) -> str:
        size = f"<Hypernymy: {len(self):,} words, {self._core.link_count():,} links from patterns>"
        return "\n".join([size, *self.lacking])

    def _search(self, word: str, k: int, role: Role, title: str, options: SearchOptions) -> Ranking:
        if options.get("top") is not None:
            raise UsageError("top= belongs to a space's measures slqs and apsyn")
        row = self.vocabulary.id(word)
        title += f" {self.vocabulary.names([row])[0]}"
        hits = self._core.search(
            row,
            role,
            whole(k, "k"),
            candidate_rows(self.vocabulary, options),
            resources(options.get("threads")),
        )
        if not any(self._settings["matches"]):
            title += ", by inclusion alone (no pattern matched)"
        return Ranking(hits, "hypernymy", title + describe_bounds(options))

    def _store(self) -> _core.Record:
        return self._core.store()

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls(_core.Hypernymy.restore(record))


def _weighted(patterns: Patterns, corpus: Corpus) -> list[tuple[str, float]]:
    if isinstance(patterns, Mapping):
        given = list(patterns.items())
    else:
        given = [(pattern, 1.0) for pattern in several(patterns, "patterns")]
    raw = corpus.info()["split"] == "unicode"
    return [(tokenised(it) if raw and isinstance(it, str) else it, weight) for it, weight in given]
