"""Orthogonal Procrustes: the rotation that best maps one embedding onto another."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, wait
from typing import TYPE_CHECKING, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._base.options import several
from ..errors import InputError
from .vectors import unit_rows

if TYPE_CHECKING:
    from .embedding import Embedding

T = TypeVar("T")
Float = TypeVar("Float", np.float32, np.float64)

_BLOCK_CELLS = 1 << 19


def rotation(
    source: "Embedding", target: "Embedding", on: Iterable[str] | None
) -> NDArray[np.float64]:
    """The orthogonal R that minimises |XR - Y|, for the unit rows X and Y of the words `on`."""
    if source.dim != target.dim:
        raise InputError(f"cannot align {source.dim} dimensions with {target.dim}: they must match")
    shared = set(target.words)
    words = [w for w in source.words if w in shared] if on is None else list(several(on, "on"))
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
    left, _, right = _aside(lambda: np.linalg.svd(products))
    return rotated(left, right)


def rotated(rows: NDArray[Float], turn: NDArray[np.float64]) -> NDArray[Float]:
    """`rows @ turn`, in the precision of `rows`."""
    result, matrix = np.empty_like(rows), turn.astype(rows.dtype)
    for block in _blocks(*rows.shape):
        np.matmul(rows[block], matrix, out=result[block])
    return result


def _aside(work: Callable[[], T]) -> T:
    """Wait for one long NumPy call in a way that Ctrl-C ends. The call is left to finish alone."""
    result: Future[T] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    # An executor's thread would keep the interpreter from exiting.
    threading.Thread(target=run, daemon=True).start()
    while not wait([result], timeout=0.1).done:
        pass
    return result.result()


def _blocks(height: int, dim: int) -> Iterator[slice]:
    """Runs of rows that take a fraction of a second, since Ctrl-C waits for each NumPy call."""
    step = max(_BLOCK_CELLS // dim, 1)
    return (slice(start, start + step) for start in range(0, height, step))
