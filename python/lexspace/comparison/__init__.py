"""Comparing corpora, and intervals for scores, with whole documents as the unit of chance."""

from .change import Comparison, compare
from .explanation import Explanation
from .halves import Bootstrap, bootstrap
from .periods import periods

__all__ = ["Bootstrap", "Comparison", "Explanation", "bootstrap", "compare", "periods"]
