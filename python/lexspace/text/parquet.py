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
            if (
                "binary" not in str(column.type)
                if wanted is None
                else column.name.lower() in wanted
            )
        ]
        rows, first = file.metadata.num_rows * _BATCH_BYTES // (_size(path) + 1), 1
        size = min(max(rows, 1), 1 << 14)
        for batch in file.iter_batches(size, columns=[text, *kept], use_threads=False):
            table = _flattened(arrow.Table.from_batches([batch]))
            yield (
                path,
                first,
                _strings(table[text]),
                [(name, _strings(table[name])) for name in kept],
            )
            first += len(batch)


@contextmanager
def _opened(path: str) -> Iterator[Any]:
    """An open file, in whose errors its name stands."""
    arrow, parquet = require("pyarrow", "parquet"), require("pyarrow.parquet", "parquet")
    try:
        # A path would be tried as a web address too.
        with (
            arrow.OSFile(path) as bytes_,
            parquet.ParquetFile(bytes_, pre_buffer=False, buffer_size=_BATCH_BYTES) as file,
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
