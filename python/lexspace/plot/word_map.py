"""A map of words and their neighbours."""

import itertools
import math
from collections.abc import Iterable
from typing import Unpack

import numpy as np
from matplotlib.figure import Figure

from .._base.candidates import SearchOptions
from .._base.options import several, whole
from ..embedding.embedding import Embedding
from ..measures import Measure
from ..models.model import Model
from ..space.space import Space
from .canvas import COLORS, Picture, as_plain_text, check_size, shortened
from .layout import arrange, place_labels

_MOST_POINTS = 300


@as_plain_text()
def neighbors(
    model: Model | Space | Embedding,
    words: str | Iterable[str],
    k: int = 10,
    measure: "Measure | None" = None,
    **options: Unpack[SearchOptions],
) -> Figure:
    """A map of one or more words and the `k` neighbours of each, at most 300 words in all.

    `measure` and the options choose the neighbours. Words then lie the closer the higher their
    cosine, as far as a plane allows. A neighbour has the colour of the word that ranks it best.
    A `Model` takes any phrase in its text.
    """
    asked = [words] if isinstance(words, str) else list(several(words, "words"))
    rows = model.vocabulary.find(asked).tolist()
    names = (model.words[row] if row >= 0 else word for word, row in zip(asked, rows, strict=True))
    queries = list(dict.fromkeys(names))
    check_size(len(queries) * (whole(k, "k") + 1), _MOST_POINTS, "a map")
    groups = {word: group for group, word in enumerate(queries)}
    if isinstance(model, Model):
        found = [model.neighbors(query, k, measure, **options) for query in queries]
    else:
        found = model.neighbors_many(queries, k, measure or "cosine", **options)
    for rank in itertools.zip_longest(*(ranking.words for ranking in found)):
        for group, word in enumerate(rank):
            if word is not None:
                groups.setdefault(word, group)
    drawn = list(groups)
    colors = [COLORS[group % len(COLORS)] for group in groups.values()]

    figure = Picture(layout="none")
    axes = figure.add_axes((0, 0, 1, 1))
    axes.set_axis_off()
    heading = f"Neighbours of {shortened(', '.join(queries))}, by {found[0].measure}"
    title = axes.text(0, 0, heading, va="top", fontsize=12)
    labels = [
        axes.text(0, 0, shortened(word), ha="center", va="center", color=color)
        for word, color in zip(drawn, colors, strict=True)
    ]
    for label in labels[: len(queries)]:
        label.set(fontsize=12, fontweight="bold")
    sizes, ((title_width, _),) = figure.extents(labels), figure.extents([title])

    # The data are in inches. Labels cover about a seventh of the map.
    side = max(3.5, math.sqrt(7 * sizes.prod(axis=1).sum()))
    cosines = model.score_pairs(itertools.product(drawn, drawn), "cosine")
    points = arrange(cosines.reshape(len(drawn), len(drawn))) * side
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
