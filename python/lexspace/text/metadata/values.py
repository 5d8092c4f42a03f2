"""Giving metadata its types.

A column of text becomes numbers, truth values or dates only if every value in it reads that way,
in only one way, and no two become one number. Otherwise it stays text, so nothing is lost and
nothing is guessed.
"""

import datetime
import decimal
import math
import numbers
import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any

import numpy as np

# What spreadsheets and statistics programs write for a missing number or date.
_MISSING = {"", "na", "n/a", "#n/a", "nan", "null", "none", "-", "?", "n.d.", "#div/0!", "#value!"}
_MOST_NAMED = 10
_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,24})(?:\.[0-9]+)?")
_TRUTH = {"true": True, "false": False}
_CLOCKS = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]
_CALENDARS = [
    *["%Y/%m/%d", "%Y.%m.%d", "%Y-%m-%d"],
    *["%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y"],
    *["%d %b %Y", "%d %B %Y", "%d-%b-%Y", "%b %d, %Y", "%B %d, %Y", "%b %d %Y", "%B %d %Y"],
]
# As Twitter and e-mail write a moment.
_STAMPS = ["%a %b %d %H:%M:%S %z %Y", "%a, %d %b %Y %H:%M:%S %z"]
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b"
_DATE_LIKE = rf"(?i)\d+[-/.]\d\d?[-/.]\d\d|\b\d\d?/\d{{4}}|{_MONTH}\W+\d|\d\W+{_MONTH}"


def typed(texts: Sequence[str]) -> list[Any]:
    """A column of text as the values that it stands for. An empty cell is `None`."""
    distinct = [text for text in dict.fromkeys(texts) if text.strip().lower() not in _MISSING]
    # A point separates thousands only in a column where it cannot be a decimal point.
    for readers in (
        [_plain_number],
        _number_readers(),
        _number_readers("."),
        [_truth],
        [_iso_date],
        _date_readers(),
    ):
        readings = list(_readings(distinct, readers))
        if distinct and readings and all(reading == readings[0] for reading in readings):
            if _collision(distinct, readings[0]):
                break
            values = dict(zip(distinct, readings[0], strict=True))
            return [values.get(text) for text in texts]
    return [unicodedata.normalize("NFC", text) or None for text in texts]


def ambiguity(texts: Sequence[Any]) -> str | None:
    """Why a column that stayed text did so, if it looks like numbers or dates."""
    distinct = [
        it for it in dict.fromkeys(texts) if isinstance(it, str) and it.lower() not in _MISSING
    ]
    for readers, remedy in [
        (_number_readers(), "write numbers without a thousands separator"),
        (_date_readers(), "write dates as YYYY-MM-DD"),
    ]:
        readings = list(_readings(distinct, readers))
        for text, *values in zip(distinct, *readings, strict=True):
            if len(set(values)) > 1:
                return f"{text!r} can be {values[0]} or {values[-1]}: {remedy}"
        if readings and (pair := _collision(distinct, readings[0])):
            return f"{pair[0]!r} and {pair[1]!r} would be one number: if they are, write them alike"
    dates = [text for text in distinct if len(text) < 40 and re.search(_DATE_LIKE, text)]
    if len(dates) * 2 > len(distinct):
        odd = next((text for text in distinct if typed([text]) == [text]), dates[-1])
        return f"{odd!r} cannot be read as a date with certainty: write dates as YYYY-MM-DD"
    return None


def why_text(values: Sequence[Any]) -> str:
    """What keeps a column from being numbers or dates, and the remedy."""
    texts = [it for it in dict.fromkeys(values) if isinstance(it, str)]
    if cause := ambiguity(texts):
        return cause
    odd = (it for it in texts if it.strip().lower() not in _MISSING and typed([it]) == [it])
    named = [*map(repr, islice(odd, _MOST_NAMED + 1))]
    if not named:
        return "its values are not all written in one way: write all as numbers or as YYYY-MM-DD"
    listed = ", ".join(named[:_MOST_NAMED]) + " and more" * (len(named) > _MOST_NAMED)
    return f"it has {listed}: write such cells as numbers or dates, or leave them empty"


def plain(value: Any) -> Any:
    """A caller's value as one of the types that metadata holds."""
    if type(value) is int:
        return value
    if isinstance(value, np.datetime64):
        value = value.astype("datetime64[us]")
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, np.ndarray):
        return str(value.tolist())
    if value is None or type(value).__name__ in ("NAType", "NaTType") or value != value:
        return None
    if isinstance(value, datetime.datetime):
        return datetime.datetime.combine(value.date(), value.timetz())
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, bool | int | datetime.date):
        return value
    return float(value) if isinstance(value, numbers.Real | decimal.Decimal) else str(value)


def _collision(texts: Sequence[str], values: Sequence[Any]) -> tuple[str, str] | None:
    """Two texts that read as the same number, such as the sections 1.1 and 1.10."""
    spellings: dict[float, str] = {}
    for text, value in zip(map(str.strip, texts), values, strict=True):
        if type(value) in (int, float) and spellings.setdefault(value, text) != text:
            return spellings[value], text
    return None


def _readings(texts: Sequence[str], readers: Sequence[Callable[[str], Any]]) -> Iterator[list[Any]]:
    for read in readers:
        try:
            yield [read(text.strip()) for text in texts]
        except (ValueError, KeyError):
            continue


def _plain_number(text: str) -> int | float:
    """The usual kind, for which the readers below would be much slower."""
    if not _PLAIN_NUMBER.fullmatch(text):
        raise ValueError(text)
    return float(text) if "." in text else int(text)


def _number_readers(other_thousands: str = "") -> list[Callable[[str], Any]]:
    def read(pattern: re.Pattern[str], point: str, text: str) -> int | float:
        match = pattern.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-"))
        if match is None:
            raise ValueError(text)
        digits = re.sub(r"[^-\d]", "", match["whole"])
        value = float(digits + match["rest"].replace(point, ".")) if match["rest"] else int(digits)
        if abs(value) == math.inf:
            raise ValueError(text)
        return value

    def reader(point: str, thousands: str) -> Callable[[str], Any]:
        # A leading zero marks a code, such as 007, which is not a number.
        whole = rf"[-+]?(?:0|[1-9]\d{{0,24}}|[1-9]\d{{0,2}}(?:[{thousands}]\d{{3}})+|(?=[{point}]))"
        rest = rf"(?:[{point}]\d+)?(?:[eE][-+]?\d{{1,3}})?"
        return partial(read, re.compile(f"(?P<whole>{whole})(?P<rest>{rest})", re.ASCII), point)

    # NFKC has made every kind of space a plain one.
    return [reader(".", ", '"), reader(",", " '" + other_thousands)]


def _truth(text: str) -> bool:
    return _TRUTH[text.lower()]


def _iso_date(text: str) -> datetime.date:
    if not re.match(r"\d{4}-\d\d-\d\d", text):
        raise ValueError(text)
    return (datetime.date if len(text) == 10 else datetime.datetime).fromisoformat(text)


def _date_readers() -> list[Callable[[str], Any]]:
    def read(calendar: str, clock: str, text: str) -> datetime.date:
        moment = datetime.datetime.strptime(text, calendar + clock)
        return moment if clock else moment.date()

    def stamp(layout: str, text: str) -> datetime.date:
        return datetime.datetime.strptime(text, layout)

    readers = [partial(read, calendar, clock) for calendar in _CALENDARS for clock in _CLOCKS]
    return [*readers, *(partial(stamp, layout) for layout in _STAMPS)]
