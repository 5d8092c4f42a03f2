"""Looking words up in an embedding, which has a remedy for those that it lacks."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from numpy.typing import NDArray

from .._base.vocabulary import Missing, Vocabulary
from ..errors import UnknownWordError


class EmbeddedWords(Vocabulary):
    """A vocabulary whose errors point to `Embedding.infer`."""

    def ids(self, words: Iterable[str]) -> NDArray[np.int64]:
        with _pointing_to_infer():
            return super().ids(words)

    def pair_ids(
        self, pairs: Iterable[Sequence[str]], missing: Missing = "raise"
    ) -> NDArray[np.int64]:
        with _pointing_to_infer():
            return super().pair_ids(pairs, missing)


@contextmanager
def _pointing_to_infer() -> Iterator[None]:
    try:
        yield
    except UnknownWordError as error:
        raise UnknownWordError(f"{error} (in Python, Embedding.infer can make a vector)") from None
