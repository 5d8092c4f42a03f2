"""Saving, loading and pickling, which work alike for every kind of object."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, ClassVar, Self

from .. import _core
from .options import Path, file_path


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
        return self._unpickle, (self._record().to_bytes(),)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def _record(self) -> _core.Record:
        return self._store().with_value("kind", self._kind)

    @classmethod
    def _unpickle(cls, data: bytes) -> Self:
        return cls._restore(_core.Record.from_bytes(data))


def saved_kind(path: Path) -> str:
    """The kind of object in a saved file, such as `"counts"`."""
    return kind_of(_core.Record.open(file_path(path)))


def kind_of(record: _core.Record) -> str:
    """The kind of object in a saved file, or in a part of one."""
    return str(json.loads(record.value("kind")))
