"""Choosing and grouping a corpus's documents by their metadata."""

import itertools
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator
from typing import Any

import numpy as np

from .._base.options import several
from ..errors import InputError
from .metadata import Metadata, matching, sort_key
from .metadata.columns import Column
from .metadata.matching import Between

# A description of a selection lists at most this many values of a field.
_MOST_NAMED = 12


def select(
    metadata: Metadata, size: int, documents: Iterable[int] | None, conditions: dict[str, Any]
) -> list[int]:
    """The places of the documents that `Corpus.select` keeps, of `size` in all."""
    chosen = np.arange(size) if documents is None else np.array(places(documents, size), np.intp)
    for name, wanted in conditions.items():
        column = metadata.column(name)
        chosen = chosen[matching(name, column, wanted)[chosen]]
        if not len(chosen):
            some = ", ".join(map(str, column.values[:8]))
            raise InputError(
                f"no document is left with {name}={wanted!r}: its values include {some}"
            )
        if isinstance(wanted, list | tuple | set) and not isinstance(wanted, Between):
            _warn_of_absent(name, column, wanted)
    if not len(chosen):
        raise InputError("no document was selected")
    kept: list[int] = chosen.tolist()
    return kept


def group_by(
    metadata: Metadata, field: str, key: Callable[[Any], Any] | None
) -> dict[Any, list[int]]:
    """The places of the documents in each group of `Corpus.group_by`."""
    column, numbers = metadata.column(field), dict[Any, int]()
    # The number 0 is for documents without a value.
    of_value = [
        0 if value is None else numbers.setdefault(key(value) if key else value, len(numbers) + 1)
        for value in column.values
    ]
    of_document = np.array(of_value, dtype=np.uint32)[column.codes]
    groups = np.split(np.argsort(of_document, kind="stable"), np.bincount(of_document).cumsum())
    if len(groups[0]):
        warnings.warn(
            f"left out {len(groups[0]):,} of {len(of_document):,} documents, which have no "
            f"{field!r}; the first is {_named(metadata, groups[0][0])}",
            stacklevel=3,
        )
    return {value: groups[numbers[value]].tolist() for value in sorted(numbers, key=sort_key)}


def described(documents: Iterable[int] | None, conditions: dict[str, Any]) -> tuple[str, ...]:
    """Each part of a selection as a reader would write it, such as `country=CHN,IND`."""
    chosen = ("chosen documents",) * (documents is not None)
    return (*chosen, *(f"{name}={_written(wanted)}" for name, wanted in conditions.items()))


def places(documents: Iterable[int], size: int) -> list[int]:
    """Documents' numbers, counted from either end or given as a mask, as places from 0."""
    numbers = np.array(list(several(documents, "documents")))
    if numbers.dtype == bool and numbers.shape == (size,):
        numbers = np.flatnonzero(numbers)
    valid = numbers.ndim == 1 and numbers.dtype.kind in "iu"
    if numbers.size and not (valid and -size <= numbers.min() <= numbers.max() < size):
        raise InputError(f"documents are numbered from 0 to {size - 1}")
    chosen: list[int] = (numbers % size).tolist()
    return chosen


def _written(wanted: Any) -> str:
    if isinstance(wanted, range) and wanted.step == 1:
        return repr(Between(wanted.start, wanted.stop - 1))
    if isinstance(wanted, slice):
        end = "" if wanted.stop is None else f" (without {wanted.stop})"
        return f"{Between(wanted.start, wanted.stop)!r}{end}"
    if isinstance(wanted, Collection) and not isinstance(wanted, str | Between):
        values = list(itertools.islice(wanted, _MOST_NAMED + 1))
        if len(values) > _MOST_NAMED:
            return f"{len(wanted):,} values"
        return ",".join(sorted(map(str, values)))
    return "chosen values" if callable(wanted) or isinstance(wanted, Iterator) else str(wanted)


def _warn_of_absent(name: str, column: Column, wanted: Iterable[Any]) -> None:
    """A name in a list that matches nothing is probably mistyped."""
    if isinstance(column.core.first(), str):
        held = set(column.values)
        unlike = (value for value in wanted if isinstance(value, str) and value not in held)
        absent = (value for value in unlike if not matching(name, column, value).any())
        if first := list(itertools.islice(absent, 3)):
            message = f"no document has the {name} {' or '.join(map(repr, first))}"
            warnings.warn(message, stacklevel=4)


def _named(metadata: Metadata, document: int) -> str:
    files = metadata.columns.get("file")
    file = files and files.values[files.codes[document]]
    return f"in {file}" if file else f"number {document}"
