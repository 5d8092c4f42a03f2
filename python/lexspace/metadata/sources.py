"""Where metadata comes from: the records, a table beside the files, or the caller."""

import os
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .. import _core
from .._options import several
from ..errors import InputError, UsageError
from .columns import Columns, find_name
from .values import plain, typed


def from_fields(fields: _core.Fields) -> Columns:
    """The fields of the records that were read, for each document."""
    records = fields.document_records().tolist()
    columns = {name: typed(fields.values(place)) for place, name in enumerate(fields.names())}
    return {
        name: [values[record] if record < len(values) else None for record in records]
        for name, values in columns.items()
    }


def given(metadata: Any) -> Columns:
    """A mapping of columns, a data frame, or an iterable with a mapping for each document."""
    if hasattr(metadata, "columns"):
        metadata = {name: metadata[name] for name in metadata.columns}
    if not isinstance(metadata, Mapping):
        rows = list(several(metadata, "metadata"))
        if not all(isinstance(row, Mapping) for row in rows):
            raise UsageError("metadata must be a dict of lists, a list of dicts or a data frame")
        names = dict.fromkeys(name for row in rows for name in row)
        metadata = {name: [row.get(name) for row in rows] for name in names}
    return {
        str(name): [plain(value) for value in several(values, f"the metadata field {name!r}")]
        for name, values in metadata.items()
    }


def joined(table: Any, on: str, documents: Columns, encoding: str) -> Columns:
    """The table's columns for each document.

    Rows are matched by the field `on` if the records have it, and otherwise by file name.
    Documents without a row and rows without a document are reported in a warning.
    """
    name, columns, on, keys = _open_table(table, on, encoding)
    field = next((it for it in documents if it.lower() == on.lower()), "file")
    if field == "file":
        row_of = _match_files(dict.fromkeys(documents["file"]), keys, name)
    else:
        row_of = {value: row for row, value in enumerate(columns[on]) if value is not None}
        row_of |= {str(key): row for row, key in enumerate(keys)}
    _refuse_repeats(keys, name)

    rows = [row_of.get(key) for key in documents[field]]
    without_row = [key for key, row in zip(documents[field], rows, strict=True) if row is None]
    unused = [keys[row] for row in sorted(set(range(len(keys))) - set(rows))]
    if len(without_row) == len(rows):
        raise InputError(
            f"no row of {name} matches a {field}: its {on!r} column has {_some(keys)}, "
            f"but the corpus has {_some(without_row)}"
        )
    if without_row:
        warnings.warn(f"{name} has no row for {_some(without_row)}", stacklevel=3)
    if unused:
        warnings.warn(f"{name} has rows that match no {field}: {_some(unused)}", stacklevel=3)
    return {
        column: [None if row is None else values[row] for row in rows]
        for column, values in columns.items()
        if column != on
    }


def _open_table(table: Any, on: str, encoding: str) -> tuple[str, Columns, str, list[Any]]:
    """The table's name, its columns, and its key column's name and untyped values."""
    if isinstance(table, str | os.PathLike):
        name = os.path.expanduser(table)
        header, *rows = _core.read_table(name, encoding, on)
        raw = {
            column: [row[place] for row in rows] for place, column in enumerate(header) if column
        }
        columns = {column: typed(values) for column, values in raw.items()}
    else:
        name, raw = "the metadata", given(table)
        columns = raw
    try:
        on = find_name(on, list(columns), name)
    except InputError as error:
        raise InputError(f"{error}; name the column to match by with on= (--on)") from None
    return name, columns, on, raw[on]


def _refuse_repeats(keys: Sequence[Any], name: str) -> None:
    seen = set()
    for key in keys:
        if key in seen and key not in ("", None):
            raise InputError(f"{name} has more than one row for {key!r}")
        seen.add(key)


def _match_files(files: Iterable[str], keys: Sequence[Any], name: str) -> dict[Any, int]:
    """Each file's row: the one that gives most of its path, with or without extensions."""

    def spelled(path: Any) -> str:
        return unicodedata.normalize("NFC", str(path)).replace("\\", "/").removeprefix("./")

    exact = {spelled(key): row for row, key in enumerate(keys)}
    rows = {key.casefold(): row for key, row in exact.items()} | exact
    claims = defaultdict(list)
    for file in files:
        parts = spelled(os.path.abspath(file)).split("/")
        tails = [spelled(file), *("/".join(parts[start:]) for start in range(len(parts)))]
        bare = [os.path.splitext(tail)[0] for tail in tails]
        names = [*tails, *bare, *(os.path.splitext(tail)[0] for tail in bare)]
        row = next((rows[it] for it in [*names, *map(str.casefold, names)] if it in rows), None)
        if row is not None:
            claims[row].append(file)
    for row, claimants in claims.items():
        if len(claimants) > 1:
            raise InputError(
                f"{keys[row]!r} in {name} matches {_some(claimants)}: give more of the path"
            )
    return {claimants[0]: row for row, claimants in claims.items()}


def _some(items: Sequence[Any]) -> str:
    distinct = list(dict.fromkeys(items))
    more = f" and {len(distinct) - 5:,} more" if len(distinct) > 5 else ""
    return ", ".join(map(repr, distinct[:5])) + more
