"""Inducing a word's senses, describing them, and telling them apart in new text."""

import json
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from ... import _core
from ..._base.arrays import Floats
from ..._base.options import Path, one_of, resources, several, whole, whole_or_none
from ..._base.overlaps import without_overlaps
from ..._base.results import KeywordLines, Ranking, Table
from ..._base.settings import summarize
from ..._base.vocabulary import Missing
from ..._base.word_model import WordModel
from ...embedding.embedding import Embedding
from ...embedding.vectors import unit_rows
from ...errors import InputError, UnknownWordError, UsageError
from ...text.corpus import Corpus, checked_corpus
from ...text.terms import Terms, language_of, terms_or_default
from ..function_words import function_word_test
from .description import Sense, WordSenses
from .phrases import extended, joined
from .plurals import plurals_of
from .sentences import sides
from .similarity import MEASURES, Measure

# How far a sense's vector is drawn from its word's towards its contexts.
_PULL = 1.25
# Words beyond this many of the commonest have vectors too noisy to show as neighbours.
_FAMILIAR = 30_000


class Senses(WordModel):
    """The senses of some words, found by clustering their occurrences. See `Senses.induce`."""

    _kind = "senses"

    def __init__(self, core: _core.Senses) -> None:
        self._core = core
        self.embedding = Embedding._restore(core.embedding())
        self.vocabulary = self.embedding.vocabulary.subset(core.rows())
        self._bounds: list[int] = core.bounds().tolist()
        self._places = {row: place for place, row in enumerate(core.rows().tolist())}

    @classmethod
    def induce(
        cls,
        corpus: Corpus,
        embedding: Embedding,
        words: Iterable[str],
        *,
        senses: int | None = None,
        max_senses: int = 6,
        merge_above: float = 0.35,
        min_share: float = 0.04,
        window: int = 15,
        sample: int = 1000,
        seed: int = 0,
        terms: Terms | None = None,
        threads: int | None = None,
    ) -> Self:
        """Cluster each word's or phrase's occurrences by the vectors of the words around them.

        Args:
            senses: How many senses each word gets. By default the data decide.
            max_senses: The most that they may decide on.
            merge_above: Clusters with a higher cosine are one sense. Raise it for finer senses.
            min_share: The smallest share of a word's occurrences that makes a sense.
            window: How many words on each side, within the line, are an occurrence's context.
            sample: About how many occurrences of each word are clustered, drawn by `seed`.
            terms: How tokens become words. By default, as they did for the embedding.
        """
        if not isinstance(embedding, Embedding):
            kind = type(embedding).__name__
            raise UsageError(f"senses need an Embedding, such as space.svd(), not a {kind}")
        if terms is None and "terms" in embedding.settings:
            terms = Terms.from_settings(embedding.settings["terms"])
        terms, words = terms_or_default(terms), list(several(words, "words"))
        core = terms._text(checked_corpus(corpus)._core)
        core, known = joined(core, words, embedding.vocabulary, terms._settings(core))
        embedding = extended(embedding, known)
        rows = list(dict.fromkeys(embedding.vocabulary.ids(words).tolist()))
        if not rows:
            raise InputError("name at least one word to find the senses of")
        options: _core.SenseOptions = {
            "senses": whole_or_none(senses, "senses"),
            "max_senses": whole(max_senses, "max_senses"),
            "merge_above": merge_above,
            "min_share": min_share,
            "window": whole(window, "window"),
            "sample": whole(sample, "sample"),
            "seed": whole(seed, "seed", 0),
            "terms": terms._settings(core),
        }
        return cls(_core.Senses.induce(core, embedding._store(), rows, options, resources(threads)))

    @cached_property
    def settings(self) -> dict[str, Any]:
        """The settings that made the senses."""
        settings: dict[str, Any] = json.loads(self._core.settings())
        return settings

    @cached_property
    def vectors(self) -> Embedding:
        """A vector for each sense, named like `bank#1`, in the same space as `embedding`."""
        return Embedding(self._core.vectors(_PULL).reshape(len(self._labels), -1), self._labels)

    def __getitem__(self, word: str) -> WordSenses:
        """`senses[word]`: `describe(word)`."""
        return self.describe(word)

    def describe(self, word: str, k: int = 8, examples: int = 3) -> WordSenses:
        """A word's senses, each with `k` contexts and neighbours and some of its real sentences.

        Twenty contexts and five sentences are kept for each sense; `concordance` finds more.
        """
        place, k, examples = self._place(word), whole(k, "k"), whole(examples, "examples", 0)
        span, known = self._span(place), self.embedding.vocabulary
        (own,) = known.names([self._core.rows()[place]])
        others = self._familiar(self._is_function_word(own))
        others = others[others != self._core.rows()[place]]

        def nearest(senses: list[int], most: int) -> list[Ranking]:
            found = self.embedding.nearest(self.vectors.vectors[senses], most, among=others)
            return [
                Ranking(zip(known.names(ids[ids >= 0]), cosines.tolist(), strict=False), "cosine")
                for ids, cosines in zip(*found, strict=True)
            ]

        found, near = [], without_overlaps(nearest, list(span), [own] * len(span), k, known)
        for sense, name, words in zip(span, self._names(place), near, strict=True):
            kept = json.loads(self._core.description(sense))
            lines = map(tuple, kept["examples"][:examples])
            found.append(
                Sense(
                    name,
                    float(self._core.shares()[sense]),
                    Ranking(map(tuple, kept["contexts"][:k]), "typicality", f"contexts of {name}"),
                    Ranking(words, "cosine", f"near {name}"),
                    KeywordLines(("left", "word", "right", "source"), lines),
                )
            )
        senses = WordSenses(found)
        senses.uses = int(self.frequencies[place])
        return senses

    def table(
        self, words: Iterable[str] | None = None, k: int = 6
    ) -> Table[tuple[str, float, str]]:
        """One row for each sense of each word: its name, its share and its first `k` contexts."""
        k, shares, rows = whole(k, "k"), self._core.shares().tolist(), []
        for place in map(self._place, several(self.words if words is None else words, "words")):
            for sense, name in zip(self._span(place), self._names(place), strict=True):
                contexts = json.loads(self._core.description(sense))["contexts"][:k]
                rows.append((name, shares[sense], ", ".join(word for word, _ in contexts)))
        return Table(("sense", "share", "contexts"), rows)

    def info(self) -> dict[str, Any]:
        size = {"words": len(self), "senses found": self._bounds[-1], "dim": self.embedding.dim}
        return {"kind": self._kind, **size, **summarize(self.settings)}

    def __repr__(self) -> str:
        return f"<Senses: {self._bounds[-1]:,} senses of {len(self):,} words>"

    def pick(self, word: str, sentence: str) -> str:
        """The likeliest sense of `word` in a sentence, such as `"bank#2"`."""
        return self.probabilities(word, sentence).words[0]

    def probabilities(self, word: str, sentence: str) -> Ranking:
        """How likely each sense of `word` is in a sentence, the likeliest first.

        The word's first occurrence is meant, unless another is marked as in `two <b>banks</b>`.
        """
        place = self._place(word)
        (chances,) = self._in_context([(place, sentence)])
        ranked = sorted(zip(self._names(place), chances, strict=True), key=lambda pair: -pair[1])
        return Ranking(ranked, "probability", f"senses of {self.words[place]}")

    def score(self, first: str, second: str, measure: Measure = "max_sim") -> float:
        """The similarity of two words out of context; see `score_pairs`."""
        return float(self.score_pairs([(first, second)], measure)[0])

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        measure: Measure = "max_sim",
        *,
        missing: Missing = "raise",
    ) -> NDArray[np.float64]:
        """`score_in_context` without contexts: a sense is as likely as its share of the corpus."""
        return self._score(self.embedding.vocabulary.pair_ids(pairs, missing), measure, {})

    def score_in_context(
        self,
        pairs: Iterable[Sequence[str]],
        contexts: Iterable[Sequence[str]],
        measure: Measure = "avg_sim_c",
    ) -> NDArray[np.float64]:
        """The similarity of each pair of words, given a pair of sentences; NaN if one is unknown.

        `avg_sim` is the mean cosine over all pairs of senses, and `max_sim` the largest.
        `avg_sim_c` weights each by both senses' probabilities in context, and `max_sim_c` takes
        the two likeliest senses. A word without induced senses has one: its own vector.
        """
        rows = self.embedding.vocabulary.pair_ids(pairs, "nan")
        given = [list(several(both, "a pair's contexts")) for both in several(contexts, "contexts")]
        if len(given) != len(rows) or any(len(both) != 2 for both in given):
            raise InputError(f"give two sentences for each of the {len(rows)} pairs")
        queries = {
            (pair, side): (self._places[row], given[pair][side])
            for pair, both in enumerate(rows.tolist())
            for side, row in enumerate(both)
            if row in self._places
        }
        chances = self._in_context(list(queries.values()))
        return self._score(rows, measure, dict(zip(queries, chances, strict=True)))

    def concordance(
        self,
        corpus: Corpus,
        word: str | None = None,
        sense: int | None = None,
        *,
        width: int = 8,
        limit: int | None = 100,
    ) -> Table[tuple[Any, ...]]:
        """The first occurrences in any corpus, each with its sense: of all words, or of one.

        `sense=2` keeps only those of the word's second sense, and `limit=None` returns all.
        """
        places = range(len(self)) if word is None else range(at := self._place(word), at + 1)
        if sense is not None:
            if word is None:
                raise UsageError("sense= needs the word that it is a sense of")
            span = self._span(places.start)
            sense = span[one_of(sense, "sense", range(1, len(span) + 1)) - 1]
        shown = whole(width, "width", 0), sys.maxsize if limit is None else whole(limit, "limit", 0)
        found = self._core.concordance(
            self._text(corpus), (places.start, places.stop), sense, *shown
        )
        return KeywordLines(
            ("sense", "probability", "left", "word", "right", "source"),
            [(self._labels[best], chance, *line) for best, chance, line in found],
        )

    def relabel(
        self,
        corpus: Corpus,
        *,
        plurals: bool | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Corpus:
        """The corpus with each occurrence of the words written as its sense, such as `bank#1`.

        With `plurals`, "banks" is labelled as "bank" is, unless it has senses of its own. That is
        the default for English text. A stemmer or a lemma layer has already joined the two.
        """
        text, labeller, terms = self._text(corpus), self._core, self.settings["terms"]
        is_folded = terms["stem"] or terms["lemma"]
        if not is_folded and (
            language_of(corpus._core) == "english" if plurals is None else plurals
        ):
            words = {self._forms(place)[0].rpartition("#")[0] for place in range(len(self))}
            lemmas = plurals_of(words, corpus, terms) | terms["lemmas"]
            options = self.settings | {"terms": terms | {"lemmas": lemmas}}
            labeller = _core.Senses.restore(labeller.store().with_value("options", options))
        forms = [form for place in range(len(self)) for form in self._forms(place)]
        core = labeller.relabel(text, forms, resources(threads, memory, scratch))
        return Corpus(core, corpus._metadata)

    def _familiar(self, with_function_words: bool) -> NDArray[np.int64]:
        """The rows of the words that may be a sense's neighbours."""
        rows = np.argsort(-self._core.frequencies().view(np.int64), kind="stable")[:_FAMILIAR]
        if with_function_words:
            return rows
        names = self.embedding.vocabulary.names(rows)
        return rows[[not self._is_function_word(name) for name in names]]

    @cached_property
    def _is_function_word(self) -> Callable[[str], bool]:
        return function_word_test(self.embedding.vocabulary, self.settings["terms"]["tag"])

    def _text(self, corpus: Corpus) -> _core.Corpus:
        """The corpus with each phrase that has senses as one token."""
        terms = self.settings["terms"]
        text = Terms.from_settings(terms)._text(checked_corpus(corpus)._core)
        return joined(text, self.words, self.vocabulary, terms)[0]

    def _in_context(self, queries: list[tuple[int, str]]) -> list[list[float]]:
        """The probabilities of the senses for each `(place of the word, sentence)`."""
        rows, terms = self._core.rows().tolist(), self.settings["terms"]
        named = [(self.words[place], rows[place], sentence) for place, sentence in queries]
        # Text that was counted exactly as given has no use for the tokeniser.
        around = sides(self._core, named, terms, tokenised=not terms["normalize"])
        return self._core.probabilities(
            [(place, *both) for (place, _), both in zip(queries, around, strict=True)]
        )

    def _score(
        self, rows: NDArray[np.int64], measure: str, chances: dict[tuple[int, int], list[float]]
    ) -> NDArray[np.float64]:
        formula, shares = MEASURES[one_of(measure, "measure", MEASURES)], self._core.shares()

        def senses(pair: int, side: int) -> tuple[Floats, Floats]:
            row = int(rows[pair, side])
            if row not in self._places:
                return unit_rows(self.embedding.vectors[[row]]), np.ones(1)
            span = self._span(self._places[row])
            likely = chances.get((pair, side), shares[span])
            return unit_rows(self.vectors.vectors[span]), np.asarray(likely, np.float64)

        scores = np.full(len(rows), np.nan)
        for pair in np.flatnonzero((rows >= 0).all(axis=1)).tolist():
            (u, p), (v, q) = senses(pair, 0), senses(pair, 1)
            scores[pair] = formula(u @ v.T, p, q)
        return scores

    @cached_property
    def _labels(self) -> list[str]:
        return [name for place in range(len(self)) for name in self._names(place)]

    def _place(self, word: str) -> int:
        place = self._places.get(self.embedding.vocabulary.id(word))
        if place is None:
            raise UnknownWordError(f"no senses were induced for {word!r}: add it to the words")
        return place

    def _span(self, place: int) -> range:
        return range(self._bounds[place], self._bounds[place + 1])

    def _forms(self, place: int) -> list[str]:
        """A word's senses as they are written in a relabelled corpus, which has its own tags."""
        word = self.words[place]
        bare = word.rpartition("_")[0] if self.settings["terms"]["tag"] else word
        return [f"{bare}#{number + 1}" for number in range(len(self._span(place)))]

    def _names(self, place: int) -> list[str]:
        """A word's senses as a relabelled corpus counts them: `bank#1`, or with tags `bank#1_n`."""
        word = self.words[place]
        return [form + word[form.rindex("#") :] for form in self._forms(place)]

    def _store(self) -> _core.Record:
        return self._core.store()

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls(_core.Senses.restore(record))
