"""What a sweep found."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from .._base.options import Path
from .._base.results import Table, Tables
from .report import METRIC_COLUMNS, Report, Rows
from .tasks import ON_ALL_ROWS

if TYPE_CHECKING:
    import pandas as pd


class Setting(NamedTuple):
    """A point of the grid, as it is printed."""

    context: str
    weight: str
    measure: str


@dataclass(frozen=True, repr=False)
class Sweep(Tables):
    """Every setting's validation results, and the chosen settings' test results.

    Attributes:
        grid: Each setting's results on the validation folds, the best first.
        best: The best setting's context, weight, dim and measure.
        model: Its space or embedding.
        tested: The test reports of each chosen setting: the best, or with `by` each group's best.
        dropped: How many of each set's validation rows were left out for being test rows too.
    """

    grid: Rows
    best: dict[str, Any]
    model: Any
    tested: dict[Setting, list[Report]]
    dropped: dict[str, int]

    @property
    def reports(self) -> list[Report]:
        """All the test reports, each named after its context and weight."""
        return [report for reports in self.tested.values() for report in reports]

    def to_table(self) -> Rows:
        """The chosen settings' results on the test folds."""
        rows = [
            (
                *setting,
                report.gold.name,
                len(report.gold),
                report.coverage,
                metric,
                report.metrics[metric],
                *report.intervals[metric],
            )
            for setting, reports in self.tested.items()
            for report in reports
            for metric in [ON_ALL_ROWS[report.task]]
        ]
        names = (*Setting._fields, "gold", "rows", "coverage", *METRIC_COLUMNS)
        return Table(names, rows, "Test folds")

    def to_pandas(self) -> "pd.DataFrame":
        """`to_table` as a data frame."""
        return self.to_table().to_pandas()

    def to_csv(self, path: Path | None = None, *, force: bool = False) -> str:
        """`to_table` as CSV; see `Table.to_csv`."""
        return self.to_table().to_csv(path, force=force)

    def to_dict(self) -> dict[str, Any]:
        """The grid, the best setting and the test reports, as plain values."""
        grid = self.grid.to_records()
        test = [report.to_dict() for report in self.reports]
        return {"best": grid[0], "validation": grid, "dropped": self.dropped, "test": test}

    def _tables(self) -> list[Rows]:
        notes = [(report.gold.name, note) for report in self.reports for note in report.notes]
        for name, count in self.dropped.items():
            note = f"{count:,} validation row(s) are also in a test fold, and were left out"
            if name not in self.grid.columns:
                note += "; too few remain, so this set had no part in the choice"
            notes += [(name, note)] * bool(count)
        return [self.grid, self.to_table(), Table(("gold", "notes"), dict.fromkeys(notes))]
