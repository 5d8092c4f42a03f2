"""Cross-validating a lexicon on its labelled words."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.predictor import Predictor, sklearn
from ..evaluation.metrics import Spearman
from .labels import Label

Fit = Callable[[Any, NDArray[Any]], Predictor]
# The rows to train on, and the rows to test.
Fold = tuple[NDArray[Any], NDArray[Any]]

# Words that start with this many of the same letters are taken to share a stem.
_STEM_LETTERS = 5


def cross_validate(
    fit: Fit,
    features: Any,
    targets: NDArray[Any],
    classes: Sequence[Label],
    spelled: Sequence[str] | None,
    folds: int,
    seed: int,
) -> dict[str, Any]:
    """Figures over predictions that were each made without the word, or why there are none.

    Where the words are `spelled` out in the features, "hopeless" gives "hopelessly" away, so the
    main figure is also taken with all the words of a stem in one fold.
    """
    if not folds:
        return {}
    sizes = np.bincount(targets) if classes else np.array([len(targets) // 2])
    if sizes.min() < 2 and not classes:
        return {"skipped": "ratings need at least 4 known words"}
    if sizes.min() < 2:
        label = classes[int(sizes.argmin())]
        return {"skipped": f"the label {label!r} has one known word, and needs 2"}
    folds = min(folds, int(sizes.min()))
    splitter = getattr(sklearn("model_selection"), "StratifiedKFold" if classes else "KFold")
    splits = splitter(folds, shuffle=True, random_state=seed).split(targets, targets)
    figures = _figures(targets, _guesses(fit, features, targets, splits))
    if spelled is not None and (by_stem := _by_stem(spelled, folds, seed)):
        main = "accuracy" if classes else "spearman"
        apart = _figures(targets, _guesses(fit, features, targets, by_stem))
        figures = {main: figures[main], f"{main}_new_stems": apart[main]} | figures
    return {"folds": folds} | {
        name: value for name, value in figures.items() if math.isfinite(value)
    }


def _by_stem(words: Sequence[str], folds: int, seed: int) -> list[Fold]:
    """Training and test rows that share no stem; none if all the words have one."""
    starts = [word.casefold()[:_STEM_LETTERS] for word in words]
    stems, places = np.unique(starts, return_inverse=True)
    fold = (np.random.default_rng(seed).permutation(len(stems)) % folds)[places]
    used = np.unique(fold) if len(stems) > 1 else ()
    return [(np.flatnonzero(fold != held), np.flatnonzero(fold == held)) for held in used]


def _guesses(
    fit: Fit, features: Any, targets: NDArray[Any], splits: Iterable[Fold]
) -> NDArray[Any]:
    guesses = np.empty_like(targets)
    for train, test in splits:
        # Folds by stem may leave a class with nothing to learn from.
        seen, places = np.unique(targets[train], return_inverse=True)
        if len(seen) == 1:
            guesses[test] = seen[0]
        elif targets.dtype.kind == "f":
            guesses[test] = fit(features[train], targets[train]).outputs(features[test])[:, 0]
        else:
            chances = fit(features[train], places).probabilities(features[test])
            guesses[test] = seen[chances.argmax(axis=1)]
    return guesses


def _figures(targets: NDArray[Any], guesses: NDArray[Any]) -> dict[str, float]:
    if targets.dtype.kind == "f":
        return {
            "spearman": Spearman(targets, guesses)(np.ones(len(targets))),
            "rmse": float(np.sqrt(np.mean((guesses - targets) ** 2))),
            "mean_rmse": float(targets.std()),
        }
    return {
        "accuracy": float(np.mean(guesses == targets)),
        "macro_f1": float(sklearn("metrics").f1_score(targets, guesses, average="macro")),
        "majority_accuracy": float(np.bincount(targets).max() / len(targets)),
    }
