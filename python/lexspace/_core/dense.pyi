from collections.abc import Sequence
from typing import Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from . import Record, Space, Vocabulary, _Resources

_Found: TypeAlias = tuple[NDArray[np.int64], NDArray[np.float64]]

@final
class Embedding:
    def __new__(
        cls, words: Vocabulary, vectors: NDArray[np.float32], dim: int, settings: str
    ) -> Self: ...
    def words(self) -> Vocabulary: ...
    def dim(self) -> int: ...
    def settings(self) -> str: ...
    def vectors(self) -> NDArray[np.float32]: ...
    def row(self, row: int) -> NDArray[np.float32]: ...
    def singular_values(self) -> NDArray[np.float64]: ...
    def score(
        self,
        metric: str,
        rows: NDArray[np.int64],
        columns: NDArray[np.int64],
        cross: bool,
        resources: _Resources,
    ) -> NDArray[np.float64]: ...
    def nearest(
        self,
        metric: str,
        rows: Sequence[int],
        probes: NDArray[np.float32] | None,
        candidates: NDArray[np.uint32] | None,
        k: int,
        resources: _Resources,
    ) -> _Found: ...
    def analogies(
        self,
        multiply: bool,
        triples: NDArray[np.uint32],
        candidates: NDArray[np.uint32] | None,
        k: int,
        resources: _Resources,
    ) -> _Found: ...
    def store(self) -> Record: ...
    @staticmethod
    def restore(record: Record) -> Embedding: ...

def truncated_svd(space: Space, settings: str, resources: _Resources) -> Embedding: ...
