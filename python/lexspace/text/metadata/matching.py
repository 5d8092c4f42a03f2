"""Testing a field's values against what the user asked for."""

import datetime
import functools
import operator
import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...errors import InputError
from .columns import Column
from .values import ambiguity, plain, typed, why_text

View: TypeAlias = Literal["same", "year", "month", "day", "moment"]
"""What of a value is compared."""

_MONTH = re.compile(r"\d{4}-(0[1-9]|1[0-2])")


class Between(NamedTuple):
    """Like a slice, but including its end."""

    start: Any
    stop: Any

    def __repr__(self) -> str:
        return "..".join("" if end is None else str(end) for end in self)


def matching(name: str, column: Column, wanted: Any) -> NDArray[np.bool_]:
    """Whether each document's value of one field is wanted.

    `wanted` is a value, a collection or range of them, a slice (from its start up to but not
    including its stop) or a function. Text is read as the field's type. Against dates, a whole
    number is a year and `"2020-05"` a month. Only `None` matches a missing value.
    """
    if callable(wanted):
        return column.where(wanted)
    sample = column.core.first()

    @functools.cache
    def viewed(view: View) -> Column:
        return column if view in ("same", "moment") else column.by(view)

    def where(view: View, test: Callable[[Any], Any]) -> NDArray[np.bool_]:
        return viewed(view).where((lambda value: test(_utc(value))) if view == "moment" else test)

    def comparable(limit: Any, ordered: bool = True) -> tuple[View, Any]:
        """How to view a value so that it compares with `limit`, and `limit` in the field's type."""
        if isinstance(limit := plain(limit), str) and not isinstance(sample, str):
            if isinstance(sample, datetime.date) and _MONTH.fullmatch(limit):
                return "month", limit
            limit = typed([limit])[0]
        if isinstance(sample, datetime.date) and isinstance(limit, int):
            return "year", limit
        if isinstance(sample, datetime.date) and isinstance(limit, datetime.date):
            return (
                ("moment", _utc(limit)) if isinstance(limit, datetime.datetime) else ("day", limit)
            )
        differs = _kind(limit) != _kind(sample) and sample is not None
        # By the alphabet, 950 comes after 1860.
        if differs or (
            ordered
            and isinstance(sample, str)
            and (_is_quantity(limit) or ambiguity(column.values))
        ):
            raise InputError(_mismatch(name, column.values, sample, limit))
        return "same", limit

    def bounded(compare: Callable[[Any, Any], Any], limit: Any) -> NDArray[np.bool_]:
        view, end = comparable(limit)
        return where(view, lambda value: compare(value, end))

    if isinstance(wanted, slice | Between):
        below = operator.lt if isinstance(wanted, slice) else operator.le
        ends = [(operator.ge, wanted.start), (below, wanted.stop)]
        masks = [bounded(compare, end) for compare, end in ends if end is not None]
        return functools.reduce(operator.and_, masks or [column.where(lambda _: True)])
    if isinstance(wanted, range):
        return bounded(lambda value, _: value % 1 == 0 and int(value) in wanted, wanted.start)
    choices = wanted if isinstance(wanted, Iterable) and not isinstance(wanted, str) else [wanted]
    groups: dict[View, set[Any]] = {}
    found = np.zeros(len(column.core), dtype=bool)
    for choice in dict.fromkeys(map(plain, choices)):
        if choice is None:
            found |= ~column.where(lambda _: True)
        else:
            view, choice = comparable(choice, ordered=False)
            groups.setdefault(view, set()).add(choice)
    for view, group in groups.items():
        found |= where(view, group.__contains__)
    return found


def sort_key(value: Any) -> tuple[int, Any]:
    """An order for values of mixed types: numbers, dates and times, text, tuples, `None`."""
    if isinstance(value, datetime.date):
        return 1, _utc(value)
    if isinstance(value, tuple):
        return 3, tuple(map(sort_key, value))
    return (4 if value is None else 2 if isinstance(value, str) else 0), value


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
