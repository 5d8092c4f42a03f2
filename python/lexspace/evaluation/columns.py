"""Which column of a file of word pairs holds what. Where two could, the user is asked."""

import os
import re
from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace

import numpy as np

from ..text.delimited import Sheet, read_sheet, to_number
from . import labels
from .labels import key

Column = str | int

# Starts with a letter, and is not a rating with a remark such as "about 3.9".
_NAME = re.compile(r"(?!.* \d+([.,]\d+)?$)[^\W\d].*")


def read_pair_sheet(
    path: str | os.PathLike[str],
    named: Sequence[Column | None] = (),
    separator: str | None = None,
    encoding: str = "utf-8",
) -> Sheet:
    """Read rows of two words and a value. Names that the user gave help to find the header."""
    given = {key(name) for name in named if isinstance(name, str) and not name.isdecimal()}

    def is_header(cells: list[str]) -> bool:
        names = [key(cell) for cell in cells]
        pair = next((p for p in labels.WORD_COLUMNS if set(p) <= set(names)), ())
        rest = [cell for cell in cells if key(cell) not in {*pair, *given}]
        known = pair or (labels.VALUE_COLUMNS | labels.RELATION_COLUMNS) & set(names[2:])
        return bool(known or (given and given <= set(names))) and not any(
            map(labels.is_value, rest)
        )

    return read_sheet(path, width=3, is_header=is_header, separator=separator, encoding=encoding)


class Columns:
    """A sheet's columns, each with a name and a kind."""

    def __init__(self, sheet: Sheet) -> None:
        self.notes: list[str] = []
        if sheet.header is None and _starts_with_names(sheet):
            self.notes.append(f"line {sheet.rows[0].line} was read as the header")
            sheet = replace(sheet, header=sheet.rows[0], rows=sheet.rows[1:])
        self.sheet = sheet
        numbered = [str(i + 1) for i in range(sheet.usual_width)]
        self.names = sheet.header.cells if sheet.header else numbered
        self.cells = [[row.cell(i) for row in sheet.rows] for i in range(len(self.names))]
        self.kinds = [_kind(*column) for column in zip(self.names, self.cells, strict=True)]

    def of_kind(self, *kinds: str, besides: Collection[int] = ()) -> list[int]:
        """The columns of these kinds, from left to right."""
        return [i for i, kind in enumerate(self.kinds) if kind in kinds and i not in besides]

    def find(self, column: Column) -> int:
        """The index of a column given by its name or by its number, counted from 1."""
        keys = [key(name) for name in self.names]
        if keys.count(key(str(column))) == 1:
            return keys.index(key(str(column)))
        if str(column).isdecimal() and 1 <= int(column) <= len(keys):
            return int(column) - 1
        raise self.sheet.error(
            None,
            f"no single column is called {column!r}; give one of "
            f"{self._list(range(len(keys)))}, or its number, counted from 1",
        )

    def words(self, given: Sequence[Column] | None, besides: Collection[int]) -> tuple[int, int]:
        """The columns of the first (narrower) and the second (broader) word."""
        if given is not None:
            found = [] if isinstance(given, str) else [self.find(column) for column in given]
            if len(found) != 2 or found[0] == found[1]:
                raise self.sheet.error(None, "word_columns= takes two different columns")
            return found[0], found[1]
        keys = [key(name) for name in self.names]
        for first, second in labels.WORD_COLUMNS:
            if first in keys and second in keys:
                return self.find(first), self.find(second)
        # Words such as "true" and "test" can make a short column look like something else.
        found = self.of_kind("text", "truth", "relation", "fold", "pos", besides=besides)
        if len(found) > 2:
            found = self.of_kind("text", besides=besides)
        if len(found) != 2:
            raise self.sheet.error(
                None,
                f"cannot tell which two of the columns {self._list(range(len(keys)))} hold the "
                f"words; name them with word_columns=. If one holds relations, name the true "
                'ones with positive=; for analogies, pass task="analogy"',
            )
        return found[0], found[1]

    def holding(self, values: Collection[str]) -> int:
        """The column in which these (case-folded) labels occur most often."""
        hits = [sum(cell.casefold() in values for cell in cells) for cells in self.cells]
        return int(np.argmax(hits))

    def value(self, words: tuple[int, int], want: str | None) -> int:
        """The column of labels or ratings. `want` is "labels", "numbers" or None for either."""
        numbers = self.of_kind("number", besides=words)
        if len(self.of_kind("context")) == 2 and self._is_mean(numbers[1:]):
            return numbers[1]  # SCWS: an id, then the mean rating, then each rater's.
        numbers = [i for i in numbers if not (i < min(words) and _is_serial(self.cells[i]))]
        truths = self.of_kind("truth", "sign", besides=words)
        relations = self.of_kind("relation", besides=words)
        if want == "labels":
            found = self._named(truths) or truths or relations
        elif want == "numbers":
            signs = self.of_kind("sign", besides=words)
            found = self._named(numbers) or numbers or signs
        else:
            # A name decides. Otherwise truth values restate relations, but numbers may not.
            found = self._named(numbers + truths) or numbers + (truths or relations)
        if len(found) > 1:
            raise self.sheet.error(
                None,
                f"columns {self._list(sorted(found))} could each hold the "
                f"{want or 'labels or ratings'}; name one with value_column=",
            )
        if not found:
            otherwise = ", or the labels that count as true with positive="
            raise self.sheet.error(
                None,
                f"found no column of {want or 'labels or ratings'} among "
                f"{self._list(range(len(self.names)))}; name it with value_column="
                f"{'' if want == 'numbers' else otherwise}",
            )
        return found[0]

    def pairs(self, words: tuple[int, int]) -> list[tuple[str, str]]:
        """The two words of each row, as written."""
        pairs = list(zip(self.cells[words[0]], self.cells[words[1]], strict=True))
        for row, pair in zip(self.sheet.rows, pairs, strict=True):
            if not all(pair):
                raise self.sheet.error(
                    row, "a word is missing; correct the row, or start it with # if it is a remark"
                )
        return pairs

    def refuse_long_rows(self) -> None:
        """A comma or space inside a cell shifts the cells after it."""
        open_ended = self.names[-1].endswith(("..", "…"))
        if self.sheet.separator in ", " and not open_ended:
            for row in self.sheet.rows:
                if len(row.cells) > len(self.names):
                    raise self.sheet.error(
                        row,
                        f"{len(row.cells)} cells where {len(self.names)} are expected; quote "
                        f"cells that contain the separator, or pass value_column=",
                    )

    def _named(self, columns: list[int]) -> list[int]:
        return [i for i in columns if key(self.names[i]) in labels.VALUE_COLUMNS]

    def _is_mean(self, columns: list[int]) -> bool:
        if len(columns) < 3:
            return False
        mean, *each = (self.sheet.numbers(i) for i in columns)
        return bool(np.allclose(mean, np.mean(each, axis=0), atol=0.051))

    def _list(self, columns: Sequence[int]) -> str:
        shown = [f"{self.names[i]} ({self.cells[i][0][:20]!r})" for i in columns if self.kinds[i]]
        return ", ".join(shown[:12]) + (", ..." if len(shown) > 12 else "")


def _kind(name: str, cells: list[str]) -> str:
    """What most of the cells are, so that a slip in one is reported with its line."""
    counts = Counter(cell.casefold() for cell in cells if cell)
    # A tool that knows few of the pairs still writes a column of numbers.
    counts = Counter({c: n for c, n in counts.items() if c not in labels.MISSING}) or counts

    def mostly(test: Callable[[str], object]) -> bool:
        return 2 * sum(count for cell, count in counts.items() if test(cell)) > counts.total()

    if not counts:
        return ""
    if key(name) in labels.FOLD_COLUMNS or mostly(labels.FOLDS.__contains__):
        return "fold"
    if mostly(lambda cell: to_number(cell) is not None):
        signs = {to_number(cell) for cell in counts} <= {-1, 0, 1, None}
        return "sign" if signs else "number"
    # "n" is a noun unless "y" stands beside it.
    if key(name) == "pos" or (mostly(labels.TAGS.__contains__) and "y" not in counts):
        return "pos"
    if mostly(labels.BOOLEANS.__contains__):
        return "truth"
    if key(name) in {"label", *labels.RELATION_COLUMNS} or mostly(labels.RELATION.fullmatch):
        return "relation"
    return "context" if mostly(lambda cell: labels.TARGET_MARK in cell) else "text"


def _starts_with_names(sheet: Sheet) -> bool:
    """Whether the first row is a header in words that we do not know."""
    first, *rest = sheet.rows[:50]
    if not rest or any(map(labels.is_value, first.cells)):
        return False
    kinds = [_kind("", [row.cell(i) for row in rest]) for i in range(len(first.cells))]
    over = [c for c, k in zip(first.cells, kinds, strict=True) if k in ("number", "sign", "truth")]
    named = [
        cell for cell in over if _NAME.fullmatch(cell) and cell.casefold() not in labels.BOOLEANS
    ]
    return any(cell.casefold() not in labels.MISSING for cell in named)


def _is_serial(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)
