"""`evaluate`: one model, one gold set, one report."""

import warnings
from collections.abc import Collection
from typing import Any

from .._base.options import one_of, whole, whole_or_none
from ..errors import InputError
from ..space.analogies import METHODS, Method
from . import labels, tasks
from .gold import Task, Where
from .reading import GoldSource, read_gold
from .report import Report
from .scorers import Measure, scorer_for


class CoverageWarning(UserWarning):
    """The model knows none of a gold set's rows."""


def evaluate(
    model: Any,
    gold: GoldSource,
    measure: Measure = None,
    *,
    name: str | None = None,
    task: Task | None = None,
    fold: str | Collection[str] | None = None,
    where: Where | None = None,
    by: str | None = None,
    method: Method = "add",
    limit: int | None = None,
    resamples: int = 1000,
    seed: int = 0,
    **reading: Any,
) -> Report:
    """Judge a model against a gold set.

    `model` is a `Space`, an `Embedding`, a `Hypernymy` model, a function of two words (None,
    NaN or `KeyError` for an unknown pair), a mapping from pairs to scores, or a file of scores.
    `gold` is anything that `read_gold` takes, and further options go to it. `fold` and `where`
    choose rows, and `by` names the column of the breakdown. Analogies are answered by `method`
    (3CosAdd or 3CosMul) among the first `limit` words. `resamples` and `seed` set the bootstrap.
    `name` is what the report calls the model, if not by its class.

    >>> gold = [("poodle", "dog", True), ("dog", "poodle", False)]
    >>> evaluate({("poodle", "dog"): 0.9}, gold).metrics["average_precision"]
    1.0
    """
    resamples, seed = whole(resamples, "resamples", 0), whole(seed, "seed", 0)
    limit = whole_or_none(limit, "limit")
    one_of(method, "method", METHODS)
    rows = read_gold(gold, task=task, **reading).select(fold, where)
    if rows.task in ("detection", "direction") and not rows.values.any():
        raise InputError(f"{rows.name}: none of the chosen pairs is true; check where=, positive=")
    if rows.task == "detection" and rows.values.all():
        raise InputError(
            f"{rows.name}: all of the chosen pairs are true, so any scores would be perfect; "
            "include false pairs, or pass task='direction' (--task)"
        )
    if rows.task == "direction":
        rows = rows.take(rows.values)
    if by is None:
        usual = (it for it in ("relation", "section", "pos") if it in rows.columns)
        by = next((it for it in usual if len(set(rows.columns[it])) > 1), None)
    else:
        rows.column(by)

    scorer = scorer_for(model, measure, rows)
    scores = tasks.outcomes(scorer, rows, method, limit)
    chance, frequency_scores = tasks.guesses(scorer, rows, limit)
    named = scorer.measure
    if rows.task == "analogy" and named is not None:
        named = METHODS[method]
    by = by and labels.key(str(by))
    report = Report(
        name or scorer.name, named, rows, scores, chance, frequency_scores, by, resamples, seed
    )
    if not report.coverage:
        warnings.warn(f"{rows.name}: {report.notes[-1]}", CoverageWarning, stacklevel=2)
    return report
