"""All the stages of one text, and the questions that they answer together."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Self, TypeGuard, Unpack

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.candidates import SearchOptions
from .._base.options import Path
from .._base.results import Ranking, Table
from .._base.vocabulary import Missing, Vocabulary
from .._base.word_model import WordModel
from ..counting.counts import Counts
from ..errors import UsageError
from ..measures import INCLUSION, Measure, name_of
from ..space import phrases
from ..space.analogies import Method
from ..space.explanation import Explanation
from ..space.row import Row
from ..space.space import Space
from ..text.corpus import Corpus
from ..text.terms import Terms
from .contexts import typical_contexts
from .parts import Parts
from .saving import save_model
from .thesaurus import Thesaurus

if TYPE_CHECKING:
    from ..embedding.embedding import Embedding
    from ..text.concordance.lines import Concordance
    from ..text.profile.result import Profile
    from .hypernymy import Evidence, Hypernymy, Taxonomy

# How many rows of phrases that were asked about are remembered.
_KEPT_PHRASES = 64


class Model(WordModel):
    """A text with all that was learned from it. `lexspace.build` makes one; `load` opens one.

    Its methods are the questions of the command line, with the same answers. Each is answered by
    the part that suits it best, unless you name a `measure`, which asks the space. Wherever one
    takes a word, it takes any phrase in the text.

    >>> import lexspace as lx
    >>> model = lx.build(lx.sample_corpus())
    >>> model.broader("poodle", k=1).words
    ['dog']
    """

    _kind = "model"

    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    @property
    def parts(self) -> list[str]:
        """The names of the parts that the model has. Each is opened when it is first used."""
        return list(self._parts)

    @property
    def corpus(self) -> Corpus:
        """The text."""
        corpus: Corpus = self._parts.first("corpus")
        return corpus

    @property
    def counts(self) -> Counts:
        """How often each word occurs with each context."""
        counts: Counts = self._parts.first("counts")
        return counts

    @property
    def space(self) -> Space:
        """The weighted counts."""
        space: Space = self._parts.first("space")
        return space

    @property
    def hypernymy(self) -> "Hypernymy":
        """Which words are kinds of which."""
        hypernymy: Hypernymy = self._parts.first("hypernymy")
        return hypernymy

    @property
    def embedding(self) -> "Embedding":
        """Dense vectors, if the model was built with `svd=` or they were saved in its folder."""
        embedding: Embedding = self._parts.first("embedding")
        return embedding

    @cached_property
    def thesaurus(self) -> Thesaurus:
        """Which words could stand in each other's place. `measure="thesaurus"` asks it."""
        corpus = self.corpus if "corpus" in self._parts else None
        return Thesaurus(self._parts.first("thesaurus")._core, corpus)

    @cached_property
    def vocabulary(self) -> Vocabulary:  # type: ignore[override]
        """The words that were counted."""
        vocabulary: Vocabulary = self._parts.first("space", "embedding", "counts").vocabulary
        return vocabulary

    @property
    def settings(self) -> dict[str, Any]:
        """The context, terms and weight that the model was built with."""
        return self.space.settings

    @cached_property
    def terms(self) -> Terms:
        """How the model's tokens became words, to pass to the methods of its `corpus`."""
        return Terms.from_settings(self.settings.get("terms", {}))

    def neighbors(
        self,
        word: str,
        k: int = 10,
        measure: "Measure | None" = None,
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """The words that could stand in `word`'s place, best first: its entry in the thesaurus.

        A model without a thesaurus gives those with the best cosine in its space.
        `candidates`, `min_count` and `max_count` narrow this and the other searches.
        """
        if measure == "thesaurus" or (measure is None and "thesaurus" in self._parts):
            return self.thesaurus.neighbors(word, k, **options)
        part = self._parts.first("space", "embedding")
        found: Ranking = part.neighbors(self._asked(part, word), k, measure or "cosine", **options)
        return found

    def broader(
        self,
        word: str,
        k: int = 10,
        measure: "Measure | None" = None,
        *,
        min_score: float | None = None,
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """What `word` is a kind of, best first.

        Answers that are probably wrong are left out, unless you lower `min_score`.
        """
        return self._search("broader", word, k, measure, min_score, options)

    def narrower(
        self,
        word: str,
        k: int = 10,
        measure: "Measure | None" = None,
        *,
        min_score: float | None = None,
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """The kinds of `word`, best first."""
        return self._search("narrower", word, k, measure, min_score, options)

    def taxonomy(
        self,
        terms: Iterable[str] | Table[Any] | None = None,
        *,
        root: str | None = None,
        k: int = 100,
        connect: bool | None = None,
        min_score: float | None = None,
    ) -> "Taxonomy":
        """`Hypernymy.taxonomy`. With no `terms` or `root`, it connects the text's `k` key terms."""
        hypernymy, by_key_terms = self.hypernymy, terms is None and root is None
        if by_key_terms:
            terms = self.corpus.key_terms(k=k)
        connect = by_key_terms if connect is None else connect
        return hypernymy.taxonomy(terms, root=root, k=k, connect=connect, min_score=min_score)

    def score(self, narrower: str, broader: str, measure: "Measure | None" = None) -> float:
        """How far `narrower` is a kind of `broader`; with `"cosine"`, how alike they are."""
        part, named = self._scorer(measure, "space", "embedding")
        return float(part.score(self._asked(part, narrower), self._asked(part, broader), *named))

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        measure: "Measure | None" = None,
        *,
        missing: Missing = "raise",
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for each pair. With `missing="nan"`, a pair with an unknown word gets NaN."""
        part, named = self._scorer(measure, "space", "embedding")
        if self._takes_phrases(part):
            return phrases.score_pairs(part, self.corpus, pairs, named[0], missing, threads)
        return np.asarray(part.score_pairs(pairs, *named, missing=missing, threads=threads))

    def explain(
        self, narrower: str, broader: str, measure: "Measure | None" = None, *, k: int = 10
    ) -> "Evidence | Explanation":
        """The evidence behind `score`, with lines from the text. `k` rows of each kind print.

        With `"thesaurus"`, the shared contexts that make one word a neighbour of the other.
        """
        part, named = self._scorer(measure, "space")
        corpus = self.corpus if "corpus" in self._parts else None
        pair = self._asked(part, narrower), self._asked(part, broader)
        why: Evidence | Explanation = part.explain(*pair, *named, k=k, corpus=corpus)
        return why

    def contexts(self, word: str, k: int = 10, *, min_count: int | None = None) -> Table[Any]:
        """The counted contexts most typical of `word`: by logDice, and without function words.

        `space.top_contexts` ranks them by the space's own weights.
        """
        return typical_contexts(self.space, self._asked(self.space, word), k, min_count)

    def concordance(self, word: str, **options: Any) -> "Concordance":
        """`Corpus.concordance`, with words as the model counts them."""
        return self.corpus.concordance(word, **{"terms": self.terms, **options})

    def collocates(self, word: str, k: int | None = 20, **options: Any) -> Table[Any]:
        """`Corpus.collocates`, with words as the model counts them."""
        return self.corpus.collocates(word, k, **{"terms": self.terms, **options})

    def profile(self, queries: str | Iterable[str], by: str, **options: Any) -> "Profile":
        """`Corpus.profile`, with words as the model counts them."""
        return self.corpus.profile(queries, by, **{"terms": self.terms, **options})

    def analogy(
        self,
        a: str,
        b: str,
        c: str,
        k: int = 10,
        method: Method = "add",
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """`a` is to `b` as `c` is to what? The embedding answers, or else the space.

        It takes only the phrases that the model stores.
        """
        part = self._parts.first("embedding", "space")
        found: Ranking = part.analogy(a, b, c, k, method, **options)
        return found

    def save(self, path: Path, *, force: bool = False) -> None:
        """Save as a folder, for `lexspace.load` and the command line.

        An older model there is replaced as a whole or, if saving fails, not at all. Other files
        stay. `force` lets a part replace a file of another kind, or trained vectors.
        """
        save_model(self._parts, path, force)

    def info(self) -> dict[str, Any]:
        """The size and settings of each part."""
        return {name: self._parts.first(name).info() for name in self._parts}

    def __repr__(self) -> str:
        return f"<Model: {', '.join(self.parts)}>"

    @cached_property
    def _by_local_mi(self) -> Space:
        """SLQS is defined on it. By PPMI a word's top contexts are rare ones, and SLQS fails."""
        return self.counts.weight("local_mi")

    def _entailment(self, measure: "Measure | None", *others: str) -> tuple[Any, list[Measure]]:
        """The part that answers, and the measure that it takes, if any."""
        part = self._parts.first(*([] if measure else ["hypernymy"]), *others)
        if measure == "slqs" and "counts" in self._parts:
            part = self._by_local_mi
        usual: Mapping[str, list[Measure]] = {"space": [INCLUSION], "embedding": ["cosine"]}
        return part, [measure] if measure else usual.get(part._kind, [])

    def _scorer(self, measure: "Measure | None", *others: str) -> tuple[Any, list[Measure]]:
        """As `_entailment`, for the questions about a pair, which the thesaurus answers too."""
        return (
            (self.thesaurus, []) if measure == "thesaurus" else self._entailment(measure, *others)
        )

    def _asked(self, part: object, word: str) -> Any:
        """`word` as `part` takes it: a space gets the row of a phrase that it does not store."""
        if isinstance(word, str) and self._takes_phrases(part) and word not in part:
            return self._phrase_row(part, word)
        return word

    def _takes_phrases(self, part: object) -> TypeGuard[Space]:
        return isinstance(part, Space) and "corpus" in self._parts and phrases.can_count(part)

    @cached_property
    def _phrase_row(self) -> Callable[[Space, str], Row]:
        corpus = self.corpus
        return lru_cache(_KEPT_PHRASES)(lambda space, text: phrases.phrase_row(space, corpus, text))

    def _search(
        self,
        question: str,
        word: str,
        k: int,
        measure: "Measure | None",
        min_score: float | None,
        options: SearchOptions,
    ) -> Ranking:
        part, named = self._entailment(measure, "space")
        search = getattr(part, question)
        if not named:
            return search(word, k, min_score=min_score, **options)  # type: ignore[no-any-return]
        if min_score:
            raise UsageError("min_score= applies to the hypernymy model, not to a measure")
        return search(self._asked(part, word), k, *named, **options)  # type: ignore[no-any-return]

    def _score_name(self, measure: "Measure | None") -> str:
        """What `score` measures."""
        part, named = self._scorer(measure, "space", "embedding")
        return name_of(named[0]) if named else str(part._kind)

    def _judged(self, task: str, measure: "Measure | None") -> Any:
        """The part that `evaluate` judges on a task."""
        if measure is None and task in ("similarity", "analogy"):
            return self._parts.first("embedding", "space")
        return self._scorer(measure, "space", "embedding")[0]

    def _store(self) -> _core.Record:
        record = _core.Record().with_value("parts", self.parts)
        for name in self._parts:
            record = record.with_part(name, self._parts.record(name))
        return record

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls(Parts({name: record.part(name) for name in json.loads(record.value("parts"))}))
