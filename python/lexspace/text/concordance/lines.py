"""A query's hits as lines of text."""

import json
import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias, overload

import numpy as np
from numpy.typing import NDArray

from ... import _core
from ..._base.options import Path, flag, several, whole, whole_or_none
from ..._base.outputs import write_output
from ..._base.results import CSV_ENCODING, KeywordLines, Table
from ...errors import InputError
from ..metadata import sort_key
from .search import counted

if TYPE_CHECKING:
    import pandas as pd

    from ..corpus import Corpus

Line: TypeAlias = tuple[Any, ...]
Limit: TypeAlias = int | Literal["auto"] | None

COLUMNS = ("left", "word", "right", "source", "document")
_CONTEXTS = COLUMNS[:3]
_USUAL_LIMIT = 100
# An export holds about this many words at a time.
_WORDS_AT_ONCE = 1 << 17
_ENCODER = json.JSONEncoder(ensure_ascii=False, default=str)


class Concordance(KeywordLines[Line]):
    """Lines `(left, word, right, source, document)`, followed by any metadata that was asked for.

    `Corpus.concordance` makes one. A line's text is put together only when it is needed.
    """

    def __init__(
        self,
        corpus: "Corpus",
        search: "_core.SearchOptions",
        *,
        width: int,
        limit: Limit,
        first: bool,
        seed: int,
        sort: str | Iterable[str],
        show: str | Iterable[str],
    ) -> None:
        self._corpus, self._search, self._width = corpus, search, whole(width, "width", 0)
        self._keys = [_sort_key(corpus, name) for name in _names(sort, "sort")]
        self._fields = {name: corpus._metadata.column(name) for name in _names(show, "show")}
        self.columns = (
            *COLUMNS,
            *(f"{name}_" if name in COLUMNS else name for name in self._fields),
        )
        self._exports_all = limit == "auto"
        size = _USUAL_LIMIT if limit == "auto" else whole_or_none(limit, "limit", 0)
        self._choice = "the first" if flag(first, "first") else "a sample of"
        seed = whole(seed, "seed", 0)
        if size is None:
            self._hits = self._sorted(self._all)
        elif first:
            hits = self._sorted(self._all) if self._keys else _core.Hits(corpus._core, search, size)
            self._hits = hits.take(range(min(size, len(hits))))
        else:
            self._hits = self._sorted(self._all.sample(size, seed))

    @property
    def total(self) -> int:
        """How many hits the corpus has, however many are shown."""
        return len(self._all)

    @cached_property
    def documents(self) -> int:
        """How many documents have a hit."""
        return int(np.count_nonzero(self._all.per_document()))

    @cached_property
    def title(self) -> str:  # type: ignore[override]
        """The totals, and which of the lines these are."""
        query, near = self._search["query"], self._search["near"]
        return (
            f"{query}{'' if near is None else f' near {near}'}: {counted(self.total, 'hit')} in "
            f"{self.documents:,} of {counted(len(self._corpus), 'document')}"
            + (f"; {self._choice} {len(self):,}" if len(self) < self.total else "")
        )

    def __len__(self) -> int:
        return len(self._hits)

    @overload
    def __getitem__(self, index: int) -> Line: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Line | Self:
        if not isinstance(index, slice):
            return self._rows[index]
        part = self._with(self._hits.take(range(len(self))[index]))
        if len(part) < len(self):
            part._choice = "showing"
        return part

    def to_records(self) -> list[dict[str, Any]]:
        """One dict for each hit: all of them, unless a limit was given."""
        return Table.to_records(self._exported())

    def to_pandas(self) -> "pd.DataFrame":
        """A data frame with a row for each hit: all of them, unless a limit was given."""
        return Table.to_pandas(self._exported())

    def to_csv(self, path: Path | None = None, *, force: bool = False) -> str:
        """CSV for a spreadsheet, with all the hits unless a limit was given.

        With a `path`, the lines go to that file as they are made, and the result is empty.
        """
        if path is None:
            return b"".join(self._pieces("csv")).decode(CSV_ENCODING)
        write_output(path, self._pieces("csv"), force)
        return ""

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle holds the lines, and not the corpus behind them.
        return KeywordLines, (self.columns, self._rows, self.title)

    @cached_property
    def _all(self) -> _core.Hits:
        return _core.Hits(self._corpus._core, self._search, None)

    @cached_property
    def _rows(self) -> list[Line]:  # type: ignore[override]
        return [line for part in self._parts() for line in part]

    def _sorted(self, hits: _core.Hits) -> _core.Hits:
        return hits.sorted(self._keys) if self._keys else hits

    def _with(self, hits: _core.Hits) -> Self:
        other = object.__new__(type(self))
        vars(other).update(vars(self), _hits=hits, _exports_all=False)
        for name in ("_rows", "title"):
            vars(other).pop(name, None)
        return other

    def _exported(self) -> Self:
        return self._with(self._sorted(self._all)) if self._exports_all else self

    def _stretches(self) -> Iterator[tuple[int, int, int]]:
        """The start, stop and width of some thousands of lines at a time. There is always one."""
        size = max(_WORDS_AT_ONCE // (2 * self._width + 1), 100)
        return ((start, start + size, self._width) for start in range(0, max(len(self), 1), size))

    def _metadata(self, places: list[int]) -> list[list[Any]]:
        """Each shown field's values for these documents."""
        return [
            column.take(np.array(places, np.uint32)).to_list() for column in self._fields.values()
        ]

    def _parts(self) -> Iterator[Table[Line]]:
        for stretch in self._stretches():
            lines, places = self._hits.lines(*stretch)
            rows = zip(lines, zip(*self._metadata(places), strict=True), strict=True)
            yield KeywordLines(
                self.columns, (line + more for line, more in rows) if self._fields else lines
            )

    def _json_pieces(self) -> Iterator[bytes]:
        """What `json.dumps` gives for the records, without making them."""
        yield b"["
        for stretch in self._stretches():
            records, places = self._hits.json_members(*stretch)
            names = self.columns[len(COLUMNS) :]
            for name, values in zip(names, self._metadata(places), strict=True):
                key = f", {_json(name)}: "
                records = [old + key + _json(new) for old, new in zip(records, values, strict=True)]
            if records:
                yield f"{', ' * (stretch[0] > 0)}{{{'}, {'.join(records)}}}".encode()
        yield b"]\n"

    def _pieces(self, format: Literal["text", "csv", "json"]) -> Iterator[bytes]:
        """What is printed or exported, as UTF-8 and in pieces, so that its size does not matter."""
        if format == "json":
            yield from self._exported()._json_pieces()
            return
        for number, part in enumerate((self if format == "text" else self._exported())._parts()):
            if format == "csv":
                yield (
                    _core.csv_lines(part).encode() if number else part.to_csv().encode(CSV_ENCODING)
                )
            elif number:
                yield str(part).partition("\n")[2].encode() + b"\n"
            else:
                yield f"{KeywordLines(part.columns, part, self.title)}\n".encode()


def _json(value: Any) -> str:
    """JSON has no infinity."""
    return "null" if value in (math.inf, -math.inf) else _ENCODER.encode(value)


def _names(names: str | Iterable[str], option: str) -> list[str]:
    return [names] if isinstance(names, str) else list(several(names, option))


def _sort_key(corpus: "Corpus", name: str) -> str | NDArray[np.uint32]:
    """A context's name, or each document's rank by a field. Missing values come last."""
    if name in _CONTEXTS:
        return name
    try:
        column = corpus._metadata.column(name)
    except InputError as error:
        raise InputError(f"sort by left, word, right or a field: {error}") from None
    values = column.values
    ranks = {value: rank for rank, value in enumerate(sorted(set(values) - {None}, key=sort_key))}
    return np.array([ranks.get(value, len(ranks)) for value in values], np.uint32)[column.codes]
