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
from .row import Row
from .space import Space
from .stored import load
from .terms import Terms, stop_words
from .vocabulary import Vocabulary

if TYPE_CHECKING:
    from . import plot as plot
    from .comparison import bootstrap, compare
    from .embedding import Embedding
    from .entailment_classifier import EntailmentClassifier
    from .evaluation import Report, compare_models, evaluate, read_gold, sweep
    from .explanation import Explanation
    from .hypernymy import Hypernymy
    from .lexicon import Lexicon
    from .senses import Senses
    from .sgns import train_sgns
    from .sharding import count_sharded
    from .transformer import DocumentVectorizer as DocumentVectorizer
    from .wordnet import WordNet

# Not listed, since they need extras: `plot` and `DocumentVectorizer`.
__all__ = [
    "Baskets", "Corpus", "Counts", "DamagedFileError", "Dependencies", "Documents", "Embedding",
    "EntailmentClassifier", "Explanation", "FileError", "Hypernymy", "InputError", "InternalError",
    "Lexicon", "LexspaceError", "LimitError", "MissingExtraError", "MissingFileError", "Ranking",
    "Report", "Row", "Senses", "Space", "Table", "Terms", "UnknownWordError", "UsageError",
    "Vocabulary", "Window", "WordNet", "__version__", "bootstrap", "compare", "compare_models",
    "count_sharded", "evaluate", "load", "read_gold", "sample_corpus", "stop_words", "sweep",
    "train_sgns",
]  # fmt: skip

# Names that are imported on first use, and their modules.
_LAZY = {
    "DocumentVectorizer": "transformer",
    "Embedding": "embedding",
    "EntailmentClassifier": "entailment_classifier",
    "Explanation": "explanation",
    "Hypernymy": "hypernymy",
    "Lexicon": "lexicon",
    "Report": "evaluation",
    "Senses": "senses",
    "WordNet": "wordnet",
    "bootstrap": "comparison",
    "compare": "comparison",
    "compare_models": "evaluation",
    "count_sharded": "sharding",
    "evaluate": "evaluation",
    "read_gold": "evaluation",
    "sweep": "evaluation",
    "train_sgns": "sgns",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in ("plot", "comparison", "evaluation"):
            return importlib.import_module(f".{name}", __name__)
        if name not in _LAZY:
            raise AttributeError(f"module 'lexspace' has no attribute {name!r}")
        return getattr(importlib.import_module(f".{_LAZY[name]}", __name__), name)
