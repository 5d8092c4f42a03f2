"""A list of values for each field, worked out on first use."""

import datetime
import json
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import zip_longest
from typing import Any, Self, TypeAlias

import numpy as np

from ... import _core
from ...errors import InputError

Columns: TypeAlias = dict[str, list[Any]]


class Metadata:
    """A value is `None`, a bool, a number, a string, a date or a datetime."""

    def __init__(self, load: Callable[[], Columns] = dict) -> None:
        self._load = load

    @cached_property
    def columns(self) -> Columns:
        """Each field's value for each document."""
        return self._load()

    def take(self, documents: Sequence[int]) -> "Metadata":
        """The metadata of the documents at these places."""
        return Metadata(
            lambda: {name: [it[i] for i in documents] for name, it in self.columns.items()}
        )

    @classmethod
    def concat(cls, parts: Sequence[tuple["Metadata", int]]) -> Self:
        """The metadata of several corpora, each given with its number of documents."""

        def load() -> Columns:
            names = dict.fromkeys(name for part, _ in parts for name in part.columns)
            return merge_cases(
                {
                    name: [
                        it for part, size in parts for it in part.columns.get(name, [None] * size)
                    ]
                    for name in names
                }
            )

        return cls(load)

    def store(self) -> _core.Record:
        """The part of a saved corpus that holds the columns, as JSON."""

        def date(value: datetime.date) -> dict[str, str]:
            return {type(value).__name__: value.isoformat()}

        text = json.dumps(list(self.columns.items()), default=date)
        return _core.Record().with_array("json", np.frombuffer(text.encode(), np.uint8))

    @classmethod
    def restore(cls, record: _core.Record) -> Self:
        """The metadata that `store` saved."""

        def date(entry: dict[str, str]) -> datetime.date:
            ((kind, text),) = entry.items()
            return (datetime.date if kind == "date" else datetime.datetime).fromisoformat(text)

        return cls(lambda: dict(json.loads(record.array("json").tobytes(), object_hook=date)))


def merge_cases(columns: Columns) -> Columns:
    """Make one column of `date` and `Date`, unless a document has both."""
    merged: Columns = {}
    spellings: dict[str, str] = {}
    for name, values in columns.items():
        first = spellings.setdefault(name.lower(), name)
        pairs = list(zip_longest(merged[first], values)) if first != name else []
        if pairs and all(one in (None, "") or other in (None, "") for one, other in pairs):
            merged[first] = [other if one in (None, "") else one for one, other in pairs]
        else:
            merged[name] = values
    return merged


def find_name(name: str, names: Sequence[str], what: str) -> str:
    """`name` as it is spelled among `names`, whatever its case."""
    found = [it for it in names if it == name] or [it for it in names if it.lower() == name.lower()]
    if not found:
        raise InputError(f"{what} has no field {name!r}: it has {', '.join(names) or 'none'}")
    return found[0]
