"""Vector files of word2vec and GloVe."""

import re
from typing import Literal, TypeAlias

from .. import _core
from .._base.options import Path, file_path, one_of, whole_or_none
from ..errors import InputError

VectorLayout: TypeAlias = Literal["text", "binary", "glove"]


def word2vec_layout(path: Path, binary: bool | None) -> VectorLayout:
    """Binary if the caller says so or, failing that, if the name does."""
    if binary is None:
        ending = rf"\.bin(\.({'|'.join(_core.COMPRESSIONS)}))?$"
        binary = bool(re.search(ending, file_path(path), re.IGNORECASE))
    return "binary" if binary else "text"


def write_vectors(embedding: _core.Embedding, path: Path, layout: VectorLayout) -> None:
    """Write a word and its vector for each row."""
    _core.write_vectors(embedding, file_path(path), layout)


def read_vectors(
    path: Path, layout: VectorLayout, limit: int | None, repeated: str, encoding: str
) -> _core.Embedding:
    """Read a word and its vector for each row."""
    options: _core.VectorFileOptions = {
        "layout": layout,
        "limit": whole_or_none(limit, "limit"),
        "skip_repeats": one_of(repeated, "repeated", ("raise", "first")) == "first",
        "encoding": encoding,
    }
    try:
        return _core.read_vectors(file_path(path), options)
    except InputError as error:
        # The text reader's remedy for a binary file suits a corpus, not vectors.
        if "is not plain text" in str(error):
            remedy = "read word2vec binary with from_word2vec(path, binary=True)"
            raise InputError(f"{path} is not text: {remedy}") from None
        raise
