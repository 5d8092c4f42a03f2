"""Choosing and grouping a corpus's documents by their metadata."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from .._base.options import several
from ..errors import InputError
from .metadata import Metadata, matcher, sort_key
from .metadata.columns import find_name


def select(
    metadata: Metadata, size: int, documents: Iterable[int] | None, conditions: dict[str, Any]
) -> list[int]:
    """The places of the documents that `Corpus.select` keeps, of `size` in all."""
    chosen = list(range(size)) if documents is None else places(documents, size)
    for name, wanted in conditions.items():
        values = field_values(metadata, name)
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
    return chosen


def group_by(
    metadata: Metadata, field: str, key: Callable[[Any], Any] | None
) -> dict[Any, list[int]]:
    """The places of the documents in each group of `Corpus.group_by`."""
    values = field_values(metadata, field)
    groups: dict[Any, list[int]] = {}
    for document, value in enumerate(values):
        if value is not None:
            groups.setdefault(key(value) if key else value, []).append(document)
    if missing := len(values) - sum(map(len, groups.values())):
        warnings.warn(
            f"left out {missing:,} of {len(values):,} documents, which have no {field!r}; "
            f"the first is {_named(metadata, values.index(None))}",
            stacklevel=3,
        )
    return {value: groups[value] for value in sorted(groups, key=sort_key)}


def field_values(metadata: Metadata, name: str) -> list[Any]:
    """Each document's value of a field."""
    return metadata.columns[find_name(name, list(metadata.columns), "the corpus")]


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


def _named(metadata: Metadata, document: int) -> str:
    files = metadata.columns.get("file")
    return f"in {files[document]}" if files and files[document] else f"number {document}"
