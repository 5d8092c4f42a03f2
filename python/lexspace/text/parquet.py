"""Parquet files, which pyarrow decodes for the core."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from .. import _core
from .._base.extras import require
from .._base.options import Resources
from ..errors import FileError, InputError

# Small enough for the core to tokenise one batch while the next is decoded.
_BATCH_BYTES = 1 << 20
# What a batch may grow to if every row repeats the longest value of a dictionary.
_WORST_BATCH_BYTES = 1 << 23


def is_parquet(path: str) -> bool:
    """Whether a file's extension says that it is Parquet."""
    return path.lower().endswith((".parquet", ".parq", ".pq"))


def read_parquet(
    paths: Sequence[str], how: "_core.ReadOptions", use: Resources
) -> tuple[_core.Corpus, list[tuple[str, _core.Column]]]:
    """A record for each row, as from CSV: the text from one column and fields from the others."""
    if how["format"] is None and (others := [path for path in paths if not is_parquet(path)]):
        raise InputError(
            f"{others[0]} is not a Parquet file, and others are: choose those with a pattern such "
            "as *.parquet"
        )
    if how["columns"] is not None:
        raise InputError("columns= is for vertical files: name a text column with text=")
    layout: _core.Layout = {
        "material": how["split"],
        "document": how["document"],
        "wrapped": how["wrapped"],
    }
    batches = (batch for path in paths for batch in _batches(path, how["text"], how["fields"]))
    return _core.read_batches(batches, layout, sum(map(_size, paths)), use)


def _size(path: str) -> int:
    with _opened(path) as file:
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        return sum(group.total_byte_size for group in groups)


def _batches(path: str, text: str | None, fields: Sequence[str] | None) -> Iterator[Any]:
    arrow = require("pyarrow", "parquet")
    with _opened(path) as file:
        flat = _flattened(file.schema_arrow.empty_table())
        text = flat.column_names[_core.text_column(flat.column_names, text)]
        if not _holds_text(flat[text].type):
            raise InputError(f"the column {text!r} holds {flat[text].type}, not text")
        wanted = None if fields is None else {name.lower() for name in fields}
        kept = [
            column.name
            for column in flat.schema
            if column.name != text and not column.name.startswith("__index_level_")
            if (not _has_binary(column.type) if wanted is None else column.name.lower() in wanted)
        ]
        first = 1
        for batch in _decoded(file, path, [text, *kept]):
            table = _flattened(arrow.Table.from_batches([batch]))
            yield (
                path,
                first,
                _strings(table[text]),
                [(name, _strings(table[name])) for name in kept],
            )
            first += len(batch)


def _decoded(file: Any, path: str, names: list[str]) -> Iterator[Any]:
    """Batches of these columns. A file's sizes count a value in a dictionary only once."""
    strings = {
        place: column.path
        for place, column in enumerate(file.schema)
        if column.path in names and column.physical_type == "BYTE_ARRAY"
    }
    with _opened(path, read_dictionary=list(strings.values())) as undecoded:
        for number in range(file.num_row_groups):
            group = file.metadata.row_group(number)
            coded = [
                name
                for place, name in strings.items()
                if any(kind.endswith("DICTIONARY") for kind in group.column(place).encodings)
            ]
            rows = min(
                group.num_rows * _BATCH_BYTES // (group.total_byte_size + 1),
                _WORST_BATCH_BYTES // (_longest_row(undecoded, number, coded) + 1),
                1 << 14,
            )
            yield from file.iter_batches(max(rows, 1), [number], names, use_threads=False)


def _longest_row(file: Any, group: int, names: list[str]) -> int:
    """The most bytes that a row can take from the dictionaries, which come with the first row."""
    arrow = require("pyarrow", "parquet")
    first = next(file.iter_batches(1, [group], names, use_threads=False), None) if names else None
    columns = [] if first is None else _flattened(arrow.Table.from_batches([first])).columns
    dictionaries = (
        column.chunk(0).dictionary for column in columns if arrow.types.is_dictionary(column.type)
    )
    lengths = (require("pyarrow.compute", "parquet").binary_length(each) for each in dictionaries)
    return sum(int(each.to_numpy().max(initial=0)) for each in lengths)


@contextmanager
def _opened(path: str, **options: Any) -> Iterator[Any]:
    """An open file, in whose errors its name stands."""
    arrow, parquet = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")
    try:
        # A path would be tried as a web address too.
        with (
            arrow.OSFile(path) as bytes_,
            parquet.ParquetFile(
                bytes_, pre_buffer=False, buffer_size=_BATCH_BYTES, **options
            ) as file,
        ):
            yield file
    except InputError as error:
        raise error if str(error).startswith(path) else InputError(f"{path}: {error}") from None
    except (arrow.ArrowException, OSError) as error:
        if getattr(error, "errno", None):
            raise FileError(f"cannot read {path}: {error}") from error
        raise InputError(f"{path} is damaged, or is not a Parquet file ({error})") from error


def _flattened(table: Any) -> Any:
    """A table in which the members of a struct are the columns `outer.inner`."""
    while any(str(kind).startswith("struct") for kind in table.schema.types):
        table = table.flatten()
    return table


def _has_binary(kind: Any) -> bool:
    if getattr(kind, "index_type", None):
        return _has_binary(kind.value_type)
    if kind.num_fields:
        return any(_has_binary(kind.field(place).type) for place in range(kind.num_fields))
    return str(kind).startswith(("binary", "large_binary", "fixed_size_binary"))


def _holds_text(kind: Any) -> bool:
    name = str((getattr(kind, "index_type", None) and kind.value_type) or kind)
    return name.removeprefix("large_").removesuffix("_view") in ("string", "binary", "null")


def _strings(column: Any) -> tuple[Any, Any]:
    """A column as text: the offsets and the bytes of an Arrow array. Lists and maps become JSON."""
    arrow = require("pyarrow", "parquet")
    array = column.chunk(0) if column.num_chunks == 1 else column.combine_chunks()
    if arrow.types.is_nested(array.type) or isinstance(array.type, arrow.BaseExtensionType):
        array = arrow.array(map(_as_text, array.to_pylist()), arrow.string())
    if array.type not in (arrow.string(), arrow.large_string()):
        array = array.cast(arrow.large_string())
    if array.null_count:
        array = array.fill_null("")
    _, offsets, data = array.buffers()
    width = np.int32 if array.type == arrow.string() else np.int64
    bounds = np.frombuffer(offsets, width)[array.offset :][: len(array) + 1].astype(np.int64)
    return bounds - bounds[0], np.frombuffer(data or b"", np.uint8)[bounds[0] : bounds[-1]]


def _as_text(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value)
