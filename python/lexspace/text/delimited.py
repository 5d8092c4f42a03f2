"""Lists that people type, such as gold sets and word lists, as the core's reader splits them."""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from .. import _core
from .._base.options import Path, file_path, refusing_surrogates
from ..errors import InputError

_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?|-?[iI]nf")


class SheetRow(NamedTuple):
    """A line number and its trimmed cells, without the empty ones at the end."""

    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """One cell; empty past the end of the row."""
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Sheet:
    """The parts of a delimited file. `comments` holds only those that are shaped like rows."""

    source: str
    rows: Sequence[SheetRow]
    header: SheetRow | None = None
    titles: Sequence[SheetRow] = ()
    comments: Sequence[SheetRow] = ()
    separator: str = "\t"

    @property
    def usual_width(self) -> int:
        """How many cells most rows have."""
        return Counter(len(row.cells) for row in self.rows).most_common(1)[0][0]

    def error(self, row: SheetRow | None, problem: str) -> InputError:
        """An error that names the file and the row's line."""
        return InputError(f"{self.source}{f', line {row.line}' if row else ''}: {problem}")

    def numbers(self, column: int, missing: Sequence[str] = ()) -> list[float]:
        """A column of numbers, with a decimal point or comma; `missing` spellings give NaN."""
        given = [row for row in self.rows if row.cell(column).casefold() not in missing]
        for row in given:
            if to_number(row.cell(column)) is None:
                problem = f"{row.cell(column)!r} in column {column + 1} is not a number"
                raise self.error(row, f"{problem}; correct or remove the row")
        commas = [row for row in given if "," in row.cells[column]]
        could_group = all(
            re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", row.cells[column]) for row in commas
        )
        if commas and could_group and len(commas) < len(given):
            problem = f"the comma in {commas[0].cells[column]!r} may mark decimals or thousands"
            raise self.error(commas[0], f"{problem}; write numbers with a decimal point only")
        values = (to_number(row.cell(column)) for row in self.rows)
        return [float("nan") if value is None else value for value in values]


def to_number(cell: str) -> float | None:
    """The number in a cell, or None. `inf` is one, but `nan` and `infinity` are words."""
    return float(cell.replace(",", ".").replace("−", "-")) if _NUMBER.fullmatch(cell) else None


def ends_in_total(last_word: str, numbers: Sequence[float]) -> bool:
    """Whether a table's last row is a spreadsheet's sum of the others, and not the word "total"."""
    is_named = last_word.casefold() == "total" and len(numbers) > 3
    return is_named and math.isclose(sum(numbers[:-1]), numbers[-1])


def read_sheet(
    path: Path,
    *,
    width: int,
    is_header: Callable[[list[str]], bool],
    separator: str | None = None,
    encoding: str = "utf-8",
    sample: bool = False,
) -> Sheet:
    """Read a file whose rows have at least `width` cells, or as a `sample` only its beginning.

    Comments start with `#` or with `; `. Rows above the header are titles; without a header,
    so are leading rows of one cell. A header that is repeated further down is skipped.
    """
    source, mark = file_path(path), _SEPARATOR_NAMES.get(separator or "", separator)
    if mark and not (len(mark) == 1 and mark.isascii() and mark not in '"\r\n'):
        raise InputError(f"separator must be one ASCII character, 'tab' or 'space', not {mark!r}")
    byte = ord(mark) if mark else None
    with refusing_surrogates():
        *parts, header, mark = _core.read_sheet(source, encoding, byte, width, is_header, sample)
    rows, titles, comments = ([SheetRow(*row) for row in part] for part in parts)
    return Sheet(source, rows, header and SheetRow(*header), titles, comments, mark)
