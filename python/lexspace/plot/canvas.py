"""What the pictures share: a figure that fits its labels, and labels that stay text."""

import io
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.text import Text
from matplotlib.transforms import Bbox
from numpy.typing import NDArray

from .._base.results import shown
from ..errors import InputError, LimitError

MOST_ROWS = 60
# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLORS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000")
# Common fonts of Linux, macOS and Windows for the scripts that matplotlib's own font lacks.
_FALLBACK_FONTS = (
    "Noto Sans CJK SC", "Noto Sans CJK JP", "WenQuanYi Zen Hei", "Droid Sans Fallback",
    "Noto Sans Devanagari", "Noto Sans Bengali", "Noto Sans Tamil", "Noto Sans Thai",
    "Arial Unicode MS", "Hiragino Sans", "Microsoft YaHei", "Malgun Gothic", "Nirmala UI",
    "Leelawadee UI",
)  # fmt: skip


@contextmanager
def as_plain_text() -> Iterator[None]:
    """Draw words as plain text at the size that the layouts expect, whatever the user's settings.

    Letters that the user's font lacks come from any installed font that is known to have them.
    """
    installed = set(get_font_names())
    fallbacks = [font for font in _FALLBACK_FONTS if font in installed]
    with mpl.rc_context(
        {
            "text.parse_math": False,
            "text.usetex": False,
            "axes.formatter.use_mathtext": False,
            "axes.grid": False,
            "font.family": [*mpl.rcParams["font.family"], *fallbacks],
            "font.size": 10,
            "xtick.labelsize": 10,
            "ytick.labelsize": 10,
        }
    ):
        yield


class Picture(Figure):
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


def name_rows(axes: Axes, words: Sequence[str], offset: float = 0) -> None:
    """Label the rows, from the top down."""
    axes.set_yticks(np.arange(len(words)) + offset, map(shortened, words))
    axes.set_ylim(len(words) + offset - 0.5, offset - 0.5)


def fit_around(axes: Axes, width: float, height: float) -> None:
    """Give the axes this many inches, and the figure what their labels need besides."""
    figure: Any = axes.figure
    figure.set_size_inches(width, height)
    axes.set_position((0, 0, 1, 1))
    # The tight box leaves out the width of a title or an axis label.
    texts = [text.get_window_extent() for text in (axes.title, axes.xaxis.label)]
    box = Bbox.union([axes.get_tightbbox() or axes.bbox, *texts])
    box = box.transformed(figure.dpi_scale_trans.inverted()).padded(0.15)
    figure.set_size_inches(*box.size)
    inner = Bbox.from_bounds(-box.x0, -box.y0, width, height)
    axes.set_position(Bbox(inner.get_points() / box.size))


def shortened(word: str, longest: int = 40) -> str:
    """A word as a label."""
    text = shown(word)
    return text if len(text) <= longest else text[: longest - 1] + "…"


def check_size(size: int, most: int, picture: str) -> None:
    """Refuse a picture with no words, or with too many to read."""
    if size == 0:
        raise InputError(f"{picture} needs at least one word")
    if size > most:
        raise LimitError(f"{picture} holds at most {most} words, not {size:,}: choose fewer")
