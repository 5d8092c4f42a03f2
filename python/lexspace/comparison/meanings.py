"""A short vector for each context, so that different contexts of like meaning count as alike."""

from dataclasses import replace

import numpy as np

from .._base.arrays import Floats
from .._core import MEANING_DIMENSIONS
from ..counting.contexts import Window
from ..embedding.vectors import unit_rows
from ..text.corpus import Corpus
from ..text.terms import Terms, terms_or_default

# Rough vectors serve as well as exact ones, and the commonest contexts are enough to make them.
_COLUMNS, _TOLERANCE = 3000, 0.05


def meanings(
    corpus: Corpus, window: Window, terms: Terms | None, min_count: int, threads: int | None
) -> Floats:
    """A unit row for each word that is a context, from the SVD of the corpus's PPMI.

    They come from all sides together, so they favour no division of the documents over another.
    """
    terms = terms_or_default(terms)
    terms = replace(terms, target_pos=terms.context_pos, context_pos=())
    space = corpus.count(
        window, terms=terms, min_count=min_count, max_contexts=_COLUMNS, threads=threads
    ).weight("ppmi", context_power=0.75, threads=threads)
    rows = np.zeros((len(space), MEANING_DIMENSIONS), np.float32)
    if space.nnz:
        found = space.svd(MEANING_DIMENSIONS, tolerance=_TOLERANCE, threads=threads)
        rows[:, : found.dim] = unit_rows(found.vectors)
    return rows
