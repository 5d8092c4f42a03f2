"""Other libraries' objects, as the core's readers take them."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._base.options import several
from .._base.vocabulary import Vocabulary
from .._base.word_model import WordModel
from ..errors import InputError, UsageError
from .metadata.columns import find_name
from .metadata.sources import unpacked
from .metadata.values import plain

# Form, lemma, POS, relation, the distance to the head, and whether a space comes before.
AnnotatedToken = tuple[str, str, str, str, int | None, bool]


def split_frame(columns: dict[str, Any], text: str) -> tuple[Any, dict[str, Any]]:
    """A data frame's text column, and its other columns."""
    others = dict(columns)
    return others.pop(find_name(text, list(columns), "the data frame")), others


def check_indexes(documents: Any, metadata: Any) -> None:
    """Refuse pandas objects whose rows differ, since they are paired by position."""
    parts = [documents, *(metadata.values() if isinstance(metadata, Mapping) else [metadata])]
    indexes = [part.index for part in parts if hasattr(getattr(part, "index", None), "equals")]
    if not all(index.equals(indexes[0]) for index in indexes):
        raise InputError(
            "the documents and their metadata have different pandas indexes: line them up with "
            ".loc[texts.index], or pair them by position with .reset_index(drop=True)"
        )


def strings(texts: Iterable[str]) -> Iterator[str]:
    """The texts. A missing value is an empty text, so that metadata still lines up."""
    if isinstance(texts, dict):
        raise UsageError("texts must be a list or another iterable, not a dict: pass its values")
    if isinstance(texts, WordModel | Vocabulary):
        raise UsageError("a model's words are no texts: for a model's text, give its .corpus")
    for text in unpacked(texts):
        missing = not isinstance(text, str | list | np.ndarray) and plain(text) is None
        yield "" if missing else text


def token_lists(documents: Iterable[Iterable[str]]) -> Iterator[Iterable[str]]:
    """The lists of tokens. A missing one is empty, so that metadata still lines up."""
    for tokens in unpacked(documents):
        yield tokens if isinstance(tokens, Iterable) or plain(tokens) is not None else ()


def spacy_sentences(doc: Any) -> Iterator[list[AnnotatedToken]]:
    """The sentences of a spaCy `Doc`, without white space tokens. Without sentences it is one."""
    if not hasattr(doc, "has_annotation"):
        raise UsageError(f"expected a spaCy Doc, not a {type(doc).__name__}: pass nlp.pipe(texts)")
    parsed = doc.has_annotation("DEP")
    for sentence in doc.sents if doc.has_annotation("SENT_START") else [doc]:
        words = [token for token in sentence if not token.is_space]
        places = {token.i: place for place, token in enumerate(words)}
        tokens = []
        for place, token in enumerate(words):
            # The parser sometimes hangs a word on white space.
            head = token.head
            if head.is_space:
                head = next((above for above in token.ancestors if not above.is_space), token)
            distance = places.get(head.i, place) - place if parsed else None
            spaced = place == 0 or token.idx > words[place - 1].idx + len(words[place - 1])
            fields = (token.text, token.lemma_, token.pos_ or token.tag_, token.dep_)
            form, lemma, pos, relation = (field.replace("\t", " ") for field in fields)
            tokens.append((form, lemma, pos, relation, distance, spaced))
        yield tokens


def flat_ids(documents: Any, lengths: Any) -> tuple[NDArray[np.uint32], NDArray[np.uint64]]:
    """All the ids, and the bounds of the documents among them."""
    if lengths is not None or (isinstance(documents, np.ndarray) and documents.dtype != object):
        ids = np.asarray(documents)
        if lengths is None:
            lengths = np.full(len(ids), ids.shape[1]) if ids.ndim == 2 else [ids.size]
    else:
        given = unpacked(several(documents, "documents"))
        arrays = [np.asarray(sorted(row) if isinstance(row, Set) else row) for row in given]
        if any(array.ndim != 1 for array in arrays):
            raise UsageError("each document must be a list or a one-dimensional array of ids")
        lengths = [len(array) for array in arrays]
        ids = np.concatenate([array for array in arrays if len(array)] or [np.empty(0, int)])
    lengths = np.asarray(lengths)
    for name, array in [("ids", ids), ("lengths", lengths)]:
        if array.size and (array.dtype.kind not in "iu" or array.min() < 0 or array.max() >= 2**40):
            raise InputError(f"{name} must be whole numbers, and not negative")
    if lengths.sum() != ids.size:
        raise InputError(f"the lengths add up to {lengths.sum()}, but there are {ids.size} ids")
    if ids.size and ids.max() >= 2**32:
        raise InputError(f"id {ids.max()} is out of range")
    bounds = np.concatenate([[0], np.cumsum(lengths)]).astype(np.uint64)
    return np.ascontiguousarray(ids.ravel(), dtype=np.uint32), bounds
