"""The similarity of two words that have several senses (Reisinger and Mooney 2010)."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

from ..._base.arrays import Floats

Measure: TypeAlias = Literal["avg_sim", "max_sim", "avg_sim_c", "max_sim_c"]

# Each takes the cosines between the two words' senses, and each word's senses' probabilities.
MEASURES: dict[str, Callable[[Floats, Floats, Floats], Any]] = {
    "avg_sim": lambda cosines, p, q: cosines.mean(),
    "max_sim": lambda cosines, p, q: cosines.max(),
    "avg_sim_c": lambda cosines, p, q: p @ cosines @ q,
    "max_sim_c": lambda cosines, p, q: cosines[p.argmax(), q.argmax()],
}
