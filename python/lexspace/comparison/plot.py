"""A word's change along a series."""

from typing import Any

import numpy as np

from .._base.arrays import Floats
from .._base.extras import require
from .._base.figures import save_figure
from .._base.options import Path
from .periods import span

_COLORS = {"gained": "#c4511a", "lost": "#1f6fb2"}
# What fits along the axis.
_MOST_TICKS, _MOST_LETTERS = 12, 50


def plot_change(
    title: str,
    labels: list[Any],
    cut: int,
    effects: Floats,
    collocates: dict[tuple[str, str], Floats],
    frequencies: Floats,
    path: Path | None,
    force: bool,
) -> Any:
    """Three panels over the labels: each cut's effect beside its noise, collocates, frequency."""
    figure = require("matplotlib.figure", "plot").Figure(figsize=(8, 7), layout="constrained")
    top, middle, bottom = figure.subplots(3, sharex=True, height_ratios=(2, 3, 2))
    places = np.arange(len(labels))
    effect, noise = effects.T

    top.bar(places[1:] - 0.5, 4 * noise, 0.3, -2 * noise, color="0.8", label="twice the noise")
    top.plot(places[1:] - 0.5, effect, "o-", color="black", label="before against after")
    top.axhline(0, color="0.5", linewidth=0.5)
    top.set_ylabel("effect at each cut")
    for change, color in _COLORS.items():
        own = [(word, rates) for (word, kind), rates in collocates.items() if kind == change]
        for (word, rates), style in zip(own, ("o-", "s--", "^:"), strict=False):
            middle.plot(places, rates, style, color=color, label=f"{change}: {word}")
    middle.set(ylabel="collocates in 100 uses", ylim=(0, None))
    bottom.bar(places, frequencies, 0.6, color="0.55")
    bottom.set_ylabel("uses in a million tokens")

    ticks = places[:: -(-len(labels) // _MOST_TICKS)]
    names = [span([labels[tick]]) for tick in ticks]
    slant = {"rotation": 30, "ha": "right"} if sum(map(len, names)) > _MOST_LETTERS else {}
    bottom.set_xticks(ticks, names, parse_math=False, **slant)
    figure.suptitle(title, parse_math=False)
    for axes in (top, middle, bottom):
        axes.axvline(cut + 0.5, color="0.5", linestyle=":", linewidth=1)
        axes.spines[["top", "right"]].set_visible(False)
    for axes in (top, middle) if collocates else (top,):
        legend = axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)
        for text in legend.get_texts():
            text.set_parse_math(False)
    save_figure(figure, path, force)
    return figure
