"""Pictures of neighbourhoods, entailment and evidence. They need the `plot` extra.

Each function returns a matplotlib `Figure`, which shows in a notebook and has `savefig`. None uses
pyplot, so they need no display. A figure's size follows its words, so that labels do not collide.
"""

import io
import itertools
import math
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np
from numpy.typing import NDArray

from ._extras import require
from ._layout import arrange, place_labels
from ._options import several, whole
from .errors import InputError, LimitError, UsageError
from .measures import Measure, is_distance, name_of
from .results import shown
from .search import SearchOptions
from .space import Space

require("matplotlib", "plot")

import matplotlib as mpl  # noqa: E402
from matplotlib.axes import Axes  # noqa: E402
from matplotlib.backends.backend_agg import FigureCanvasAgg  # noqa: E402
from matplotlib.figure import Figure  # noqa: E402
from matplotlib.text import Text  # noqa: E402
from matplotlib.transforms import Bbox, offset_copy  # noqa: E402

if TYPE_CHECKING:
    from .embedding import Embedding
    from .explanation import Evidence, Explanation

__all__ = ["entailment", "explanation", "neighbors"]

_MOST_POINTS = 300
_MOST_ROWS = 60
# Inches for one cell of a heat map.
_CELL = 0.42
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
# Whatever the user's settings say, words are never mathtext or TeX, and have the size allowed for.
_as_plain_text = mpl.rc_context(
    {
        "text.parse_math": False,
        "text.usetex": False,
        "axes.formatter.use_mathtext": False,
        "axes.grid": False,
        "font.size": 10,
        "xtick.labelsize": 10,
        "ytick.labelsize": 10,
    }
)


class _Picture(Figure):
    """A figure that a notebook shows even if pyplot has never been imported."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        FigureCanvasAgg(self)

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        self.savefig(png, format="png")
        return png.getvalue()

    def extents(self, texts: Iterable[Text]) -> NDArray[np.float64]:
        """The width and height of each text, in inches."""
        return np.array([np.divide(text.get_window_extent().size, self.dpi) for text in texts])


@_as_plain_text
def neighbors(
    model: "Space | Embedding",
    words: str | Iterable[str],
    k: int = 10,
    measure: Measure = "cosine",
    **options: Unpack[SearchOptions],
) -> Figure:
    """A map of one or more words and the `k` neighbours of each, at most 300 words in all.

    `measure` and the options choose the neighbours. Words then lie the closer the higher their
    cosine, as far as a plane allows. A neighbour has the colour of the word that ranks it best.
    """
    asked = [words] if isinstance(words, str) else list(several(words, "words"))
    queries = list(dict.fromkeys(model.vocabulary.names(model.vocabulary.ids(asked))))
    _check_size(len(queries) * (whole(k, "k") + 1), _MOST_POINTS, "a map")
    groups = {word: group for group, word in enumerate(queries)}
    found = model.neighbors_many(queries, k, measure, **options)
    for rank in itertools.zip_longest(*(ranking.words for ranking in found)):
        for group, word in enumerate(rank):
            if word is not None:
                groups.setdefault(word, group)
    drawn = list(groups)
    colors = [_COLORS[group % len(_COLORS)] for group in groups.values()]

    figure = _Picture(layout="none")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    heading = f"Neighbours of {_label(', '.join(queries))}, by {name_of(measure)}"
    title = axes.text(0, 0, heading, va="top", fontsize=12)
    labels = [
        axes.text(0, 0, _label(word), ha="center", va="center", color=color)
        for word, color in zip(drawn, colors, strict=True)
    ]
    for label in labels[: len(queries)]:
        label.set(fontsize=12, fontweight="bold")
    sizes, ((title_width, _),) = figure.extents(labels), figure.extents([title])

    # The data are in inches. Labels cover about a seventh of the map.
    side = max(3.5, math.sqrt(7 * sizes.prod(axis=1).sum()))
    points = arrange(model.score_matrix(drawn, drawn, "cosine")) * side
    centers = place_labels(points, sizes)
    corners = np.concatenate([points, centers - sizes / 2, centers + sizes / 2])
    low, high = corners.min(axis=0) - 0.25, corners.max(axis=0) + np.array([0.25, 0.65])
    high[0] = max(high[0], low[0] + title_width + 0.5)
    figure.set_size_inches(*(high - low))
    axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]))
    title.set_position((low[0] + 0.25, high[1] - 0.15))
    axes.scatter(points[:, 0], points[:, 1], s=14, c=colors, linewidths=0)
    for label, point, center, size in zip(labels, points, centers, sizes, strict=True):
        label.set_position(tuple(center))
        edge = np.clip(point, center - size / 2, center + size / 2)
        if math.dist(point, edge) > 0.12:
            axes.plot(*zip(point, edge, strict=True), color="0.7", linewidth=0.6, zorder=0)
    return figure


@_as_plain_text
def entailment(
    model: Any,
    words: Iterable[str],
    measure: "Measure | None" = None,
    *,
    broader: Iterable[str] | None = None,
) -> Figure:
    """A heat map of how far each row's word entails each column's, with at most 60 of either.

    `model` is a `Space` or an `Embedding`, with a `measure`, or a `Hypernymy` model. The columns
    are `words` again, unless you give `broader`. A word against itself is left blank.
    """
    rows = list(several(words, "words"))
    columns = rows if broader is None else list(several(broader, "broader"))
    for side in (rows, columns):
        _check_size(len(side), _MOST_ROWS, "a side of a heat map")
    if measure is None and isinstance(model, Space):
        raise UsageError("name the measure for a Space, such as 'weeds_prec'")
    pairs = list(itertools.product(rows, columns))
    scores = np.array(model.score_pairs(pairs, *([] if measure is None else [measure])), float)
    scores[[u == v for u, v in pairs]] = np.nan
    cells = np.ma.masked_invalid(scores.reshape(len(rows), len(columns)))

    figure = _Picture(layout="none")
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
    _name_rows(axes, rows, offset=0.5)
    slanted: Any = {"rotation": 45, "ha": "left", "va": "center", "rotation_mode": "anchor"}
    axes.xaxis.tick_top()
    axes.set_xticks(np.arange(len(columns)) + 0.5, map(_label, columns), **slanted)
    axes.tick_params(length=0, pad=6)
    axes.spines[:].set_visible(False)
    by = "" if measure is None else f" ({name_of(measure)})"
    axes.set_xlabel(f"Does the row entail the column?{by}", loc="left", labelpad=8)
    _fit_around(axes, _CELL * len(columns), _CELL * len(rows))
    return figure


@_as_plain_text
def explanation(explained: "Explanation", k: int = 6) -> Figure:
    """A chart of what `Space.explain` found: `k` shared contexts, and `k` of each word alone.

    The bars are the contexts' weights in the two rows and, if the measure or its first part is a
    sum, what each context adds to that.
    """
    if not hasattr(explained, "only_narrower"):
        raise UsageError(f"expected what Space.explain returns, not a {type(explained).__name__}")
    tables = [
        it for it in (explained.shared, explained.only_narrower, explained.only_broader) if it
    ]
    _check_size(sum(len(it[: whole(k, "k")]) for it in tables), _MOST_ROWS, "an explanation chart")
    figure = _Picture(layout="none")
    axes = figure.add_subplot()
    rows: list[Evidence] = []
    for table in tables:
        total = sum(added or 0 for *_, added in table)
        heading = _label(table.title, 70) + (f", adding {total:.3g}" if total else "")
        place: Any = {"transform": axes.get_yaxis_transform(), "va": "center", "zorder": 9}
        axes.text(0.01, len(rows) + 0.1, heading, fontweight="bold", **place)
        rows += [("", 0, 0, None), *table[:k]]
    contexts, *weights, added = zip(*rows, strict=True)
    places = np.arange(len(rows))
    for shift, values, color in zip((-0.19, 0.19), weights, _COLORS, strict=False):
        axes.barh(places + shift, values, 0.38, color=color)
    _name_rows(axes, contexts)
    words = _label(explained.narrower), _label(explained.broader)
    # The words come afterwards, since a legend may drop a label that starts with an underscore.
    legend = axes.legend(["narrower", "broader"], loc="upper left", ncols=2, frameon=False)
    legend.set_bbox_to_anchor((0, 0), offset_copy(axes.transAxes, figure, x=-0.1, y=-0.45))
    for text, word in zip(legend.get_texts(), words, strict=True):
        text.set_text(word)
    panels = {axes: "weight"}
    if any(added):
        beside = axes.inset_axes((1.1, 0, 0.6, 1), ylim=axes.get_ylim(), yticks=[], zorder=0)
        beside.barh(places, [it or 0 for it in added], 0.6, color="0.45")
        panels[beside] = f"adds to {explained.summed}"
    for panel, name in panels.items():
        panel.set_xlabel(name)
        panel.spines[["left", "top", "right"]].set_visible(False)
        panel.tick_params(axis="y", length=0)
        panel.locator_params(axis="x", nbins=3)
    score = f"{_label(explained.measure)} {explained.score:.3g}"
    axes.set_title(f"{' → '.join(words)}: {score}", x=0, ha="left", fontsize=12)
    _fit_around(axes, 3.6, 0.26 * len(rows))
    return figure


def _name_rows(axes: Axes, words: Sequence[str], offset: float = 0) -> None:
    """Label the rows, from the top down."""
    axes.set_yticks(np.arange(len(words)) + offset, map(_label, words))
    axes.set_ylim(len(words) + offset - 0.5, offset - 0.5)


def _fit_around(axes: Axes, width: float, height: float) -> None:
    """Give the axes this many inches, and the figure what their labels need besides."""
    figure: Any = axes.figure
    figure.set_size_inches(width, height)
    axes.set_position((0, 0, 1, 1))
    # The tight box leaves out the width of a title or an axis label.
    texts = [it.get_window_extent() for it in (axes.title, axes.xaxis.label)]
    box = Bbox.union([axes.get_tightbbox() or axes.bbox, *texts])
    box = box.transformed(figure.dpi_scale_trans.inverted()).padded(0.15)
    figure.set_size_inches(*box.size)
    inner = Bbox.from_bounds(-box.x0, -box.y0, width, height)
    axes.set_position(Bbox(inner.get_points() / box.size))


def _label(word: str, longest: int = 40) -> str:
    text = shown(word)
    return text if len(text) <= longest else text[: longest - 1] + "…"


def _check_size(size: int, most: int, picture: str) -> None:
    if size == 0:
        raise InputError(f"{picture} needs at least one word")
    if size > most:
        raise LimitError(f"{picture} holds at most {most} words, not {size:,}: choose fewer")
