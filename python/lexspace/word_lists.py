"""Files of words: stop lists, vocabularies, a lexicon's examples and tables of lemmas."""

import unicodedata

from . import _core
from ._options import Path, file_path
from .delimited import Row, Sheet, read_sheet, to_number
from .metadata.columns import find_name

WORD_COLUMNS = frozenset({"word", "words", "term", "token", "lemma"})
"""What a header may call the column of words."""

# Rows with more cells than this are a running list, not a table that lacks its header.
_WIDEST_TABLE = 3


def read_words(path: Path, *, encoding: str = "utf-8") -> list[str]:
    """The words or phrases of a list: one on each line, or between commas or semicolons.

    Of a table, only the column `word` is taken, or the first if a number follows each word.
    """
    sheet = read_sheet(path, width=1, is_header=lambda _: False, encoding=encoding)
    cells = _word_column(sheet) or _listed(sheet)
    return [word for cell in cells if (word := cell.strip(",; "))]


def read_single_words(path: Path) -> list[str]:
    """`read_words` where there can be no phrases, so that spaces separate words too."""
    return [word for phrase in read_words(path) for word in phrase.split()]


def read_lemmas(path: Path) -> dict[str, str]:
    """The mapping in a table that has the columns `word` and `lemma`."""
    header, *rows = _core.read_table(file_path(path), "utf-8", "lemma")
    places = [header.index(find_name(name, header, str(path))) for name in ("word", "lemma")]
    pairs = ([unicodedata.normalize("NFC", row[it]) for it in places] for row in rows)
    return {word: lemma for word, lemma in pairs if word and lemma}


def _word_column(sheet: Sheet) -> list[str]:
    """The words, if a header or a column of numbers shows which cells they are."""
    first, *rest = sheet.rows
    counted = all(map(_is_counted, rest or [first]))
    named = [place for place, cell in enumerate(first.cells) if cell.casefold() in WORD_COLUMNS]
    if named and rest and (counted or sheet.separator != " "):
        return [row.cell(named[0]) for row in rest]
    return [next(filter(None, row.cells)) for row in sheet.rows if counted and _is_counted(row)]


def _listed(sheet: Sheet) -> list[str]:
    rows = [*sheet.titles, *sheet.rows]
    if sheet.separator == " ":
        return [" ".join(row.cells) for row in rows[rows[0].cells[0].casefold() in WORD_COLUMNS :]]
    if len(rows) > 1 and 1 < max(sum(map(bool, row.cells)) for row in rows) <= _WIDEST_TABLE:
        problem = "expected one word on each line; if this is a table, call a column word"
        raise sheet.error(sheet.rows[0], problem)
    return [cell for row in rows for cell in row.cells]


def _is_counted(row: Row) -> bool:
    """Whether a number, perhaps with thousands marked, ends a row that has more."""
    return any(row.cells[:-1]) and to_number(row.cells[-1].replace(",", "")) is not None
