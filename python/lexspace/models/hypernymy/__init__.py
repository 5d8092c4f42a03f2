"""Which words are kinds of which, from text alone."""

from .evidence import Evidence
from .model import Hypernymy

__all__ = ["Evidence", "Hypernymy"]
