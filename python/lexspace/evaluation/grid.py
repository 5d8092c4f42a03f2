"""`sweep`: choose settings on validation folds, and report them on test folds."""

import itertools
import math
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, fields
from typing import Any

from .._progress import Bar
from ..contexts import Context
from ..errors import InputError, UsageError
from ..results import Table, Tables
from .folds import can_rank, with_folds, without
from .gold import Gold, Task, Where
from .harness import evaluate
from .reading import read_gold
from .report import Report, Rows
from .scorers import Measure
from .tasks import ON_ALL_ROWS

Weight = str | tuple[str, Mapping[str, Any]]
Candidate = tuple[dict[str, Any], Any]
GoldFile = str | os.PathLike[str] | Gold


@dataclass(frozen=True, repr=False)
class Sweep(Tables):
    """Every setting's validation results, best first, and the best one's test `reports`.

    `best` holds its context, weight, dim and measure, and `model` the space or embedding.
    `dropped` counts each set's validation rows that were left out for being test rows too.
    """

    grid: Rows
    best: dict[str, Any]
    model: Any
    reports: list[Report]
    dropped: dict[str, int]

    def to_table(self) -> Rows:
        """The best setting's results on the test folds."""
        rows = [
            (r.gold.name, len(r.gold), r.coverage, metric, r.metrics[metric], *r.intervals[metric])
            for r in self.reports
            for metric in [ON_ALL_ROWS[r.task]]
        ]
        names = ("gold", "rows", "coverage", "metric", "value", "95% low", "95% high")
        setting = ", ".join(str(value) for value in self.grid[0][:3])
        return Table(names, rows, f"Test folds: {setting}")

    def to_dict(self) -> dict[str, Any]:
        """The grid, the best setting and its test reports, as plain values."""
        grid = self.grid.to_records()
        test = [report.to_dict() for report in self.reports]
        return {"best": grid[0], "validation": grid, "dropped": self.dropped, "test": test}

    def _tables(self) -> list[Rows]:
        notes = [(r.gold.name, note) for r in self.reports for note in r.notes]
        for name, count in self.dropped.items():
            note = f"{count:,} validation row(s) are also in a test fold, and were left out"
            if name not in self.grid.columns:
                note += "; too few remain, so this set had no part in the choice"
            notes += [(name, note)] * bool(count)
        return [self.grid, self.to_table(), Table(("gold", "notes"), notes)]


def sweep(
    corpus: Any,
    gold: GoldFile | Sequence[GoldFile],
    *,
    contexts: Sequence[Context],
    weights: Sequence[Weight] = ("ppmi",),
    measures: Sequence[Measure] = (None,),
    dims: Sequence[int] = (),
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
    words. Each context is counted once and each weight applied once.
    """
    if any(
        isinstance(o, str) or not isinstance(o, Sequence) for o in (contexts, weights, measures)
    ):
        raise UsageError("contexts, weights and measures are lists, such as weights=['ppmi']")
    sources = [gold] if isinstance(gold, str | os.PathLike | Gold) else gold
    if not (sources and contexts and weights and (measures or dims)):
        raise InputError("a sweep needs at least one gold set, context, weight and measure")
    sets = [with_folds(read_gold(s, task=task).select(where=where), seed) for s in sources]
    tuning, testing = ([one.select(fold) for one in sets] for fold in (validation, test))
    for seen, unseen in zip(tuning, testing, strict=True):
        if shared := set(seen.columns["fold"]) & set(unseen.columns["fold"]):
            raise InputError(f"the fold {min(shared)!r} cannot serve for validation and for test")
    clean = [(one, without(one, testing)) for one in tuning]
    dropped = {one.name: len(one) - len(left) for one, left in clean}
    tuning = [left for one, left in clean if len(left) == len(one) or can_rank(left)]
    if not tuning:
        raise InputError(
            f"{sum(dropped.values()):,} validation rows are also in a test fold, and too few "
            "remain to choose by; give gold sets or folds that overlap less"
        )

    rows: list[tuple[Any, ...]] = []
    best: tuple[float, dict[str, Any], Any] | None = None
    size = len(contexts) * len(weights) * (len(measures) + len(dims))
    candidates = _candidates(corpus, contexts, weights, measures, dims, counting)
    for setting, model in _with_progress(candidates, size):
        reports = [evaluate(model, one, setting["measure"]) for one in tuning]
        results = [report.metrics[ON_ALL_ROWS[report.task]] for report in reports]
        mean = sum(results) / len(results)
        used = "/".join(dict.fromkeys(str(report.measure) for report in reports))
        coverage = min(report.coverage for report in reports)
        rows.append((*_describe(setting), used, coverage, *results, mean))
        if not math.isnan(mean) and (best is None or mean > best[0]):
            best = mean, setting, model
    if best is None:
        raise InputError("no setting could score the validation folds; check their coverage")

    _, setting, model = best
    rows.sort(key=lambda row: math.inf if math.isnan(row[-1]) else -row[-1])
    names = ("context", "weight", "measure", "coverage", *(one.name for one in tuning), "mean")
    reports = [evaluate(model, one, setting["measure"], seed=seed) for one in testing]
    return Sweep(Table(names, rows, "Validation folds"), setting, model, reports, dropped)


def _candidates(
    corpus: Any,
    contexts: Sequence[Context],
    weights: Sequence[Weight],
    measures: Sequence[Measure],
    dims: Sequence[int],
    counting: Mapping[str, Any],
) -> Iterator[Candidate]:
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


def _with_progress(candidates: Iterator[Candidate], size: int) -> Iterator[Candidate]:
    with closing(Bar()) as bar:
        for done, candidate in enumerate(candidates):
            bar.show("sweeping", done, size)
            yield candidate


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
