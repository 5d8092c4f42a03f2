"""Text that has been read once, and can then be counted, searched and divided in any way."""

import json
import os
import warnings
from collections.abc import Iterable
from typing import Any, Self

from . import _core
from ._options import Path, file_path, resources, several, to_json, whole, whole_or_none
from .contexts import Baskets, Context, Documents, Window
from .counts import Counts
from .errors import FileError, UsageError
from .matrix import Matrix
from .metadata import Metadata
from .paths import is_among
from .results import Table
from .selection import Selectable
from .stored import Stored
from .terms import Terms, terms_or_default
from .vocabulary import Vocabulary, fixed_words

WINDOW = Window(5)


class Corpus(Selectable, Stored):
    """Documents as token ids, with their spelling, punctuation, annotation and metadata.

    Make one with `Corpus.read`, `from_texts`, `from_tokens`, `from_ids` or `from_spacy`.
    """

    _kind = "corpus"

    def count(
        self,
        context: Context = WINDOW,
        *,
        terms: Terms | None = None,
        min_count: int = 5,
        max_contexts: int | None = None,
        vocabulary: Iterable[str] | None = None,
        contexts: Iterable[str] | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Counts:
        """Count each word's contexts, exactly.

        Args:
            context: A `Window`, `Dependencies`, `Documents` or `Baskets`.
            terms: How tokens become words.
            min_count: Words that occur less often get no row or column.
            max_contexts: Keep only this many contexts: the commonest, or the first of `vocabulary`.
            vocabulary: Exactly these words, in this order, whatever their frequency, so that the
                counts of different corpora line up. They are a window's or basket's contexts too,
                unless `contexts` names those. Another `Counts` gives its own contexts.
            contexts: Exactly these contexts, in this order.
            threads: How many threads to use. The default is one for each core.
            memory: A budget such as `"2GB"`, beyond which work goes through scratch files.
            scratch: The folder for those files.
        """
        settings = terms_or_default(terms)._settings(self._core)
        options = counting_options(context, settings, min_count, max_contexts)
        rows, columns = fixed_axes(options, vocabulary, contexts)
        by_document = isinstance(context, Documents | Baskets) and vocabulary is None
        if by_document and len(self) == 1 and self.info()["lines"] > 1:
            warnings.warn(
                "there is only one document, so it is every word's context: divide the text with "
                "document= (--document line, or --document block)",
                stacklevel=2,
            )
        use = resources(threads, memory, scratch)
        counts = Counts(_core.Counts.count(self._core, to_json(options), rows, columns, use))
        if vocabulary is not None and not counts.frequencies.any():
            message = "none of the vocabulary's words occurs, so every count is 0: check their case"
            warnings.warn(message, stacklevel=2)
        return counts

    def vocabulary(self, terms: Terms | None = None, min_count: int = 1) -> Vocabulary:
        """The words that `count` would give rows, with their frequencies."""
        settings = to_json(terms_or_default(terms)._settings(self._core))
        return Vocabulary(
            _core.list_words(self._core, settings, whole(min_count, "min_count", 0), resources())
        )

    def frequencies(
        self, terms: Terms | None = None, min_count: int = 1, *, limit: int | None = None
    ) -> Table[tuple[str, int]]:
        """`(word, frequency)` for each word, the commonest first."""
        words = self.vocabulary(terms, min_count)
        counts = words.frequencies[: limit and whole(limit, "limit")].tolist()
        return Table(
            ("word", "frequency"), zip(words.names(range(len(counts))), counts, strict=True)
        )

    def concordance(
        self,
        word: str,
        *,
        near: str | None = None,
        window: int = 5,
        width: int = 8,
        limit: int | None = 100,
        terms: Terms | None = None,
    ) -> Table[tuple[str, str, str, str, int]]:
        """A word's first occurrences as written: `(left, word, right, source, document)`.

        `document` is a place in this corpus, so a selection numbers its documents anew.

        Args:
            near: Keep only those with this other word at most `window` words away in the line.
            width: How many words to show on each side.
            limit: How many to return, or `None` for all.
            terms: What counts as the word: with a stemmer, `dog` finds `dogs` too.
        """
        query = {
            "word": word,
            "near": near,
            "window": whole(window, "window"),
            "width": whole(width, "width", 0),
            "limit": whole_or_none(limit, "limit", 0),
            "terms": terms_or_default(terms)._settings(self._core),
        }
        lines = self._core.concordance(to_json(query))
        return Table(("left", "word", "right", "source", "document"), lines)

    @classmethod
    def concat(
        cls,
        corpora: "Iterable[Corpus]",
        *,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """The corpora one after another, without reading them again. `a + b` joins two."""
        corpora = list(map(checked_corpus, several(corpora, "corpora")))
        core = _core.Corpus.concat([it._core for it in corpora], resources(None, memory, scratch))
        return cls(core, Metadata.concat([(it._metadata, len(it)) for it in corpora]))

    def __add__(self, other: "Corpus") -> Self:
        return self.concat([self, other])

    def text(self, document: int) -> str:
        """A document as it was written, with single spaces and without blank lines."""
        return "\n".join(self._core.document_lines(*self._places([document])))

    def save(self, path: Path) -> None:
        """Save to one file, for `lexspace.load`, but never over a file that was read."""
        if os.path.exists(path := file_path(path)) and is_among(path, self._core.files()):
            raise FileError(f"{path} is one of the corpus's own texts: choose another file")
        super().save(path)

    def info(self) -> dict[str, Any]:
        facts = json.loads(self._core.describe())
        return {
            "kind": self._kind,
            **{name: facts[name] for name in ("documents", "lines", "tokens", "split", "wrapped")},
            "layers": [name for name, present in facts["layers"].items() if present],
            "metadata": list(self._metadata.columns),
        }

    def __repr__(self) -> str:
        facts = json.loads(self._core.describe())
        wrapped = ", hard-wrapped" if facts["wrapped"] else ""
        return f"<Corpus: {len(self):,} documents, {facts['tokens']:,} tokens{wrapped}>"

    def _store(self) -> _core.Record:
        return self._core.store().with_part("metadata", self._metadata.store())

    @classmethod
    def _restore(cls, record: _core.Record) -> Self:
        return cls(_core.Corpus.restore(record), Metadata.restore(record.part("metadata")))


def checked_corpus(corpus: object) -> Corpus:
    """`corpus`, which must be one."""
    if not isinstance(corpus, Corpus):
        raise UsageError(
            f"expected a Corpus, not a {type(corpus).__name__}: make one with "
            "Corpus.read, Corpus.from_texts or Corpus.from_tokens"
        )
    return corpus


def counting_options(
    context: Context, terms: dict[str, Any], min_count: int, max_contexts: int | None
) -> dict[str, Any]:
    """What to count, as the core takes it."""
    if not isinstance(context, Context):
        raise UsageError(f"expected a context such as lexspace.Window(5), not {context!r}")
    return {
        "context": context._settings(),
        "terms": terms,
        "min_count": whole(min_count, "min_count", 0),
        "max_contexts": whole_or_none(max_contexts, "max_contexts"),
    }


def fixed_axes(
    options: dict[str, Any], vocabulary: Iterable[str] | None, contexts: Iterable[str] | None
) -> tuple[_core.Vocabulary | None, _core.Vocabulary | None]:
    """The rows and columns that the caller chose. Counts of the same kind of context give both."""
    if isinstance(vocabulary, Matrix) and contexts is None and options["max_contexts"] is None:
        theirs, ours = vocabulary.settings.get("context", {}), options["context"]
        alike = all(theirs.get(key) == ours.get(key) for key in ("kind", "scheme", "mark"))
        if alike and ours["kind"] != "documents":
            contexts = vocabulary.context_vocabulary
    rows, columns = (
        None if it is None else it._core for it in map(fixed_words, (vocabulary, contexts))
    )
    return rows, columns


def sample_corpus() -> Corpus:
    """A few thousand words of English on animals, drinks, fruit and vehicles, to try things on."""
    with open(os.path.join(os.path.dirname(__file__), "sample.txt"), encoding="utf-8") as file:
        return Corpus.from_texts(file.read().split("\n\n"))
