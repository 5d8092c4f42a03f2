"""`evaluate`: one model, one gold set, one report."""

import math
import warnings
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

from .._base.options import one_of, whole, whole_or_none
from ..errors import InputError, LimitError, UsageError
from ..measures import name_of
from ..space.analogies import METHODS, Method
from . import answers, labels, tasks
from .gold import LIST_TASKS, Gold, Task, Where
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
    rows = _noting_overlap(_judged_rows(rows), model)
    by = _breakdown_column(rows, by)
    make_report = partial(Report, gold=rows, by=by, resamples=resamples, seed=seed)
    if rows.task in LIST_TASKS:
        scores, details, given = answers.mark(model, rows, measure, reference)
        report = make_report(
            model=name or model_name(model),
            measure=None if measure is None else name_of(measure),
            scores=scores,
            chance=math.nan,
            frequency_scores=None,
            details=details,
            answers=given,
        )
    else:
        scorer = scorer_for(model, measure, rows)
        scores = tasks.outcomes(scorer, rows, method, limit)
        chance, frequency_scores = tasks.guesses(scorer, rows, limit)
        report = make_report(
            model=name or scorer.name,
            measure=METHODS[method]
            if rows.task == "analogy" and scorer.measure
            else scorer.measure,
            scores=scores,
            chance=chance,
            frequency_scores=frequency_scores,
        )
    if not report.coverage:
        warnings.warn(f"{rows.name}: {report.notes[-1]}", CoverageWarning, stacklevel=2)
    return report


def _judged_rows(rows: Gold) -> Gold:
    """The rows that the task asks about, if they can tell a good model from a bad one."""
    if rows.task in ("detection", "direction") and not rows.values.any():
        raise InputError(f"{rows.name}: none of the chosen pairs is true; check where=, positive=")
    if rows.task == "detection" and rows.values.all():
        raise InputError(
            f"{rows.name}: all of the chosen pairs are true, so any scores would be perfect; "
            'include false pairs, or pass task="direction"'
        )
    return rows.take(rows.values) if rows.task == "direction" else rows


def _noting_overlap(rows: Gold, model: Any) -> Gold:
    """The rows, with a note if the model was trained on their words, which flatters it."""
    if not hasattr(model, "_has_learned_from"):
        return rows
    seen = model._has_learned_from(rows.words.ravel().tolist()).reshape(rows.words.shape)
    if not (count := int(seen.any(axis=1).sum())):
        return rows
    note = f"{count:,} row(s) have a word that the model was trained on; expect less on new words"
    return replace(rows, notes=(*rows.notes, note))


def _breakdown_column(rows: Gold, by: str | None) -> str | None:
    """The column that was named, or else the first usual one that divides the rows."""
    if by is not None:
        rows.column(by)  # An unknown name fails here, before the model is asked.
        return labels.key(str(by))
    usual = ("label", "type") if rows.task in LIST_TASKS else ("relation", "section", "pos")
    return next((name for name in usual if len(set(rows.columns.get(name, ()))) > 1), None)
