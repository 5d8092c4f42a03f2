"""Precision-recall curves."""

import math
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np

from .._base.arrays import Floats
from .._base.extras import require
from .._base.figures import save_figure
from .._base.options import Path
from ..errors import InputError
from .metrics import AveragePrecision

if TYPE_CHECKING:
    from .report import Report

_PANELS_ACROSS = 3


def plot_precision_recall(
    reports: Iterable["Report"], path: Path | None = None, *, force: bool = False
) -> Any:
    """A matplotlib figure with a panel for each gold set and a curve for each detection report.

    The area under a curve is its average precision. With `path`, the figure is also saved.
    """
    panels: dict[str, list[Report]] = {}
    for report in reports:
        if report.task == "detection":
            panels.setdefault(report.gold.name, []).append(report)
    if not panels:
        raise InputError("a precision-recall plot needs a detection task: true and false pairs")
    across = min(len(panels), _PANELS_ACROSS)
    down = math.ceil(len(panels) / across)
    figure = require("matplotlib.figure", "plot").Figure(
        figsize=(5.5 * across, 4.5 * down), layout="constrained"
    )
    for place, group in enumerate(panels.values(), 1):
        _draw_panel(figure.add_subplot(down, across, place), group)
    save_figure(figure, path, force)
    return figure


def _draw_panel(axes: Any, reports: list["Report"]) -> None:
    first = reports[0]
    entries = []
    for i, report in enumerate(reports):
        # There are ten colours.
        line = _draw_curve(axes, report, report.scores, linestyle=("-", "-.")[i // 10 % 2])
        entries.append((line, report.label, report.metrics[report.metric]))
    if first.frequency_scores is not None:
        line = _draw_curve(axes, first, first.frequency_scores, color="0.45", linestyle="--")
        entries.append((line, "frequency", first.baselines["frequency"]))
    entries.append((axes.axhline(first.chance, color="0.45", ls=":"), "chance", first.chance))
    legend = axes.legend(
        [line for line, _, _ in entries],
        [f"{label} ({value:.3f})" for _, label, value in entries],
        title="average precision",
        fontsize="small",
        title_fontsize="small",
        loc="lower left" if first.chance >= 0.4 else "upper right",
    )
    axes.set(xlabel="recall", ylabel="precision", xlim=(0, 1), ylim=(0, 1.02))
    title = axes.set_title(f"{first.gold.name} (coverage {first.coverage:.0%})")
    for text in (title, *legend.get_texts()):
        text.set_parse_math(False)


def _draw_curve(axes: Any, report: "Report", scores: Floats, **style: str) -> Any:
    gained, precision = AveragePrecision(report.gold.values, scores).curve(np.ones(len(scores)))
    recall = np.cumsum(gained) / gained.sum()
    return axes.step(np.r_[0, recall], np.r_[precision[0], precision], where="pre", **style)[0]
