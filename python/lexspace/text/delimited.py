"""Rows of delimited text, as people save it: any usual separator, comments, titles, blank rows."""

import csv
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from .. import _core
from .._base.options import Path, file_path
from ..errors import InputError

T = TypeVar("T")

# In order of preference: a later one may well occur inside the cells of an earlier one.
_SEPARATORS = ("\t", ";", ",", "|", " ")
_SEPARATOR_NAMES = {"tab": "\t", "\\t": "\t", "space": " ", "comma": ",", "semicolon": ";"}
_COMMENT = re.compile(r"\s*(#|;(;|\s|$))")
_NUMBER = re.compile(r"[-+−]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?|-?[iI]nf")
_SAMPLED_LINES = 200
_MOST_TITLES = 20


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
        could_group = all(re.fullmatch(r"-?[1-9]\d{0,2},\d{3}", r.cells[column]) for r in commas)
        if commas and could_group and len(commas) < len(given):
            problem = f"the comma in {commas[0].cells[column]!r} may mark decimals or thousands"
            raise self.error(commas[0], f"{problem}; write numbers with a decimal point only")
        values = (to_number(row.cell(column)) for row in self.rows)
        return [float("nan") if value is None else value for value in values]


def to_number(cell: str) -> float | None:
    """The number in a cell, or None. `inf` is one, but `nan` and `infinity` are words."""
    return float(cell.replace(",", ".").replace("−", "-")) if _NUMBER.fullmatch(cell) else None


def read_sheet(
    path: Path,
    *,
    width: int,
    is_header: Callable[[list[str]], bool],
    separator: str | None = None,
    encoding: str = "utf-8",
) -> Sheet:
    """Read a file whose rows have at least `width` cells.

    Comments start with `#` or with `; `. Rows above the header are titles; without a header,
    so are leading rows of one cell. A header that is repeated further down is skipped.
    """
    source = file_path(path)
    lines = read_or_explain(_core.read_lines, source, encoding)
    remarks = [line.lstrip("# ").replace('"', "") if _COMMENT.match(line) else "" for line in lines]
    lines = ["" if _COMMENT.match(line) else line for line in lines]
    if not any(line.strip() for line in lines):
        raise InputError(f"{source} has no rows")
    separator = _SEPARATOR_NAMES.get(separator or "", separator) or _separator(lines, width, source)
    if len(separator) != 1:
        raise InputError(f"separator must be one character, 'tab' or 'space', not {separator!r}")
    rows = list(_split(lines, separator, source))
    usual = len(rows[-1].cells) if rows else 0
    remarked = _split(remarks, separator, source) if any(remarks) else ()
    comments = [row for row in remarked if len(row.cells) == usual > 1]

    flags = [is_header(row.cells) for row in rows[: _MOST_TITLES + 1]] + [False]
    at = next((i for i in range(len(flags) - 1) if flags[i] and not flags[i + 1]), None)
    if at is None:
        at = next((i for i, row in enumerate(rows) if sum(map(bool, row.cells)) > 1), 0)
        titles, body = rows[:at], rows[at:]
        above = [row for row in comments if row.line < body[0].line and is_header(row.cells)]
        # A comment in prose splits at its spaces too, so it cannot be told from a header.
        header = above[-1] if above and separator != " " else None
    else:
        titles, header = rows[:at], rows[at]
        body = [row for row in rows[at:] if row.cells != header.cells]
    if not body:
        raise InputError(f"{source} has no rows")
    return Sheet(source, body, header, titles, comments, separator)


def read_or_explain(read: Callable[..., T], source: str, *how: str) -> T:
    """What one of the core's readers gives for a table, or the remedy if it is a workbook."""
    try:
        return read(source, *how)
    except InputError:
        if source.lower().endswith((".xlsx", ".xls", ".ods", ".numbers")):
            raise InputError(f"{source} is a workbook: save its sheet as CSV") from None
        raise


def _separator(lines: list[str], width: int, source: str) -> str:
    filled = [line.strip(" ") for line in lines if line.strip()]
    sample = filled[:: len(filled) // _SAMPLED_LINES + 1]
    needed = max(width - 1, 1)
    fits = {mark: sum(line.count(mark) >= needed for line in sample) for mark in _SEPARATORS}
    # Titles split at their spaces too, and must not outvote the rows of a short file.
    for mark in _SEPARATORS:
        if 2 * fits[mark] > len(sample) or sum(s.count(mark) >= needed for s in sample[-2:]) == 2:
            return mark
    if width == 1:
        return "\t"
    if any(fits.values()):
        return max(_SEPARATORS, key=fits.__getitem__)
    raise InputError(
        f"{source}: found no rows of {width} or more cells between tabs, semicolons, commas or "
        "spaces; if another character separates them, name it with separator= (--separator)"
    )


def _split(lines: list[str], separator: str, source: str) -> Iterator[SheetRow]:
    if separator == " ":
        lines = [" ".join(line.split()) for line in lines]
    for number, record in _records(lines, separator, source):
        cells = [cell.strip() for cell in record]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield SheetRow(number, cells)


def _records(lines: list[str], separator: str, source: str) -> list[SheetRow]:
    ended = (f"{line.strip(' ')}\n" for line in lines)
    reader = csv.reader(ended, delimiter=separator, skipinitialspace=True, strict=True)
    records, number = [], 1
    try:
        for cells in reader:
            records.append(SheetRow(number, cells))
            number = reader.line_num + 1
    except csv.Error as error:
        if separator not in "\t ":
            problem = f"{error}; check its quotation marks"
            raise InputError(f"{source}, line {number}: {problem}") from error
    else:
        # A stray mark would make one cell of all that lies between it and the next.
        swallowed = {"\t": "\t", " ": "\n"}.get(separator)
        if not (swallowed and any(swallowed in "".join(cells) for _, cells in records)):
            return records
    # Between tabs or spaces, prose and lists of tokens have bare quotation marks.
    return [SheetRow(number, line.split(separator)) for number, line in enumerate(lines, 1)]
