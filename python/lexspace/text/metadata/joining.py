"""Matching the rows of a table with documents, by a key or by their files."""

import os
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ...errors import InputError
from .columns import Column, Columns, find_name, listed
from .values import typed


def joined(
    name: str, table: Columns, is_written: bool, on: str, records: Columns, files: Column
) -> Columns:
    """The other columns of the table called `name`, for each document.

    Rows are matched by the field `on` if the `records` have it, and otherwise by file name. A table
    that `is_written` is still text. Documents without a row and rows without one are reported.
    """
    try:
        on = find_name(on, list(table), name)
    except InputError as error:
        raise InputError(f"{error}; name the column to match by with on=") from None
    keys = table[on].to_list()
    _refuse_repeats(keys, name)
    columns = {field: column.typed() if is_written else column for field, column in table.items()}
    has_key = on.lower() in map(str.lower, records)
    field = find_name(on, list(records), "the corpus") if has_key else "file"
    wanted = records[field] if has_key else files
    texts = list(filter(None, wanted.values))
    if field.lower() == "file":
        row_of = _match_files(texts, keys, name)
    else:
        row_of = _match_keys(texts, keys, columns[on].to_list())

    without_row = [key or "" for key in wanted.values if key not in row_of]
    unused = [keys[row] or "" for row in sorted(set(range(len(keys))) - set(row_of.values()))]
    if not row_of:
        raise InputError(
            f"no row of {name} matches a {field}: its {on!r} column has {listed(keys)}, "
            f"but the corpus has {listed(without_row)}"
        )
    if without_row:
        warnings.warn(f"{name} has no row for {listed(without_row)}", stacklevel=5)
    if unused:
        warnings.warn(f"{name} has rows that match no {field}: {listed(unused)}", stacklevel=5)
    rows = np.array([row_of.get(key, len(keys)) for key in wanted.values], np.uint32)[wanted.codes]
    added = {field: column.take(rows) for field, column in columns.items() if field != on}
    # A row that describes no document, such as one of totals, must not keep a column text.
    return {field: _retyped(added[field]) for field in added} if unused and is_written else added


def _retyped(column: Column) -> Column:
    return (
        Column(lambda: column.distinct.typed()) if isinstance(column.core.first(), str) else column
    )


def _refuse_repeats(keys: Sequence[Any], name: str) -> None:
    seen = set()
    for key in filter(None, map(_written, keys)):
        if key in seen:
            raise InputError(f"{name} has more than one row for {key!r}")
        seen.add(key)


def _written(key: Any) -> str:
    """A key as text. A data frame holds whole numbers as floats if any is missing."""
    if isinstance(key, float) and key.is_integer():
        key = int(key)
    return "" if key is None else unicodedata.normalize("NFC", str(key)).strip()


def _match_keys(texts: Sequence[str], keys: Sequence[Any], values: Sequence[Any]) -> dict[Any, int]:
    """Each text's row: the one whose key is written alike, or else a spare one of equal value."""
    written = {text: row for row, key in enumerate(keys) if (text := _written(key))}
    row_of = {text: row for text in texts if (row := written.get(_written(text))) is not None}
    taken = set(row_of.values())
    spare = {
        value: row
        for row, (key, value) in enumerate(zip(keys, values, strict=True))
        if row not in taken and value is not None
        # As keys, 1.0 is 1, but 1.10 is not 1.1.
        if not (isinstance(key, str) and isinstance(value, float) and not value.is_integer())
    }
    pairs = zip(texts, typed(texts), strict=True)
    return {text: spare[value] for text, value in pairs if value in spare} | row_of


def _match_files(files: Iterable[str], keys: Sequence[Any], name: str) -> dict[Any, int]:
    """Each file's row: the one that gives most of its path, with or without extensions."""

    def spelled(path: Any) -> str:
        return _written(path).replace("\\", "/").removeprefix("./")

    exact = {spelled(key): row for row, key in enumerate(keys)}
    rows = {key.casefold(): row for key, row in exact.items()} | exact
    claims, fitting = defaultdict(list), {}
    for file in files:
        parts = spelled(os.path.abspath(file)).split("/")
        tails = [spelled(file), *("/".join(parts[start:]) for start in range(len(parts)))]
        bare = [os.path.splitext(tail)[0] for tail in tails]
        names = [*tails, *bare, *(os.path.splitext(tail)[0] for tail in bare)]
        found = [key for key in names if key in exact] or [
            key for key in map(str.casefold, names) if key in rows
        ]
        # A shorter path may well be another file's, but not the same path without its extension.
        twins = [found[0].removesuffix(os.path.splitext(file)[1])] if found else []
        fitting[file] = [rows[key] for key in dict.fromkeys(found) if key in (found[0], *twins)]
        if found:
            claims[rows[found[0]]].append(file)
    for file, (best, *others) in (entry for entry in fitting.items() if entry[1]):
        if spare := [row for row in others if row not in claims]:
            both = f"{keys[best]!r} and {keys[spare[0]]!r}"
            raise InputError(f"{name} has more than one row for {file}: {both}")
    for row, claimants in claims.items():
        if len(claimants) > 1:
            raise InputError(
                f"{keys[row]!r} in {name} matches {listed(claimants)}: give more of the path"
            )
    return {claimants[0]: row for row, claimants in claims.items()}
