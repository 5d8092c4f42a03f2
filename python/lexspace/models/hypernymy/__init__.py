"""Which terms are kinds of which, from text alone."""

from .answers import Answers
from .evidence import Evidence
from .model import Hypernymy
from .taxonomy import Taxonomy

__all__ = [
    "Answers",
    "Evidence",
    "Hypernymy",
    "Taxonomy",
]
