"""Dividing a corpus into periods, and putting them in order."""

import datetime
import numbers
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from .._base.options import several, whole
from ..errors import InputError
from ..text import selection
from ..text.corpus import Corpus, checked_corpus
from ..text.metadata import sort_key
from ..text.metadata.values import plain, typed, why_text
from ..text.profile import groups
from ..text.profile.groups import Step

_SHOWN = 8


class Period(int):
    """A period's first year, or other number. Its data runs from `first` to `last`."""

    first: str
    last: str


def periods(corpus: Corpus, field: str, step: int) -> dict[int, Corpus]:
    """A series for `compare`: the documents by a number or a date's year, in steps such as 10."""
    parts = divide(corpus, field, whole(step, "step"))
    return {period: corpus.select(places) for period, places in parts.items()}


def divide(corpus: Corpus, field: str, step: Step) -> dict[Any, list[int]]:
    """The places of the documents with each value of a field, or in each period of `step`."""
    metadata = checked_corpus(corpus)._metadata
    if step is None:
        return selection.group_by(metadata, field, None)
    found, membership = groups.divide(field, metadata.column(field), step, None)
    order = np.argsort(membership, kind="stable")
    parts = np.split(order, np.searchsorted(membership[order], np.arange(len(found)), "right"))
    return {_label(group): part.tolist() for group, part in zip(found, parts, strict=False)}


def span(labels: Sequence[Any]) -> str:
    """A name for these labels together, such as `1850..1899`. It includes both ends."""
    first = labels[0].first if isinstance(labels[0], Period) else labels[0]
    last = labels[-1].last if isinstance(labels[-1], Period) else labels[-1]
    return str(first) if first == last else f"{first}..{last}"


def as_series(labels: Sequence[Any]) -> list[Any] | None:
    """The labels in their own order, if they have one: numbers and dates do, also as text."""
    texts = [label.rstrip("/\\") for label in labels if isinstance(label, str)]
    cells = iter(typed(texts))
    values = [next(cells) if isinstance(label, str) else label for label in labels]
    if all(isinstance(value, numbers.Real | datetime.date) for value in values):
        value_of = dict(zip(labels, map(plain, values), strict=True))
        return sorted(labels, key=lambda label: sort_key(value_of[label]))
    count = sum(isinstance(label, numbers.Real | datetime.date) for label in labels)
    if texts and 2 * (count + sum(map(_is_value, texts))) >= len(labels):
        raise InputError(
            f"a series needs numbers or dates for its order, but {why_text(labels)}: "
            "mend that, list the labels in order=, or pass ordered=False"
        )
    return None


def in_order(labels: Sequence[Any], order: Iterable[Any]) -> list[Any]:
    """The labels as `order` lists them."""
    names, given = {str(label): label for label in labels}, list(map(str, several(order, "order")))
    if sorted(given) != sorted(map(str, labels)):
        raise InputError(f"the order must name each of these once: {listed(labels)}")
    return [names[name] for name in given]


def listed(labels: Sequence[Any]) -> str:
    """The first few labels, for a message."""
    return ", ".join(map(str, labels[:_SHOWN])) + ", ..." * (len(labels) > _SHOWN)


def _label(group: groups.Group) -> Period | str:
    """A month or a day goes by its name, such as `2020-03`."""
    if isinstance(group.value, datetime.date):
        return group.label
    period, ends = Period(group.value), group.label.split("..")
    period.first, period.last = ends[0], ends[-1]
    return period


def _is_value(text: str) -> bool:
    return typed([text]) != [text]
