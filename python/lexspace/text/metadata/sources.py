"""Where metadata comes from: the records, the files' names, a table, or the caller."""

import os
import warnings
from collections.abc import Iterable, Mapping
from typing import Any

from ... import _core
from ..._base.options import file_path, several
from ..._base.results import Table
from ...errors import InputError, UsageError
from .columns import Column, Columns, listed, merge_cases
from .joining import joined
from .names import NamePattern
from .values import plain


def from_files(
    corpus: _core.Corpus,
    fields: Iterable[tuple[str, _core.Column]],
    names: NamePattern | None,
    table: Any,
    on: str,
    encoding: str,
) -> Columns:
    """Each document's file, the fields of its record and of its file's name, and the table's."""
    paths, places = corpus.files(), corpus.document_files()
    own = {"file": Column(lambda: _core.Column(paths).take(places))}
    written = merge_cases(_columns(fields))
    if names is not None:
        named = {field: column.take(places) for field, column in names.columns(paths).items()}
        written = _merged(written, named, "name_", "names=")
    columns = _merged(own, {field: column.typed() for field, column in written.items()}, "record_")
    if table is None:
        return columns
    if is_file := isinstance(table, str | os.PathLike):
        name, rows = file_path(table), _read(file_path(table), encoding, on)
    else:
        name, rows = "the metadata", given(table)
    return _merged(columns, joined(name, rows, is_file, on, written, own["file"]), "table_", name)


def given(metadata: Any) -> Columns:
    """A mapping of columns, a data frame, or an iterable with a mapping for each document."""
    if (frame := frame_columns(metadata)) is not None:
        metadata = frame
    if not isinstance(metadata, Mapping):
        rows = list(several(metadata, "metadata"))
        if not all(isinstance(row, Mapping) for row in rows):
            raise UsageError("metadata must be a dict of lists, a list of dicts or a data frame")
        names = dict.fromkeys(name for row in rows for name in row)
        metadata = {name: [row.get(name) for row in rows] for name in names}
    return {str(name): _given_column(name, values) for name, values in metadata.items()}


def frame_columns(frame: Any) -> dict[str, Any] | None:
    """The columns of a pandas, Polars or Arrow table, or None if `frame` is something else."""
    names = getattr(frame, "column_names" if hasattr(frame, "num_rows") else "columns", None)
    if names is None:
        return None
    column = frame.column if isinstance(frame, Table) else frame.__getitem__
    return {str(name): column(name) for name in names}


def unpacked(values: Iterable[Any]) -> Iterable[Any]:
    """A pandas, Polars or Arrow column as a Python list, and any other iterable as it is."""
    convert = getattr(values, "to_pylist", None) or getattr(values, "to_list", None)
    return values if convert is None else convert()


def _given_column(name: str, values: Any) -> Column:
    if isinstance(values, Column):
        return values
    return Column.of(unpacked(several(values, f"the metadata field {name!r}")), plain)


def _read(path: str, encoding: str, on: str) -> Columns:
    try:
        return _columns(_core.read_table(path, encoding, on))
    except InputError as error:
        raise type(error)(str(error).replace(" encoding=", " metadata_encoding=")) from None


def _columns(fields: Iterable[tuple[str, _core.Column]]) -> Columns:
    return {name: Column.held(core) for name, core in fields}


def _merged(first: Columns, second: Columns, prefix: str, source: str = "") -> Columns:
    """Both sets of columns. A name that is taken gets the prefix, with a warning about `source`."""
    if source and (taken := [name for name in second if name in first]):
        message = (
            f"the corpus already has {listed(taken)}: those of {source} get the prefix {prefix}"
        )
        warnings.warn(message, stacklevel=5)
    merged = dict(first)
    for name, column in second.items():
        free = name
        while free in merged or (free != name and free in second):
            free = prefix + free
        merged[free] = column
    return merged
