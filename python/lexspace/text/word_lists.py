"""Files of words: stop lists, vocabularies, a lexicon's examples and tables of lemmas."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from .. import _core
from .._base.options import Path, file_path
from .delimited import Sheet, SheetRow, ends_in_total, read_sheet, to_number
from .metadata.columns import find_name

WORD_COLUMNS = frozenset({"word", "words", "term", "phrase", "collocate", "token", "lemma"})
"""What a header may call the column of words."""

# Rows with more cells than this are a running list, not a table that lacks its header.
_WIDEST_TABLE = 3
# With this many counted words for each line above them, those lines are a heading.
_ROWS_PER_HEADING = 10


def read_words(path: Path, *, encoding: str = "utf-8") -> list[str]:
    """The words or phrases of a list: one on each line, or between commas or semicolons.

    Of a table, only the column `word` is taken, or the first if a number follows each word.
    """
    return _read(path, encoding, lambda entry: [entry])


def read_single_words(path: Path) -> list[str]:
    """`read_words` where spaces separate words too, except in the cells of a table."""
    return _read(path, "utf-8", str.split)


def read_lemmas(path: Path) -> dict[str, str]:
    """The mapping in a table that has the columns `word` and `lemma`."""
    table = dict(_core.read_table(file_path(path), "utf-8", "lemma"))
    columns = (table[find_name(name, list(table), str(path))].cells() for name in ("word", "lemma"))
    composed = partial(unicodedata.normalize, "NFC")
    return {
        composed(word): composed(lemma)
        for word, lemma in zip(*columns, strict=True)
        if word and lemma
    }


def _read(path: Path, encoding: str, split: Callable[[str], list[str]]) -> list[str]:
    sheet = read_sheet(path, width=1, is_header=_is_header, encoding=encoding)
    if sheet.header is not None:
        # It has shown the separator, but only the rest of the file shows whether it is a header.
        rows = [*sheet.titles, sheet.header, *sheet.rows]
        top = next(place for place, row in enumerate(rows) if sum(map(bool, row.cells)) > 1)
        sheet = replace(sheet, titles=rows[:top], rows=rows[top:])
    words = _word_column(sheet, path) or [
        word for cell in _listed(sheet) for word in split(cell.strip(",; "))
    ]
    if not any(words):
        raise sheet.error(None, "there are no words")
    return list(filter(None, words))


def _is_header(cells: list[str]) -> bool:
    names = len(cells) > 1 and all(cell[:1].isalpha() for cell in cells[:2])
    return names and cells[0].casefold() in WORD_COLUMNS


def _word_column(sheet: Sheet, path: Path) -> list[str]:
    """The words, if a header or a column of numbers shows which cells they are."""
    first, *rest = sheet.rows
    counted = None not in map(_number, rest or [first])
    if counted and ends_in_total(
        sheet.rows[-1].cells[0], [_number(row) or 0 for row in sheet.rows]
    ):
        rest = rest[:-1]
    named = [place for place, cell in enumerate(first.cells) if cell.casefold() in WORD_COLUMNS]
    if named and rest and (counted or sheet.separator != " "):
        is_table = counted or sheet.separator == "\t" or re.search(r"(?i)\.[ct]sv\b", str(path))
        if not is_table and len(first.cells) > _WIDEST_TABLE:
            problem = "this could be a header or a list: name the file .csv, or put a word a line"
            raise sheet.error(first, problem)
        return [row.cell(named[0]) for row in rest]
    if not (counted and _has_only_headings_above(sheet)):
        return []
    return [next(filter(None, row.cells)) for row in [first, *rest] if _number(row) is not None]


def _has_only_headings_above(sheet: Sheet) -> bool:
    """Whether the lines above the rows that end in numbers cannot be words of the list too."""
    first = sheet.rows[0]
    has_header = _number(first) is None
    if (len(sheet.titles) + has_header) * _ROWS_PER_HEADING <= len(sheet.rows):
        return True
    return sheet.separator != " " and (has_header or sheet.titles[-1].line + 1 < first.line)


def _listed(sheet: Sheet) -> list[str]:
    rows = [*sheet.titles, *sheet.rows]
    if sheet.separator == " ":
        return [" ".join(row.cells) for row in rows[rows[0].cells[0].casefold() in WORD_COLUMNS :]]
    if len(rows) > 1 and 1 < max(sum(map(bool, row.cells)) for row in rows) <= _WIDEST_TABLE:
        problem = "expected one word on each line; if this is a table, call a column word"
        raise sheet.error(sheet.rows[0], problem)
    return [cell for row in rows for cell in row.cells]


def _number(row: SheetRow) -> float | None:
    """The number, perhaps with thousands marked, that ends a row with more in it."""
    return to_number(row.cells[-1].replace(",", "")) if any(row.cells[:-1]) else None
