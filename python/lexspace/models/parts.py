"""A model's parts, each made from its saved record when it is first used."""

import contextlib
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

from .. import _core
from .._base.folder import part_path
from .._base.stored import Stored
from .._base.word_model import WordModel
from ..errors import DamagedFileError, InputError, LexspaceError
from .kinds import restore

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
        part = self._restored.setdefault(name, restore(self.record(name)))
        if name == "embedding":
            # Without its counts, or with damaged ones, a model still has its vectors.
            with contextlib.suppress(LexspaceError):
                _warn_if_foreign(part, self.first("counts"), part_path(self.source, name))
        return part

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


def _warn_if_foreign(embedding: Any, counts: WordModel, path: str) -> None:
    """Any vectors may be saved in a model's folder, and they stay when it is built again."""

    def known(words: WordModel, to: WordModel) -> float:
        commonest = words.vocabulary.names(range(min(len(words), 1000)))
        return float((to.vocabulary.find(commonest) >= 0).mean())

    if max(known(embedding, counts), known(counts, embedding)) < 0.25:
        message = f"{path} has few of this model's words: `lexspace embed` makes its own"
        warnings.warn(message, stacklevel=4)
