"""Dividing a corpus into periods, and putting them in order."""

import datetime
import numbers
from collections.abc import Iterable, Sequence
from typing import Any

from .._base.options import several, whole
from ..errors import InputError
from ..text import selection
from ..text.corpus import Corpus, checked_corpus
from ..text.metadata.values import typed, why_text

_SHOWN = 8


class Period(int):
    """A period's first year, or other number. Its data runs from `first` to `last`."""

    first: int
    last: int


def periods(corpus: Corpus, field: str, step: int) -> dict[int, Corpus]:
    """A series for `compare`: the documents by a number or a date's year, in steps such as 10."""
    groups = divide(corpus, field, whole(step, "step"))
    return {period: corpus.select(places) for period, places in groups.items()}


def divide(corpus: Corpus, field: str, step: int | None) -> dict[Any, list[int]]:
    """The places of the documents with each value of a field, or in each period of `step`."""
    metadata = checked_corpus(corpus)._metadata
    if step is None:
        return selection.group_by(metadata, field, None)
    size, values = whole(step, "step"), corpus._field(field)
    if any(isinstance(value, str) for value in values):
        raise InputError(
            f"periods need numbers or dates in the field {field!r}, but {why_text(values)}"
        )
    groups = selection.group_by(metadata, field, lambda value: Period(_year(value) // size * size))
    years = [_year(value) for value in set(values) if value is not None]
    for period in groups:
        period.first, period.last = max(int(period), min(years)), min(period + size - 1, max(years))
    return groups


def span(labels: Sequence[Any]) -> str:
    """A name for these labels together, such as `1850..1899`. It includes both ends."""
    first = labels[0].first if isinstance(labels[0], Period) else labels[0]
    last = labels[-1].last if isinstance(labels[-1], Period) else labels[-1]
    return str(first) if first == last else f"{first}..{last}"


def is_series(labels: Sequence[Any]) -> bool:
    """Whether the labels have an order of their own, as numbers and dates do and names do not."""
    names = [label for label in labels if not isinstance(label, numbers.Real | datetime.date)]
    texts = [label for label in names if isinstance(label, str)]
    values = len(labels) - len(names) + sum(map(_is_value, texts))
    if texts and 2 * values >= len(labels) and not all(map(_is_value, texts)):
        raise InputError(
            f"a series needs numbers or dates for its order, but {why_text(labels)}: "
            "mend that, or list the labels in order="
        )
    return not names


def in_order(labels: Sequence[Any], order: Iterable[Any]) -> list[Any]:
    """The labels as `order` lists them."""
    names, given = {str(label): label for label in labels}, list(map(str, several(order, "order")))
    if sorted(given) != sorted(map(str, labels)):
        raise InputError(f"the order must name each of these once: {listed(labels)}")
    return [names[name] for name in given]


def listed(labels: Sequence[Any]) -> str:
    """The first few labels, for a message."""
    return ", ".join(map(str, labels[:_SHOWN])) + ", ..." * (len(labels) > _SHOWN)


def _year(value: Any) -> int:
    return int(getattr(value, "year", value) // 1)


def _is_value(text: str) -> bool:
    return typed([text]) != [text]
