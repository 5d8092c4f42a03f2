"""Files of words: stop lists, vocabularies, a lexicon's examples and tables of lemmas."""

import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import pairwise

from .. import _core
from .._base.options import Path, file_path
from ..errors import InputError
from .delimited import Sheet, SheetRow, ends_in_total, read_sheet, to_number
from .metadata.columns import find_name

_SURE_COLUMNS = frozenset({"word", "words", "term", "token", "lemma"})

WORD_COLUMNS = _SURE_COLUMNS | {"phrase", "collocate"}
"""What a header may call the column of words."""

# These may head the words too, but may as well be the first of them.
_LIKELY_COLUMNS = frozenset(
    {"terms", "phrases", "keyword", "keywords", "concept", "concepts", "name", "names"}
)
# Rows with more cells than this are a running list, not a table that lacks its header.
_WIDEST_TABLE = 3
# With this many counted words for each line above them, those lines are a heading.
_ROWS_PER_HEADING = 10
# The most lines that a title above a single column may have.
_LONGEST_TITLE = 3
# This many numbers in falling order are frequencies, and not the ends of names.
_FEWEST_RANKED = 10
# A bullet or an item's number.
_MARKER = re.compile(r"([-*+–—](\s+|$)|[•◦▪‣·●○\uf0b7]\s*|\(?\d+[.)](\s+|$|(?=[^\W\d])))")
# What Excel and Markdown put around a list.
_SEPARATOR_HINT, _FENCE = re.compile(r"sep=.?"), re.compile(r"```\w*")
_JOINT = re.compile(r"(?<=[^_])_+(?=[^_])")
# A cell that says nothing of what its column holds, or shows a figure such as 1,200, 5% or a date.
_FIGURE = re.compile(r"(?i)[-+−$€£]?\d[\d\s.,'’/:-]*[%€]?|#?n/?a|[-–—?]?")


def read_words(path: Path, *, encoding: str = "utf-8") -> list[str]:
    """The words or phrases of a list: one on each line, or between commas or semicolons.

    Bullets, numbering and headings are left out. Of a table, only the column `word` is taken, or
    else the one column that holds text.
    """
    return _read(path, encoding, phrases=True)


@contextmanager
def only_utf8() -> Iterator[None]:
    """For reading a list whose encoding the user has no option to name."""
    try:
        yield
    except InputError as error:
        if "encoding=" not in str(error):
            raise
        advice = r" or, if all the files .*| \(for UTF-16 .*"
        raise type(error)(re.sub(advice, "", str(error))) from None


@only_utf8()
def read_single_words(path: Path) -> list[str]:
    """`read_words` where spaces separate words too, except in the cells of a table."""
    return _read(path, "utf-8", phrases=False)


@only_utf8()
def read_phrases(path: Path) -> list[str]:
    """`read_words` where `sea_lion`, as other tools write it, is the phrase `sea lion`."""
    return [entry if " " in entry else _JOINT.sub(" ", entry) for entry in read_words(path)]


@only_utf8()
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


def word_columns(names: Sequence[str]) -> list[int]:
    """The places in a header that name the words. `phrase` or `collocate` yields to `word`."""
    row = SheetRow(0, list(names))
    return _places(row, _SURE_COLUMNS) or _places(row, WORD_COLUMNS)


def _read(path: Path, encoding: str, phrases: bool) -> list[str]:
    sheet = read_sheet(path, width=1, is_header=_is_header, encoding=encoding)
    # A header has shown the separator, but only the rest of the file shows whether it is one.
    rows = _unwrapped([*sheet.titles, *filter(None, [sheet.header]), *sheet.rows])
    rows = _unmarked(rows, sheet.separator, phrases)
    top = next((place for place, row in enumerate(rows) if _filled(row) > 1), 0)
    sheet = replace(sheet, titles=rows[:top], rows=rows[top:])
    in_column = _counted_words if sheet.separator == " " else _column
    words = in_column(sheet, phrases) or [
        word
        for entry in _entries(sheet, phrases)
        for word in ([entry.strip(",; ")] if phrases else entry.strip(",; ").split())
    ]
    if not any(words):
        raise sheet.error(None, "there are no words")
    return list(filter(None, words))


def _is_header(cells: list[str]) -> bool:
    names = len(cells) > 1 and all(cell[:1].isalpha() for cell in cells[:2])
    return names and cells[0].casefold() in WORD_COLUMNS


def _unwrapped(rows: list[SheetRow]) -> list[SheetRow]:
    """The rows without Excel's `sep=;` above them, or a Markdown fence around them."""
    first, last = ("".join(row.cells) for row in (rows[0], rows[-1]))
    if len(rows) > 2 and _FENCE.fullmatch(first) and _FENCE.fullmatch(last):
        return rows[1:-1]
    return rows[1:] if len(rows) > 1 and _SEPARATOR_HINT.fullmatch(first) else rows


def _unmarked(rows: list[SheetRow], separator: str, phrases: bool) -> list[SheetRow]:
    """The rows without headings that end in a colon, and without the markers that most have."""

    def is_heading(row: SheetRow) -> bool:
        text = " ".join(row.cells).strip()
        if not (text.endswith(":") and (separator == " " or _filled(row) == 1)):
            return False
        # A transcript's `Speaker:` may be a stop word, and `D:` or `RT:` any list's entry.
        return " " in text or (phrases and text[0].isupper() and text[1].islower())

    def bare(row: SheetRow, place: int) -> SheetRow:
        first, *rest = row.cells[next(at for at, cell in enumerate(row.cells) if cell) :]
        marker = _MARKER.match(first)
        if marker or (is_numbered and first == str(place)):
            cells = [first[marker.end() :] if marker else "", *rest]
            return SheetRow(row.line, cells[not cells[0] :]) if any(cells) else row
        return row

    if is_heading(rows[0]) and not is_heading(rows[-1]):
        rows = [row for row in rows if not is_heading(row)]
    is_numbered = (
        separator == " "
        and len(rows) > 2
        and all(
            row.cells[0] == str(place) and not _is_figure(row.cell(1))
            for place, row in enumerate(rows, 1)
        )
    )
    stripped = [bare(row, place) for place, row in enumerate(rows, 1)]
    # A sign is itself an entry where only a count or other signs follow it, or on a lone line.
    marked = sum(
        row != rest and any(map(str.isalpha, "".join(rest.cells)))
        for row, rest in zip(rows, stripped, strict=True)
    )
    # A table's rows may be numbered too, but then its header has a cell above the numbers.
    has_header = separator != " " and any(_filled(row) > 1 for row in rows if row in stripped[:3])
    return stripped if 2 * marked > max(len(rows), 2) and not has_header else rows


def _counted_words(sheet: Sheet, phrases: bool) -> list[str]:
    """The words of a list with spaces in it, if a number follows each."""
    first, *rest = sheet.rows
    if None in map(_number, rest or [first]):
        return []
    has_header = _number(first) is None
    rows = _without_total(sheet.rows)[has_header:]
    if has_header and (named := word_columns(first.cells)):
        return [
            row.cell(named[0]) if len(row.cells) <= len(first.cells) else _uncounted(row)
            for row in rows
        ]
    is_headed = sheet.titles and _places(sheet.titles[-1], WORD_COLUMNS)
    if (phrases and is_headed) or not _has_only_headings_above(sheet, has_header):
        return []
    if not phrases:
        return [row.cells[0] for row in rows]
    numbers = [_number(row) or 0 for row in rows]
    if len(rows) < _FEWEST_RANKED or numbers != sorted(numbers, reverse=True):
        line, word = " ".join(rows[0].cells), _uncounted(rows[0])
        doubt = f"the lines end in numbers, taken for counts, so {line!r} is read as {word!r}"
        _warn(sheet, rows[0], f"{doubt}; to keep the numbers, add a first line that says term")
    return list(map(_uncounted, rows))


def _column(sheet: Sheet, phrases: bool) -> list[str]:
    """The words of a table, or nothing if the rows are a plain list."""
    first, *rest = sheet.rows
    width = max(map(_filled, sheet.rows))
    if width == 1 or not (rest or sheet.titles or _number(first) is not None):
        return []
    rows = _without_total(sheet.rows)
    body = rows[1:] or rows
    columns = [
        [row.cell(at) for row in body] for at in range(max(len(r.cells) for r in sheet.rows))
    ]
    texts = [at for at, cells in enumerate(columns) if not all(map(_is_figure, cells))]
    figures = [at for at, cells in enumerate(columns) if at not in texts and any(cells)]
    # A running list may have a few numbers in it, and a table's column a few remarks.
    has_figures = (len(body) > 1 or width <= _WIDEST_TABLE) and any(
        2 * sum(map(_is_figure, filter(None, cells))) > len(body)
        for at, cells in enumerate(columns)
        if at in figures or not any(map(_is_figure, filter(None, first.cells)))
    )
    is_table = has_figures or sheet.separator == "\t" or _is_named_as_table(sheet)
    is_list = width > _WIDEST_TABLE and not has_figures
    # A row such as `name,12` is an entry with its count.
    is_counted = _number(first) is not None and _filled(first) == 2
    may_be_entries = is_counted or (is_list and not phrases)
    named = _places(first, _SURE_COLUMNS) if may_be_entries else word_columns(first.cells)
    if rest and named:
        if not is_table and len(first.cells) > _WIDEST_TABLE:
            problem = "this could be a header or a list: name the file .csv, or put a word a line"
            raise sheet.error(first, problem)
        return columns[named[0]]
    likely = [at for at in _places(first, _LIKELY_COLUMNS) if at not in figures]
    is_capitalised = all(cell[:1].isupper() for cell in filter(None, first.cells))
    if (
        rest
        and len(likely) == 1
        and not is_counted
        and (has_figures or (is_capitalised and (is_table or not is_list)))
    ):
        return columns[likely[0]]
    if is_list:
        return []
    has_header = not (is_counted or all(_is_figure(first.cell(at)) for at in figures))
    if has_figures and _has_only_headings_above(sheet, has_header):
        if len(texts) <= 1:
            return [row.cell((texts or figures)[0]) for row in rows[has_header:]]
        # A frequency list may give each word's tag too, but tags are fewer than words.
        most_varied = max(texts, key=lambda at: len(set(columns[at])))
        if most_varied == 0 and None not in map(_number, body):
            doubt = "several columns hold text, and the first was read"
            _warn(sheet, first, f"{doubt}; to choose one, call it word in a header")
            return [row.cells[0] for row in rows[has_header:]]
    cells = ", ".join(map(repr, filter(None, first.cells)))
    raise sheet.error(
        first,
        f"expected one word or phrase on each line, but this one has {cells}. If it is a table's "
        "header, rename the column to read as word; or else add a header with such a column, or "
        "put each entry on a line of its own",
    )


def _entries(sheet: Sheet, phrases: bool) -> list[str]:
    """Each line or cell of a plain list, without a first line that names the rest."""
    rows = [*sheet.titles, *sheet.rows]
    if sheet.separator == " ":
        rows = [SheetRow(row.line, [" ".join(row.cells)]) for row in rows]
    if _is_named_as_table(sheet):
        rows = _below_title(sheet, rows)
    entries = [cell for row in rows for cell in row.cells if cell]
    if len(rows) == 1 or _filled(rows[0]) > 1:
        return entries
    first, *rest = entries
    if first.casefold() in (WORD_COLUMNS if phrases else _SURE_COLUMNS):
        return rest
    if first.casefold() not in WORD_COLUMNS | _LIKELY_COLUMNS:
        return entries
    if phrases and first[0].isupper() and 2 * sum(entry[0].islower() for entry in rest) > len(rest):
        return rest
    if first[0].isupper() or _is_named_as_table(sheet):
        _warn(
            sheet, rows[0], f"{first!r} was read as an entry; if it is a header, change it to word"
        )
    return entries


def _below_title(sheet: Sheet, rows: list[SheetRow]) -> list[SheetRow]:
    """A table of one column, from its header on if a title and a blank line come before that."""
    for place, (above, row) in enumerate(pairwise(rows[: _LONGEST_TITLE + 1]), 1):
        is_header = _filled(row) == 1 and _places(row, WORD_COLUMNS)
        if is_header and above.line + 1 < row.line and not _places(rows[0], WORD_COLUMNS):
            _warn(sheet, row, "this was taken for the header, and the lines above for a title")
            return rows[place:]
    return rows


def _has_only_headings_above(sheet: Sheet, has_header: bool) -> bool:
    """Whether the lines above a table's rows cannot be words of the list too."""
    if sheet.separator != " " and not sheet.titles:
        return True
    if (len(sheet.titles) + has_header) * _ROWS_PER_HEADING <= len(sheet.rows):
        return True
    return sheet.separator != " " and (has_header or sheet.titles[-1].line + 1 < sheet.rows[0].line)


def _without_total(rows: Sequence[SheetRow]) -> Sequence[SheetRow]:
    label = next(filter(None, rows[-1].cells))
    return rows[:-1] if ends_in_total(label, [_number(row) or 0 for row in rows]) else rows


def _is_named_as_table(sheet: Sheet) -> bool:
    return bool(re.search(r"(?i)\.[ct]sv\b", str(sheet.source)))


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell)) or to_number(cell) is not None


def _places(row: SheetRow, names: frozenset[str]) -> list[int]:
    return [place for place, cell in enumerate(row.cells) if cell.casefold() in names]


def _filled(row: SheetRow) -> int:
    return sum(map(bool, row.cells))


def _number(row: SheetRow) -> float | None:
    """The number, perhaps with thousands marked, that ends a row with more in it."""
    return to_number(row.cells[-1].replace(",", "")) if any(row.cells[:-1]) else None


def _uncounted(row: SheetRow) -> str:
    """A line without the numbers at its end."""
    last = max((at for at, cell in enumerate(row.cells) if not _is_figure(cell)), default=0)
    return " ".join(row.cells[: last + 1])


def _warn(sheet: Sheet, row: SheetRow, doubt: str) -> None:
    warnings.warn(str(sheet.error(row, doubt)), stacklevel=5)
