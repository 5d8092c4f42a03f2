"""A column in the core for each field, worked out on first use."""

import datetime
import json
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property, partial
from typing import Any, Literal, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ... import _core
from ...errors import DamagedFileError, InputError, UsageError, in_brief


class Column:
    """One field. A value is `None`, a bool, a number, a string, a date or a datetime."""

    def __init__(self, load: Callable[[], _core.Column]) -> None:
        self._load = load

    @classmethod
    def of(cls, values: Iterable[Any], plain: Callable[[Any], Any] | None = None) -> Self:
        """A document for each value, which `plain` turns into one that a column can hold."""
        return cls.held(_core.Column(values, plain))

    @classmethod
    def held(cls, core: _core.Column) -> Self:
        """A column that the core has already."""
        return cls(lambda: core)

    @cached_property
    def core(self) -> _core.Column:
        """The column as the core holds it."""
        return self._load()

    @cached_property
    def distinct(self) -> _core.Column:
        """The same, holding each value once and nothing of other documents."""
        return self.core.distinct()

    @cached_property
    def values(self) -> list[Any]:
        """The distinct values, with `None` if any is missing."""
        return self.distinct.cells()

    @cached_property
    def codes(self) -> NDArray[np.uint32]:
        """Each document's place in `values`."""
        return self.distinct.places()

    def to_list(self) -> list[Any]:
        """Each document's value."""
        return list(map(self.values.__getitem__, self.codes.tolist()))

    def where(self, test: Callable[[Any], Any]) -> NDArray[np.bool_]:
        """Whether each document has a value that passes. Each distinct one is tested once."""
        passed = [value is not None and bool(test(value)) for value in self.values]
        return np.array(passed, dtype=bool)[self.codes]

    def by(self, unit: Literal["year", "month", "day"]) -> "Column":
        """Each date's year (2020), month (`"2020-05"`) or day. Other values are missing."""
        return Column(lambda: self.core.by(unit))

    def take(self, documents: NDArray[np.uint32]) -> "Column":
        """The values of the documents at these places. Past the end they are missing."""
        return Column(lambda: self.core.take(documents))

    def typed(self) -> "Column":
        """A column of text as the values that it stands for."""
        return Column(lambda: self.core.typed())


Columns: TypeAlias = dict[str, Column]


class Metadata:
    """The columns of a corpus, by name."""

    def __init__(self, load: Callable[[], Columns] = dict) -> None:
        self._load = load

    @cached_property
    def columns(self) -> Columns:
        """Each field's column, of which nothing has been read yet."""
        return self._load()

    @property
    def names(self) -> list[str]:
        """The fields."""
        return list(self.columns)

    def column(self, name: str) -> Column:
        """The column of a field, whose name may be in any case."""
        if not isinstance(name, str):
            raise UsageError(f"give the name of one field, such as 'author', not {in_brief(name)}")
        return self.columns[find_name(name, self.names, "the corpus")]

    def take(self, documents: ArrayLike) -> "Metadata":
        """The metadata of the documents at these places."""
        places = np.array(documents, dtype=np.uint32)
        return Metadata(lambda: {name: self.columns[name].take(places) for name in self.names})

    @classmethod
    def concat(cls, parts: Sequence[tuple["Metadata", int]]) -> Self:
        """The metadata of several corpora, each given with its number of documents."""

        def joined(name: str) -> _core.Column:
            return _core.Column.concat(
                [
                    part.columns[name].core if name in part.columns else _core.Column([None] * size)
                    for part, size in parts
                ]
            )

        def load() -> Columns:
            names = dict.fromkeys(name for part, _ in parts for name in part.names)
            return merge_cases({name: Column(partial(joined, name)) for name in names})

        return cls(load)

    def store(self) -> _core.Record:
        """The part of a saved corpus that holds the columns."""
        record = _core.Record().with_value("fields", self.names)
        for place, column in enumerate(self.columns.values()):
            record = record.with_part(str(place), column.distinct.store())
        return record

    @classmethod
    def restore(cls, record: _core.Record) -> Self:
        """The metadata that `store` saved."""

        def column(place: int) -> Column:
            return Column(lambda: _core.Column.restore(record.part(str(place))))

        try:
            names = json.loads(record.value("fields"))
        except DamagedFileError:
            return cls(lambda: _from_version_1(record))
        return cls(lambda: {name: column(place) for place, name in enumerate(names)})


def _from_version_1(record: _core.Record) -> Columns:
    """Version 1 holds each field's name and values as JSON, with dates as objects."""

    def date(entry: dict[str, str]) -> datetime.date:
        ((kind, text),) = entry.items()
        return (datetime.date if kind == "date" else datetime.datetime).fromisoformat(text)

    fields = json.loads(record.array("json").tobytes(), object_hook=date)
    return {name: Column.of(values) for name, values in fields}


def merge_cases(columns: Columns) -> Columns:
    """Make one column of `date` and `Date`, unless a document has both."""
    merged: Columns = {}
    spellings: dict[str, str] = {}
    for name, column in columns.items():
        first = spellings.setdefault(name.lower(), name)
        both = zip(merged[first].to_list(), column.to_list(), strict=True) if first != name else ()
        pairs = list(both)
        if pairs and all(one in (None, "") or other in (None, "") for one, other in pairs):
            merged[first] = Column.of(other if one in (None, "") else one for one, other in pairs)
        else:
            merged[name] = column
    return merged


def find_name(name: str, names: Sequence[str], what: str) -> str:
    """`name` as it is spelled among `names`, whatever its case."""
    alike = [other for other in names if other.lower() == name.lower()]
    if not alike:
        message = f"{what} has no field {name!r}: it has {', '.join(names) or 'none'}"
        if step := {"decade": 10, "century": 100}.get(name.lower()):
            message += f". For periods, divide by a year or a date with step={step}"
        raise InputError(message)
    return name if name in alike else alike[0]


def listed(items: Iterable[Any]) -> str:
    """The first few distinct items, for a message."""
    distinct = list(dict.fromkeys(items))
    more = f" and {len(distinct) - 5:,} more" if len(distinct) > 5 else ""
    return ", ".join(map(repr, distinct[:5])) + more
