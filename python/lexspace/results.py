"""Results that print well in a terminal or a notebook and convert to other forms."""

import copy
import csv
import html
import io
import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self, TypeVar, overload

from ._extras import require

if TYPE_CHECKING:
    import pandas as pd

Row = TypeVar("Row", bound=tuple[Any, ...])

# `repr` and notebooks show this many rows; `str` shows all.
_PREVIEW_ROWS = 50

# What a spreadsheet takes for a formula, an error, a truth value, a number, a time or a date.
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_NOT_TEXT = re.compile(
    rf"[-=+@#].*|true|false|(?=\D*\d)([\d\W]+(e[-+]?\d+|[ap]m?)?|[\d\W]*{_MONTH}[\d\W]*)",
    re.IGNORECASE | re.DOTALL,
)


class Table(Sequence[Row]):
    """A sequence of tuples with named columns and a title."""

    def __init__(self, columns: Iterable[str], rows: Iterable[Row], title: str = "") -> None:
        self.columns = tuple(columns)
        self.title = title
        self._rows = list(rows)

    def __len__(self) -> int:
        return len(self._rows)

    @overload
    def __getitem__(self, index: int) -> Row: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: int | slice) -> Row | Self:
        if isinstance(index, slice):
            part = copy.copy(self)
            part._rows = self._rows[index]
            return part
        return self._rows[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self._rows == list(other)

    def column(self, name: str) -> list[Any]:
        """The values of one column."""
        index = self.columns.index(name)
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

    def to_csv(self) -> str:
        """CSV for a spreadsheet. Words such as `=a1`, `007` or `true` get a leading apostrophe."""
        text = io.StringIO()
        csv.writer(text).writerows(map(_inert, row) for row in self._with_header())
        return text.getvalue()

    def __str__(self) -> str:
        cells = [[_show(value) for value in row] for row in self._with_header()]
        widths = [max(map(_width, column)) for column in zip(*cells, strict=True)]
        right = [self._aligns_right(name) for name in self.columns]
        lines = ["  ".join(map(_pad, row, widths, right)).rstrip() for row in cells]
        return "\n".join([_show(self.title), *lines] if self.title else lines)

    def __repr__(self) -> str:
        return f"{self[:_PREVIEW_ROWS]}\n{self._left_out()}".rstrip()

    def _repr_html_(self) -> str:
        def line(tag: str, row: Iterable[Any]) -> str:
            # MathJax would otherwise typeset the text between two dollar signs.
            cells = (html.escape(_show(value)).replace("$", "<span>$</span>") for value in row)
            return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"

        body = "".join(line("td", row) for row in self._rows[:_PREVIEW_ROWS])
        return (
            f"<table><caption>{html.escape(self.title)}</caption>"
            f"<thead>{line('th', self.columns)}</thead><tbody>{body}</tbody></table>"
            f"{self._left_out()}"
        )

    def _with_header(self) -> list[tuple[Any, ...]]:
        return [self.columns, *self._rows]

    def _left_out(self) -> str:
        more = len(self) - _PREVIEW_ROWS
        return f"... and {more:,} more rows" if more > 0 else ""

    def _aligns_right(self, name: str) -> bool:
        # "left" is a concordance's text before the keyword.
        return name == "left" or any(isinstance(value, int | float) for value in self.column(name))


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


def _show(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, float):
        tiny = math.isfinite(value) and 0 < abs(value) < 1e-3
        return f"{value:.1e}" if tiny else f"{value:.4f}"
    if isinstance(value, int) and abs(value) >= 10_000:
        return f"{value:,}"
    # Control characters in a corpus must not reach the terminal.
    return "".join(" " if unicodedata.category(c) == "Cc" else c for c in str(value))


def _width(text: str) -> int:
    visible = (c for c in text if unicodedata.category(c) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in visible)


def _pad(text: str, width: int, right: bool) -> str:
    padding = " " * (width - _width(text))
    return padding + text if right else text + padding


def _inert(value: Any) -> Any:
    return f"'{value}" if isinstance(value, str) and _NOT_TEXT.fullmatch(value.strip()) else value
