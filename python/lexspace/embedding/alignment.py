"""Orthogonal Procrustes: the rotation that best maps one embedding onto another."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._base.options import several
from ..errors import InputError
from .vectors import unit_rows

if TYPE_CHECKING:
    from .embedding import Embedding

Float = TypeVar("Float", np.float32, np.float64)

_BLOCK_CELLS = 1 << 19
# Added to the diagonal, so that directions which the words do not fix are left as they are.
_NUDGE = 1e-13
# Each step multiplies a small singular value by 1.5, so this is enough for one of 1e-20.
_MOST_STEPS = 120


def rotation(
    source: "Embedding", target: "Embedding", on: Iterable[str] | None
) -> NDArray[np.float64]:
    """The orthogonal R that minimises |XR - Y|, for the unit rows X and Y of the words `on`."""
    if source.dim != target.dim:
        raise InputError(f"cannot align {source.dim} dimensions with {target.dim}: they must match")
    shared, own = set(target.words[: target._word_count]), source.words[: source._word_count]
    words = [w for w in own if w in shared] if on is None else list(several(on, "on"))
    if len(words) < source.dim:
        raise InputError(
            f"{len(words)} shared words cannot fix a rotation in {source.dim} dimensions: "
            "use more words or fewer dimensions"
        )
    ours, theirs = source.vocabulary.ids(words), target.vocabulary.ids(words)
    products = np.zeros((source.dim, source.dim))
    for block in _blocks(len(words), source.dim):
        x, y = unit_rows(source.vectors[ours[block]]), unit_rows(target.vectors[theirs[block]])
        products += x.T @ y
    return _nearest_orthogonal(products)


def rotated(rows: NDArray[Float], turn: NDArray[np.float64]) -> NDArray[Float]:
    """`rows @ turn`, in the precision of `rows`."""
    result, matrix = np.empty_like(rows), turn.astype(rows.dtype)
    for block in _blocks(*rows.shape):
        np.matmul(rows[block], matrix, out=result[block])
    return result


def _nearest_orthogonal(matrix: NDArray[np.float64]) -> NDArray[np.float64]:
    """`U @ Vt` of the matrix's SVD, by the Newton-Schulz iteration.

    An SVD is one long call, which Ctrl-C would have to wait for. This takes only products.
    """
    identity = np.eye(len(matrix))
    turn = matrix / (np.linalg.norm(matrix) or 1) + _NUDGE * identity
    for _ in range(_MOST_STEPS):
        excess = rotated(turn.T, turn) - identity
        turn -= rotated(turn, excess / 2)
        if np.linalg.norm(excess) < 1e-8:
            break
    return turn


def _blocks(height: int, dim: int) -> Iterator[slice]:
    """Runs of rows that take a fraction of a second, since Ctrl-C waits for each NumPy call."""
    step = max(_BLOCK_CELLS // dim, 1)
    return (slice(start, start + step) for start in range(0, height, step))
