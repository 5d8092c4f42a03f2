"""Growing a lexicon from a few labelled words."""

from ..text.word_lists import read_words
from .labels import read_labels
from .model import Lexicon

__all__ = ["Lexicon", "read_labels", "read_words"]
