"""The commands that judge models."""

from .grid import sweep
from .judge import evaluate
from .wordnet_commands import wordnet

__all__ = ["evaluate", "sweep", "wordnet"]
