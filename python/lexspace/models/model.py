"""All the stages of one text, and the questions that they answer together."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, Self, Unpack

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.candidates import SearchOptions
from .._base.options import Path, file_path
from .._base.results import Ranking, Table
from .._base.vocabulary import Missing, Vocabulary
from .._base.word_model import WordModel
from ..counting.counts import Counts
from ..errors import UnknownWordError, UsageError
from ..measures import INCLUSION, Measure, name_of
from ..space import phrases
from ..space.analogies import Method
from ..space.explanation import Explanation
from ..space.row import Row
from ..space.space import Space
from ..text.corpus import Corpus
from ..text.terms import Terms
from .contexts import typical_contexts
from .measured import Measured
from .parts import Parts
from .reasons import Reasons
from .saving import check_kept_vectors, save_model
from .thesaurus import Thesaurus

if TYPE_CHECKING:
    from ..embedding.embedding import Embedding
    from ..text.concordance.lines import Concordance
    from ..text.profile.result import Profile
    from .hypernymy import Evidence, Hypernymy, Taxonomy
    from .senses import Senses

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
        return Thesaurus(self._parts.first("thesaurus")._core, self._corpus_if_kept())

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
        word: str | NDArray[Any],
        k: int = 10,
        measure: "Measure | None" = None,
        *,
        min_score: float | None = None,
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """The words that could stand in `word`'s place, best first: its entry in the thesaurus.

        A rare word's list ends after five, or after all that stand out, unless given a `min_score`.
        A model without a thesaurus gives those with the best cosine in its space. A vector, such
        as one from `embedding.infer`, is answered by the embedding.
        `candidates`, `min_count` and `max_count` narrow this and the other searches.
        """
        if isinstance(word, np.ndarray):
            vectors = self._measured(measure or "cosine", "embedding")
            return vectors.neighbors(word, k, min_score=min_score, **options)
        if measure == "thesaurus" or (measure is None and "thesaurus" in self._parts):
            return self.thesaurus.neighbors(word, k, min_score=min_score, **options)
        space = self._measured(measure or "cosine", "space", "embedding")
        return space.neighbors(word, k, min_score=min_score, **options)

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
        return self._entailment(measure, "space").broader(word, k, min_score=min_score, **options)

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
        return self._entailment(measure, "space").narrower(word, k, min_score=min_score, **options)

    def taxonomy(
        self,
        terms: Iterable[str] | Table[Any] | None = None,
        *,
        root: str | None = None,
        k: int = 100,
        connect: bool | None = None,
        min_score: float | None = None,
        reference: Any = None,
    ) -> "Taxonomy":
        """`Hypernymy.taxonomy`. With no `terms` or `root`, it connects the text's `k` key terms.

        These are better with a `reference`, as for `Corpus.key_terms`.
        """
        hypernymy, by_key_terms = self.hypernymy, terms is None and root is None
        if by_key_terms:
            terms = self.corpus.key_terms(reference, k)
        elif reference is not None:
            raise UsageError("a reference only helps to find key terms: give no terms or root")
        connect = by_key_terms if connect is None else connect
        return hypernymy.taxonomy(terms, root=root, k=k, connect=connect, min_score=min_score)

    def score(self, narrower: str, broader: str, measure: "Measure | None" = None) -> float:
        """How far `narrower` is a kind of `broader`; with `"cosine"`, how alike they are."""
        return self._scorer(measure, "space", "embedding").score(narrower, broader)

    def score_pairs(
        self,
        pairs: Iterable[Sequence[str]],
        measure: "Measure | None" = None,
        *,
        missing: Missing = "raise",
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """`score` for each pair. With `missing="nan"`, a pair with an unknown word gets NaN."""
        scorer = self._scorer(measure, "space", "embedding")
        return scorer.score_pairs(pairs, missing=missing, threads=threads)

    def explain(
        self, narrower: str, broader: str, measure: "Measure | None" = None, *, k: int = 10
    ) -> "Reasons | Evidence | Explanation":
        """The evidence behind `score`, and the shared contexts that make the two neighbours.

        With a `measure`, such as `"thesaurus"`, all that is behind that one alone. It quotes lines
        from the text, and prints `k` rows of each kind.
        """
        corpus = self._corpus_if_kept()
        scorer = self._scorer(measure, "space")
        why = scorer.explain(narrower, broader, k=k, corpus=corpus)
        if measure is None and "thesaurus" in self._parts and not isinstance(scorer, Thesaurus):
            # The hypernymy model also takes terms that are rare, or not in the text at all.
            with suppress(UnknownWordError):
                return Reasons(why, self.thesaurus.explain(narrower, broader, k=k, corpus=corpus))
        return why

    def senses(self, words: str | Iterable[str], **options: Any) -> "Senses":
        """`Senses.induce` in the model's text, for one word or several.

        A model without an embedding first reduces its space to one.
        """
        from .senses import Senses

        words = [words] if isinstance(words, str) else words
        return Senses.induce(self.corpus, self._sense_vectors, words, **options)

    def contexts(self, word: str, k: int = 10, *, min_count: int | None = None) -> Table[Any]:
        """The counted contexts most typical of `word`: by logDice, and without function words.

        `space.top_contexts` ranks them by the space's own weights.
        """
        row = self._measured("cosine", "space").asked(word)
        return typical_contexts(self.space, row, k, min_count)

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
        stay. `force` lets a part replace a file of another kind, or trained vectors. It is also
        needed for a folder of other files, or one with vectors that were trained for another text.
        """
        if "corpus" in self._parts and "embedding" not in self._parts and not force:
            check_kept_vectors(file_path(path), self.corpus)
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

    @cached_property
    def _sense_vectors(self) -> "Embedding":
        from .senses.vectors import reduced

        if "embedding" in self._parts or "space" not in self._parts:
            return self.embedding
        return reduced(self.space)

    def _corpus_if_kept(self) -> Corpus | None:
        return self.corpus if "corpus" in self._parts else None

    def _scorer(self, measure: "Measure | None", *kinds: str) -> "Thesaurus | Hypernymy | Measured":
        """What answers a question about a pair."""
        if measure == "thesaurus" or (measure is None and self.parts == ["thesaurus"]):
            return self.thesaurus
        return self._entailment(measure, *kinds)

    def _entailment(self, measure: "Measure | None", *kinds: str) -> "Hypernymy | Measured":
        """The hypernymy model, unless there is none or a `measure` is named."""
        if measure is None and self._parts.first("hypernymy", *kinds)._kind == "hypernymy":
            return self.hypernymy
        return self._measured(
            measure or (INCLUSION if "space" in self._parts else "cosine"), *kinds
        )

    def _measured(self, measure: Measure, *kinds: str) -> Measured:
        """The first of these `kinds` of part that the model has, asked by `measure`."""
        is_slqs = measure == "slqs" and "counts" in self._parts
        part = self._by_local_mi if is_slqs else self._parts.first(*kinds)
        counts = isinstance(part, Space) and "corpus" in self._parts and phrases.can_count(part)
        return Measured(part, measure, (lambda: self.corpus) if counts else None, self._phrase_row)

    @cached_property
    def _phrase_row(self) -> Callable[[Space, str], Row]:
        parts = self._parts
        return lru_cache(_KEPT_PHRASES)(
            lambda space, text: phrases.phrase_row(space, parts.first("corpus"), text)
        )

    def _score_name(self, measure: "Measure | None") -> str:
        """What `score` measures."""
        scorer = self._scorer(measure, "space", "embedding")
        return name_of(scorer.measure) if isinstance(scorer, Measured) else scorer._kind

    def _judged(self, task: str, measure: "Measure | None") -> Any:
        """The part that `evaluate` judges on a task."""
        if measure is None and task in ("similarity", "analogy"):
            return self._parts.first("embedding", "space")
        scorer = self._scorer(measure, "space", "embedding")
        return scorer.part if isinstance(scorer, Measured) else scorer

    def _store(self) -> _core.Record:
        record = _core.Record().with_value("parts", self.parts)
        for name in self._parts:
            record = record.with_part(name, self._parts.record(name))
        return record

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls(Parts({name: record.part(name) for name in json.loads(record.value("parts"))}))
