"""Entailment learned from labelled pairs, and judged on words that it has not seen."""

import json
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.arrays import Floats, Mask
from .._base.options import one_of, several, whole
from .._base.predictor import Classifier, Predictor, Training, fold_count, rounded
from .._base.results import Ranking
from .._base.stored import Stored
from .._base.vocabulary import Missing, pair_rows
from .._base.word_model import WordModel, parts_of
from ..embedding.embedding import Embedding
from ..embedding.vectors import unit_rows
from ..errors import InputError, UsageError
from ..evaluation import read_gold
from ..evaluation.metrics import AveragePrecision
from ..evaluation.reading import GoldSource
from ..measures import MEASURES
from ..space.space import Space

Pairs = list[tuple[str, str]]

_MEASURES = ("cosine", "weeds_prec", "weeds_rec", "clarke_de", "invcl", "balapinc")
_USUAL_C = 1.0
# Pairs scored at a time: few enough for Ctrl-C and for memory.
_BATCH = 4096


class EntailmentClassifier(WordModel):
    """The probability that one word is a kind of another. See `EntailmentClassifier.fit`.

    Attributes:
        models: The models whose vectors and scores are its features.
        validation: The figures on pairs that share no word with those that were learned from.
        unknown: The gold set's words that a model does not have.
        predictor: The fitted weights.
    """

    _kind = "entailment_classifier"

    def __init__(self, models: Sequence[Any], facts: dict[str, Any], predictor: Predictor) -> None:
        self.models, self.predictor, self._facts = tuple(models), predictor, facts
        self.vocabulary = self.models[0].vocabulary
        self.settings: dict[str, Any] = facts["settings"]
        self.validation: dict[str, Any] = facts["validation"]
        self.unknown: list[str] = facts["unknown"]

    @classmethod
    def fit(
        cls,
        models: WordModel | Iterable[WordModel],
        gold: GoldSource,
        *,
        measures: Iterable[str] = _MEASURES,
        vectors: bool = True,
        classifier: Classifier = "logistic",
        hidden: int = 32,
        c: float | None = None,
        folds: int = 5,
        seed: int = 0,
    ) -> Self:
        """Learn from pairs labelled true or false, the narrower word first. Needs scikit-learn.

        Args:
            models: One model or several. A `Space` gives its `measures`. An `Embedding` gives the
                cosine and, with `vectors`, both vectors and their product. A `Model` gives its
                space, and its embedding if it has one.
            gold: Anything that `read_gold` takes or returns.
            classifier: `"logistic"`, or a `"network"` with one layer of `hidden` units.
            c: Higher values fit the labelled pairs more closely.
            folds: How many groups of words `lexical_folds` makes; 0 skips validation.
        """
        training = Training(classifier, hidden, c, seed)
        if fold_count(folds) and not 3 <= folds <= 20:
            raise InputError("folds must be from 3 to 20, or 0 to skip validation")
        chosen = _checked(models)
        measures = [one_of(name, "measure", MEASURES) for name in several(measures, "measures")]
        settings = {"measures": measures, "vectors": bool(vectors)}
        rows = read_gold(gold, task="detection")
        words = rows.words.ravel().tolist()
        ids = np.array([model.vocabulary.find(words) for model in chosen])
        found = (ids >= 0).all(axis=0)
        known = found.reshape(-1, 2).all(axis=1)
        pairs, labels = list(map(tuple, rows.words[known].tolist())), rows.values[known]
        if labels.all() or not labels.any():
            raise InputError(
                f"{rows.name}: learning needs true and false pairs, but {len(pairs):,} of "
                f"{len(rows):,} pairs are known, and {labels.sum():,} of those are true"
            )

        scores = _scores(chosen, pairs, measures)
        if not scores:
            raise InputError("there are no features: name at least one measure")
        spreads = list(map(_spread, scores.values()))
        features = _features(chosen, pairs, scores, spreads, vectors)
        validation: dict[str, Any] = {}
        if folds:
            # Two spellings are one word if a model gives them one row: the coarsest model decides.
            coarsest = min(ids, key=lambda places: len(set(places[found])))
            splits = lexical_folds(coarsest.reshape(-1, 2)[known], folds, seed)
            validation = _validate(training, features, labels, splits)
        facts = {
            "settings": training.settings(labels, _USUAL_C) | settings,
            "pairs": len(pairs),
            "coverage": len(pairs) / len(rows),
            "spreads": spreads,
            "validation": validation,
            "trained_on": sorted(set(rows.words[known].ravel().tolist())),
            "unknown": list(dict.fromkeys(rows.words.ravel()[~found].tolist())),
        }
        predictor = training.fit(features, labels.astype(np.int64), _USUAL_C)
        return cls(chosen, json.loads(json.dumps(facts, default=np.generic.item)), predictor)

    def score(self, narrower: str, broader: str) -> float:
        """The probability that `narrower` entails `broader`."""
        return float(self.score_pairs([(narrower, broader)])[0])

    def score_pairs(
        self, pairs: Iterable[Sequence[str]], *, missing: Missing = "raise"
    ) -> NDArray[np.float64]:
        """`score` for each pair. With `missing="nan"`, a pair with an unknown word gets NaN."""
        given: list[Any] = list(pair_rows(pairs))
        ids = np.hstack([model.vocabulary.pair_ids(given, missing) for model in self.models])
        known, result = np.flatnonzero((ids >= 0).all(axis=1)), np.full(len(given), np.nan)
        spreads, vectors = self._facts["spreads"], self.settings["vectors"]
        for start in range(0, len(known), _BATCH):
            places = known[start : start + _BATCH]
            batch = [given[place] for place in places]
            scores = _scores(self.models, batch, self.settings["measures"])
            features = _features(self.models, batch, scores, spreads, vectors)
            result[places] = self.predictor.probabilities(features)[:, 1]
        return result

    def broader(self, word: str, k: int = 10, *, nearest: int = 200) -> Ranking:
        """The likeliest broader words among the `nearest` neighbours of `word`."""
        near = self.models[0].neighbors(word, whole(nearest, "nearest")).words
        scores = self.score_pairs([(word, other) for other in near], missing="nan")
        best = np.argsort(-scores, kind="stable")[: min(whole(k, "k"), np.isfinite(scores).sum())]
        found = ((near[place], float(scores[place])) for place in best)
        return Ranking(found, "probability", f"broader than {word}")

    def info(self) -> dict[str, Any]:
        return {
            "kind": self._kind,
            "models": [model._kind for model in self.models],
            "pairs": self._facts["pairs"],
            "coverage": round(self._facts["coverage"], 4),
            "unknown": len(self.unknown),
            **self.settings,
            "validation": rounded(self.validation),
        }

    def __repr__(self) -> str:
        kind, pairs = self.settings["classifier"], self._facts["pairs"]
        return f"<EntailmentClassifier: {kind}, from {pairs:,} pairs>"

    def _has_learned_from(self, words: list[str]) -> Mask:
        """Whether each word is in a pair that the classifier was trained on."""
        seen = self.vocabulary.find(self._facts.get("trained_on", ()))
        return np.isin(self.vocabulary.find(words), seen)

    def _store(self) -> _core.Record:
        facts = np.frombuffer(json.dumps(self._facts).encode(), np.uint8)
        record = _core.Record().with_array("facts", facts)
        for place, model in enumerate(self.models):
            record = record.with_part(f"model{place}", model._record())
        record = record.with_value("models", len(self.models))
        return record.with_part("predictor", self.predictor.store())

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        count, facts = json.loads(record.value("models")), json.loads(bytes(record.array("facts")))
        parts = [record.part(f"model{place}") for place in range(count)]
        models = [(Space if part.kind() == "space" else Embedding)._restore(part) for part in parts]
        return cls(models, facts, Predictor.restore(record.part("predictor")))


def lexical_folds(pairs: NDArray[Any], groups: int, seed: int) -> Iterator[tuple[Mask, Mask]]:
    """Training and test rows that share no word, such that each pair is tested exactly once.

    Words are dealt into groups. For each two groups, pairs within them are tested, after training
    on the pairs that touch neither.
    """
    words, places = np.unique(pairs.ravel(), return_inverse=True)
    group = (np.random.default_rng(seed).permutation(len(words)) % groups)[places].reshape(-1, 2)
    waiting = np.ones(len(group), dtype=bool)
    for held_out in combinations(range(groups), 2):
        inside = np.isin(group, held_out)
        test = inside.all(axis=1) & waiting
        waiting &= ~test
        yield inside.sum(axis=1) == 0, test


def _validate(
    training: Training, features: Floats, labels: Mask, folds: Iterable[tuple[Mask, Mask]]
) -> dict[str, Any]:
    """Figures over the pairs of all folds that have both true and false pairs to learn from."""
    guesses = np.full(len(labels), np.nan)
    for train, test in folds:
        if test.any() and 0 < labels[train].sum() < train.sum():
            predictor = training.fit(features[train], labels[train].astype(np.int64), _USUAL_C)
            guesses[test] = predictor.probabilities(features[test])[:, 1]
    labels, guesses = labels[~np.isnan(guesses)], guesses[~np.isnan(guesses)]
    if not labels.any():
        return {"skipped": "too few true and false pairs share no word with each other"}
    said = guesses > 0.5
    return {
        "tested": len(labels),
        "average_precision": AveragePrecision(labels, guesses)(np.ones(len(labels))),
        "chance": labels.mean(),
        "accuracy": np.mean(said == labels),
        "f1": 2 * np.sum(said & labels) / (said.sum() + labels.sum()),
    }


def _checked(models: Any) -> list[Any]:
    given = [models] if isinstance(models, Stored) else several(models, "models")
    chosen = [part for model in given for part in parts_of(model, "space", "embedding")]
    if not chosen or not all(isinstance(model, Space | Embedding) for model in chosen):
        raise UsageError("models must be a Model, a Space, an Embedding, or a list of them")
    return chosen


def _scores(models: Sequence[Any], pairs: Pairs, measures: list[str]) -> dict[Any, Floats]:
    """Each model's measures of known pairs, and the words' log frequencies if it has them."""
    scores: dict[Any, Floats] = {}
    for place, model in enumerate(models):
        for measure in measures if isinstance(model, Space) else ["cosine"]:
            scores[place, measure] = model.score_pairs(pairs, measure)
    if models[0].frequencies.any():
        counts = models[0].frequencies[models[0].vocabulary.pair_ids(pairs)]
        scores["narrower"], scores["broader"] = np.log1p(counts).T
    return scores


def _spread(scores: Floats) -> tuple[float, float]:
    """The mean and the standard deviation by which a measure's scores are standardised."""
    defined = scores[np.isfinite(scores)]
    return (float(defined.mean()), float(defined.std()) or 1.0) if len(defined) else (0.0, 1.0)


def _features(
    models: Sequence[Any],
    pairs: Pairs,
    scores: dict[Any, Floats],
    spreads: Sequence[Sequence[float]],
    vectors: bool,
) -> Floats:
    """Standardised scores, with an undefined one at the mean, and then the vectors."""
    means, deviations = np.transpose(spreads)
    standard = (np.column_stack(list(scores.values())) - means) / deviations
    blocks = [np.where(np.isfinite(standard), standard, 0)]
    for model in models:
        if vectors and isinstance(model, Embedding):
            u, v = (unit_rows(model.vectors[rows]) for rows in model.vocabulary.pair_ids(pairs).T)
            blocks += [u, v, u * v * math.sqrt(model.dim)]
    return np.hstack(blocks, dtype=np.float32)
