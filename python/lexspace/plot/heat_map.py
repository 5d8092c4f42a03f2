"""A heat map of entailment."""

import itertools
import math
from collections.abc import Iterable
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure

from .._base.options import several
from ..errors import UsageError
from ..measures import Measure, is_distance, name_of
from ..space.space import Space
from .canvas import MOST_ROWS, Picture, as_plain_text, check_size, fit_around, name_rows, shortened

# Inches for one cell.
_CELL = 0.42


@as_plain_text()
def entailment(
    model: Any,
    words: Iterable[str],
    measure: "Measure | None" = None,
    *,
    broader: Iterable[str] | None = None,
) -> Figure:
    """A heat map of how far each row's word entails each column's, with at most 60 of either.

    `model` is a `Space` or an `Embedding`, with a `measure`, or a `Model` or `Hypernymy` model.
    The columns are `words` again, unless you give `broader`. A word against itself is left blank.
    """
    rows = list(several(words, "words"))
    columns = rows if broader is None else list(several(broader, "broader"))
    for side in (rows, columns):
        check_size(len(side), MOST_ROWS, "a side of a heat map")
    if measure is None and isinstance(model, Space):
        raise UsageError("name the measure for a Space, such as 'weeds_prec'")
    pairs = list(itertools.product(rows, columns))
    scores = np.array(model.score_pairs(pairs, *([] if measure is None else [measure])), float)
    scores[[u == v for u, v in pairs]] = np.nan
    cells = np.ma.masked_invalid(scores.reshape(len(rows), len(columns)))

    figure = Picture(layout="none")
    axes = figure.add_subplot()
    darker_is_lower = measure is not None and is_distance(measure)
    colors = mpl.colormaps["Blues_r" if darker_is_lower else "Blues"].with_extremes(bad="0.93")
    mesh = axes.pcolormesh(cells, cmap=colors, edgecolors="white", linewidth=1)
    largest = float(np.abs(cells.filled(0)).max())
    digits = 2 - math.floor(math.log10(largest) + 1) if largest else 2
    for row, column in np.argwhere(np.isfinite(cells.data)):
        score = cells[row, column]
        shade = "white" if sum(colors(mesh.norm(score))[:3]) < 1.6 else "black"
        text = f"{score:.{max(digits, 0)}f}" if -2 <= digits <= 4 else f"{score:.0e}"
        short = text.replace("0.", ".", 1) if abs(score) < 1 else text
        axes.text(column + 0.5, row + 0.5, short, ha="center", va="center", fontsize=8, color=shade)
    name_rows(axes, rows, offset=0.5)
    slanted: Any = {"rotation": 45, "ha": "left", "va": "center", "rotation_mode": "anchor"}
    axes.xaxis.tick_top()
    axes.set_xticks(np.arange(len(columns)) + 0.5, map(shortened, columns), **slanted)
    axes.tick_params(length=0, pad=6)
    axes.spines[:].set_visible(False)
    by = "" if measure is None else f" ({name_of(measure)})"
    axes.set_xlabel(f"Does the row entail the column?{by}", loc="left", labelpad=8)
    fit_around(axes, _CELL * len(columns), _CELL * len(rows))
    return figure
