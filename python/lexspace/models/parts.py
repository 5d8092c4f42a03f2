"""A model's parts, each made from its saved record when it is first used."""

from collections.abc import Iterator, Mapping
from typing import Any

from .. import _core
from .._base.folder import part_path
from .._base.stored import Stored
from ..errors import DamagedFileError, InputError, LexspaceError
from .restoring import restore

_REMEDIES = {
    "embedding": "add one with `lexspace embed MODEL -o MODEL`, or build with `svd=300`",
    "hypernymy": "build the model again, with its hypernymy",
    "thesaurus": "build the model again, with the default context and weight",
}


class Parts:
    """Objects by name. A part that could not be opened is its error, raised when it is used."""

    def __init__(
        self, parts: Mapping[str, Stored | _core.Record | LexspaceError], source: str = "the model"
    ) -> None:
        self._given, self.source = dict(parts), source
        self._restored: dict[str, Stored] = {}

    def __iter__(self) -> Iterator[str]:
        return iter(self._given)

    def __or__(self, others: Mapping[str, Stored]) -> "Parts":
        return Parts({**self._given, **others}, self.source)

    def first(self, *names: str) -> Any:
        """The first of these parts that there is."""
        name = next((name for name in names if name in self._given), None)
        if name is None:
            raise InputError(self.lack(*names))
        part = self._restored.get(name, self._given[name])
        if isinstance(part, Stored):
            return part
        return self._restored.setdefault(name, restore(self.record(name)))

    def lack(self, *names: str) -> str:
        """The message for a model that has none of these parts."""
        remedy = _REMEDIES.get(names[0], "`lexspace build` makes a whole model")
        if self.source.endswith(".lex") and names[0] != "embedding":
            remedy = "name a model's folder, which `lexspace build` makes"
        needed = " or ".join(names)
        return f"{self.source} holds {', '.join(self)}, but this needs {needed}: {remedy}"

    def record(self, name: str) -> _core.Record:
        """What is saved of a part."""
        part = self._given[name]
        if isinstance(part, LexspaceError):
            raise part
        record = part._record(packed=True) if isinstance(part, Stored) else part
        if record.kind() != name:
            path = part_path(self.source, name)
            raise DamagedFileError(f"{path} holds {record.kind()}: build the model again")
        return record
