"""From a saved record to an object of the right class."""

import importlib
from typing import Any

from .. import _core
from ..errors import DamagedFileError

# Each kind of saved file and its class, which is imported only when such a file is opened.
_CLASSES = {
    "corpus": ("..text.corpus", "Corpus"),
    "counts": ("..counting.counts", "Counts"),
    "space": ("..space.space", "Space"),
    "embedding": ("..embedding.embedding", "Embedding"),
    "hypernymy": (".hypernymy", "Hypernymy"),
    "thesaurus": (".thesaurus", "Thesaurus"),
    "senses": (".senses", "Senses"),
    "lexicon": ("..lexicon", "Lexicon"),
    "entailment_classifier": (".entailment_classifier", "EntailmentClassifier"),
}


def restore(record: _core.Record) -> Any:
    """The object that a saved file holds."""
    if (kind := record.kind()) not in _CLASSES:
        raise DamagedFileError(f"this lexspace cannot open a saved {kind!r}: upgrade lexspace")
    module, name = _CLASSES[kind]
    return getattr(importlib.import_module(module, __package__), name)._restore(record)
