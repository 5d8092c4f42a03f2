"""Frequency lists: words with how often some text has them."""

import os
import re
from collections import Counter
from dataclasses import replace
from typing import Any

from .._base.options import Path
from ..errors import InputError, UsageError
from .delimited import Sheet, SheetRow, ends_in_total, read_sheet, to_number
from .word_lists import WORD_COLUMNS

_COUNT_COLUMN = re.compile(r"frequency|freq|count(?!r?y)|occurrences", re.IGNORECASE)
# A whole number whose thousands may be marked, in any country's way.
_WHOLE = re.compile(r"\d+|[1-9]\d{0,2}([,.'’\s]\d{3})+")
# Unless a header says otherwise, rows that average more words or letters are running text.
_WORDS_A_ROW, _LETTERS_A_ROW = 3, 24
# How many rows show what each column holds.
_SAMPLE = 1000
# With fewer rows, frequencies may run 1, 2, 3 by chance.
_TELLING_ROWS = 5
_EXPECTED = "expected a word and its frequency; correct the row, or read text as a Corpus"


def frequency_list(source: Any) -> Counter[str]:
    """The entries of a file, a mapping or a table, added up by their `list_key`.

    Rates, such as those per million words, become counts of which the least is 1.
    """
    if isinstance(source, str | os.PathLike):
        source = _read(source)
    elif hasattr(source, "to_numpy") and hasattr(source, "columns"):
        source = source.to_numpy().tolist()
    elif hasattr(source, "items"):
        source = source.items()
    try:
        entries = [(list_key(word), float(count)) for word, count, *_ in source]
    except (AttributeError, TypeError, ValueError) as error:
        wanted = "a corpus, a model, or words with their frequencies"
        raise UsageError(f"reference must be {wanted}") from error
    least = min((count for _, count in entries if count), default=0)
    if least <= 0 or not all(count < 2**63 for _, count in entries):
        raise InputError("the reference's frequencies must be numbers from 0 up, and not all 0")
    counts: Counter[str] = Counter()
    for word, count in entries:
        counts[word] += round(count / min(least, 1))
    return counts


def list_key(word: str) -> str:
    """A word without the differences that lists from different tools have."""
    return word.casefold().replace("’", "'")


def is_frequency_list(path: Path) -> bool:
    """Whether a file starts as a frequency list does, and not as a text."""
    try:
        sheet = _sheet(path, sample=True)
        _columns(sheet)
    except InputError:
        return False
    names = sheet.header.cells if sheet.header else []
    if any(map(_is_word_column, names)) and any(map(_COUNT_COLUMN.search, names)):
        return True
    text = " ".join(cell for row in sheet.rows for cell in row.cells if not _is_number(cell))
    rows = len(sheet.rows)
    return len(text.split()) <= _WORDS_A_ROW * rows and len(text) <= _LETTERS_A_ROW * rows


def _read(path: Path) -> list[tuple[str, float]]:
    sheet = _sheet(path)
    word, count = _columns(sheet)
    if sheet.separator == " ":
        sheet = _with_phrases(sheet, word)
    for row in sheet.rows:
        if not (row.cell(word) and _is_number(row.cell(count))):
            raise sheet.error(row, _EXPECTED)
    words, cells = ([row.cells[column] for row in sheet.rows] for column in (word, count))
    # 12.345 has decimals only if some other cell cannot be a whole number.
    if all(map(_WHOLE.fullmatch, cells)):
        counts = [float(re.sub(r"\D", "", cell)) for cell in cells]
    else:
        counts = sheet.numbers(count)
    if ends_in_total(words[-1], counts):
        del words[-1], counts[-1]
    return list(zip(words, counts, strict=True))


def _sheet(path: Path, sample: bool = False) -> Sheet:
    """The file's rows. A first one without a number is the header, in whatever language."""
    sheet = read_sheet(path, width=2, is_header=_is_header, sample=sample)
    first = sheet.rows[0]
    if sheet.header is None and len(sheet.rows) > 1 and not any(map(_is_number, first.cells)):
        return replace(sheet, header=first, rows=sheet.rows[1:])
    return sheet


def _columns(sheet: Sheet) -> tuple[int, int]:
    """The columns of the words and of their frequencies.

    Unless the header says, the frequencies are the first numbers after the words, or else the last
    before them. Ranks are no frequencies.
    """
    width, names = sheet.usual_width, sheet.header or SheetRow(0, [])
    rows = [row for row in sheet.rows[:_SAMPLE] if len(row.cells) == width] or sheet.rows
    columns = [[row.cell(place) for row in rows] for place in range(width)]
    numeric = [2 * sum(map(_is_number, cells)) > len(cells) for cells in columns]
    texts = [place for place in range(width) if any(columns[place]) and not numeric[place]]
    word = min(texts, key=lambda place: not _is_word_column(names.cell(place)), default=0)
    nearest_first = (*range(word + 1, width), *reversed(range(word)))
    counts = [
        place
        for place in nearest_first
        if numeric[place] and not _are_ranks(names.cell(place), columns[place])
    ]
    if not counts:
        raise sheet.error(sheet.rows[0], _EXPECTED)

    def doubt(place: int) -> tuple[bool, bool, bool]:
        name, may_be_ranks = names.cell(place), columns[place][:3] == ["1", "2", "3"]
        return may_be_ranks, not _COUNT_COLUMN.fullmatch(name), not _COUNT_COLUMN.search(name)

    return word, min(counts, key=doubt)


def _are_ranks(name: str, cells: list[str]) -> bool:
    """Whether a column numbers the rows, by its name or by counting up through all of them."""
    if _COUNT_COLUMN.fullmatch(name):
        return False
    counts_up = len(cells) >= _TELLING_ROWS and cells == [str(n + 1) for n in range(len(cells))]
    return counts_up or "rank" in name.lower() or name.lower() == "id"


def _with_phrases(sheet: Sheet, word: int) -> Sheet:
    """Between spaces, the extra cells of a row such as `new york 12` belong to its word."""
    width = sheet.usual_width

    def joined(row: SheetRow) -> SheetRow:
        end = word + 1 + len(row.cells) - width
        cells = [*row.cells[:word], " ".join(row.cells[word:end]), *row.cells[end:]]
        return SheetRow(row.line, cells)

    return replace(
        sheet, rows=[joined(row) if len(row.cells) > width else row for row in sheet.rows]
    )


def _is_header(cells: list[str]) -> bool:
    is_named = any(_is_word_column(cell) or _COUNT_COLUMN.search(cell) for cell in cells)
    return is_named and len(cells) > 1 and not any(map(_is_number, cells))


def _is_word_column(name: str) -> bool:
    return name.lstrip("#").casefold() in WORD_COLUMNS


def _is_number(cell: str) -> bool:
    return bool(_WHOLE.fullmatch(cell)) or to_number(cell) is not None
