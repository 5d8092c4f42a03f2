"""The measures' names, and what may stand where one is named."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from . import _core
from ._base.options import one_of, whole
from .errors import InputError, UsageError, in_brief

if TYPE_CHECKING:
    from .space.row import Row

Measure: TypeAlias = "str | Callable[[Row, Row], float]"
"""A measure's name, or your own function of the narrower and the broader word's rows."""

MEASURES = tuple(name for name, _, _ in _core.measures())
"""Every measure's name."""

DISTANCES = frozenset(name for name, is_distance, _ in _core.measures() if is_distance)
"""The measures by which smaller is closer."""

INCLUSION = "clarke_de"
"""The measure of entailment wherever none is named."""

PARTS = {name: tuple(parts) for name, _, parts in _core.measures()}
"""The sums over contexts that each measure is made of: only itself, if it is such a sum."""


def name_of(measure: Measure) -> str:
    """The name under which a measure's scores are printed."""
    if isinstance(measure, str):
        return measure
    return str(getattr(measure, "__name__", type(measure).__name__))


def is_distance(measure: Measure) -> bool:
    """Whether smaller is closer. Your own function says so with the attribute `distance`."""
    if isinstance(measure, str):
        return measure in DISTANCES
    return bool(getattr(measure, "distance", False))


def checked(measure: Measure, top: int | None = None) -> "_core.MeasureOptions":
    """A measure and its option, as the core takes them."""
    name = name_of(measure) if callable(measure) else one_of(measure, "measure", MEASURES)
    if top is not None and measure not in ("slqs", "apsyn"):
        raise InputError(f"top belongs to slqs and apsyn, not to {name}")
    return {"name": name, "top": None if top is None else min(whole(top, "top"), 2**32 - 1)}


def call(measure: Callable[[Any, Any], float], narrower: Any, broader: Any) -> float:
    """Your own measure's score for two rows."""
    score = measure(narrower, broader)
    if not hasattr(score, "__float__") or np.ndim(score) != 0:
        raise UsageError(
            f"the measure {name_of(measure)} must return a number, not {in_brief(score)}"
        )
    return float(score)
