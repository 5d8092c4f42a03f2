"""Opening whatever was saved."""

import importlib
import os
from typing import Any

from . import _core
from ._base.options import Path, file_path
from ._base.stored import kind_of
from .errors import DamagedFileError, InputError

# Each kind of saved file and its class, which is imported only when such a file is opened.
_CLASSES = {
    "corpus": ("text.corpus", "Corpus"),
    "counts": ("counting.counts", "Counts"),
    "space": ("space.space", "Space"),
    "embedding": ("embedding.embedding", "Embedding"),
    "hypernymy": ("models.hypernymy", "Hypernymy"),
    "senses": ("models.senses", "Senses"),
    "lexicon": ("models.lexicon", "Lexicon"),
    "entailment_classifier": ("models.entailment_classifier", "EntailmentClassifier"),
}


def load(path: Path) -> Any:
    """Open a saved corpus, count matrix, space, embedding or model.

    The file is mapped, not read, so opening is near instant. It must not be overwritten in place
    while it is open; `save` never does that.
    """
    path = file_path(path)
    if os.path.isdir(path):
        parts = sorted(name for name in os.listdir(path) if name.endswith(".lex"))
        inside = f"load one of its files: {', '.join(parts)}" if parts else "it has no .lex file"
        raise InputError(f"{path} is a folder: {inside}")
    record = _core.Record.open(path)
    if (kind := kind_of(record)) not in _CLASSES:
        raise DamagedFileError(f"this lexspace cannot open a saved {kind!r}: upgrade lexspace")
    module, name = _CLASSES[kind]
    return getattr(importlib.import_module(f".{module}", __package__), name)._restore(record)
