"""Choosing and grouping a corpus's documents by their metadata."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any, Self

import numpy as np

from ._options import several
from .errors import InputError
from .metadata import matcher, sort_key
from .metadata.columns import find_name
from .reading import Readable


class Selectable(Readable):
    """The part of `Corpus` that divides it."""

    def __len__(self) -> int:
        """The number of documents."""
        return len(self._core)

    @property
    def metadata(self) -> dict[str, list[Any]]:
        """Each field's value for each document, `None` where it is missing."""
        return {name: list(values) for name, values in self._metadata.columns.items()}

    def select(self, documents: Iterable[int] | None = None, /, **conditions: Any) -> Self:
        """The documents that meet every condition, or those at the given places.

        A condition is a value (`author="Austen"`), a collection or range
        (`year=range(1990, 2000)`), a function, or a slice, which leaves out its end
        (`date=slice("2020-03-01", "2020-06-01")`).
        """
        chosen = list(range(len(self))) if documents is None else self._places(documents)
        for name, wanted in conditions.items():
            values = self._field(name)
            test = matcher(name, values, wanted)
            passed = {value for value in set(values) if value is not None and test(value)}
            passed |= {None} if wanted is None else set()
            chosen = [document for document in chosen if values[document] in passed]
            if not chosen:
                some = ", ".join(map(str, list(dict.fromkeys(values))[:8]))
                raise InputError(
                    f"no document is left with {name}={wanted!r}: its values include {some}"
                )
        if not chosen:
            raise InputError("no document was selected")
        return self._take(chosen)

    def group_by(self, field: str, key: Callable[[Any], Any] | None = None) -> dict[Any, Self]:
        """A corpus for each value of a field, or of `key(value)`, in order of value.

        Documents without a value are left out, with a warning. `key=lambda year: year // 10 * 10`
        gives decades.
        """
        groups: dict[Any, list[int]] = {}
        for document, value in enumerate(self._field(field)):
            if value is not None:
                groups.setdefault(key(value) if key else value, []).append(document)
        if missing := len(self) - sum(map(len, groups.values())):
            warnings.warn(
                f"left out {missing:,} of {len(self):,} documents, which have no {field!r}; "
                f"the first is {self._named(self._field(field).index(None))}",
                stacklevel=2,
            )
        return {value: self._take(groups[value]) for value in sorted(groups, key=sort_key)}

    def _field(self, name: str) -> list[Any]:
        columns = self._metadata.columns
        return columns[find_name(name, list(columns), "the corpus")]

    def _named(self, document: int) -> str:
        files = self._metadata.columns.get("file")
        return f"in {files[document]}" if files and files[document] else f"number {document}"

    def _take(self, places: list[int]) -> Self:
        return type(self)(self._core.select(places), self._metadata.take(places))

    def _places(self, documents: Iterable[int]) -> list[int]:
        places, size = np.array(list(several(documents, "documents"))), len(self)
        if places.dtype == bool and places.shape == (size,):
            places = np.flatnonzero(places)
        valid = places.ndim == 1 and places.dtype.kind in "iu"
        if places.size and not (valid and -size <= places.min() <= places.max() < size):
            raise InputError(f"documents are numbered from 0 to {size - 1}")
        chosen: list[int] = (places % size).tolist()
        return chosen
