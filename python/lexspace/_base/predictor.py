"""Linear models and shallow networks: fitted by scikit-learn, kept and applied as plain arrays."""

import json
import math
import numbers
import warnings
from dataclasses import dataclass
from typing import Any, Literal, Self, TypeAlias, get_args

import numpy as np
from numpy.typing import NDArray

from .. import _core
from ..errors import InputError, LimitError
from .arrays import Floats
from .extras import require
from .options import one_of, whole

Classifier: TypeAlias = Literal["logistic", "network"]

CLASSIFIERS = get_args(Classifier)
_MOST_HIDDEN = 4096
_ITERATIONS = {"logistic": 500, "network": 150}


@dataclass(frozen=True)
class Predictor:
    """Each layer's weights and biases. A hidden layer is followed by tanh."""

    layers: tuple[tuple[Floats, Floats], ...]

    def hidden(self, features: Any) -> Floats:
        """What the last layer sees."""
        for weights, biases in self.layers[:-1]:
            features = np.tanh(_product(features, weights) + biases)
        seen: Floats = features
        return seen

    def outputs(self, features: Any) -> Floats:
        """The last layer's values: predicted ratings, or log odds."""
        weights, biases = self.layers[-1]
        values: Floats = _product(self.hidden(features), weights) + biases
        return values

    def probabilities(self, features: Any) -> Floats:
        """A column for each class."""
        odds = self.outputs(features)
        if odds.shape[1] == 1:
            odds = np.hstack([np.zeros_like(odds), odds])
        odds = np.exp(odds - odds.max(axis=1, keepdims=True))
        shares: Floats = odds / odds.sum(axis=1, keepdims=True)
        return shares

    def store(self) -> _core.Record:
        """The layers as a part of a saved file."""
        record = _core.Record().with_value("layers", len(self.layers))
        for place, (weights, biases) in enumerate(self.layers):
            record = record.with_array(f"weights{place}", weights.ravel())
            record = record.with_array(f"biases{place}", biases)
        return record

    @classmethod
    def restore(cls, record: _core.Record) -> Self:
        """The opposite of `store`."""
        layers = []
        for place in range(json.loads(record.value("layers"))):
            biases = record.array(f"biases{place}").copy()
            weights = record.array(f"weights{place}").reshape(-1, len(biases)).copy()
            layers.append((weights, biases))
        return cls(tuple(layers))


@dataclass(frozen=True)
class Training:
    """How to fit a `Predictor`. `c` is scikit-learn's C: one over the weight of the L2 penalty."""

    classifier: Classifier
    hidden: int
    c: float | None
    seed: int

    def __post_init__(self) -> None:
        one_of(self.classifier, "classifier", CLASSIFIERS)
        if whole(self.hidden, "hidden") > _MOST_HIDDEN:
            raise LimitError(f"hidden can be at most {_MOST_HIDDEN}, not {self.hidden}")
        if whole(self.seed, "seed", 0) >= 2**32:
            raise LimitError(f"seed must be below 2**32, not {self.seed}")
        if not (self.c is None or (isinstance(self.c, numbers.Real) and 0 < self.c < math.inf)):
            raise InputError(f"c must be a finite number above 0, not {self.c!r}")

    def settings(self, targets: NDArray[Any], usual_c: float) -> dict[str, Any]:
        """The settings that `fit` uses for these targets, with the default of `c` worked out."""
        if self.classifier == "network":
            # By default the penalty for each example is fixed, so that four can teach it XOR.
            used = {"hidden": self.hidden, "c": self.c or 1000 / len(targets)}
        else:
            used = {"c": self.c or (1 if targets.dtype.kind == "f" else usual_c)}
        return {"classifier": self.classifier, **used, "seed": self.seed}

    def fit(self, features: Any, targets: NDArray[Any], usual_c: float) -> Predictor:
        """Learn classes, numbered from 0, or ratings if the targets are floats."""
        rated, iterations = targets.dtype.kind == "f", _ITERATIONS[self.classifier]
        c = self.settings(targets, usual_c)["c"]
        if self.classifier == "network":
            networks = sklearn("neural_network")
            model = (networks.MLPRegressor if rated else networks.MLPClassifier)(
                hidden_layer_sizes=(self.hidden,),
                activation="tanh",
                solver="lbfgs",
                alpha=1 / c,
                max_iter=iterations,
                random_state=self.seed,
            )
        elif rated:
            model = sklearn("linear_model").Ridge(1 / c, solver="lsqr")
        else:
            model = sklearn("linear_model").LogisticRegression(C=c, max_iter=iterations)
        # One BLAS thread keeps the order of the sums fixed. The limit on iterations is deliberate.
        with (
            require("threadpoolctl", "sklearn").threadpool_limits(1),
            warnings.catch_warnings(
                action="ignore", category=sklearn("exceptions").ConvergenceWarning
            ),
        ):
            model.fit(features, targets)
        if self.classifier == "network":
            layers = list(zip(model.coefs_, model.intercepts_, strict=True))
        else:
            layers = [(np.atleast_2d(model.coef_).T, np.atleast_1d(model.intercept_))]
        return Predictor(tuple((_single(weights), _single(biases)) for weights, biases in layers))


def sklearn(module: str) -> Any:
    """One of scikit-learn's modules."""
    return require(f"sklearn.{module}", "sklearn")


def fold_count(folds: int) -> int:
    """`folds`, checked: 0 skips cross-validation."""
    if whole(folds, "folds", 0) == 1:
        raise InputError("folds must be at least 2, or 0 to skip cross-validation")
    return int(folds)


def rounded(validation: dict[str, Any]) -> dict[str, Any] | None:
    """Validation figures as `info` shows them."""
    figures = {
        name: round(value, 4) if isinstance(value, float) else value
        for name, value in validation.items()
    }
    return figures or None


def _single(values: Floats) -> NDArray[np.float32]:
    return np.ascontiguousarray(values, np.float32)


def _product(features: Any, weights: Floats) -> Any:
    if not isinstance(features, np.ndarray):
        return features @ weights
    # Not BLAS, which would score a row differently alone and in a batch.
    return np.einsum("ij,kj->ik", features, np.ascontiguousarray(weights.T, features.dtype))
