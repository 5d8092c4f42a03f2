"""Results by word."""

from collections.abc import Iterable
from typing import Any, TypeVar

from .._base.vocabulary import Vocabulary
from ..errors import UnknownWordError

Value = TypeVar("Value")


class ByWord(dict[str, Value]):
    """A dict that looks a word up as a model does, and says why one is `absent`."""

    def __init__(
        self, items: Iterable[tuple[str, Value]], vocabulary: Vocabulary, absent: str
    ) -> None:
        super().__init__(items)
        self._vocabulary, self._absent = vocabulary, absent

    def __missing__(self, word: str) -> Value:
        (counted,) = self._vocabulary.names([self._vocabulary.id(word)])
        if not super().__contains__(counted):
            raise UnknownWordError(f"{counted!r} {self._absent}")
        return self[counted]

    def __contains__(self, word: Any) -> bool:
        return self.get(word) is not None

    def get(self, word: Any, default: Any = None, /) -> Any:
        if super().__contains__(word) or word not in self._vocabulary:
            return super().get(word, default)
        return super().get(self._vocabulary.names([self._vocabulary.id(word)])[0], default)
