from collections.abc import Sequence
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from . import Corpus, Counts, Vocabulary, _Resources

__all__ = ["MEANING_DIMENSIONS", "DocumentIndex", "Resampler"]

MEANING_DIMENSIONS: int

@final
class DocumentIndex:
    def __new__(cls, corpus: Corpus, counting: str, using: _Resources) -> Self: ...
    def words(self) -> Vocabulary: ...
    def contexts(self) -> Vocabulary: ...
    def changes(
        self, design: str, meanings: NDArray[np.float32], using: _Resources
    ) -> tuple[NDArray[np.uint64], NDArray[np.float32], NDArray[np.int64], NDArray[np.float32]]: ...
    def row(self, word: int) -> list[NDArray[np.uint32]]: ...

@final
class Resampler:
    def __new__(cls, index: DocumentIndex, words: Sequence[int], using: _Resources) -> Self: ...
    def replicates(self, copies: NDArray[np.uint32], using: _Resources) -> list[Counts]: ...
