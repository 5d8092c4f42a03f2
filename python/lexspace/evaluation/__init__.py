"""Benchmarks: gold sets in, reports out.

`reading` and `columns` turn a file into a `Gold`; `scorers` gives every kind of model one
interface; `tasks` says what is asked and which of the `metrics` judge it. Where a model gives lists
instead of scores, `list_files` reads the gold set and `answers` marks them. `harness` joins these
into a `Report`, on which `summary`, `paired`, `plot` and `grid` build.
"""

from .choice import Sweep
from .gold import Gold
from .grid import sweep
from .harness import CoverageWarning, evaluate
from .paired import PairedTest, compare_models, compare_reports, tabulate_tests
from .plot import plot_precision_recall
from .reading import read_gold, read_scores
from .report import Report
from .summary import summarize, tabulate

__all__ = [
    "CoverageWarning",
    "Gold",
    "PairedTest",
    "Report",
    "Sweep",
    "compare_models",
    "compare_reports",
    "evaluate",
    "plot_precision_recall",
    "read_gold",
    "read_scores",
    "summarize",
    "sweep",
    "tabulate",
    "tabulate_tests",
]
