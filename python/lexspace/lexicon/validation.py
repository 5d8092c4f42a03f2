"""Cross-validating a lexicon on its labelled words."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..evaluation.metrics import Spearman
from ..predictor import Predictor, sklearn


def cross_validate(
    fit: Callable[[Any, NDArray[Any]], Predictor],
    features: Any,
    targets: NDArray[Any],
    folds: int,
    seed: int,
) -> dict[str, float]:
    """Figures over predictions that were each made without the word. Empty with too few words."""
    rated = targets.dtype.kind == "f"
    folds = min(folds, len(targets) // 2 if rated else int(np.bincount(targets).min()))
    if folds < 2:
        return {}
    splitter = getattr(sklearn("model_selection"), "KFold" if rated else "StratifiedKFold")
    guesses = np.empty_like(targets)
    for train, test in splitter(folds, shuffle=True, random_state=seed).split(targets, targets):
        predictor, unseen = fit(features[train], targets[train]), features[test]
        guesses[test] = (
            predictor.outputs(unseen)[:, 0] if rated else predictor.probabilities(unseen).argmax(1)
        )
    if rated:
        return {
            "folds": folds,
            "spearman": Spearman(targets, guesses)(np.ones(len(targets))),
            "rmse": float(np.sqrt(np.mean((guesses - targets) ** 2))),
            "mean_rmse": float(targets.std()),
        }
    return {
        "folds": folds,
        "accuracy": float(np.mean(guesses == targets)),
        "macro_f1": float(sklearn("metrics").f1_score(targets, guesses, average="macro")),
        "majority_accuracy": float(np.bincount(targets).max() / len(targets)),
    }
