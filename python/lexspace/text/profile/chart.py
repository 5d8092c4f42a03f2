"""The pictures of a profile's page, as SVG, so that a page needs no plotting library."""

import math
from collections.abc import Sequence
from html import escape

from .axes import axis_end, interval_text, round_step, rounded, spaced_labels, stretches
from .usage import Usage

_WIDTH, _HEIGHT = 1000, 230
_LEFT, _RIGHT, _TOP, _BOTTOM = 56, 990, 28, 204
# What fits along the axis, and how many points stay apart.
_LETTERS, _MOST_POINTS = 125, 120


def trend(usages: Sequence[Usage]) -> str:
    """A line through the periods' rates, in a band of their intervals."""
    step = round_step(axis_end(usages) / 5)
    steps = math.ceil(axis_end(usages) / step)
    first, last = usages[0].group.place or 0, usages[-1].group.place or 0

    def x(usage: Usage) -> str:
        share = ((usage.group.place or 0) - first) / (last - first) if last > first else 0.5
        return f"{_LEFT + (_RIGHT - _LEFT) * (0.04 + 0.92 * share):.1f}"

    def y(rate: float | None) -> str:
        return f"{_BOTTOM - (_BOTTOM - _TOP) * min((rate or 0) / (steps * step), 1):.1f}"

    def points(run: Sequence[Usage], name: str) -> str:
        return " ".join(f"{x(usage)},{y(getattr(usage, name))}" for usage in run)

    parts = ['<text x="0" y="12">per million words</text>']
    for rate in (number * step for number in range(steps + 1)):
        parts.append(f'<path class="grid" d="M{_LEFT},{y(rate)}H{_RIGHT}"/>')
        parts.append(
            f'<text x="{_LEFT - 8}" y="{y(rate)}" dy="4" text-anchor="end">{rate:,.7g}</text>'
        )
    for usage in spaced_labels(usages, _LETTERS):
        label = escape(usage.group.label.replace("..", "–"))
        parts.append(f'<text x="{x(usage)}" y="{_BOTTOM + 20}" text-anchor="middle">{label}</text>')
    for run in stretches(usages, "low"):
        outline = f"{points(run, 'low')} {points(run[::-1], 'high')}"
        parts.append(f'<polygon class="band" points="{outline}"/>')
    for run in stretches(usages, "per_million"):
        parts.append(f'<polyline class="trend" points="{points(run, "per_million")}"/>')
        for usage in run if len(usages) <= _MOST_POINTS else ():
            tip = f"{usage.group.label}: {rounded(usage.per_million)}"
            tip += f" ({interval_text(usage.low, usage.high)})" * (usage.low is not None)
            parts.append(
                f'<circle cx="{x(usage)}" cy="{y(usage.per_million)}" r="3.5">'
                f"<title>{escape(tip)}</title></circle>"
            )
    return (
        f'<figure><svg viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" '
        f'aria-label="The rate in each period, as in the table">{"".join(parts)}</svg></figure>'
    )


def dot(usage: Usage, end: float) -> str:
    """One group's rate on its interval, along an axis from 0 to `end`."""

    def x(rate: float | None) -> str:
        return f"{100 * min((rate or 0) / end, 1):.1f}%"

    parts = '<line class="grid" x2="100%" y1="6" y2="6"/>'
    if usage.low is not None:
        parts += f'<line class="trend" x1="{x(usage.low)}" x2="{x(usage.high)}" y1="6" y2="6"/>'
    if usage.per_million is not None:
        parts += f'<circle cx="{x(usage.per_million)}" cy="6" r="4"/>'
    return f"<svg>{parts}</svg>"
