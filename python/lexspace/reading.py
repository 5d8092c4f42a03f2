"""The ways to make a corpus."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal, Self, TypeAlias, get_args

from . import _core, adapters
from ._options import Path, Resources, one_of, resources, several, to_json
from .errors import InputError, UsageError
from .metadata import Metadata, from_files, given, joined
from .paths import find_files
from .vocabulary import Vocabulary

Format: TypeAlias = Literal[
    "text", "gutenberg", "wikiextractor", "jsonl", "csv", "tsv", "conllu", "vertical"
]
Split: TypeAlias = Literal["unicode", "whitespace"]
Document: TypeAlias = Literal["record", "file", "block", "line"]

FORMATS, SPLITS, DOCUMENTS = get_args(Format), get_args(Split), get_args(Document)
_HOW = ("format", "encoding", "split", "document", "wrapped", "text", "fields", "columns")


class Readable:
    """The constructors of `Corpus`. All take `threads`, `memory` and `scratch`, as `count` does."""

    def __init__(self, core: _core.Corpus, metadata: Metadata) -> None:
        self._core = core
        self._metadata = metadata

    @classmethod
    def read(
        cls,
        source: Path | Iterable[Path],
        *,
        format: Format | None = None,
        encoding: str = "utf-8",
        split: Split = "unicode",
        document: Document = "record",
        wrapped: bool | None = None,
        text: str | None = None,
        fields: Sequence[str] | None = None,
        columns: Sequence[str] | None = None,
        metadata: Any = None,
        on: str = "file",
        metadata_encoding: str = "utf-8",
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """Read files, plain or compressed (gz, bz2, xz, zst).

        Args:
            source: A path, a folder, a pattern such as `"wiki/*.txt"`, `"-"` for standard input,
                or a list of them.
            format: The files' format, if their extensions do not say.
            encoding: The files' encoding, if it is not UTF-8 and they have no byte-order mark.
            split: `"whitespace"` for text that is already tokenised.
            document: What a document is: a `"record"` (a row, an object, a `<doc>`; in plain text,
                the file), a `"file"`, a `"block"` between blank lines, or a `"line"`.
            wrapped: Whether the text is hard-wrapped, if that is not to be detected.
            text: The column or key that holds a record's text.
            fields: The other columns or keys to keep as metadata, if not all.
            columns: The leading columns of a vertical file: `"word"`, `"pos"`, `"lemma"` or `"_"`.
            metadata: A table (a CSV file or a data frame) with a row for each file or record.
            on: The table's column that has the file names, or a field that the records have too.
            metadata_encoding: The table's encoding, which `encoding` does not affect.
        """
        table = metadata if isinstance(metadata, str | os.PathLike) else None
        options = reading_options(
            format=format,
            encoding=encoding,
            split=split,
            document=document,
            wrapped=wrapped,
            text=text,
            fields=fields,
            columns=columns,
        )
        core, found = _core.read_files(
            find_files(source, besides=table), to_json(options), resources(threads, memory, scratch)
        )

        kept = {"file", *map(str.lower, found.names())}
        if unknown := [name for name in options["fields"] or () if name.lower() not in kept]:
            raise InputError(f"no document has a field {unknown[0]!r}: leave it out of fields=")

        if metadata is None:
            return cls(core, Metadata(lambda: from_files(core, found)))
        return cls(core, Metadata(joined(metadata, on, core, found, metadata_encoding).copy))

    @classmethod
    def from_texts(
        cls,
        texts: Iterable[str],
        *,
        metadata: Any = None,
        text: str = "text",
        split: Split = "unicode",
        wrapped: bool | None = None,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """One document for each string: from any iterable, or a pandas or Polars column.

        A whole data frame gives its column `text`, and its other columns as metadata. `metadata`
        is a dict of lists, a list of dicts or a data frame, with an entry for each document.
        """
        adapters.check_indexes(texts, metadata)
        if hasattr(texts, "columns"):
            texts, others = adapters.split_frame(texts, text)
            metadata = others if metadata is None else others | given(metadata)
        documents = adapters.strings(several(texts, "texts"))
        material = one_of(split, "split", SPLITS)
        return cls._build(
            documents, material, wrapped, metadata, resources(threads, memory, scratch)
        )

    @classmethod
    def from_tokens(
        cls,
        documents: Iterable[Iterable[str]],
        *,
        metadata: Any = None,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """One document for each list of tokens, counted exactly as given. Generators are fine."""
        adapters.check_indexes(documents, metadata)
        documents = several(documents, "documents")
        return cls._build(documents, "tokens", False, metadata, resources(threads, memory, scratch))

    @classmethod
    def from_spacy(
        cls,
        docs: Iterable[Any],
        *,
        metadata: Any = None,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """One document for each spaCy `Doc`, with its sentences, lemmas, tags and parse."""
        docs = [docs] if hasattr(docs, "has_annotation") else several(docs, "docs")
        documents = map(adapters.spacy_sentences, docs)
        return cls._build(
            documents, "annotated", False, metadata, resources(threads, memory, scratch)
        )

    @classmethod
    def from_ids(
        cls,
        documents: Any,
        words: Iterable[str],
        *,
        lengths: Any = None,
        metadata: Any = None,
        threads: int | None = None,
        memory: int | str | None = None,
        scratch: Path | None = None,
    ) -> Self:
        """One document for each array of ids, where id `i` stands for `words[i]`.

        `documents` is an iterable of arrays, a matrix with a row for each document, or one flat
        array, which `lengths` cuts into documents. `words` may be a dict from word to id.
        """
        ids, bounds = adapters.flat_ids(documents, lengths)
        names = Vocabulary.of(words).words
        core = _core.read_ids(ids, bounds, names, resources(threads, memory, scratch))
        return cls._described(core, metadata)

    @classmethod
    def _build(
        cls,
        documents: Iterable[Any],
        material: str,
        wrapped: bool | None,
        metadata: Any,
        use: Resources,
    ) -> Self:
        layout = {"material": material, "document": "record", "wrapped": wrapped}
        return cls._described(_core.read_documents(iter(documents), to_json(layout), use), metadata)

    @classmethod
    def _described(cls, core: _core.Corpus, metadata: Any) -> Self:
        columns = {} if metadata is None else given(metadata)
        for name, values in columns.items():
            if len(values) != len(core):
                raise InputError(
                    f"the field {name!r} has {len(values)} values for {len(core)} documents"
                )
        return cls(core, Metadata(columns.copy))


def reading_options(**given: Any) -> dict[str, Any]:
    """The options of `Corpus.read` that say how to read, with its defaults, for the core."""
    defaults = Readable.read.__kwdefaults__ or {}
    how = {name: given.pop(name, defaults[name]) for name in _HOW}
    if given:
        raise UsageError(f"reading has no option {min(given)!r}: it has {', '.join(_HOW)}")
    if how["format"] is not None:
        one_of(how["format"], "format", FORMATS)
    one_of(how["split"], "split", SPLITS)
    one_of(how["document"], "document", DOCUMENTS)
    lists = (name for name in ("fields", "columns") if how[name] is not None)
    return how | {name: list(several(how[name], name)) for name in lists}
