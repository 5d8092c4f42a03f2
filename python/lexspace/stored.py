"""Saving, loading and pickling, which work alike for every kind of object."""

import importlib
import json
import os
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Self

from . import _core
from ._options import Path, file_path
from .errors import DamagedFileError, InputError

# The name under which each class is saved.
_KINDS = {
    "corpus": "Corpus",
    "counts": "Counts",
    "space": "Space",
    "embedding": "Embedding",
    "hypernymy": "Hypernymy",
    "senses": "Senses",
    "lexicon": "Lexicon",
    "entailment_classifier": "EntailmentClassifier",
}


class Stored(ABC):
    """An immutable object that can be saved, loaded and pickled."""

    _kind: ClassVar[str]

    @abstractmethod
    def _store(self) -> _core.Record: ...

    @classmethod
    @abstractmethod
    def _restore(cls, record: _core.Record) -> Self: ...

    @abstractmethod
    def info(self) -> dict[str, Any]:
        """The object's size and the settings that made it."""

    def save(self, path: Path) -> None:
        """Save to one file, for `lexspace.load`. If saving fails, an older file stays whole."""
        self._record().save(file_path(path))

    def __reduce__(self) -> tuple[Callable[[bytes], Any], tuple[bytes]]:
        return _unpickle, (self._record().to_bytes(),)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def _record(self) -> _core.Record:
        return self._store().with_value("kind", json.dumps(self._kind))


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
    return from_record(_core.Record.open(path))


def saved_kind(path: Path) -> str:
    """The kind of object in a saved file, such as `"counts"`."""
    return str(json.loads(_core.Record.open(file_path(path)).value("kind")))


def _unpickle(data: bytes) -> Stored:
    return from_record(_core.Record.from_bytes(data))


def from_record(record: _core.Record) -> Stored:
    """The object, of whatever kind, that a saved file or a part of one holds."""
    kind = json.loads(record.value("kind"))
    if kind not in _KINDS:
        raise DamagedFileError(f"this lexspace cannot open a saved {kind!r}: upgrade lexspace")
    cls: type[Stored] = getattr(importlib.import_module("lexspace"), _KINDS[kind])
    return cls._restore(record)
