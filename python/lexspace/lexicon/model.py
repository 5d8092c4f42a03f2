"""A label or a score for every word, from examples or from seed words."""

import json
import math
from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.options import one_of, several, whole
from .._base.predictor import Classifier, Predictor, Training, fold_count, rounded
from .._base.results import Ranking, Table
from .._base.vocabulary import Vocabulary
from .._base.word_model import WordModel, parts_of
from ..embedding.embedding import Embedding
from ..errors import InputError, LimitError, UsageError
from ..measures import is_distance
from ..space.space import Space
from .labels import Examples, Label, Labels, as_pairs
from .validation import cross_validate

# With fewer labelled words than this, the letters that they share are mostly chance.
_WORDS_FOR_SPELLING = 500
_MOST_CLASSES = 200
# Rows scored at a time: few enough for Ctrl-C and for memory.
_BATCH = 4096


class Lexicon(WordModel):
    """A label or a score for every word of a model. See `Lexicon.grow` and `Lexicon.from_seeds`.

    Attributes:
        classes: The labels, sorted; empty for ratings.
        scores: A row for each word: each class's probability, or one rating or orientation.
        labelled: The words that were learned from, with the labels that they were given.
        unknown: The labelled words that the model does not have.
        conflicting: The words that were left out for having more than one label.
        validation: The cross-validated figures, or under `skipped` why there are none.
        predictor: The fitted weights.
    """

    _kind = "lexicon"

    def __init__(
        self,
        vocabulary: Vocabulary,
        scores: NDArray[np.float32],
        facts: dict[str, Any],
        predictor: Predictor,
        hidden: Embedding | None,
    ) -> None:
        self.vocabulary, self.scores, self.predictor = vocabulary, scores, predictor
        self.scores.setflags(write=False)
        self._facts, self._hidden = json.dumps(facts, default=np.generic.item), hidden
        facts = json.loads(self._facts)
        self.classes: list[Label] = facts["classes"]
        self.labelled: dict[str, Label] = dict(facts["labelled"])
        self.unknown: list[str] = facts["unknown"]
        self.conflicting: list[str] = facts["conflicting"]
        self.validation: dict[str, Any] = dict(facts["validation"])
        self.settings: dict[str, Any] = facts["settings"]

    @classmethod
    def grow(
        cls,
        model: WordModel,
        labels: Labels,
        *,
        classifier: Classifier = "logistic",
        hidden: int = 32,
        c: float | None = None,
        normalize: bool = True,
        spelling: bool | None = None,
        folds: int = 5,
        seed: int = 0,
    ) -> Self:
        """Learn from labelled words, and label all the others. Needs scikit-learn.

        Args:
            model: A `Space`, an `Embedding`, or a `Model`, whose embedding or else space is used.
            labels: `{word: label}`, `{label: words}`, `(word, label)` pairs, a data frame of
                them, or a file for `read_labels`. Floats with more than two values are ratings,
                fitted by regression.
            classifier: `"logistic"`, or a `"network"` with one layer of `hidden` units.
            c: Higher values fit the labelled words more closely.
            normalize: Whether rows are scaled to unit length, which takes frequency out of them.
            spelling: Whether runs of 3 to 6 letters are features too. By default they are when at
                least 500 labelled words are known. `validation` then covers new stems too.
            folds: For cross-validation: 0 skips it, and it is cut to the smallest class's size.
        """
        from .features import Features

        training, folds = Training(classifier, hidden, c, seed), fold_count(folds)
        model, pairs = _vectors_of(model), as_pairs(labels)
        examples = Examples.match(pairs, model.vocabulary)
        given = list(examples.labels.values())
        classes = [] if examples.rated else sorted({label for _, label in pairs})
        if len(classes) > _MOST_CLASSES:
            raise LimitError(
                f"there are {len(classes):,} labels and the limit is {_MOST_CLASSES}: "
                "check that words come first, and give ratings as floats"
            )
        examples.require(classes)
        if len(set(given)) < 2:
            raise InputError(
                f"learning needs known words with at least two different labels, but {len(given)} "
                f"words are known, and have {len(set(given))}"
            )
        rows = np.array(list(examples.labels))
        targets = np.array([classes.index(label) for label in given] if classes else given)
        spelling = len(rows) >= _WORDS_FOR_SPELLING if spelling is None else bool(spelling)
        network = classifier == "network"
        features = Features(model, rows, normalize=normalize, spelling=spelling, network=network)
        known = features(rows)
        usual_c = 10 if isinstance(model, Space) else 3
        fit = partial(training.fit, usual_c=usual_c)
        spelled = model.vocabulary.names(rows) if spelling else None
        validation = cross_validate(fit, known, targets, classes, spelled, folds, seed)

        predictor, scores, layer = fit(known, targets), [], []
        last = Predictor(predictor.layers[-1:])
        for batch in np.array_split(np.arange(len(model)), math.ceil(len(model) / _BATCH)):
            seen = predictor.hidden(features(batch))
            scores.append(last.probabilities(seen) if classes else last.outputs(seen))
            layer += [seen] if network else []
        settings = training.settings(targets, usual_c)
        settings |= {"normalize": bool(normalize), "spelling": spelling}
        facts = _facts(model, examples, classes, validation, settings)
        vectors = Embedding(np.vstack(layer), model.vocabulary) if network else None
        return cls(model.vocabulary, np.vstack(scores, dtype=np.float32), facts, predictor, vectors)

    @classmethod
    def from_seeds(
        cls,
        model: WordModel,
        positive: Iterable[str],
        negative: Iterable[str],
        measure: str = "cosine",
    ) -> Self:
        """Semantic orientation, without training (Turney and Littman 2003).

        A word's score is its mean similarity to the positive seeds less that to the negative ones.
        Its label is `"positive"` above 0, and otherwise `"negative"`.
        """
        poles = {
            "negative": several(negative, "negative"),
            "positive": several(positive, "positive"),
        }
        model = _vectors_of(model)
        examples = Examples.match(as_pairs(poles), model.vocabulary)
        examples.require(poles)
        seeds = model.vocabulary.names(list(examples.labels))
        above = np.array([label == "positive" for label in examples.labels.values()])
        similar = model.score_matrix(model.words, seeds, measure)
        scores = similar[:, above].mean(axis=1) - similar[:, ~above].mean(axis=1)
        scores = (-scores if is_distance(measure) else scores).astype(np.float32)
        facts = _facts(model, examples, list(poles), {}, {"measure": measure})
        return cls(model.vocabulary, scores[:, None], facts, Predictor(()), None)

    @property
    def hidden(self) -> Embedding:
        """The network's hidden layer for every word: vectors shaped by the labels."""
        if self._hidden is None:
            raise InputError("only a network has a hidden layer: pass classifier='network'")
        return self._hidden

    def label(self, word: str) -> Label:
        """The predicted label, or rating, even of a word that was labelled."""
        return self._predictions(np.array([self.vocabulary.id(word)]))[0]

    __getitem__ = label

    def score(self, word: str, label: Label | None = None) -> float:
        """A label's probability (of two, by default, the later's), or the rating or orientation."""
        return float(self._column(label)[self.vocabulary.id(word)])

    def top(
        self,
        label: Label | None = None,
        k: int = 20,
        *,
        lowest: bool = False,
        min_count: int = 0,
    ) -> Ranking:
        """The `k` unlabelled words with the highest, or lowest, `score` for a label.

        A phrase with a labelled word in it is left out: "lake superior" has the contexts of
        "superior" because it is the same text.
        """
        scores, rows = self._column(label), self._common(min_count)
        rows = np.setdiff1d(rows, self.vocabulary.ids(self.labelled))
        order = np.argsort(scores[rows] if lowest else -scores[rows], kind="stable")
        rows = np.fromiter(islice(filter(self._is_new, rows[order]), whole(k, "k")), np.int64)
        title = f"{'lowest' if lowest else 'highest'}{'' if label is None else f' for {label}'}"
        found = zip(self.vocabulary.names(rows), scores[rows].tolist(), strict=True)
        return Ranking(found, self._measure, title)

    def table(self, words: list[str] | None = None, *, min_count: int = 0) -> Table[Any]:
        """These words, or all, with the predicted label, its score, and any label it was given."""
        rows = self._common(min_count) if words is None else self.vocabulary.ids(words)
        names, scores = self.vocabulary.names(rows), self.scores[rows].max(axis=1).tolist()
        columns = {"word": names, "label": self._predictions(rows), self._measure: scores}
        columns["given"] = list(map(self.labelled.get, names))
        if not self.classes:
            del columns["label"]
        return Table(columns, zip(*columns.values(), strict=True))

    def info(self) -> dict[str, Any]:
        return {
            "kind": self._kind,
            "words": len(self),
            "classes": self.classes,
            **{name: len(getattr(self, name)) for name in ("labelled", "unknown", "conflicting")},
            **self.settings,
            "validation": rounded(self.validation),
        }

    def __repr__(self) -> str:
        kind = f"{len(self.classes)} labels" if self.classes else "ratings"
        return f"<Lexicon: {kind} for {len(self):,} words, from {len(self.labelled):,}>"

    @property
    def _measure(self) -> str:
        if self.scores.shape[1] > 1:
            return "probability"
        return "orientation" if self.classes else "rating"

    def _is_new(self, row: int) -> bool:
        parts = self.vocabulary.find(self.words[row].split(" "))
        return self.labelled.keys().isdisjoint(self.vocabulary.names(parts[parts >= 0]))

    def _predictions(self, rows: NDArray[np.int64]) -> list[Label]:
        scores = self.scores[rows]
        if not self.classes:
            return list(scores[:, 0].tolist())
        best = scores.argmax(axis=1) if scores.shape[1] > 1 else scores[:, 0] > 0
        return [self.classes[place] for place in best.tolist()]

    def _column(self, label: Label | None) -> NDArray[np.float32]:
        if label is None:
            if len(self.classes) > 2:
                raise InputError(f"name one of the labels: {', '.join(map(str, self.classes))}")
            return self.scores[:, -1]
        if not self.classes:
            raise InputError("this lexicon has ratings, not labels")
        place = self.classes.index(one_of(label, "label", self.classes))
        if self._measure == "orientation":
            return self.scores[:, 0] if place else -self.scores[:, 0]
        return self.scores[:, place]

    def _common(self, min_count: int) -> NDArray[np.int64]:
        if whole(min_count, "min_count", 0) and not self.frequencies.any():
            raise InputError("this model has no word frequencies, so min_count cannot be used")
        return np.flatnonzero(self.frequencies >= min_count)

    def _store(self) -> _core.Record:
        record = (
            _core.Record()
            .with_part("words", self.vocabulary._core.store())
            .with_array("scores", self.scores.ravel())
            .with_array("facts", np.frombuffer(self._facts.encode(), np.uint8))
            .with_part("predictor", self.predictor.store())
        )
        return record if self._hidden is None else record.with_part("hidden", self._hidden._store())

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        vocabulary = Vocabulary(_core.Vocabulary.restore(record.part("words")))
        predictor = Predictor.restore(record.part("predictor"))
        hidden = Embedding._restore(record.part("hidden")) if len(predictor.layers) > 1 else None
        scores = record.array("scores").reshape(len(vocabulary), -1).copy()
        return cls(vocabulary, scores, json.loads(bytes(record.array("facts"))), predictor, hidden)


def _vectors_of(model: WordModel) -> Space | Embedding:
    vectors = parts_of(model, "embedding", "space")[0]
    if not isinstance(vectors, Space | Embedding):
        kind = type(model).__name__
        raise UsageError(f"a lexicon needs a Model, a Space or an Embedding, not a {kind}")
    return vectors


def _facts(
    model: Space | Embedding,
    examples: Examples,
    classes: list[Any],
    validation: dict[str, Any],
    settings: dict[str, Any],
) -> dict[str, Any]:
    words = model.vocabulary.names(list(examples.labels))
    return {
        "classes": classes,
        "labelled": dict(zip(words, examples.labels.values(), strict=True)),
        "unknown": examples.unknown,
        "conflicting": examples.conflicting,
        "validation": validation,
        "settings": settings,
    }
