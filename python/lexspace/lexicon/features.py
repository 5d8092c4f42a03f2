"""What a classifier sees of a word: its row, and perhaps its spelling."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from .._base.predictor import sklearn
from ..embedding.embedding import Embedding
from ..space.space import Space

# Of a space's contexts, a network sees only this many: those that most labelled words have.
_NETWORK_CONTEXTS = 5000
_GRAM_LENGTHS = (3, 4, 5, 6)
# The length of the spelling features, beside a row of length 1.
_SPELLING_WEIGHT = 2


class Features:
    """Turns rows of a model into features. The `labelled` rows fix the columns, not the labels."""

    def __init__(
        self,
        model: Space | Embedding,
        labelled: NDArray[np.int64],
        *,
        normalize: bool,
        spelling: bool,
        network: bool,
    ) -> None:
        self._words, self._normalize = model.words, normalize
        self._matrix: Any = (
            model.vectors if isinstance(model, Embedding) else model.to_scipy(copy=False)
        )
        self._columns = None
        if isinstance(model, Space):
            shared = np.bincount(sparse.csr_array(self._matrix[labelled]).indices, minlength=1)
            used = max(int(np.count_nonzero(shared)), 1)
            kept = min(used, _NETWORK_CONTEXTS) if network else used
            self._columns = np.sort(np.argsort(-shared, kind="stable")[:kept])
        grams = (gram for row in labelled if spelling for gram in _grams(self._words[row]))
        self._grams = {gram: column for column, gram in enumerate(dict.fromkeys(grams))}

    def __call__(self, rows: NDArray[np.int64]) -> Any:
        """An array or a sparse matrix, with a row for each of `rows`."""
        features = self._matrix[rows]
        if self._normalize:
            features = sklearn("preprocessing").normalize(features, copy=False)
        if self._columns is not None:
            features = features[:, self._columns]
        if not self._grams:
            return features
        return sparse.hstack([sparse.csr_array(features), self._spellings(rows)], format="csr")

    def _spellings(self, rows: NDArray[np.int64]) -> Any:
        """Each word's runs of letters at a fixed length. Only the known ones have columns."""
        columns: list[int] = []
        ends, weights = [0], []
        for row in rows.tolist():
            grams = _grams(self._words[row])
            columns += [self._grams[gram] for gram in grams if gram in self._grams]
            ends.append(len(columns))
            weights.append(_SPELLING_WEIGHT * max(len(grams), 1) ** -0.5)
        values = np.repeat(np.array(weights, np.float32), np.diff(ends))
        return sparse.csr_array((values, columns, ends), shape=(len(rows), len(self._grams)))


def _grams(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[at : at + n] for n in _GRAM_LENGTHS for at in range(len(padded) - n + 1)]
