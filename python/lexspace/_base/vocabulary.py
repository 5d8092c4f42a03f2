"""The names of a model's rows or columns, and looking words up in them."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from ..errors import InputError, UsageError, in_brief
from .options import one_of, refusing_surrogates, several

Missing: TypeAlias = Literal["raise", "nan"]


class Vocabulary:
    """Words in order. A word is looked up as typed, then as the model would have counted it."""

    def __init__(self, core: _core.Vocabulary) -> None:
        self._core = core

    @classmethod
    def of(cls, words: "Iterable[str] | Vocabulary") -> "Vocabulary":
        """A vocabulary of distinct words, in the order given. A dict maps each to its place."""
        if isinstance(words, Vocabulary):
            return words
        if isinstance(words, set | frozenset):
            raise UsageError("a set of words has no order: give a list")
        if isinstance(words, Mapping):
            if set(words.values()) != set(range(len(words))):
                raise InputError("a dict of words must map them to the places 0, 1, 2 and so on")
            words = sorted(words, key=words.__getitem__)
        words = list(several(words, "words"))
        for word in words:
            if not isinstance(word, str):
                raise UsageError(
                    f"a word must be a string, not {in_brief(word)}: "
                    "convert codes with map(str, codes)"
                )
        with refusing_surrogates():
            return cls(_core.Vocabulary(words, None))

    @cached_property
    def words(self) -> list[str]:
        """Every word, as a list that cannot be changed."""
        return _FrozenList(self._core.words())

    @property
    def frequencies(self) -> NDArray[np.int64]:
        """How often each word occurs in the corpus: all 0 if the words came without one."""
        return self._core.frequencies().view(np.int64)

    def __len__(self) -> int:
        return len(self._core)

    def __iter__(self) -> Iterator[str]:
        return iter(self.words)

    def __contains__(self, word: object) -> bool:
        return isinstance(word, str) and bool(self.find([word])[0] >= 0)

    def __reduce__(self) -> tuple[Callable[[bytes], "Vocabulary"], tuple[bytes]]:
        return _unpickle, (self._core.store().to_bytes(),)

    def __repr__(self) -> str:
        return f"<Vocabulary: {len(self):,} words>"

    def id(self, word: str) -> int:
        """The place of `word`. An unknown word raises `UnknownWordError`, which says why."""
        return int(self.ids([word])[0])

    def ids(self, words: Iterable[str]) -> NDArray[np.int64]:
        """`id` for each word."""
        return self._core.find(several(words, "words"), True)

    def find(self, words: Iterable[str]) -> NDArray[np.int64]:
        """The place of each word, or -1 where it is unknown."""
        return self._core.find(several(words, "words"), False)

    def pair_ids(
        self, pairs: Iterable[Sequence[str]], missing: Missing = "raise"
    ) -> NDArray[np.int64]:
        """The places of each pair's words, in two columns; -1 if unknown and `missing="nan"`."""
        strict = is_strict(missing)
        return self._core.find_pairs(pair_rows(pairs), strict).reshape(-1, 2)

    def names(self, ids: ArrayLike) -> list[str]:
        """The words at these places."""
        return self._core.names(self._places(ids).tolist())

    def subset(self, ids: ArrayLike) -> "Vocabulary":
        """The words at these distinct places, with their frequencies and look-up rule."""
        return Vocabulary(self._core.subset(self._places(ids)))

    def _places(self, ids: ArrayLike) -> NDArray[np.uint32]:
        places = np.asarray(ids, dtype=np.int64)
        if places.size and not 0 <= places.min() <= places.max() < len(self):
            raise InputError(f"the words are numbered from 0 to {len(self) - 1}")
        return np.ascontiguousarray(places, dtype=np.uint32)


def is_strict(missing: Missing) -> bool:
    """Whether an unknown word is an error."""
    return one_of(missing, "missing", ("raise", "nan")) == "raise"


def pair_rows(pairs: Iterable[Sequence[str]]) -> Iterable[Sequence[str]]:
    """A caller's pairs, one by one. Iterating a data frame would give its columns."""
    return several(np.asarray(pairs).tolist() if hasattr(pairs, "columns") else pairs, "pairs")


def _unpickle(data: bytes) -> Vocabulary:
    return Vocabulary(_core.Vocabulary.restore(_core.Record.from_bytes(data)))


class _FrozenList(list[str]):
    """A list, so that it compares, prints and indexes like one, but shared and so read-only."""

    def _refuse(self, *_: object, **__: object) -> None:
        raise UsageError("a model's words cannot be changed: make a copy with list(...)")

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse  # type: ignore[assignment]
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse  # type: ignore[assignment]

    def __reduce__(self) -> tuple[type[list[str]], tuple[list[str]]]:
        return list, (list(self),)
