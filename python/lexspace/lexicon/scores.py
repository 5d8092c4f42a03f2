"""The part of `Lexicon` that answers questions and is saved."""

import json
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._options import one_of, to_json, whole
from ..embedding import Embedding
from ..errors import InputError
from ..predictor import Predictor, rounded
from ..results import Ranking, Table
from ..vocabulary import Vocabulary, WordModel
from .labels import Label


class Scores(WordModel):
    """Scores for every word of a vocabulary.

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
        self._facts, self._hidden = to_json(facts), hidden
        facts = json.loads(self._facts)
        self.classes: list[Label] = facts["classes"]
        self.labelled: dict[str, Label] = dict(facts["labelled"])
        self.unknown: list[str] = facts["unknown"]
        self.conflicting: list[str] = facts["conflicting"]
        self.validation: dict[str, Any] = dict(facts["validation"])
        self.settings: dict[str, Any] = facts["settings"]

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
        min_frequency: int = 0,
    ) -> Ranking:
        """The `k` unlabelled words with the highest, or lowest, `score` for a label."""
        scores, rows = self._column(label), self._common(min_frequency)
        rows = np.setdiff1d(rows, self.vocabulary.ids(self.labelled))
        order = np.argsort(scores[rows] if lowest else -scores[rows], kind="stable")
        rows = rows[order[: whole(k, "k")]]
        title = f"{'lowest' if lowest else 'highest'}{'' if label is None else f' for {label}'}"
        found = zip(self.vocabulary.names(rows), scores[rows].tolist(), strict=True)
        return Ranking(found, self._measure, title)

    def table(self, words: list[str] | None = None, *, min_frequency: int = 0) -> Table[Any]:
        """These words, or all, with the predicted label, its score, and any label it was given."""
        rows = self._common(min_frequency) if words is None else self.vocabulary.ids(words)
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

    def _common(self, min_frequency: int) -> NDArray[np.int64]:
        if whole(min_frequency, "min_frequency", 0) and not self.frequencies.any():
            raise InputError("this model has no word frequencies, so min_frequency cannot be used")
        return np.flatnonzero(self.frequencies >= min_frequency)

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
        scores = record.array("scores").reshape(len(vocabulary), -1)
        return cls(vocabulary, scores, json.loads(bytes(record.array("facts"))), predictor, hidden)
