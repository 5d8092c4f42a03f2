"""The values that metadata holds, and why a column of text did not become numbers or dates."""

import datetime
import decimal
import numbers
import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np

from ... import _core

_MOST_NAMED = 10
_MONTH = r"\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b"
_DATE_LIKE = rf"(?i)\d+[-/.]\d\d?[-/.]\d\d|\b\d\d?/\d{{4}}|{_MONTH}\W+\d|\d\W+{_MONTH}"


def typed(texts: Iterable[str]) -> list[Any]:
    """A column of text as the values that it stands for. An empty cell is `None`."""
    return _core.Column(text or None for text in texts).typed().cells()


def ambiguity(values: Sequence[Any]) -> str | None:
    """Why a column that stayed text did so, if it looks like numbers or dates."""
    texts = [value for value in dict.fromkeys(values) if isinstance(value, str)]
    if cause := _core.Column(texts).conflict():
        return cause
    dates = [text for text in texts if len(text) < 40 and re.search(_DATE_LIKE, text)]
    if len(dates) * 2 > len(texts) - sum(map(_core.is_missing, texts)):
        odd = next(filter(_is_odd, texts), dates[-1])
        return f"{odd!r} cannot be read as a date with certainty: write dates as YYYY-MM-DD"
    return None


def why_text(values: Sequence[Any]) -> str:
    """What keeps a column from being numbers or dates, and the remedy."""
    if cause := ambiguity(values):
        return cause
    texts = [value for value in dict.fromkeys(values) if isinstance(value, str)]
    padded = [text for text in texts if len(text) > 1 and text.startswith("0")]
    if padded and all(map(str.isdecimal, texts)):
        return (
            f"the leading zero of {padded[0]!r} marks a code: remove such zeros or, in names=, "
            "write the field as {name:d}"
        )
    named = [*map(repr, islice(filter(_is_odd, texts), _MOST_NAMED + 1))]
    if not named:
        return "its values are not all written in one way: write all as numbers or as YYYY-MM-DD"
    listed = ", ".join(named[:_MOST_NAMED]) + " and more" * (len(named) > _MOST_NAMED)
    return f"it has {listed}: write such cells as numbers or dates, or leave them empty"


def plain(value: Any) -> Any:
    """A caller's value as one of the types that metadata holds."""
    value = value.as_py() if hasattr(value, "as_py") else value
    if isinstance(value, np.datetime64):
        value = value.astype("datetime64[us]")
    value = value.item() if isinstance(value, np.generic) else value
    if hasattr(value, "to_list") or isinstance(value, np.ndarray):
        return str(value.tolist() if isinstance(value, np.ndarray) else value.to_list())
    if value is None or type(value).__name__ in ("NAType", "NaTType") or value != value:
        return None
    if isinstance(value, datetime.datetime):
        return datetime.datetime.combine(value.date(), value.timetz())
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value)
    if isinstance(value, bool | int | datetime.date):
        return value
    return float(value) if isinstance(value, numbers.Real | decimal.Decimal) else str(value)


def _is_odd(text: str) -> bool:
    """Whether a text is no number, no date and no mark for a missing one."""
    return not _core.is_missing(text) and typed([text]) == [text]
