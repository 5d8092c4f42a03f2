"""A word's change along a series, or its differences among groups."""

import textwrap

import numpy as np
from matplotlib.figure import Figure

from .._base.arrays import Floats
from ..comparison.groups import Groups
from ..comparison.periods import span
from .canvas import COLORS, Picture, as_plain_text, shortened

# What fits along the axis.
_MOST_TICKS, _MOST_LETTERS = 12, 50
_TITLE_WIDTH = 80


@as_plain_text()
def change_figure(
    title: str,
    groups: Groups,
    division: int,
    scores: Floats,
    collocates: list[dict[str, Floats]],
    frequencies: Floats,
) -> Figure:
    """Three panels over the groups: each division's score, each side's collocates, frequency."""
    figure = Picture(figsize=(8, 7), layout="constrained")
    top, middle, bottom = figure.subplots(3, sharex=True, height_ratios=(2, 3, 2))
    places, shift = np.arange(len(groups.labels)), 0.5 * groups.ordered
    # Lines between groups without an order would suggest a trend.
    styles = ("-", "--", ":") if groups.ordered else ("none",) * 3

    top.plot(places[: len(scores)] + shift, scores, "o", linestyle=styles[0], color="black")
    top.axhline(0, color="0.5", linewidth=0.5)
    top.set_ylabel(
        f"effect over noise\n{'at each cut' if groups.ordered else 'against the others'}"
    )
    for side in (1, 0):
        for (name, rates), marker, style in zip(
            collocates[side].items(), "os^", styles, strict=False
        ):
            middle.plot(
                places, rates, marker, linestyle=style, color=COLORS[side], label=shortened(name)
            )
    middle.set(ylabel="collocates in 100 uses", ylim=(0, None))
    bottom.bar(places, frequencies, 0.6, color="0.55")
    bottom.set_ylabel("uses in a million words")

    step = -(-len(places) // _MOST_TICKS)
    ticks = places[0 if groups.ordered else division % step :: step]
    names = [shortened(span([groups.labels[tick]])) for tick in ticks]
    slant = {"rotation": 30, "ha": "right"} if sum(map(len, names)) > _MOST_LETTERS else {}
    bottom.set_xticks(ticks, names, **slant)
    figure.suptitle(textwrap.fill(title, _TITLE_WIDTH))
    for axes in (top, middle, bottom):
        axes.axvline(division + shift, color="0.5", linestyle=":", linewidth=1)
        axes.spines[["top", "right"]].set_visible(False)
    if any(collocates):
        middle.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
    return figure
