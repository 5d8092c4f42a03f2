"""A bar chart of the contexts behind a score."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.transforms import offset_copy

from .._base.options import whole
from ..errors import UsageError
from ..models.reasons import Reasons
from ..space.explanation import Evidence, Explanation
from .canvas import (
    COLORS,
    MOST_ROWS,
    Picture,
    as_plain_text,
    check_size,
    fit_around,
    name_rows,
    shortened,
)


@as_plain_text()
def explanation(explained: Explanation | Reasons, k: int = 6) -> Figure:
    """A chart of what `Space.explain` found: `k` shared contexts, and `k` of each word alone.

    The bars are the contexts' weights in the two rows and, if the measure or its first part is a
    sum, what each context adds to that.
    """
    # Of a model's two answers, only the thesaurus's always has contexts.
    explained = explained.likeness if isinstance(explained, Reasons) else explained
    if not isinstance(explained, Explanation):
        raise UsageError(f"expected what Space.explain returns, not a {type(explained).__name__}")
    tables = list(filter(None, (explained.shared, explained.only_narrower, explained.only_broader)))
    height = sum(len(table[: whole(k, "k")]) for table in tables)
    check_size(height, MOST_ROWS, "an explanation chart")
    figure = Picture(layout="none")
    axes = figure.add_subplot()
    rows: list[Evidence] = []
    for table in tables:
        total = sum(added or 0 for *_, added in table)
        heading = shortened(table.title, 70) + (f", adding {total:.3g}" if total else "")
        place: Any = {"transform": axes.get_yaxis_transform(), "va": "center", "zorder": 9}
        axes.text(0.01, len(rows) + 0.1, heading, fontweight="bold", **place)
        rows += [("", 0, 0, None), *table[:k]]
    contexts, *weights, added = zip(*rows, strict=True)
    places = np.arange(len(rows))
    for shift, values, color in zip((-0.19, 0.19), weights, COLORS, strict=False):
        axes.barh(places + shift, values, 0.38, color=color)
    name_rows(axes, contexts)
    words = shortened(explained.narrower), shortened(explained.broader)
    # A legend drops a label that starts with an underscore, so the words replace placeholders.
    legend = axes.legend(["narrower", "broader"], loc="upper left", ncols=2, frameon=False)
    legend.set_bbox_to_anchor((0, 0), offset_copy(axes.transAxes, figure, x=-0.1, y=-0.45))
    for text, word in zip(legend.get_texts(), words, strict=True):
        text.set_text(word)
    panels = {axes: "weight"}
    if any(added):
        beside = axes.inset_axes((1.1, 0, 0.6, 1), ylim=axes.get_ylim(), yticks=[], zorder=0)
        beside.barh(places, [amount or 0 for amount in added], 0.6, color="0.45")
        panels[beside] = f"adds to {explained.summed}"
    for panel, name in panels.items():
        panel.set_xlabel(name)
        panel.spines[["left", "top", "right"]].set_visible(False)
        panel.tick_params(axis="y", length=0)
        panel.locator_params(axis="x", nbins=3)
    score = f"{shortened(explained.measure)} {explained.score:.3g}"
    axes.set_title(f"{' → '.join(words)}: {score}", x=0, ha="left", fontsize=12)
    fit_around(axes, 3.6, 0.26 * len(rows))
    return figure
