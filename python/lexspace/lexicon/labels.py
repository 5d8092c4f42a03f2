"""Labelled words, from files and from Python, matched with a model's vocabulary."""

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

from .._base.options import Path, several
from .._base.results import Table
from .._base.vocabulary import Vocabulary
from ..errors import InputError, UsageError, in_brief
from ..evaluation.labels import VALUE_COLUMNS, key
from ..text.delimited import Sheet, ends_in_total, read_sheet, to_number
from ..text.word_lists import WORD_COLUMNS, word_columns

Label: TypeAlias = str | int | float
Labels: TypeAlias = Mapping[Any, Any] | Iterable[tuple[str, Label]] | Path

_LABEL_COLUMNS = VALUE_COLUMNS | {"category", "polarity", "sentiment", "valence", "value"}


def read_labels(
    path: Path, *, separator: str | None = None, encoding: str = "utf-8"
) -> list[tuple[str, Label]]:
    """A table of words and their labels or ratings.

    It has two columns, or a header that names them, such as `word` and `label`. Numbers with more
    than two distinct values are ratings. Labels that differ only in case are one label.
    """

    def is_header(cells: list[str]) -> bool:
        names = set(map(key, cells))
        return bool(names & WORD_COLUMNS and names & _LABEL_COLUMNS)

    sheet = read_sheet(path, width=2, is_header=is_header, separator=separator, encoding=encoding)
    word, label = _columns(sheet)
    # A lone word just above the rows may be a title, or may have lost its label.
    above = [row for row in sheet.titles if not sheet.header and row.line + 1 == sheet.rows[0].line]
    for row in [*(title for title in above if " " not in "".join(title.cells)), *sheet.rows]:
        if len(row.cells) > (len(sheet.header.cells) if sheet.header else label + 1):
            problem = "too many cells; keep two columns, or name them word and label in a header"
            raise sheet.error(row, problem)
        if not (row.cell(word) and row.cell(label)):
            raise sheet.error(row, "expected a word and its label; complete or remove the row")
    words, cells = ([row.cell(column) for row in sheet.rows] for column in (word, label))
    digits = sum(any(map(str.isdigit, cell)) for cell in cells)
    if 2 * digits > len(cells) and any(to_number(cell) is not None for cell in cells):
        values = sheet.numbers(label)
        if ends_in_total(words[-1], values):
            del words[-1], values[-1]
        labels: list[Label] = (
            [*values] if len(set(values)) > 2 else [f"{value:g}" for value in values]
        )
    else:
        spellings: dict[str, str] = {}
        labels = [spellings.setdefault(cell.casefold(), cell) for cell in cells]
    return list(zip(words, labels, strict=True))


def _columns(sheet: Sheet) -> tuple[int, int]:
    """The columns of words and of labels: as the header says, or the first two that are used."""
    if sheet.header is None:
        used = sorted({place for row in sheet.rows for place, cell in enumerate(row.cells) if cell})
        return used[0], used[1] if len(used) > 1 else used[0] + 1
    names = list(map(key, sheet.header.cells))
    label, *others = (place for place, name in enumerate(names) if name in _LABEL_COLUMNS)
    if others:
        problem = f"both {names[label]!r} and {names[others[0]]!r} could hold the labels"
        raise sheet.error(sheet.header, f"{problem}; rename one of them")
    return word_columns(names)[0], label


@dataclass(frozen=True)
class Examples:
    """Each known word's row and label, by row, and the words that cannot be used."""

    labels: dict[int, Label]
    unknown: list[str]
    conflicting: list[str]
    rated: bool

    @classmethod
    def match(cls, pairs: list[tuple[str, Label]], vocabulary: Vocabulary) -> "Examples":
        """Words that share a row get the mean of their ratings; if labels differ, none is used."""
        rows = vocabulary.find(word for word, _ in pairs).tolist()
        values = [label for _, label in pairs]
        rated = any(isinstance(value, float) for value in values) and len(set(values)) > 2
        found: dict[int, list[Any]] = {}
        for row, label in sorted(zip(rows, values, strict=True)):
            if row >= 0:
                found.setdefault(row, []).append(label)
        usable = {row: given for row, given in found.items() if rated or len(set(given)) == 1}
        unknown = [word for (word, _), row in zip(pairs, rows, strict=True) if row < 0]
        return cls(
            {row: sum(given) / len(given) if rated else given[0] for row, given in usable.items()},
            list(dict.fromkeys(unknown)),
            vocabulary.names([row for row in found if row not in usable]),
            rated,
        )

    def require(self, wanted: Iterable[Label]) -> None:
        """Raise unless each of these labels has a word."""
        for label in sorted(set(wanted) - set(self.labels.values()), key=str):
            reasons = {"unknown": self.unknown, "with two labels": self.conflicting}
            why = "; ".join(
                f"{name}: {', '.join(words[:5])}" for name, words in reasons.items() if words
            )
            raise InputError(f"no word labelled {label!r} can be used ({why or 'none was given'})")


def as_pairs(given: Labels) -> list[tuple[str, Label]]:
    """`(word, label)` pairs from any of the forms that `Lexicon.grow` takes."""
    if isinstance(given, str | os.PathLike):
        return read_labels(given)
    if hasattr(given, "columns"):
        given = _frame_rows(given)
    pairs: list[tuple[str, Label]] = []
    for item in several(given.items() if hasattr(given, "items") else given, "labels"):
        if isinstance(item, str) or not hasattr(item, "__len__") or len(item) != 2:
            raise UsageError(f"expected a word and its label, not {in_brief(item)}")
        first, second = item
        if isinstance(second, Iterable) and not isinstance(second, str):
            words = list(second)
            if not words:
                raise InputError(f"the label {first!r} has no words")
            pairs += [(word, _label(first)) for word in words]
        else:
            pairs.append((first, _label(second)))
    if len({isinstance(label, str) for _, label in pairs}) > 1:
        raise UsageError("labels must be all strings or all numbers")
    return pairs


def _frame_rows(frame: Any) -> list[tuple[str, Label]]:
    """The words and labels of a data frame: in the columns so named, or in its only two."""
    names = list(frame.columns)
    words = [names[place] for place in word_columns([key(str(name)) for name in names])]
    others = [name for name in names if name not in words]
    if len(names) == 2 and not words:
        words, others = others[:1], others[1:]
        if key(str(names[0])) in _LABEL_COLUMNS:
            words, others = others, words
    labels = [name for name in others if len(others) == 1 or key(str(name)) in _LABEL_COLUMNS]
    if len(words) != 1 or len(labels) != 1:
        raise InputError(
            f"a table needs two columns, or ones named word and label, but it has {names}"
        )
    column = frame.column if isinstance(frame, Table) else frame.__getitem__
    return list(zip(column(words[0]), column(labels[0]), strict=True))


def _label(value: Any) -> Label:
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value)):
        return value
    raise InputError(f"a label must be a string or a finite number, not {in_brief(value)}")
