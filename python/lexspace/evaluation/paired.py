"""Is one model better than another? A paired bootstrap test."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._base.arrays import Floats
from .._base.results import Table, Tables
from ..errors import InputError
from .harness import evaluate
from .metrics import bootstrap, interval
from .reading import GoldSource
from .report import Report, Rows
from .scorers import Measure
from .tasks import ON_ALL_ROWS


@dataclass(frozen=True, repr=False)
class PairedTest(Tables):
    """The first model's lead over the second, its 95% interval, and a two-sided p-value."""

    first: Report
    second: Report
    metric: str
    difference: float
    interval: tuple[float, float]
    p_value: float

    def to_table(self) -> Rows:
        """Both results and their difference."""
        rows: list[tuple[Any, ...]] = [
            (report.label, report.coverage, report.metrics[self.metric], None, None, None)
            for report in (self.first, self.second)
        ]
        rows.append(("difference", None, self.difference, *self.interval, self.p_value))
        title = f"Paired test on {self.first.gold.name}, {len(self.first.gold):,} rows"
        return Table(
            ("model", "coverage", self.metric, "95% low", "95% high", "p"),
            rows,
            title,
            p_values=["p"],
        )

    def to_dict(self) -> dict[str, Any]:
        """The test and both reports, as plain values."""
        return vars(self) | {"first": self.first.to_dict(), "second": self.second.to_dict()}

    def _tables(self) -> list[Rows]:
        return [self.to_table()]


def compare_models(
    first: Any,
    second: Any,
    gold: GoldSource,
    measure: Measure | tuple[Measure, Measure] = None,
    **options: Any,
) -> PairedTest:
    """Evaluate two models on the same rows and test the difference; options go to `evaluate`.

    `measure` is one for both models, or a pair. See `compare_reports` for the test.
    """
    measures = measure if isinstance(measure, tuple | list) else (measure, measure)
    report = evaluate(first, gold, measures[0], **options)
    # The first report's rows are read and chosen already.
    asking = ("by", "method", "limit", "reference")
    kept = {name: options[name] for name in asking if name in options}
    # A finished list of terms was found against no reference.
    if not hasattr(second, "key_terms") and not hasattr(second, "corpus"):
        kept.pop("reference", None)
    other = evaluate(
        second, report.gold, measures[1], resamples=report.resamples, seed=report.seed, **kept
    )
    return compare_reports(report, other)


def compare_reports(first: Report, second: Report) -> PairedTest:
    """Test two reports on the same rows, by drawing the same bootstrap samples for both.

    The metric is the one that counts every row, so that neither model gains by skipping hard
    ones. The p-value is twice the share of samples on the rarer side of 0, or on it.
    """
    same_words = np.array_equal(first.gold.words, second.gold.words)
    same_values = np.array_equal(first.gold.values, second.gold.values)
    if first.task != second.task or not (same_words and same_values):
        raise InputError("a paired test needs two reports of one task on the same rows")
    if not first.resamples:
        raise InputError("a paired test needs resamples above 0")
    metric = ON_ALL_ROWS[first.task]

    def lead(weights: Floats) -> float:
        return first.judges[metric](weights) - second.judges[metric](weights)

    [leads] = bootstrap([lead], first.gold.clusters(), first.resamples, first.seed)
    leads = leads[~np.isnan(leads)]
    rarer = int(min((leads <= 0).sum(), (leads >= 0).sum()))
    p_value = min(1.0, 2 * (rarer + 1) / (len(leads) + 1)) if len(leads) else math.nan
    difference = first.metrics[metric] - second.metrics[metric]
    return PairedTest(first, second, metric, difference, interval(leads), p_value)


def tabulate_tests(tests: Iterable[PairedTest]) -> Rows:
    """A row for each paired test: the form for a data frame or CSV."""
    rows = [
        (
            test.first.gold.name,
            test.first.label,
            test.second.label,
            test.metric,
            test.difference,
            *test.interval,
            test.p_value,
        )
        for test in tests
    ]
    names = ("gold", "first", "second", "metric", "difference", "95% low", "95% high", "p")
    return Table(names, rows, p_values=["p"])
