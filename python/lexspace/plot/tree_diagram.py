"""A taxonomy drawn as a tree."""

from typing import Any

from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from ..models.hypernymy import Taxonomy
from .canvas import COLORS, Picture, as_plain_text, check_size, fit_around, shortened

_MOST_TERMS = 400
# Inches for one row, between a label and its lines, and for the lines between two levels.
_ROW, _MARGIN, _GAP = 0.22, 0.06, 0.5
_STYLES: dict[str, Any] = {
    "stated": "solid",
    "head": "dashed",
    "inferred": "dotted",
    "wording": "dashdot",
    "context": (0, (1, 4)),
}


@as_plain_text()
def taxonomy(hierarchy: Taxonomy) -> Figure:
    """A taxonomy of at most 400 placed terms, with the broadest on the left.

    A line's style shows its evidence, and its width the score.
    """
    order = list(hierarchy.walk())
    check_size(len(order), _MOST_TERMS, "a picture of a taxonomy")
    # A term shares the row of its first kind, so that a long tree reads from the top.
    rows, row, last_depth = {}, -1.0, len(order)
    for depth, term in order:
        row += (depth <= last_depth) + 0.5 * (depth == 0 and row >= 0)
        rows[term], last_depth = row * _ROW, depth

    figure = Picture(layout="none")
    axes = figure.add_subplot()
    labels = {term: axes.text(0, rows[term], shortened(term), va="center") for _, term in order}
    widths = dict(zip(labels, figure.extents(labels.values())[:, 0], strict=True))
    starts = [0.0]
    for level in range(max(depth for depth, _ in order) + 1):
        starts.append(
            starts[-1] + _GAP + max(widths[term] for depth, term in order if depth == level)
        )
    lefts = {term: starts[depth] for depth, term in order}
    for term, label in labels.items():
        label.set_x(lefts[term])

    trunks = {}
    for kind, broader, score, evidence, *_ in hierarchy.edges:
        fork = lefts[kind] - _GAP * 0.8
        trunks[broader] = (fork, rows[kind])
        style: dict[str, Any] = {"linestyle": _STYLES[evidence], "linewidth": 0.5 + 1.5 * score}
        axes.plot([fork, lefts[kind] - _MARGIN], [rows[kind]] * 2, color=COLORS[0], **style)
    for term, (fork, lowest) in trunks.items():
        across = [lefts[term] + widths[term] + _MARGIN, fork, fork]
        axes.plot(across, [rows[term], rows[term], lowest], color="0.7", linewidth=0.8)

    width, height = starts[-1] - _GAP, (row + 1) * _ROW
    axes.set(xlim=(0, width), ylim=(height - _ROW / 2, -_ROW / 2))
    axes.set_axis_off()
    keys = [Line2D([], [], color=COLORS[0], linestyle=style) for style in _STYLES.values()]
    axes.legend(keys, _STYLES, loc="lower left", bbox_to_anchor=(0, 1), ncols=5, frameon=False)
    fit_around(axes, width, height)
    return figure
