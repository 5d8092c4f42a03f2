"""A word's contexts as a linguist would list them."""

import math
from typing import Any

from .._base.options import whole
from .._base.results import Table
from ..space.row import Word
from ..space.space import Space
from .function_words import function_word_test


def typical_contexts(space: Space, word: Word, k: int, min_count: float | None) -> Table[Any]:
    """The space's contexts of `word` by logDice, without function words.

    A space's own weights serve to compare words, and tend to put the rarest contexts first.
    """
    kind = space.settings.get("context", {}).get("kind")
    if kind in (None, "documents") or space._observed is None:
        return space.top_contexts(word, k, min_count=min_count)
    words, contexts = space.vocabulary, space.context_vocabulary
    is_function_word = function_word_test(words, space.settings["terms"].get("tag", False))
    cells = space.top_contexts(word, max(len(contexts), 1), min_count=min_count)
    row = space._as_row(word)
    own = (row.frequency or 0) if row.id is None else words.frequencies[row.id]
    totals = contexts.frequencies[contexts.ids(cells.column("context"))] + own
    rows = [
        (context, 14 + math.log2(2 * count / total), count)
        for (context, _, count), total in zip(cells, totals.tolist(), strict=True)
        # A mark or a relation stands before a colon.
        if count and not is_function_word(context.rpartition(":")[2])
    ]
    rows.sort(key=lambda row: -row[1])
    title = cells.title.replace(f" by {space.settings['weight']['name']}", " by log_dice")
    return Table(cells.columns, rows[: whole(k, "k")], title)
