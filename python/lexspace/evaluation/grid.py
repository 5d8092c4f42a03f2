"""`sweep`: choose settings on validation folds, and report them on test folds."""

import itertools
import math
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import fields, replace
from typing import Any, NamedTuple

from .._base.options import one_of
from .._base.progress import Bar
from .._base.results import Table
from ..counting.contexts import Context, Documents, Window
from ..errors import InputError, UsageError
from ..measures import name_of
from ..text.phrases import FoundPhrases
from .choice import Setting, Sweep
from .folds import divide, with_folds
from .gold import Gold, Task, Where
from .harness import evaluate
from .reading import read_gold
from .report import Report
from .scorers import Measure, expand_measures
from .tasks import ON_ALL_ROWS

Weight = str | tuple[str, Mapping[str, Any]]
Trial = tuple[dict[str, Any], Any]
GoldFile = str | os.PathLike[str] | Gold


class _Leader(NamedTuple):
    """The best setting of a group, so far."""

    mean: float
    setting: Setting
    options: dict[str, Any]
    model: Any


def sweep(
    corpus: Any,
    gold: GoldFile | Sequence[GoldFile],
    *,
    contexts: Sequence[Context],
    weights: Sequence[Weight] = ("ppmi",),
    measures: Sequence[Measure] = (None,),
    dims: Sequence[int] = (),
    by: str | Sequence[str] | None = None,
    task: Task | None = None,
    where: Where | None = None,
    validation: str | Collection[str] = "val",
    test: str | Collection[str] = "test",
    seed: int = 0,
    **counting: Any,
) -> Sweep:
    """Try every context, weight and measure on one corpus; further options go to its `count`.

    A weight is a name, or a name and its options: `("ppmi", {"context_power": 0.75})`. Each of
    `dims` adds an SVD of each space, scored by cosine. The setting with the best mean on the
    `validation` folds wins, and it alone sees the `test` folds. A pair in any set's test folds
    is left out of all validation folds. A set without folds is halved by a seeded hash of its
    words. Each context is counted once and each weight applied once. The gold sets' phrases get
    rows, unless you give `phrases`.

    `by` names any of `"context"`, `"weight"` and `"measure"`. Each of their values then has a
    winner of its own, as the rows of a paper's table do.
    """
    lists = contexts, weights, measures
    if any(isinstance(given, str) or not isinstance(given, Sequence) for given in lists):
        raise UsageError("contexts, weights and measures are lists, such as weights=['ppmi']")
    sources = [gold] if isinstance(gold, str | os.PathLike | Gold) else gold
    if not (sources and contexts and weights and (measures or dims)):
        raise InputError("a sweep needs at least one gold set, context, weight and measure")
    by = [by] if isinstance(by, str) else by or ()
    groups = [one_of(name, "by", Setting._fields) for name in by]
    measures = expand_measures(measures)
    sets = [with_folds(read_gold(one, task=task).select(where=where), seed) for one in sources]
    tuning, testing, dropped = divide(sets, validation, test)

    if counting.get("phrases") is None and counting.get("vocabulary") is None:
        counting["phrases"] = _phrases_of(sets, contexts)

    rows: list[tuple[Any, ...]] = []
    leaders: dict[tuple[str, ...], _Leader] = {}
    size = len(contexts) * len(weights) * (len(measures) + len(dims))
    trials = _trials(corpus, contexts, weights, measures, dims, counting)
    for options, model in _with_progress(trials, size):
        reports = [evaluate(model, one, options["measure"]) for one in tuning]
        results = [report.metrics[ON_ALL_ROWS[report.task]] for report in reports]
        mean = sum(results) / len(results)
        used = "/".join(dict.fromkeys(str(report.measure) for report in reports))
        setting = Setting(*_describe(options), used + _number(options["measure"], measures))
        rows.append((*setting, min(report.coverage for report in reports), *results, mean))
        group = tuple(getattr(setting, name) for name in groups)
        if mean > (leaders[group].mean if group in leaders else -math.inf):
            leaders[group] = _Leader(mean, setting, options, model)
    if not leaders:
        raise InputError("no setting could score the validation folds; check their coverage")

    rows.sort(key=lambda row: math.inf if math.isnan(row[-1]) else -row[-1])
    names = (*Setting._fields, "coverage", *(one.name for one in tuning), "mean")
    metrics = " and ".join(dict.fromkeys(ON_ALL_ROWS[one.task] for one in tuning))
    grid = Table(names, rows, f"Validation folds: {metrics}")
    best = next(leader for row in rows for leader in leaders.values() if leader.setting == row[:3])
    tested = {
        leader.setting: [_test(leader, one, seed) for one in testing] for leader in leaders.values()
    }
    return Sweep(grid, best.options, best.model, tested, dropped)


def _phrases_of(sets: Sequence[Gold], contexts: Sequence[Context]) -> FoundPhrases:
    """The gold sets' phrases, or none unless every one of the contexts can count phrases."""
    able = all(isinstance(context, Window | Documents) for context in contexts)
    entries = {word.replace("_", " ") for gold in sets if able for word in gold.words.ravel()}
    return FoundPhrases(sorted(entry for entry in entries if " " in entry and len(entry) <= 100))


def _test(leader: _Leader, gold: Gold, seed: int) -> Report:
    (context, weight, label), measure = leader.setting, leader.options["measure"]
    report = evaluate(leader.model, gold, measure, name=f"{context}, {weight}", seed=seed)
    return replace(report, measure=label) if callable(measure) else report


def _number(measure: Measure, measures: Sequence[Measure]) -> str:
    """A number that tells a function from others of the same name, such as other lambdas."""
    name = name_of(measure or "")
    alike = [other for other in measures if callable(other) and name_of(other) == name]
    return f" {alike.index(measure) + 1}" if len(alike) > 1 and measure in alike else ""


def _trials(
    corpus: Any,
    contexts: Sequence[Context],
    weights: Sequence[Weight],
    measures: Sequence[Measure],
    dims: Sequence[int],
    counting: Mapping[str, Any],
) -> Iterator[Trial]:
    resources = {name: counting.get(name) for name in ("threads", "memory", "scratch")}
    for context in contexts:
        counts = corpus.count(context, **counting)
        for weight in weights:
            name, options = _scheme(weight)
            space = counts.weight(name, **options, **resources)
            sparse = ((None, measure, space) for measure in measures)
            dense = ((dim, "cosine", space.svd(dim, threads=resources["threads"])) for dim in dims)
            for dim, measure, model in itertools.chain(sparse, dense):
                yield {"context": context, "weight": weight, "dim": dim, "measure": measure}, model


def _scheme(weight: Weight) -> tuple[str, dict[str, Any]]:
    return (weight, {}) if isinstance(weight, str) else (weight[0], dict(weight[1]))


def _with_progress(trials: Iterator[Trial], size: int) -> Iterator[Trial]:
    with closing(Bar()) as bar:
        for done, trial in enumerate(trials):
            bar.show("sweeping", done, size)
            yield trial


def _describe(setting: Mapping[str, Any]) -> tuple[str, str]:
    """The context and the weight, each with the options that are not its defaults."""
    context, weight = setting["context"], setting["weight"]
    changed = [
        f"{field.name}={value}" if field.kw_only else str(value)
        for field in fields(context)
        if (value := getattr(context, field.name)) != field.default or not field.kw_only
    ]
    name, options = _scheme(weight)
    if setting["dim"]:
        options["svd"] = setting["dim"]
    return (
        " ".join([type(context).__name__.lower(), *changed]),
        " ".join([name, *(f"{option}={value}" for option, value in options.items())]),
    )
