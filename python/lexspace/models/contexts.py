"""A word's contexts as a linguist would list them."""

import math
from typing import Any

import numpy as np

from .. import _core
from .._base.options import whole
from .._base.results import Table
from ..space.row import Word
from ..space.space import Space

# How many of the commonest words tell the language.
_COMMONEST = 300


def typical_contexts(space: Space, word: Word, k: int, min_count: float | None) -> Table[Any]:
    """The space's contexts of `word` by logDice, without function words.

    A space's own weights serve to compare words, and tend to put the rarest contexts first.
    """
    kind = space.settings.get("context", {}).get("kind")
    if kind in (None, "documents") or space._observed is None:
        return space.top_contexts(word, k, min_count=min_count)
    contexts, is_tagged = space.context_vocabulary, space.settings["terms"].get("tag")

    def bare(name: str) -> str:
        return (name.rpartition("_")[0] if is_tagged else name).lower()

    words = space.vocabulary
    commonest = np.argsort(-words.frequencies[: 10 * _COMMONEST], kind="stable")[:_COMMONEST]
    evidence = zip(
        map(bare, words.names(commonest)), words.frequencies[commonest].tolist(), strict=True
    )
    function_words = set(_core.function_words_among(list(evidence)))

    cells = space.top_contexts(word, max(len(contexts), 1), min_count=min_count)
    row = space._as_row(word)
    own = (row.frequency or 0) if row.id is None else words.frequencies[row.id]
    totals = contexts.frequencies[contexts.ids(cells.column("context"))] + own
    rows = [
        (context, 14 + math.log2(2 * count / total), count)
        for (context, _, count), total in zip(cells, totals.tolist(), strict=True)
        # A mark or a relation stands before a colon.
        if count and bare(context.rpartition(":")[2]) not in function_words
    ]
    rows.sort(key=lambda row: -row[1])
    title = cells.title.replace(f" by {space.settings['weight']['name']}", " by log_dice")
    return Table(cells.columns, rows[: whole(k, "k")], title)
