"""`lexspace lexicon`, `lexspace classify` and `lexspace senses`."""

from .entailment import classify
from .lexicons import lexicon
from .word_senses import senses

__all__ = ["classify", "lexicon", "senses"]
