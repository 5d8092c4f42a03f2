"""Testing a field's values against what the user asked for."""

import datetime
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from ...errors import InputError
from .values import ambiguity, plain, typed, why_text

_MONTH = re.compile(r"\d{4}-(0[1-9]|1[0-2])")


class Between(NamedTuple):
    """Like a slice, but including its end."""

    start: Any
    stop: Any

    def __repr__(self) -> str:
        return "..".join("" if end is None else str(end) for end in self)


def matcher(name: str, values: Sequence[Any], wanted: Any) -> Callable[[Any], bool]:
    """A test for the values of one field, none of them `None`.

    `wanted` is a value, a collection or range of them, a slice (from its start up to but not
    including its stop) or a function. Text is read as the field's type. Against dates, a whole
    number is a year and `"2020-05"` a month.
    """
    if callable(wanted):
        return lambda value: bool(wanted(value))
    sample = next((value for value in values if value is not None), None)

    def comparable(limit: Any, ordered: bool = True) -> tuple[Callable[[Any], Any], Any]:
        """How to view a value so that it compares with `limit`, and `limit` in the field's type."""
        limit = plain(limit)
        if limit is None:
            return _same, None
        if isinstance(limit, str) and not isinstance(sample, str):
            if isinstance(sample, datetime.date) and _MONTH.fullmatch(limit):
                return _month, limit
            limit = typed([limit])[0]
        if isinstance(sample, datetime.date) and isinstance(limit, int):
            return _year, limit
        if isinstance(sample, datetime.date) and isinstance(limit, datetime.date):
            return (_utc, _utc(limit)) if isinstance(limit, datetime.datetime) else (_day, limit)
        if _kind(limit) != _kind(sample) and sample is not None:
            raise InputError(_mismatch(name, values, sample, limit))
        # By the alphabet, 950 comes after 1860.
        if ordered and isinstance(sample, str) and (_is_quantity(limit) or ambiguity(values)):
            raise InputError(_mismatch(name, values, sample, limit))
        return _same, limit

    if isinstance(wanted, slice | Between):
        below = operator.lt if isinstance(wanted, slice) else operator.le
        ends = [(operator.ge, wanted.start), (below, wanted.stop)]
        tests = [(compare, *comparable(end)) for compare, end in ends if end is not None]
        return lambda value: all(compare(view(value), end) for compare, view, end in tests)
    if isinstance(wanted, range):
        view, _ = comparable(wanted.start)
        return lambda value: (seen := view(value)) % 1 == 0 and int(seen) in wanted
    choices = wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    groups: dict[Callable[[Any], Any], set[Any]] = {}
    for choice in choices:
        view, choice = comparable(choice, ordered=False)
        groups.setdefault(view, set()).add(choice)
    return lambda value: any(view(value) in group for view, group in groups.items())


def sort_key(value: Any) -> tuple[int, Any]:
    """An order for values of mixed types: numbers, dates and times, text, tuples, `None`."""
    if isinstance(value, datetime.date):
        return 1, _utc(value)
    if isinstance(value, tuple):
        return 3, tuple(map(sort_key, value))
    return (4 if value is None else 2 if isinstance(value, str) else 0), value


def _same(value: Any) -> Any:
    return value


def _year(value: datetime.date) -> int:
    return value.year


def _month(value: datetime.date) -> str:
    return value.isoformat()[:7]


def _day(value: datetime.date) -> datetime.date:
    return value.date() if isinstance(value, datetime.datetime) else value


def _utc(value: datetime.date) -> datetime.datetime:
    """A moment that compares with any other: one without a time zone is taken as UTC."""
    if not isinstance(value, datetime.datetime):
        value = datetime.datetime.combine(value, datetime.time())
    return value.replace(tzinfo=value.tzinfo or datetime.UTC)


def _is_quantity(text: str) -> bool:
    return bool(_MONTH.fullmatch(text)) or isinstance(typed([text])[0], int | float | datetime.date)


def _kind(value: Any) -> str:
    if isinstance(value, datetime.date):
        return "dates"
    return "text" if isinstance(value, str) else "numbers"


def _mismatch(name: str, values: Sequence[Any], sample: Any, limit: Any) -> str:
    message = f"the field {name!r} holds {_kind(sample)}, which cannot be compared with {limit!r}"
    return f"{message}, because {why_text(values)}" if isinstance(sample, str) else message
