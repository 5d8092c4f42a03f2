"""Comparing corpora, and intervals for scores, with whole documents as the unit of chance."""

from .change import Comparison, compare
from .explanation import ChangeEvidence
from .halves import Bootstrap, bootstrap
from .periods import periods

__all__ = ["Bootstrap", "ChangeEvidence", "Comparison", "bootstrap", "compare", "periods"]
