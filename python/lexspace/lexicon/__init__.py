"""Growing a lexicon from a few labelled words."""

from .labels import read_labels, read_words
from .model import Lexicon

__all__ = ["Lexicon", "read_labels", "read_words"]
