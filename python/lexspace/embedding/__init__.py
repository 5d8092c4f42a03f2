"""Dense word vectors, and the questions that they answer."""

from collections.abc import Iterable
from typing import Literal, Self

from .. import formats
from .._options import Path
from .alignment import rotated, rotation
from .search import Searching


class Embedding(Searching):
    """One dense float32 row for each word.

    `vectors` is an array with a row for each of `words`, or a data frame indexed by word. A
    `Vocabulary` as `words` brings its frequencies and its look-up rule along.

    >>> embedding = Embedding([[1, 0], [1, 1], [0, 1]], ["east", "northeast", "north"])
    >>> embedding.neighbors("east", k=1).words
    ['northeast']
    """

    _kind = "embedding"

    def align(self, target: "Embedding", *, on: Iterable[str] | None = None) -> "Embedding":
        """This embedding, rotated to lie as close as it can to `target` (orthogonal Procrustes).

        The rotation is fitted on the words `on`, by default all that the two share, each at unit
        length. It changes no score within this embedding.
        """
        vectors = rotated(self.vectors, rotation(self, target, on))
        return Embedding(vectors, self.vocabulary, settings={**self.settings, "aligned": True})

    def to_word2vec(self, path: Path, *, binary: bool | None = None) -> None:
        """Write word2vec's format, which gensim reads: binary if the name has `.bin`, or text."""
        formats.write_vectors(self._core, path, formats.word2vec_layout(path, binary))

    def to_glove(self, path: Path) -> None:
        """Write GloVe's text format: word2vec's without the first line."""
        formats.write_vectors(self._core, path, "glove")

    @classmethod
    def from_word2vec(
        cls,
        path: Path,
        *,
        binary: bool | None = None,
        limit: int | None = None,
        repeated: Literal["raise", "first"] = "raise",
        encoding: str = "utf-8",
    ) -> Self:
        """Read word2vec's format: binary if the name has `.bin`, or text (fastText's `.vec` too).

        `limit` reads only the first words. With `repeated="first"`, a word that comes twice keeps
        its first vector. `encoding` applies to text.
        """
        layout = formats.word2vec_layout(path, binary)
        return cls._wrap(formats.read_vectors(path, layout, limit, repeated, encoding))

    @classmethod
    def from_glove(
        cls,
        path: Path,
        *,
        limit: int | None = None,
        repeated: Literal["raise", "first"] = "raise",
        encoding: str = "utf-8",
    ) -> Self:
        """Read GloVe's text format. The options are those of `from_word2vec`."""
        return cls._wrap(formats.read_vectors(path, "glove", limit, repeated, encoding))
