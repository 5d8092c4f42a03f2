"""What each task asks of a model, how it is judged, and its baselines."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from .._base.arrays import Floats
from ..errors import InputError
from .gold import Gold
from .metrics import AveragePrecision, Metric, Quotient, Spearman, share
from .scorers import Scorer

# The metric of each task that counts every row, and so can rank models of unequal coverage.
ON_ALL_ROWS = {
    "detection": "average_precision",
    "direction": "accuracy",
    "graded": "spearman_all",
    "similarity": "spearman_all",
    "analogy": "accuracy_all",
    "terms": "f1",
    "discovery": "map",
    "taxonomy": "f1",
}


def outcomes(scorer: Scorer, gold: Gold, method: str, limit: int | None) -> Floats:
    """A number for each row: its score, its lead over the reversed pair, or 1 if solved."""
    if gold.task == "analogy":
        return scorer.solve(gold, method, limit)
    scores = scorer.score(gold)
    if gold.task != "direction":
        return scores
    tags = None if gold.tags is None else gold.tags[:, ::-1]
    reverse = scorer.score(replace(gold, words=gold.words[:, ::-1], tags=tags, origin=None))
    if np.isnan(reverse[~np.isnan(scores)]).all() and not np.isnan(scores).all():
        first, second = gold.words[np.argmax(~np.isnan(scores))]
        raise InputError(
            f"direction compares each pair with its reverse, but {scorer.name} scores no reversed "
            f"pair; add them, such as {(second, first)} for {(first, second)}"
        )
    # Two equal infinities are a tie, not an unknown pair.
    return np.subtract(scores, reverse, out=np.zeros(len(gold)), where=scores != reverse)


def judges(
    gold: Gold, scores: Floats, details: Mapping[str, Floats] | None = None
) -> dict[str, Metric]:
    """The task's metrics for these outcomes, the main one first."""
    known, ones = ~np.isnan(scores), np.ones(len(scores))
    if details and gold.task == "discovery":
        figures = {"map": np.nan_to_num(scores), **details}
        return {name: Quotient(values, ones) for name, values in figures.items()}
    if details:
        # A row that the gold set repeats is found once.
        once = 1 / np.bincount(same := gold.identities())[same]
        hits, given = scores * once, details["given"]
        return {
            "f1": Quotient(2 * hits, given + once),
            "precision": Quotient(hits, given),
            "recall": Quotient(hits, once),
        }
    if gold.task == "detection":
        return {
            "average_precision": AveragePrecision(gold.values, scores),
            "average_precision_known": AveragePrecision(gold.values, scores, known),
        }
    if gold.task in ("graded", "similarity"):
        middle = np.median(scores[known]) if known.any() else np.nan
        return {
            "spearman": Spearman(gold.values, scores),
            "spearman_all": Spearman(gold.values, np.where(known, scores, middle)),
        }
    of_known, of_all = share(scores > 0, known), share(scores > 0, np.ones_like(known))
    if gold.task == "direction":
        return {"accuracy": of_all, "accuracy_known": of_known}
    return {"accuracy": of_known, "accuracy_all": of_all}


def guesses(scorer: Scorer, gold: Gold, limit: int | None) -> tuple[float, Floats | None]:
    """The main metric by chance, and the outcomes of a model that knows only word frequencies."""
    if gold.task == "analogy":
        return scorer.guesses(gold, limit)
    chance = {"detection": float(gold.values.mean()), "direction": 0.5}.get(gold.task, 0.0)
    counts = scorer.frequencies(gold)
    if counts is None:
        return chance, None
    if gold.task == "similarity":
        return chance, counts.min(axis=1) / counts.max(axis=1)
    ratio = counts[:, 1] / counts[:, 0]
    return chance, np.log(ratio) if gold.task == "direction" else ratio
