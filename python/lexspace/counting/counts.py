"""Exact word-by-context totals, and weighting them."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.options import Path, flag, one_of, resources, several
from .._base.outputs import output_path
from ..errors import InputError, LimitError, UsageError
from . import formats
from .matrix import Matrix, incoming

if TYPE_CHECKING:
    from ..space.space import Space

WEIGHTS = tuple(_core.weights())
"""Every weight's name."""

CONTEXT_POWER = 0.75
"""The smoothing that models use, which keeps rare contexts from dominating: see docs/weights.md."""


def weighting(name: str, context_power: float, shift: float, discount: bool) -> "_core.Weighting":
    """The options of `Counts.weight`, as the core takes them."""
    return {
        "name": one_of(name, "weight", WEIGHTS),
        "context_power": context_power,
        "shift": shift,
        "discount": flag(discount, "discount"),
    }


class Counts(Matrix[_core.Counts]):
    """How often each word occurs with each context. `Corpus.count` makes one."""

    _kind = "counts"

    @classmethod
    def from_matrix(
        cls, matrix: Any, words: Iterable[str] | None = None, contexts: Iterable[str] | None = None
    ) -> Self:
        """Your own counts: an array, a SciPy sparse matrix or a data frame. Fractions are fine."""
        rows, columns, pattern, values = incoming(matrix, words, contexts)
        if values.min(initial=0) < 0:
            raise InputError("counts cannot be negative: for weights use Space.from_matrix")
        if values.size and not 1e-50 <= values.min() <= values.max() < 2**63:
            raise LimitError("counts must be below 2**63, and fractions at least 1e-50")
        if values.dtype.kind != "f":
            values = values.astype(np.uint32 if values.max(initial=0) < 2**32 else np.uint64)
        return cls(_core.Counts(rows, columns, pattern, values))

    @classmethod
    def from_glove(cls, path: Path, vocabulary_path: Path) -> Self:
        """Read the binary records of GloVe's `cooccur`, with their vocabulary file."""
        return cls._imported(formats.read_cooccur(path, vocabulary_path))

    @classmethod
    def from_triples(cls, path: Path, encoding: str = "utf-8") -> Self:
        """Read lines of a word, a context and a count."""
        return cls._imported(formats.read_triples(path, encoding))

    def to_glove(self, path: Path, vocabulary_path: Path, *, force: bool = False) -> None:
        """Write the records and the vocabulary file that GloVe's `shuffle` and `glove` read."""
        formats.write_cooccur(
            self._core, output_path(path, force), output_path(vocabulary_path, force)
        )

    @property
    def total(self) -> float:
        """The sum of the single words' cells. Phrases add nothing to it."""
        total = self._core.total()
        if not self._core.is_whole():
            return total
        return int(total if total < 2**53 else self._core.values().sum(dtype=object))

    def weight(
        self,
        name: str = "ppmi",
        *,
        context_power: float = 1.0,
        shift: float = 1.0,
        discount: bool = False,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> "Space":
        """Weight each cell. PPMI is `max(0, ln(O / E))`, with E expected from the totals.

        Args:
            name: `ppmi`, or another of those in docs/weights.md, such as `log_dice`.
            context_power: For `pmi` and `ppmi`: raise the contexts' totals to this power. 0.75
                keeps rare contexts from dominating.
            shift: For `pmi` and `ppmi`: subtract `ln(shift)`.
            discount: For `pmi` and `ppmi`: scale down cells with little evidence.
        """
        how = weighting(name, context_power, shift, discount)
        return self._space(self._core.weight(how, resources(threads, memory, scratch)))

    def _space(self, weighted: _core.Space) -> "Space":
        from ..space.space import Space

        space = Space(weighted)
        space._counts = self
        return space

    @classmethod
    def sum(
        cls,
        parts: "Iterable[Counts]",
        *,
        approximate: bool = False,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """Add counts by word, whatever their vocabularies. `a + b` adds two.

        The sum is the count of the joined text. If pruning or subsampling means that it would not
        be, it is refused, unless `approximate`; its settings then say `exact: False`.
        """
        parts = list(several(parts, "parts"))
        if not all(isinstance(part, Counts) for part in parts):
            raise UsageError("only counts can be added to counts")
        use = resources(threads, memory, scratch)
        return cls(_core.Counts.sum([part._core for part in parts], approximate, use))

    def __add__(self, other: "Counts") -> Self:
        return self.sum([self, other])

    @classmethod
    def _imported(cls, read: formats.Imported) -> Self:
        matrix, words, contexts, phrases = read
        return cls(cls.from_matrix(matrix, words, contexts)._core.ending_with(phrases))

    def _values(self, copy: bool) -> NDArray[Any]:
        values = self._core.values()
        # A copy that the caller may add to or subtract from must not be narrow or unsigned.
        return values.astype(np.int64 if self._core.is_whole() else np.float64) if copy else values

    def _store_packed(self) -> _core.Record:
        return self._core.store_packed(resources())

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls(_core.Counts.restore(record))
