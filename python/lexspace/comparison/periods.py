"""Dividing a corpus into periods, and putting them in order."""

import datetime
import numbers
from collections.abc import Iterable, Sequence
from typing import Any

from .._options import several, whole
from ..corpus import Corpus
from ..errors import InputError
from ..metadata.values import ambiguity, typed
from .documents import checked

_SHOWN = 8


def periods(corpus: Corpus, field: str, step: int) -> dict[int, Corpus]:
    """A series for `compare`: the documents by a number or a date's year, in steps such as 10."""
    step, values = whole(step, "step"), checked(corpus)._field(field)
    if texts := [it for it in dict.fromkeys(values) if isinstance(it, str)]:
        odd = (f"it has {it!r}" for it in texts if typed([it]) == [it] and not ambiguity([it]))
        cause = next(odd, None) or ambiguity(texts) or "they are not all written in one way"
        raise InputError(f"periods need numbers or dates in the field {field!r}, but {cause}")
    return corpus.group_by(field, lambda it: int(getattr(it, "year", it) // step * step))


def in_order(labels: Sequence[Any], order: Iterable[Any] | None) -> list[Any]:
    """A series' labels as they follow in time. The alphabet is not taken for that order."""
    names = {str(label): label for label in labels}
    if order is not None:
        given = [str(label) for label in several(order, "order")]
        if sorted(given) != sorted(map(str, labels)):
            raise InputError(f"the order must name each of these once: {_listed(labels)}")
        return [names[name] for name in given]
    texts = [it for it in labels if not isinstance(it, numbers.Real | datetime.date)]
    if len(labels) > 2 and texts and all(isinstance(it, str) for it in texts):
        odd = [it for it in texts if typed([it]) == [it]] or texts
        # `group_by` puts text last, by the alphabet. Any other order is the caller's own.
        if list(labels[-len(texts) :]) == sorted(texts):
            raise InputError(
                f"a series is read in order of time, but {odd[0]!r} is text, and the groups stand "
                f"by the alphabet ({_listed(labels)}): list them in order= (--order), or make "
                "every value a number or a date"
            )
    return list(labels)


def _listed(labels: Sequence[Any]) -> str:
    return ", ".join(map(str, labels[:_SHOWN])) + ", ..." * (len(labels) > _SHOWN)
