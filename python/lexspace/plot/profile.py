"""A profile's figure: a panel for each term, as wide as a journal's page."""

import datetime
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.ticker import MaxNLocator

from .._base.arrays import Floats
from ..errors import LimitError
from ..text.profile.axes import axis_end, spaced_labels, stretches
from ..text.profile.usage import Usage
from .canvas import COLORS, Picture, as_plain_text, name_rows, shortened

MOST_PANELS, MOST_GROUPS = 12, 30

_WIDTH = 6.8
_RATE = "Frequency per million words, with 95% interval"
# How many letters of tick labels fit along an inch of the axis.
_LETTERS_PER_INCH = 12


@as_plain_text()
def profile_figure(usages: Mapping[str, Sequence[Usage]], by: str) -> Picture:
    """Periods are joined by a line. Other groups are not, since nothing lies between them."""
    if len(usages) > MOST_PANELS:
        raise LimitError(f"a figure holds at most {MOST_PANELS} terms, not {len(usages):,}")
    groups = next(iter(usages.values()))
    is_series = groups[0].group.place is not None
    columns = min(len(usages), 2 if is_series or len(usages) == 4 else 3)
    rows = -(-len(usages) // columns)
    order = [] if is_series else _order(list(usages.values()))
    height = (3.0 if columns == 1 else 2.1) if is_series else 0.55 + 0.2 * len(order)
    layout = ConstrainedLayoutEngine(h_pad=0.07, w_pad=0.07)
    figure = Picture(figsize=(_WIDTH, rows * height + 0.4), layout=layout)
    for number, (query, own) in enumerate(usages.items()):
        axes = figure.add_subplot(rows, columns, number + 1)
        axes.set_title(shortened(query, 75 // columns), loc="left", fontsize=10, fontweight="bold")
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=8)
        if is_series:
            _draw_periods(axes, own, _WIDTH / columns - 0.6)
        else:
            _draw_groups(axes, [own[place] for place in order])
            axes.tick_params(left=False, labelleft=number % columns == 0)
    if is_series:
        first, last = groups[0].group.label, groups[-1].group.label
        note = f" (a point at the middle of each period, from {first} to {last})".replace("..", "–")
        figure.supxlabel(shortened(by, 20) + note * (".." in first + last), fontsize=9)
        figure.supylabel(_RATE if rows > 1 else _RATE.replace(", ", ",\n"), fontsize=9, ma="center")
    else:
        cut = f"\nThe {len(order)} of {len(groups):,} groups in which the terms are commonest"
        figure.supxlabel(_RATE + cut * (len(order) < len(groups)), fontsize=9)
    return figure


def _order(usages: Sequence[Sequence[Usage]]) -> list[int]:
    """The groups to show, in one order for all panels: by their mean share of the top rates."""
    rates = np.array([[usage.per_million or 0 for usage in own] for own in usages])
    shares = rates / np.maximum(rates.max(axis=1, keepdims=True), 1e-9)
    return list(map(int, np.argsort(-shares.mean(axis=0), kind="stable")[:MOST_GROUPS]))


def _values(usages: Sequence[Usage], name: str) -> Floats:
    return np.array([getattr(usage, name) for usage in usages], np.float64)


def _places(usages: Sequence[Usage]) -> Floats:
    return np.array([usage.group.place for usage in usages], np.float64)


def _draw_periods(axes: Axes, usages: Sequence[Usage], inches: float) -> None:
    for run in stretches(usages, "low"):
        low, high = _values(run, "low"), _values(run, "high")
        axes.fill_between(
            _places(run), low, high, color=COLORS[0], alpha=0.2, lw=3 * (len(run) == 1)
        )
    marker = "o" if len(usages) <= 30 else ""
    rates = _values(usages, "per_million")
    axes.plot(_places(usages), rates, marker=marker, color=COLORS[0], lw=1.4, ms=3.5, clip_on=False)
    axes.set_ylim(0, 1.05 * axis_end(usages))
    if isinstance(usages[0].group.value, datetime.date):
        named = spaced_labels(usages, int(inches * _LETTERS_PER_INCH))
        axes.set_xticks(_places(named), [usage.group.label for usage in named])
    else:
        axes.xaxis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
        axes.ticklabel_format(axis="x", style="plain", useOffset=False)
    axes.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter("{x:,.7g}")
    axes.grid(axis="y", color="0.9", lw=0.6)
    axes.set_axisbelow(True)


def _draw_groups(axes: Axes, usages: Sequence[Usage]) -> None:
    rows = np.arange(len(usages))
    axes.hlines(rows, _values(usages, "low"), _values(usages, "high"), color=COLORS[0], lw=1.4)
    axes.plot(_values(usages, "per_million"), rows, "o", color=COLORS[0], ms=4.5, clip_on=False)
    name_rows(axes, [usage.group.label for usage in usages])
    axes.set_xlim(0, 1.05 * axis_end(usages))
    axes.locator_params(axis="x", nbins=4)
    axes.xaxis.set_major_formatter("{x:,.7g}")
    axes.grid(axis="x", color="0.9", lw=0.6)
    axes.set_axisbelow(True)
