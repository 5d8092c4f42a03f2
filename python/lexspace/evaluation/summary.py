"""Many reports in one table."""

from collections.abc import Iterable

import numpy as np

from .._base.results import Table
from ..errors import InputError
from . import tasks
from .report import METRIC_COLUMNS, Report, Rows

# A figure for each gold set, by its name.
Figures = dict[str, float]


def summarize(reports: Iterable[Report]) -> Rows:
    """Each model (rows) on each gold set (columns), with baselines, coverage and means.

    The metric is the one that counts every row, so that no model gains by skipping hard ones. The
    mean is given where all the sets share a metric, and the baselines are the first model's.
    """
    results: dict[str, Figures] = {}
    baselines: dict[str, Figures] = {"frequency": {}, "chance": {}}
    coverage: dict[str, dict[str, Figures]] = {}
    metrics: dict[str, str] = {}
    for report in reports:
        name = report.gold.name
        if name in results.setdefault(report.label, {}):
            raise InputError(
                f"two reports are of {report.label} on {name}: "
                "tell the models apart with evaluate(..., name=)"
            )
        metrics[name] = tasks.ON_ALL_ROWS[report.task]
        results[report.label][name] = report.metrics[metrics[name]]
        for baseline, value in _baselines(report).items():
            baselines[baseline].setdefault(name, value)
        coverage.setdefault(report.model, {}).setdefault(report.label, {})[name] = report.coverage
    kinds = list(dict.fromkeys(metrics.values()))
    averaged = len(kinds) == 1 < len(metrics)
    rows = []
    for label, values in [*results.items(), *baselines.items(), *_coverage(coverage).items()]:
        mean = sum(values.values()) / len(metrics) if len(values) == len(metrics) else None
        if values:
            rows.append((label, *map(values.get, metrics), *([mean] if averaged else [])))
    return Table(("model", *metrics, *(["mean"] if averaged else [])), rows, ", ".join(kinds))


def tabulate(reports: Iterable[Report]) -> Rows:
    """A row for each metric and baseline of each report: the form for a data frame or CSV."""
    rows = [
        (report.model, report.measure, report.gold.name, len(report.gold), report.coverage, *row)
        for report in reports
        for row in report.to_table()
    ]
    return Table(("model", "measure", "gold", "rows", "coverage", *METRIC_COLUMNS), rows)


def _baselines(report: Report) -> dict[str, float]:
    """The report's baselines, over all rows."""
    if not report.baselines:
        return {}
    found = {"chance": report.chance * (report.coverage if report.task == "analogy" else 1)}
    if report.frequency_scores is not None:
        judge = tasks.judges(report.gold, report.frequency_scores)[tasks.ON_ALL_ROWS[report.task]]
        found["frequency"] = judge(np.ones(len(report.gold)))
    return found


def _coverage(models: dict[str, dict[str, Figures]]) -> dict[str, Figures]:
    """A row for each model, or for each of its measures if they differ."""
    rows: dict[str, Figures] = {}
    for model, measures in models.items():
        first, *others = measures.values()
        rows |= {model: first} if all(other == first for other in others) else measures
    title = "coverage of {}" if len(rows) > 1 else "coverage"
    return {title.format(name): figures for name, figures in rows.items()}
