from collections.abc import Sequence
from typing import Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from . import Space, _Resources

__all__ = ["Scorer", "measures", "ranks"]

_Ids: TypeAlias = NDArray[np.uint32]
_Cells: TypeAlias = tuple[_Ids, NDArray[np.float32]]
_Query: TypeAlias = int | _Cells

def measures() -> list[tuple[str, bool, list[str]]]: ...
def ranks(weights: NDArray[np.float32]) -> NDArray[np.uint32]: ...

@final
class Scorer:
    def __new__(cls, space: Space) -> Self: ...
    def row(self, id: int) -> _Cells: ...
    def score(self, u: _Query, v: _Query, measure: str) -> float: ...
    def score_pairs(
        self, pairs: _Ids, measure: str, resources: _Resources
    ) -> NDArray[np.float64]: ...
    def score_matrix(
        self, narrower: _Ids, broader: _Ids, measure: str, resources: _Resources
    ) -> NDArray[np.float64]: ...
    def search(
        self, queries: Sequence[_Query], candidates: _Ids | None, search: str, resources: _Resources
    ) -> list[list[tuple[str, float]]]: ...
    def explain(
        self, u: _Query, v: _Query, measure: str
    ) -> list[tuple[int, float, float, float]]: ...
    def select(
        self, columns: _Ids | None, strongest: int | None, settings: str, resources: _Resources
    ) -> Space: ...
