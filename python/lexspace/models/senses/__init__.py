"""Word senses, induced from a corpus."""

from .description import Sense, WordSenses
from .model import Senses

__all__ = ["Sense", "Senses", "WordSenses"]
