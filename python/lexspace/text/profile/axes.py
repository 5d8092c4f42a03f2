"""What a profile's table, figure and page agree on: how rates are printed, and the axes."""

import math
from collections.abc import Sequence
from itertools import groupby

from .usage import Usage


def rounded(rate: float | None) -> str:
    """A rate as it is printed: to a tenth if it is below 100."""
    return "" if rate is None else f"{rate:,.0f}" if rate >= 100 else f"{rate:.1f}"


def interval_text(low: float | None, high: float | None) -> str:
    """Such as `12.5 to 18.0`."""
    return "" if low is None else f"{rounded(low)} to {rounded(high)}"


def axis_end(usages: Sequence[Usage]) -> float:
    """The largest rate to draw. The wide interval of a few documents must not flatten the rest."""
    rate = max(usage.per_million or 0 for usage in usages)
    high = max(usage.high or 0 for usage in usages)
    return max(rate, min(high, 2 * rate)) or high or 1.0


def stretches(usages: Sequence[Usage], name: str) -> list[list[Usage]]:
    """The runs of periods that have a value for `name`, and so can be joined in a picture."""
    runs = groupby(usages, lambda usage: getattr(usage, name) is not None)
    return [list(run) for has_value, run in runs if has_value]


def spaced_labels(usages: Sequence[Usage], letters: int) -> list[Usage]:
    """The periods to name along an axis that has room for so many letters."""
    first, last = usages[0].group.place or 0, usages[-1].group.place or 0
    longest = max(len(usage.group.label) for usage in usages)
    room = (last - first) * (longest + 1) / letters
    if room > 1 and all(usage.group.value == usage.group.place for usage in usages):
        # Single years are named at round numbers.
        step = round_step(room)
        usages = [usage for usage in usages if usage.group.value % step == 0] or usages
    named = [usages[0]]
    for usage in usages[1:]:
        if (usage.group.place or 0) - (named[-1].group.place or 0) >= room:
            named.append(usage)
    return named


def round_step(least: float) -> float:
    """The first of 1, 2, 5, 10, 20 and so on, or of their tenths, that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least)
