"""Vectors to find senses with, for a model that has none."""

import math

from ...embedding.embedding import Embedding
from ...space.space import Space

_FEWEST, _MOST = 10, 300
# With more dimensions than the text can support, its contexts are all unlike and form no clusters.
_PER_ROOT_OF_WORDS = 1 / 14


def reduced(space: Space) -> Embedding:
    """The space in about 35 dimensions for 250,000 words of text, and in 300 from 18 million."""
    wanted = round(math.sqrt(space.frequencies.sum()) * _PER_ROOT_OF_WORDS)
    return space.svd(min(max(wanted, _FEWEST), _MOST, *space.shape))
