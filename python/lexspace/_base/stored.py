"""Saving, loading and pickling, which work alike for every kind of object."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Self

from .. import _core
from .folder import place_of, save_parts
from .options import Path
from .outputs import output_path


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

    def save(self, path: Path, *, force: bool = False) -> None:
        """Save to one file, for `lexspace.load`. If saving fails, an older file stays whole.

        It replaces a saved object of the same kind, and any other file only with `force`.
        """
        path = output_path(path, force, self._kind, self._sources())
        if (place := place_of(path)) and place[1] == self._kind:
            save_parts(place[0], {self._kind: self._record()})
        else:
            self._record().save(path)

    def __reduce__(self) -> tuple[Callable[[bytes], Any], tuple[bytes]]:
        return self._unpickle, (self._record().to_bytes(),)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: Any) -> Self:
        return self

    def _store_packed(self) -> _core.Record:
        """A smaller record, if there is one, from which the object is worked out as it is used."""
        return self._store()

    def _record(self, packed: bool = False) -> _core.Record:
        return (self._store_packed() if packed else self._store()).with_value("kind", self._kind)

    @classmethod
    def _unpickle(cls, data: bytes) -> Self:
        return cls._restore(_core.Record.from_bytes(data))

    def _sources(self) -> Iterable[str]:
        """The files that the object is known to have been read from."""
        return ()
