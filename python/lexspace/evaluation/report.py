"""The result of evaluating one model on one gold set."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from .._base.arrays import Floats
from .._base.options import Path
from .._base.results import Table, Tables
from . import tasks
from .gold import LIST_TASKS, Gold, Task
from .metrics import Metric, Spearman, bootstrap, interval
from .plot import plot_precision_recall

Rows = Table[tuple[Any, ...]]

METRIC_COLUMNS = ("metric", "value", "95% low", "95% high")

_ANSWER_COLUMNS = {
    "terms": ("term", "verdict"),
    "taxonomy": ("narrower", "broader", "verdict"),
    "discovery": ("term", "answers", "gold", "score"),
}


@dataclass(frozen=True, eq=False, repr=False)
class Report(Tables):
    """Metrics, coverage, intervals, baselines and a breakdown; each is computed on first use.

    `scores` has a number for each row of `gold`, NaN where the model has none: the pair's score
    (distances negated), its lead over the reversed pair, 1 for a solved analogy or for a term or
    edge that was found, or the average precision of a term's hypernyms. Where the model gave lists,
    `answers` holds them and `details` what else the metrics need of each row.
    """

    model: str
    measure: str | None
    gold: Gold
    scores: Floats
    chance: float
    frequency_scores: Floats | None
    by: str | None
    resamples: int
    seed: int
    details: Mapping[str, Floats] = field(default_factory=dict)
    answers: Sequence[tuple[Any, ...]] = ()

    @property
    def task(self) -> Task:
        """What was evaluated."""
        return self.gold.task

    @property
    def label(self) -> str:
        """The model and its measure."""
        return f"{self.model} {self.measure}" if self.measure else self.model

    @property
    def coverage(self) -> float:
        """The share of rows that the model could score."""
        return float(np.mean(~np.isnan(self.scores)))

    @cached_property
    def judges(self) -> dict[str, Metric]:
        """Each metric as a function of the rows' weights."""
        return tasks.judges(self.gold, self.scores, self.details)

    @cached_property
    def metrics(self) -> dict[str, float]:
        """The task's main metric, then its others."""
        return {name: judge(np.ones(len(self.gold))) for name, judge in self.judges.items()}

    @property
    def metric(self) -> str:
        """The name of the main metric."""
        return next(iter(self.judges))

    @cached_property
    def intervals(self) -> dict[str, tuple[float, float]]:
        """A 95% percentile bootstrap interval for each metric."""
        judges = list(self.judges.values())
        # With every row known the two metrics are one.
        distinct = judges[:1] if self.coverage == 1 and self.task not in LIST_TASKS else judges
        samples = bootstrap(distinct, self.gold.clusters(), self.resamples, self.seed)
        # Stretched samples can pass a metric's bounds.
        lowest = -1 if isinstance(judges[0], Spearman) else 0
        highest = 100 if self.task == "discovery" else 1
        return {
            name: interval(samples[i % len(samples)].clip(lowest, highest))
            for i, name in enumerate(self.judges)
        }

    @cached_property
    def baselines(self) -> dict[str, float]:
        """The main metric by `chance` and, if the model has counts, from `frequency` alone."""
        if self.task in LIST_TASKS:
            return {}
        if self.frequency_scores is None:
            return {"chance": self.chance}
        judge = tasks.judges(self.gold, self.frequency_scores)[self.metric]
        return {"chance": self.chance, "frequency": judge(np.ones(len(self.gold)))}

    @cached_property
    def breakdown(self) -> Rows:
        """The main metric for each value of the column `by`.

        In detection by relation, each relation's false pairs are ranked against all true pairs.
        A wrong term or edge belongs to no group, so those tasks are broken down by recall.
        """
        metric = "recall" if "recall" in self.judges else self.metric
        names = (self.by or "group", "rows", "coverage", "median_score", metric)
        if self.by is None:
            return Table(names, [])
        cells, known = self.gold.column(self.by), ~np.isnan(self.scores)
        rows = []
        for value in sorted(set(cells)):
            group = judged = cells == value
            if self.task == "detection" and self.by == "relation":
                judged = group | self.gold.values
            one_sided = self.task == "detection" and self.gold.values[judged].all()
            result = math.nan if one_sided else self.judges[metric](judged.astype(float))
            scores = self.scores[group & known]
            middle = float(np.median(scores)) if len(scores) else None
            size = int(group.sum())
            rows.append((value, size, len(scores) / size, middle, _defined(result)))
        if self.task in ("analogy", *LIST_TASKS):
            return Table(names[:3] + names[4:], [row[:3] + row[4:] for row in rows])
        return Table(names, rows)

    @cached_property
    def repeated(self) -> int:
        """How many rows repeat an earlier one. They stay in, as in published results."""
        return len(self.gold) - int(self.gold.identities().max()) - 1

    @property
    def notes(self) -> list[str]:
        """What a reader of the figures should know."""
        notes = list(self.gold.notes)
        if self.repeated:
            times = "once" if "recall" in self.judges else "each time"
            notes.append(f"{self.repeated:,} repeated row(s) are counted {times}")
        if not self.coverage:
            example = " ".join(self.gold.words[0])
            notes.append(
                f"coverage is 0: the model knows none of the rows (the first is {example!r}); "
                "check the language, the columns and min_count"
            )
        elif math.isnan(self.metrics[self.metric]):
            notes.append(f"{self.metric} is undefined: the known scores or ratings are all equal")
        return notes

    def predictions(self) -> Rows:
        """Each row with its gold value and score, highest score first, for reading the errors.

        Where the model gave lists, the rows are its answers with their verdicts.
        """
        if self.task in LIST_TASKS:
            return Table(_ANSWER_COLUMNS[self.task], self.answers)
        words = [f"word{i + 1}" for i in range(self.gold.words.shape[1])]
        pairs, values, scores = self.gold.pairs, self.gold.values.tolist(), self.scores.tolist()
        order = np.argsort(-self.scores, kind="stable").tolist()
        return Table([*words, "gold", "score"], ((*pairs[i], values[i], scores[i]) for i in order))

    def plot(self, path: Path | None = None, *, force: bool = False) -> Any:
        """The precision-recall curve of a detection report, as a matplotlib figure."""
        return plot_precision_recall([self], path, force=force)

    def to_table(self) -> Rows:
        """The metrics with their intervals, and the baselines."""
        rows: list[tuple[Any, ...]] = [
            (name, value, *map(_defined, self.intervals[name]))
            for name, value in self.metrics.items()
        ]
        rows += [(f"{name} baseline", value, None, None) for name, value in self.baselines.items()]
        title = f"{self.label} on {self.gold.name}: {self.task}, {len(self.gold):,} rows"
        title += "" if "recall" in self.judges else f", coverage {self.coverage:.1%}"
        return Table(METRIC_COLUMNS, rows, title)

    def to_dict(self) -> dict[str, Any]:
        """Everything but the scores, as plain values."""
        return {
            "model": self.model,
            "measure": self.measure,
            "gold": self.gold.name,
            "task": self.task,
            "rows": len(self.gold),
            "repeated": self.repeated,
            "coverage": self.coverage,
            "metrics": self.metrics,
            "intervals": self.intervals,
            "baselines": self.baselines,
            "breakdown": self.breakdown.to_records(),
            "notes": self.notes,
        }

    def _tables(self) -> list[Rows]:
        notes: Rows = Table(("notes",), [(note,) for note in self.notes])
        return [self.to_table(), self.breakdown, notes]


def _defined(value: float) -> float | None:
    return None if math.isnan(value) else value
