"""Distributional semantics: count contexts, weight them, score similarity and entailment."""

import importlib
from typing import TYPE_CHECKING, Any

from ._core import __version__
from .contexts import Baskets, Dependencies, Documents, Window
from .corpus import Corpus, sample_corpus
from .counts import Counts
from .errors import (
    DamagedFileError,
    FileError,
    InputError,
    InternalError,
    LexspaceError,
    LimitError,
    MissingExtraError,
    MissingFileError,
    UnknownWordError,
    UsageError,
)
from .results import Ranking, Table
from .space import Space
from .stored import load
from .terms import Terms, stop_words
from .vocabulary import Vocabulary

# Names that are imported on first use, and their modules.
_LAZY = {
    "Embedding": "embedding",
    "train_sgns": "sgns",
    "Hypernymy": "hypernymy",
    "Senses": "senses",
    "Lexicon": "lexicon",
    "EntailmentClassifier": "entailment_classifier",
    "compare": "comparison",
    "bootstrap": "comparison",
    "evaluate": "evaluation",
    "compare_models": "evaluation",
    "read_gold": "evaluation",
    "sweep": "evaluation",
    "Report": "evaluation",
    "WordNet": "wordnet",
    "count_sharded": "sharding",
    "DocumentVectorizer": "transformer",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'lexspace' has no attribute {name!r}")
    return getattr(importlib.import_module(f".{_LAZY[name]}", __name__), name)
