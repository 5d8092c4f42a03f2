"""Results that print well in a terminal or a notebook and convert to other forms."""

import copy
import functools
import html
import math
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar, overload

from .. import _core
from .extras import require
from .options import Path, one_of, refusing_surrogates
from .outputs import write_output

if TYPE_CHECKING:
    import pandas as pd

Cells = TypeVar("Cells", bound=tuple[Any, ...])

CSV_ENCODING = "utf-8-sig"
"""Without a byte-order mark, Excel reads the words in another encoding."""

# `repr` and notebooks show this many rows; `str` shows all.
_PREVIEW_ROWS = 50

# Smaller whole numbers, such as years, need no commas.
_MARKED_FROM = 10_000

# A p-value is 0 only when it is too small for a float.
_TOO_SMALL = "<1e-300"

# What must not reach a terminal or a picture: controls, overrides of direction, and what XML lacks.
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


class Table(Sequence[Cells]):
    """A sequence of tuples with named columns and a title. The columns `p_values` never print 0."""

    _p_values: Collection[str] = ()

    def __init__(
        self,
        columns: Iterable[str],
        rows: Iterable[Cells],
        title: str = "",
        *,
        p_values: Collection[str] = (),
    ) -> None:
        self.columns = tuple(columns)
        self.title = title
        self._rows, self._p_values = list(rows), p_values

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Cells]:
        return iter(self._rows)

    @overload
    def __getitem__(self, index: int) -> Cells: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Cells | Self:
        if isinstance(index, slice):
            part = copy.copy(self)
            part._rows = self._rows[index]
            return part
        return self._rows[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._rows == list(other)

    def column(self, name: str) -> list[Any]:
        """The values of one column."""
        index = self.columns.index(one_of(name, "column", self.columns))
        return [row[index] for row in self._rows]

    def to_records(self) -> list[dict[str, Any]]:
        """One dict per row."""
        return [dict(zip(self.columns, row, strict=True)) for row in self._rows]

    def to_pandas(self) -> "pd.DataFrame":
        """The table as a data frame."""
        frame: pd.DataFrame = require("pandas", "pandas").DataFrame(
            self._rows, columns=list(self.columns)
        )
        return frame

    def to_csv(self, path: Path | None = None, *, force: bool = False) -> str:
        """CSV for a spreadsheet, which is also written to `path` if there is one.

        Words such as `=a1`, `007` or `true` get a leading apostrophe, so that they stay text. For
        a program such as R, use `to_pandas().to_csv()`. Only `force` replaces a file.
        """
        with refusing_surrogates():
            text = _core.csv_lines(self._with_header())
        if path is not None:
            write_output(path, text.encode(CSV_ENCODING), force)
        return text

    def __str__(self) -> str:
        sides = map(self._aligns_right, self.columns, self._values())
        columns = list(map(_padded, self.columns, self._shown(), sides))
        lines = ["  ".join(row).rstrip() for row in zip(*columns, strict=True)]
        return "\n".join([shown(self.title), *lines] if self.title else lines)

    def __repr__(self) -> str:
        return f"{self[:_PREVIEW_ROWS]}\n{self._left_out()}".rstrip()

    def _repr_html_(self) -> str:
        def line(tag: str, row: Iterable[Any]) -> str:
            return "<tr>" + "".join(f"<{tag}>{_html(cell)}</{tag}>" for cell in row) + "</tr>"

        body = "".join(line("td", row) for row in zip(*self[:_PREVIEW_ROWS]._shown(), strict=True))
        return (
            f"<table><caption>{_html(self.title)}</caption>"
            f"<thead>{line('th', self.columns)}</thead><tbody>{body}</tbody></table>"
            f"{self._left_out()}"
        )

    def _values(self) -> list[tuple[Any, ...]]:
        return list(zip(*self._rows, strict=True)) or [()] * len(self.columns)

    def _shown(self) -> list[list[str]]:
        return list(map(self._column_shown, self.columns, self._values()))

    def _column_shown(self, name: str, values: Sequence[Any]) -> list[str]:
        cells = _cells(values, marks_thousands=True)
        if name in self._p_values:
            return [_TOO_SMALL if cell == "0.0000" else cell for cell in cells]
        return cells

    def _aligns_right(self, name: str, values: Sequence[Any]) -> bool:
        return any(issubclass(kind, int | float) for kind in set(map(type, values)))

    def _with_header(self) -> list[tuple[Any, ...]]:
        return [self.columns, *self._rows]

    def _left_out(self) -> str:
        more = len(self) - _PREVIEW_ROWS
        return f"... and {more:,} more rows" if more > 0 else ""


class Ranking(Table[tuple[str, float]]):
    """`(word, score)` pairs, best first. The score column is named after the measure."""

    def __init__(self, rows: Iterable[tuple[str, float]], measure: str, title: str = "") -> None:
        super().__init__(("word", measure), rows, title)
        self.measure = measure

    @property
    def words(self) -> list[str]:
        """The words alone."""
        return [word for word, _ in self]

    @property
    def scores(self) -> list[float]:
        """The scores alone."""
        return [score for _, score in self]


class KeywordLines(Table[Cells]):
    """Lines of text, whose column `left` runs up to the keyword.

    Their numbers identify documents and count nothing, so they get no commas.
    """

    def _column_shown(self, name: str, values: Sequence[Any]) -> list[str]:
        return _cells(values, marks_thousands=False)

    def _aligns_right(self, name: str, values: Sequence[Any]) -> bool:
        return name == "left" or super()._aligns_right(name, values)


class Tables(ABC):
    """A result that prints as several tables. Empty ones are left out."""

    @abstractmethod
    def _tables(self) -> Iterable[Table[Any]]: ...

    def __repr__(self) -> str:
        return "\n\n".join(str(table) for table in self._tables() if table)

    def _repr_html_(self) -> str:
        return "".join(table._repr_html_() for table in self._tables() if table)


def shown(value: Any) -> str:
    """A value as a table prints it."""
    if value is None:
        return ""
    if isinstance(value, float):
        tiny = math.isfinite(value) and 0 < abs(value) < 1e-3
        return f"{value:.1e}" if tiny else f"{value:.4f}"
    if isinstance(value, int):
        return f"{value:,}" if abs(value) >= _MARKED_FROM else str(value)
    return _CONTROL.sub(" ", str(value))


def _html(value: Any) -> str:
    # MathJax would otherwise typeset the text between two dollar signs.
    return html.escape(shown(value)).replace("$", "<span>$</span>")


def _cells(values: Sequence[Any], marks_thousands: bool) -> list[str]:
    """A column's values as text. Either all of its counts have their thousands marked, or none."""
    # A column can have a million cells, and most need no call of their own.
    if set(map(type, values)) == {str}:
        return [cell if cell.isprintable() else shown(cell) for cell in values]
    numbers = {value for value in values if type(value) is int}
    mark = "," if marks_thousands and max(map(abs, numbers), default=0) >= _MARKED_FROM else ""
    texts = {number: format(number, mark) for number in numbers}
    return [texts[value] if type(value) is int else shown(value) for value in values]


def _padded(name: str, cells: list[str], right: bool) -> list[str]:
    """A column's name and its cells, all of one width."""
    cells = [shown(name), *cells]
    widths = [len(cell) if cell.isascii() else _width(cell) for cell in cells]
    widest, pad = max(widths), str.rjust if right else str.ljust
    return [
        pad(cell, widest - width + len(cell)) for cell, width in zip(cells, widths, strict=True)
    ]


def _width(text: str) -> int:
    return sum(map(_character_width, text))


@functools.cache
def _character_width(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
