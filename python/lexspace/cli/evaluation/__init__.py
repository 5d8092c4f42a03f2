"""The commands that judge models."""

from .grid import sweep
from .judge import evaluate
from .lexicon import wordnet

__all__ = ["evaluate", "sweep", "wordnet"]
