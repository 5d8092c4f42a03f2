"""Where metadata comes from: the records, a table beside the files, or the caller."""

import os
import unicodedata
import warnings
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ... import _core
from ..._base.options import several
from ...errors import InputError, UsageError
from ..delimited import read_or_explain
from .columns import Columns, find_name, merge_cases
from .values import plain, typed


def from_files(corpus: _core.Corpus, fields: _core.Fields) -> Columns:
    """Each document's file, and the fields of its record."""
    files = corpus.files()
    columns = {name: _by_document(typed(it), fields) for name, it in _texts(fields).items()}
    own = {"file": [files[it] for it in corpus.document_files().tolist()]}
    return _merged(own, columns, "record_")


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


def joined(
    table: Any, on: str, corpus: _core.Corpus, fields: _core.Fields, encoding: str
) -> Columns:
    """The documents' own columns, and the table's.

    Rows are matched by the field `on` if the records have it, and otherwise by file name.
    Documents without a row and rows without a document are reported in a warning.
    """
    name, columns, on, keys = _open_table(table, on, encoding)
    _refuse_repeats(keys, name)
    own, records = from_files(corpus, fields), _texts(fields)
    if on.lower() in map(str.lower, records):
        field = find_name(on, list(records), "the corpus")
        wanted = _by_document(records[field], fields)
    else:
        field, wanted = "file", own["file"]
    if field.lower() == "file":
        row_of = _match_files(filter(None, dict.fromkeys(wanted)), keys, name)
    else:
        row_of = _match_keys(records[field], keys, columns[on])

    rows = [row_of.get(key) for key in wanted]
    without_row = [key for key, row in zip(wanted, rows, strict=True) if row is None]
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
    added = {
        column: [None if row is None else values[row] for row in rows]
        for column, values in columns.items()
        if column != on
    }
    if unused and isinstance(table, str | os.PathLike):
        # A row that describes no document, such as one of totals, must not keep a column text.
        added |= {column: _retyped(values) for column, values in added.items()}
    if taken := [column for column in added if column in own]:
        warnings.warn(
            f"the corpus already has {_some(taken)}: those of {name} get the prefix table_",
            stacklevel=3,
        )
    return _merged(own, added, "table_")


def _retyped(values: list[Any]) -> list[Any]:
    is_text = all(isinstance(value, str | None) for value in values)
    return typed([value or "" for value in values]) if is_text else values


def _texts(fields: _core.Fields) -> Columns:
    """Each field as it is written, for each record."""
    columns = {name: fields.values(place) for place, name in enumerate(fields.names())}
    return {name: [it or "" for it in texts] for name, texts in merge_cases(columns).items()}


def _by_document(values: Sequence[Any], fields: _core.Fields) -> list[Any]:
    """A field's values, which end with the last record that has one, for each document."""
    return [values[it] if it < len(values) else None for it in fields.document_records().tolist()]


def _merged(first: Columns, second: Columns, prefix: str) -> Columns:
    """Both sets of columns. A name that is taken gets the prefix."""
    merged = dict(first)
    for name, values in second.items():
        free = name
        while free in merged or (free != name and free in second):
            free = prefix + free
        merged[free] = values
    return merged


def _open_table(table: Any, on: str, encoding: str) -> tuple[str, Columns, str, list[Any]]:
    """The table's name, its columns, and its key column's name and untyped values."""
    if isinstance(table, str | os.PathLike):
        name = os.path.expanduser(table)
        try:
            header, *rows = read_or_explain(_core.read_table, name, encoding, on)
        except InputError as error:
            options = "encoding= (--encoding)", "metadata_encoding= (--metadata-encoding)"
            raise type(error)(str(error).replace(*options)) from None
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
        found = [it for it in names if it in exact] or [
            it for it in map(str.casefold, names) if it in rows
        ]
        # A shorter path may well be another file's, but not the same path without its extension.
        twins = [found[0].removesuffix(os.path.splitext(file)[1])] if found else []
        fitting[file] = [rows[it] for it in dict.fromkeys(found) if it == found[0] or it in twins]
        if found:
            claims[rows[found[0]]].append(file)
    for file, (best, *others) in ((file, it) for file, it in fitting.items() if it):
        if spare := [row for row in others if row not in claims]:
            both = f"{keys[best]!r} and {keys[spare[0]]!r}"
            raise InputError(f"{name} has more than one row for {file}: {both}")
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
