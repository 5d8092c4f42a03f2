"""WordNet as a yardstick: its relations, gold sets drawn from it, and profiles of neighbours."""

from .database import Synset
from .relations import NEGATIVES, RELATIONS
from .wordnet import WordNet

__all__ = ["NEGATIVES", "RELATIONS", "Synset", "WordNet"]
