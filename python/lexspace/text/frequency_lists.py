"""Frequency lists: words with how often some text has them."""

import itertools
import os
import re
from collections import Counter
from typing import Any

from .._base.options import Path, file_path
from ..errors import InputError, UsageError
from .delimited import read_sheet, to_number

_ENTRY = re.compile(rb"([^\s,;]+[\s,;]+){1,4}")
_NUMBER = re.compile(rb'(^|[\s,;])"?\d[\d.]*"?[\s,;]')
_THOUSANDS = re.compile(r"\d{1,3}(,\d{3})+")


def frequency_list(source: Any) -> Counter[str]:
    """The entries of a file, a mapping or a table, added up by their `list_key`.

    Rates, such as those per million words, become counts of which the least is 1.
    """
    if isinstance(source, str | os.PathLike):
        source = _read(source)
    elif hasattr(source, "itertuples"):
        source = source.itertuples(index=False)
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
    """Whether a file starts as a frequency list does: a few fields a line, one of them a number."""
    with open(file_path(path), "rb") as file:
        lines = [line.strip() + b" " for line in itertools.islice(file, 1, 6) if line.strip()]
    return bool(lines) and all(_ENTRY.fullmatch(line) and _NUMBER.search(line) for line in lines)


def _read(path: Path) -> list[tuple[str, float]]:
    """A word's frequency is the first number after it, or else the last before it."""
    sheet = read_sheet(path, width=2, is_header=_is_header)
    entries = []
    for row in sheet.rows:
        numbers = list(map(_number, row.cells))
        word = numbers.index(None) if None in numbers else 0
        counts = [n for n in (*numbers[word + 1 :], *reversed(numbers[:word])) if n is not None]
        if not counts:
            raise sheet.error(row, "expected a word and its frequency; read text as a Corpus")
        entries.append((row.cells[word], counts[0]))
    return entries


def _is_header(cells: list[str]) -> bool:
    return len(cells) > 1 and all(_number(cell) is None for cell in cells)


def _number(cell: str) -> float | None:
    return to_number(cell.replace(",", "") if _THOUSANDS.fullmatch(cell) else cell)
