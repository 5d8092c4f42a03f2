"""One word's vector."""

from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.results import Ranking, Table

if TYPE_CHECKING:
    from ..measures import Measure
    from .space import Space


class Row:
    """A word's stored cells, in column order: `columns`, `weights`, `ranks` and `contexts`.

    A row can stand in for a word in any query of its space.
    """

    frequency: int | None = None
    """For a phrase that the space does not store: how often it occurs."""
    counts: list[float] | None = None
    """For such a phrase: how often it occurs with each of its contexts."""

    def __init__(
        self,
        space: "Space",
        word: str,
        columns: NDArray[np.uint32],
        weights: NDArray[np.float32],
        id: int | None = None,
    ) -> None:
        self.space, self.word, self.id = space, word, id
        self.columns, self.weights = columns, weights
        columns.flags.writeable = weights.flags.writeable = False

    @cached_property
    def ranks(self) -> NDArray[np.int64]:
        """1 for the largest weight. Among equal weights the lower column comes first."""
        return _core.ranks(self.weights).astype(np.int64)

    @cached_property
    def contexts(self) -> list[str]:
        """The name of each cell's column."""
        return self.space.context_vocabulary.names(self.columns)

    def shared(self, other: "Row") -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The places, in this row and in `other`, of the contexts that both have."""
        _, own, others = np.intersect1d(
            self.columns, other.columns, assume_unique=True, return_indices=True
        )
        return own, others

    def neighbors(self, k: int = 10, measure: "Measure" = "cosine", **options: Any) -> Ranking:
        """The closest words. The options are those of `Space.neighbors`."""
        return self.space.neighbors(self, k, measure, **options)

    def to_numpy(self) -> NDArray[np.float32]:
        """The dense vector, with an entry for each of the space's contexts."""
        vector = np.zeros(self.space.shape[1], np.float32)
        vector[self.columns] = self.weights
        return vector

    def to_dict(self) -> dict[str, float]:
        """The weight of each context."""
        return dict(zip(self.contexts, self.weights.tolist(), strict=True))

    def to_table(self) -> Table[tuple[str, float, int]]:
        """The contexts with their weights and ranks, the strongest first."""
        cells = zip(self.contexts, self.weights.tolist(), self.ranks.tolist(), strict=True)
        return Table(
            ("context", "weight", "rank"), sorted(cells, key=lambda cell: cell[2]), self.word
        )

    def __len__(self) -> int:
        return len(self.columns)

    def __repr__(self) -> str:
        strongest = ", ".join(map(repr, self.to_table()[:5].column("context")))
        return f"<Row {self.word!r}: {len(self):,} contexts, strongest [{strongest}]>"


Word: TypeAlias = str | Row
Query: TypeAlias = int | tuple[NDArray[np.uint32], NDArray[np.float32]]
"""A word as the core takes it: the number of its row, or its columns and weights."""
