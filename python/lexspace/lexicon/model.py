"""The two ways to make a lexicon: by training, and by similarity to seed words."""

import math
from collections.abc import Iterable
from functools import partial
from typing import Any, Self

import numpy as np

from .._options import several
from ..embedding import Embedding
from ..errors import InputError, LimitError, UsageError
from ..measures import is_distance
from ..predictor import Classifier, Predictor, Training, fold_count
from ..space import Space
from .labels import Examples, Labels, as_pairs
from .scores import Scores
from .validation import cross_validate

# With fewer labelled words than this, the letters that they share are mostly chance.
_WORDS_FOR_SPELLING = 500
_MOST_CLASSES = 200
# Rows scored at a time: few enough for Ctrl-C and for memory.
_BATCH = 4096


class Lexicon(Scores):
    """A label or a score for every word of a model. See `Lexicon.grow` and `Lexicon.from_seeds`."""

    @classmethod
    def grow(
        cls,
        model: Space | Embedding,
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
        pairs = as_pairs(labels)
        examples = Examples.match(pairs, _checked(model).vocabulary)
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
        targets = np.array([classes.index(it) for it in given] if classes else given)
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
        model: Space | Embedding,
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
        examples = Examples.match(as_pairs(poles), _checked(model).vocabulary)
        examples.require(poles)
        seeds = model.vocabulary.names(list(examples.labels))
        above = np.array([label == "positive" for label in examples.labels.values()])
        similar = model.score_matrix(model.words, seeds, measure)
        scores = similar[:, above].mean(axis=1) - similar[:, ~above].mean(axis=1)
        scores = (-scores if is_distance(measure) else scores).astype(np.float32)
        facts = _facts(model, examples, list(poles), {}, {"measure": measure})
        return cls(model.vocabulary, scores[:, None], facts, Predictor(()), None)


def _checked(model: Space | Embedding) -> Space | Embedding:
    if not isinstance(model, Space | Embedding):
        raise UsageError(f"a lexicon needs a Space or an Embedding, not a {type(model).__name__}")
    return model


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
