"""Truncated singular value decomposition: from a `Space` to an `Embedding`."""

from typing import TYPE_CHECKING

from . import _core
from ._options import resources, to_json, whole
from .embedding import Embedding

if TYPE_CHECKING:
    from .space import Space


def truncated_svd(
    space: "Space", dim: int, power: float, seed: int, tolerance: float, threads: int | None
) -> Embedding:
    """What `Space.svd` does."""
    options = {
        "dim": whole(dim, "dim"),
        "power": power,
        "seed": whole(seed, "seed", 0),
        "tolerance": tolerance,
    }
    return Embedding._wrap(_core.truncated_svd(space._core, to_json(options), resources(threads)))
