"""`evaluate`: one model, one gold set, one report."""

import math
import warnings
from collections.abc import Collection
from typing import Any

from .._base.options import one_of, whole, whole_or_none
from ..errors import InputError, LimitError, UsageError
from ..measures import name_of
from ..space.analogies import METHODS, Method
from . import answers, labels, tasks
from .gold import LIST_TASKS, Task, Where
from .reading import GoldSource, read_gold
from .report import Report
from .scorers import Measure, model_name, scorer_for

MAX_RESAMPLES = 1_000_000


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
    reference: Any = None,
    resamples: int = 1000,
    seed: int = 0,
    **reading: Any,
) -> Report:
    """Judge a model against a gold set.

    `model` is a `Model` or one of its parts, a function of two words (None, NaN or `KeyError`
    for an unknown pair), a mapping from pairs to scores, or a file of scores.
    A list of terms judges a corpus, whose key terms are found against `reference`, and SemEval's
    files judge a model's hypernyms or taxonomy; each also judges another tool's answers.
    `gold` is anything that `read_gold` takes, and further options go to it. `fold` and `where`
    choose rows, and `by` names the column of the breakdown. Analogies are answered by `method`
    (3CosAdd or 3CosMul) among the first `limit` words. `resamples` and `seed` set the bootstrap.
    `name` is what the report calls the model, if not by its class.

    >>> gold = [("poodle", "dog", True), ("dog", "poodle", False)]
    >>> evaluate({("poodle", "dog"): 0.9}, gold).metrics["average_precision"]
    1.0
    """
    resamples, seed = whole(resamples, "resamples", 0), whole(seed, "seed", 0)
    if resamples > MAX_RESAMPLES:
        raise LimitError(f"resamples= is limited to {MAX_RESAMPLES:,}; 1,000 is usually enough")
    limit = whole_or_none(limit, "limit")
    one_of(method, "method", METHODS)
    task = task or ("terms" if answers.gives_terms(model) else None)
    rows = read_gold(gold, task=task, **reading).select(fold, where)
    if reference is not None and rows.task != "terms":
        raise UsageError(f"reference= applies to a list of terms, and {rows.name} is none")
    if rows.task in ("detection", "direction") and not rows.values.any():
        raise InputError(f"{rows.name}: none of the chosen pairs is true; check where=, positive=")
    if rows.task == "detection" and rows.values.all():
        raise InputError(
            f"{rows.name}: all of the chosen pairs are true, so any scores would be perfect; "
            'include false pairs, or pass task="direction"'
        )
    if rows.task == "direction":
        rows = rows.take(rows.values)
    if by is None:
        usual = ("label", "type") if rows.task in LIST_TASKS else ("relation", "section", "pos")
        by = next((name for name in usual if len(set(rows.columns.get(name, ()))) > 1), None)
    else:
        rows.column(by)

    by = by and labels.key(str(by))
    if rows.task in LIST_TASKS:
        scores, details, given = answers.mark(model, rows, measure, reference)
        named = None if measure is None else name_of(measure)
        report = Report(
            name or model_name(model),
            named,
            rows,
            scores,
            math.nan,
            None,
            by,
            resamples,
            seed,
            details,
            given,
        )
    else:
        scorer = scorer_for(model, measure, rows)
        scores = tasks.outcomes(scorer, rows, method, limit)
        guesses = tasks.guesses(scorer, rows, limit)
        named = METHODS[method] if rows.task == "analogy" and scorer.measure else scorer.measure
        report = Report(name or scorer.name, named, rows, scores, *guesses, by, resamples, seed)
    if not report.coverage:
        warnings.warn(f"{rows.name}: {report.notes[-1]}", CoverageWarning, stacklevel=2)
    return report
