"""Fitting and querying the hypernymy model."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Literal, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from ... import _core
from ..._base.candidates import Role, SearchOptions, check_options, describe_bounds
from ..._base.options import Path, flag, one_of, resources, several, whole
from ..._base.results import Table
from ..._base.vocabulary import Missing, Vocabulary, is_strict, pair_rows
from ..._base.word_model import WordModel
from ...errors import InputError, UsageError, in_brief
from ...text.corpus import Corpus, checked_corpus
from ...text.terms import Terms, terms_or_default
from .answers import Answers, kinds, least_score, read, search
from .arranging import arrange, check_size, distinct
from .evidence import Evidence, gather, lines_with_both
from .gaps import lacking
from .literals import tokenised
from .related import FIRM, connections, kinds_below
from .taxonomy import Taxonomy

Patterns = Iterable[str] | Mapping[str, float]


class Hypernymy(WordModel):
    """Scores how far one word or phrase is a kind of another. Make one with `Hypernymy.fit`.

    It finds statements such as "poodles and other dogs", and lets each word inherit what is stated
    of words that are used like it, and each phrase what is stated of its head.
    """

    _kind = "hypernymy"

    def __init__(self, core: _core.Hypernymy) -> None:
        self._core = core
        self.vocabulary = Vocabulary(core.words())
        self._candidates: tuple[list[str], _core.TermList] | None = None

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
                or lemmas, and hyphenated words always stay whole.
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
        # Cut at its hyphen, "a sea-lion is a seal" would say that a lion is one.
        terms = replace(terms_or_default(terms), split_hyphens=False)
        text = checked_corpus(corpus)._core
        options: _core.HypernymyOptions = {
            "terms": terms._settings(text),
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
        """How far `narrower` is a kind of `broader`, from 0 to 1."""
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
        strict = is_strict(missing)
        texts, places = self._number(pairs)
        terms = read(self._core, texts, strict)
        known = np.array(terms.known(), dtype=bool)[places].all(axis=1)
        scores = np.full(len(places), np.nan)
        scores[known] = self._core.score_pairs(terms, places[known].ravel(), resources(threads))
        return scores

    def broader(
        self,
        word: str,
        k: int = 10,
        *,
        min_score: float | None = None,
        **options: Unpack[SearchOptions],
    ) -> Answers:
        """What a word or any noun phrase is a kind of: up to `k` answers with their evidence.

        Answers that are probably wrong are left out, unless you lower `min_score` or give
        `candidates`, which are all ranked. `min_count` and `max_count` narrow the search.
        """
        return self._search(word, k, "narrower", min_score, options)

    def narrower(
        self,
        word: str,
        k: int = 10,
        *,
        min_score: float | None = None,
        **options: Unpack[SearchOptions],
    ) -> Answers:
        """The kinds of a word or phrase. It takes the options of `broader`.

        Those that the text states most often come first. With `candidates` or `min_score=0`,
        the order is by score alone.
        """
        return self._search(word, k, "broader", min_score, options)

    def taxonomy(
        self,
        terms: Iterable[str] | Table[Any] | None = None,
        *,
        root: str | None = None,
        k: int = 100,
        connect: bool = False,
        min_score: float | None = None,
    ) -> Taxonomy:
        """Arrange terms by what is a kind of what.

        Args:
            terms: Up to 10,000 words and phrases, or a table with them in its first column.
            root: A term that is to have nothing above it. Without `terms`, its kinds are arranged.
            k: How many terms below `root` to look for.
            connect: Whether to add the terms that group these, and some stated kinds of each.
            min_score: The least score of an edge. By default, those that are probably wrong go.
        """
        core, connect = self._core, flag(connect, "connect")
        least = FIRM if connect and min_score is None else least_score(core, min_score)
        tops = [] if root is None else [_texts([root], "root")[0].strip()]
        if tops and not (root := tops[0]):
            raise InputError("root must be a word or a phrase, not blank")
        if terms is not None:
            given = _texts(
                (row[0] for row in terms) if isinstance(terms, Table) else terms, "terms"
            )
            given = [term.strip() for term in given if term.strip()]
            if not given:
                raise InputError("a taxonomy needs at least one term")
            check_size(len(set(given)))
        elif root is not None:
            given = kinds_below(core, root, whole(k, "k"), least)
        else:
            raise UsageError("give terms, such as corpus.key_terms(), or a root")
        groups, members = connections(core, given, least) if connect else ([], [])
        # Terms that the model has chosen itself do not vouch for one another.
        is_listed = min_score is None and terms is not None and not connect
        every = distinct(core, [*tops, *given, *groups, *members], by_signs=True)
        found = arrange(core, every, root, None if is_listed else least, set(groups) - set(given))
        needless = set(found.unplaced).difference(tops, given)
        return Taxonomy((term for term in every if term not in needless), found.edges)

    def explain(
        self, narrower: str, broader: str, *, k: int = 5, corpus: Corpus | None = None
    ) -> Evidence:
        """What a score is made of, with the sentences that support it.

        The model keeps those sentences itself. A `corpus` adds lines that hold both terms. `k` is
        the most routes, and lines, that are shown.
        """
        u, v = read(self._core, _texts([narrower, broader], "words"), strict=True).names()
        k, together = whole(k, "k"), []
        if corpus is not None:
            terms = Terms.from_settings(self._settings["terms"])
            together = lines_with_both(checked_corpus(corpus), u, v, terms, k)
        return gather(self._core, (narrower, broader), (u, v), k, together, self.lacking)

    def links(self) -> Table[tuple[str, str, int]]:
        """`(narrower, broader, matches)` for each pair that a pattern links, most matches first.

        The matches of a pair in one sentence count as one.
        """
        links = sorted(self._core.links(), key=lambda link: -link[2])
        return Table(("narrower", "broader", "matches"), links)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and read(self._core, [word]).known()[0]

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
            "phrases": self._core.phrase_count(),
            "patterns": len(settings["patterns"]),
            "matches": sum(settings["matches"]),
            "links": self._core.link_count(),
            **{name: settings[name] for name in ("linked_words", "tokens", "english", "tagged")},
            "min_count": settings["min_count"],
            "stem": settings["terms"]["stem"],
            "lacking": self.lacking,
        }

    def __repr__(self) -> str:
        size = f"<Hypernymy: {len(self):,} words, {self._core.link_count():,} links from patterns>"
        return "\n".join([size, *self.lacking])

    def _search(
        self, word: str, k: int, role: Role, min_score: float | None, options: SearchOptions
    ) -> Answers:
        check_options(options)
        if options.get("top") is not None:
            raise UsageError("top= belongs to a space's measures slqs and apsyn")
        query, candidates = (
            read(self._core, _texts([word], "word"), strict=True),
            options.get("candidates"),
        )
        listed = None if candidates is None else self._listed(candidates)
        least = least_score(
            self._core, 0 if listed is not None and min_score is None else min_score
        )
        # A model of format version 1 has no least score, and keeps its order.
        if role == "broader" and listed is None and least and self._core.min_score():
            found = kinds(self._core, query, k, least, options)
        else:
            [found] = search(self._core, query, role, k, least, listed, options)
        title = f"{'broader' if role == 'narrower' else 'narrower'} than {query.names()[0]}"
        title += describe_bounds(options)
        if not any(self._settings["matches"]):
            title += " (no pattern matched in this text)"
        if not found:
            title += ": not known" + ("; min_score=0 shows the guesses" if least else "")
        return Answers(found, title)

    def _listed(self, candidates: Iterable[str]) -> "_core.TermList":
        """The distinct candidates. The last are kept, since a long list is often given again."""
        texts, last = list(several(candidates, "candidates")), self._candidates
        if last is None or last[0] != texts:
            terms = read(self._core, distinct(self._core, _texts(texts, "candidates")))
            last = self._candidates = (texts, terms)
        return last[1]

    def _number(self, pairs: Iterable[Sequence[str]]) -> tuple[list[str], NDArray[np.uint32]]:
        """The distinct terms of some pairs, and each pair's places among them."""
        rows = list(pair_rows(pairs))
        ids = self.vocabulary.pair_ids(rows, "nan")
        words, places = np.unique(ids, return_inverse=True)
        texts = {word: place for place, word in enumerate(self.vocabulary.names(words[words >= 0]))}
        places -= (ids < 0).any()
        for row, side in np.argwhere(ids < 0).tolist():
            places[row, side] = texts.setdefault(tuple(rows[row])[side], len(texts))
        return _texts(texts, "words"), places.astype(np.uint32)

    def _store(self) -> _core.Record:
        return self._core.store()

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls(_core.Hypernymy.restore(record))


def _texts(texts: Iterable[str], name: str) -> list[str]:
    texts = list(several(texts, name))
    if wrong := [text for text in texts if not isinstance(text, str)]:
        raise UsageError(f"{name}: a term must be a string, not {in_brief(wrong[0])}")
    return texts


def _weighted(patterns: Patterns, corpus: Corpus) -> list[tuple[str, float]]:
    if isinstance(patterns, Mapping):
        given = list(patterns.items())
    else:
        given = [(pattern, 1.0) for pattern in several(patterns, "patterns")]
    raw = corpus.info()["split"] == "unicode"
    return [
        (tokenised(text) if raw and isinstance(text, str) else text, weight)
        for text, weight in given
    ]
