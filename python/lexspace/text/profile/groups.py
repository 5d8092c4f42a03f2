"""Dividing documents by a field into periods, or into groups without an order."""

import datetime
import math
import warnings
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..._base.options import one_of, whole
from ...errors import InputError
from ..metadata import sort_key
from ..metadata.columns import Column
from ..metadata.values import ambiguity, why_text

Step: TypeAlias = int | Literal["year", "month", "day"] | None

LEFT_OUT = np.iinfo(np.uint32).max
"""The group of a document that has no value, as the core takes it."""

_NO_VALUE = frozenset({None, math.inf, -math.inf})
# Dates are divided by the longest calendar unit that gives this many periods.
_FEWEST_PERIODS = 4
_DATE_LENGTHS = {"year": len("2020"), "month": len("2020-03"), "day": len("2020-03-01")}


class Group(NamedTuple):
    """The documents that have one value, or whose values are in one period."""

    value: Any
    """The value, or the start of the period."""
    label: str
    place: float | None
    """Where it lies on an axis of time: a number, or for a month or a day its ordinal day."""


def divide(
    field: str, column: Column, step: Step, ordered: bool | None
) -> tuple[list[Group], NDArray[np.uint32]]:
    """The groups in order, and each document's place among them."""
    distinct = sorted(set(column.values) - _NO_VALUE, key=sort_key)
    if not distinct:
        raise InputError(f"no document has a value for {field!r}")
    is_dated = all(isinstance(value, datetime.date) for value in distinct)
    is_number = all(type(value) in (int, float) for value in distinct)
    if not (is_dated or is_number) and (ordered or step is not None):
        raise InputError(
            f"periods need numbers or dates in the field {field!r}, but {why_text(distinct)}"
            + ". To take its values as groups, leave out step=" * (step is not None)
        )
    if not (is_dated or is_number) and ordered is None and (cause := ambiguity(distinct)):
        raise InputError(
            f"the field {field!r} looks like numbers or dates, but {cause}. To take each of "
            f"its {len(distinct):,} values for a group, pass ordered=False"
        )
    if is_dated:
        group_of = _by_calendar(distinct, step)
    elif isinstance(step, str):
        raise InputError(f"the field {field!r} has no dates, so the step must be a number")
    elif is_number:
        group_of = _by_number(distinct, None if step is None else whole(step, "step"))
    else:
        group_of = {value: Group(value, str(value), None) for value in distinct}

    groups = sorted(set(group_of.values()), key=lambda group: sort_key(group.value))
    numbers = {group: number for number, group in enumerate(groups)}
    number_of = {value: numbers[group] for value, group in group_of.items()}
    number_of |= dict.fromkeys(_NO_VALUE, LEFT_OUT)
    membership = np.array([number_of[value] for value in column.values], np.uint32)[column.codes]
    if missing := np.count_nonzero(membership == LEFT_OUT):
        message = f"left out {missing:,} of {len(membership):,} documents, which have no {field!r}"
        warnings.warn(message, stacklevel=4)
    if ordered is False:
        groups = [group._replace(place=None) for group in groups]
    return groups, membership


def _by_number(numbers: Sequence[Any], step: int | None) -> dict[Any, Group]:
    """A period's label includes both its ends, and does not run past the data."""
    if step is None:
        return {number: Group(number, str(number), number) for number in numbers}
    members: dict[int, list[Any]] = {}
    for number in numbers:
        members.setdefault(int(number // step) * step, []).append(number)
    group_of: dict[Any, Group] = {}
    for start, own in members.items():
        first, last = max(start, numbers[0]), max(min(start + step - 1, numbers[-1]), own[-1])
        label = str(first) if first == last else f"{first}..{last}"
        group_of |= dict.fromkeys(own, Group(start, label, (first + last) / 2))
    return group_of


def _by_calendar(dates: Sequence[datetime.date], step: Step) -> dict[Any, Group]:
    def name(date: datetime.date, unit: str) -> str:
        return date.isoformat()[: _DATE_LENGTHS[unit]]

    if step is None:
        periods = {unit: len({name(date, unit) for date in dates}) for unit in ("year", "month")}
        unit = next((unit for unit, count in periods.items() if count >= _FEWEST_PERIODS), "day")
    else:
        unit = one_of(step, "step", _DATE_LENGTHS) if isinstance(step, str) else "year"
    if unit == "year":
        years = sorted({date.year for date in dates})
        of_year = _by_number(years, None if isinstance(step, str | None) else whole(step, "step"))
        return {date: of_year[date.year] for date in dates}
    starts = (datetime.date(d.year, d.month, d.day if unit == "day" else 1) for d in dates)
    return {
        date: Group(start, name(start, unit), start.toordinal())
        for date, start in zip(dates, starts, strict=True)
    }
