"""Dividing a corpus into periods, and putting them in order."""

import datetime
import numbers
from collections.abc import Iterable, Sequence
from typing import Any

from .._base.options import several, whole
from ..errors import InputError
from ..text.corpus import Corpus, checked_corpus
from ..text.metadata.values import typed, why_text

_SHOWN = 8


class Period(int):
    """A period's first year, or other number, which also knows its `last`."""

    last: int


def periods(corpus: Corpus, field: str, step: int) -> dict[int, Corpus]:
    """A series for `compare`: the documents by a number or a date's year, in steps such as 10."""
    step, values = whole(step, "step"), checked_corpus(corpus)._field(field)
    if any(isinstance(it, str) for it in values):
        raise InputError(
            f"periods need numbers or dates in the field {field!r}, but {why_text(values)}"
        )
    groups = corpus.group_by(field, lambda it: Period(getattr(it, "year", it) // step * step))
    for period in groups:
        period.last = period + step - 1
    return groups


def span(labels: Sequence[Any]) -> str:
    """A name for these labels together, such as `1850..1899`. It includes both ends."""
    first, last = labels[0], labels[-1]
    last = last.last if isinstance(last, Period) else last
    return str(first) if first == last else f"{first}..{last}"


def in_order(labels: Sequence[Any], order: Iterable[Any] | None) -> list[Any]:
    """A series' labels as they follow in time. The alphabet is not taken for that order."""
    names = {str(label): label for label in labels}
    if order is not None:
        given = [str(label) for label in several(order, "order")]
        if sorted(given) != sorted(map(str, labels)):
            raise InputError(f"the order must name each of these once: {_listed(labels)}")
        return [names[name] for name in given]
    texts = [it for it in labels if not isinstance(it, numbers.Real | datetime.date)]
    if len(labels) < 3 or not texts or not all(isinstance(it, str) for it in texts):
        return list(labels)
    # `group_by` puts text last, by the alphabet. Any other order is the caller's own.
    if list(labels[-len(texts) :]) != sorted(texts):
        return list(labels)
    if len(texts) < len(labels) or any(typed([it]) != [it] for it in texts):
        raise InputError(f"a series needs numbers or dates for its order, but {why_text(labels)}")
    raise InputError(
        "a series is read in order of time, but these groups stand by the alphabet "
        f"({_listed(labels)}): list them in order= (--order)"
    )


def _listed(labels: Sequence[Any]) -> str:
    return ", ".join(map(str, labels[:_SHOWN])) + ", ..." * (len(labels) > _SHOWN)
