"""Distributional semantics: count contexts, weight them, score similarity and entailment."""

import importlib
from typing import TYPE_CHECKING, Any

# First, so that Python names the extension if it is not built, and blames no circular import.
from ._core import __version__

# isort: split
from ._base.results import Ranking, Table
from ._base.vocabulary import Vocabulary
from ._base.word_model import PairScorer, WordModel
from .counting.contexts import Baskets, Dependencies, Documents, Window
from .counting.counts import Counts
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
from .space.explanation import Explanation
from .space.row import Row
from .space.space import Space
from .text.corpus import Corpus, sample_corpus
from .text.terms import Terms, stop_words

if TYPE_CHECKING:
    from . import plot as plot
    from .comparison import bootstrap, compare
    from .counting.sharding import count_sharded
    from .embedding.embedding import Embedding
    from .embedding.recipe import embed
    from .embedding.sgns import train_sgns
    from .evaluation import Report, compare_models, evaluate, read_gold, sweep
    from .interop.transformer import DocumentVectorizer as DocumentVectorizer
    from .lexicon import Lexicon
    from .models.building import build
    from .models.entailment_classifier import EntailmentClassifier
    from .models.hypernymy import Hypernymy
    from .models.loading import load
    from .models.model import Model
    from .models.senses import Senses
    from .models.thesaurus import Thesaurus
    from .wordnet import WordNet

# Not listed, since they need extras: `plot` and `DocumentVectorizer`.
__all__ = [
    "Baskets", "Corpus", "Counts", "DamagedFileError", "Dependencies", "Documents", "Embedding",
    "EntailmentClassifier", "Explanation", "FileError", "Hypernymy", "InputError", "InternalError",
    "Lexicon", "LexspaceError", "LimitError", "MissingExtraError", "MissingFileError", "Model",
    "PairScorer", "Ranking", "Report", "Row", "Senses", "Space", "Table", "Terms", "Thesaurus",
    "UnknownWordError", "UsageError", "Vocabulary", "Window", "WordModel", "WordNet", "__version__",
    "bootstrap", "build", "compare", "compare_models", "count_sharded", "embed", "evaluate", "load",
    "read_gold", "sample_corpus", "stop_words", "sweep", "train_sgns",
]  # fmt: skip

# Names that are imported on first use, and their modules.
_LAZY = {
    "DocumentVectorizer": "interop.transformer",
    "Embedding": "embedding.embedding",
    "EntailmentClassifier": "models.entailment_classifier",
    "Hypernymy": "models.hypernymy",
    "Lexicon": "lexicon",
    "Model": "models.model",
    "Report": "evaluation",
    "Senses": "models.senses",
    "Thesaurus": "models.thesaurus",
    "WordNet": "wordnet",
    "bootstrap": "comparison",
    "build": "models.building",
    "compare": "comparison",
    "compare_models": "evaluation",
    "count_sharded": "counting.sharding",
    "embed": "embedding.recipe",
    "evaluate": "evaluation",
    "load": "models.loading",
    "read_gold": "evaluation",
    "sweep": "evaluation",
    "train_sgns": "embedding.sgns",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in ("plot", "comparison", "evaluation", "lexicon", "wordnet"):
            return importlib.import_module(f".{name}", __name__)
        if name not in _LAZY:
            raise AttributeError(f"module 'lexspace' has no attribute {name!r}")
        return getattr(importlib.import_module(f".{_LAZY[name]}", __name__), name)
