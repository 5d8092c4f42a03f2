"""The ways to make a corpus."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, Literal, TypeAlias, get_args

from .. import _core
from .._base.options import Path, Resources, one_of, refusing_surrogates, several
from .._base.vocabulary import Vocabulary
from ..errors import InputError, UsageError
from . import adapters
from .metadata import Metadata, from_files, given
from .metadata.names import NamePattern
from .metadata.sources import frame_columns
from .parquet import is_parquet, read_parquet
from .paths import find_files

Format: TypeAlias = Literal[
    "text",
    "gutenberg",
    "wikiextractor",
    "jsonl",
    "json",
    "csv",
    "tsv",
    "parquet",
    "conllu",
    "vertical",
    "tei",
    "xml",
    "html",
    "docx",
    "subtitles",
]
Split: TypeAlias = Literal["unicode", "whitespace"]
Document: TypeAlias = Literal["record", "file", "block", "line"]

FORMATS, SPLITS, DOCUMENTS = get_args(Format), get_args(Split), get_args(Document)
DEFAULT_SPLIT: Split = "unicode"
DEFAULT_DOCUMENT: Document = "record"

Contents: TypeAlias = tuple[_core.Corpus, Metadata]
"""What a corpus is made of."""


def reading_options(
    *,
    format: Format | None = None,
    encoding: str | None = None,
    split: Split = DEFAULT_SPLIT,
    document: Document = DEFAULT_DOCUMENT,
    wrapped: bool | None = None,
    text: str | None = None,
    fields: Sequence[str] | None = None,
    columns: Sequence[str] | None = None,
    **unknown: object,
) -> "_core.ReadOptions":
    """The options of `Corpus.read` that say how to read, for the core."""
    if unknown:
        known = ", ".join(reading_options.__kwdefaults__ or ())
        raise UsageError(f"reading has no option {min(unknown)!r}: it has {known}")
    return {
        "format": None if format is None else one_of(format, "format", FORMATS),
        "encoding": encoding,
        "split": one_of(split, "split", SPLITS),
        "document": one_of(document, "document", DOCUMENTS),
        "wrapped": wrapped,
        "text": text,
        "fields": None if fields is None else list(several(fields, "fields")),
        "columns": None if columns is None else list(several(columns, "columns")),
    }


def read_files(
    source: Path | Iterable[Path],
    how: "_core.ReadOptions",
    names: str | None,
    metadata: Any,
    on: str,
    metadata_encoding: str,
    use: Resources,
) -> Contents:
    """See `Corpus.read`."""
    table = metadata if isinstance(metadata, str | os.PathLike) else None
    pattern = None if names is None else NamePattern(names)
    paths = find_files(source, besides=table)
    if how["format"] == "parquet" or (how["format"] is None and any(map(is_parquet, paths))):
        core, found = read_parquet(paths, how, use)
    else:
        core, found = _core.read_files(paths, how, use)
    kept = {name.lower() for name in ("file", *dict(found), *(pattern.fields if pattern else ()))}
    if unknown := [name for name in how["fields"] or () if name.lower() not in kept]:
        raise InputError(f"no document has a field {unknown[0]!r}: leave it out of fields=")
    with refusing_surrogates():
        columns = from_files(core, found, pattern, metadata, on, metadata_encoding)
    return core, Metadata(columns.copy)


def read_texts(
    texts: Iterable[str],
    metadata: Any,
    text: str,
    split: Split,
    wrapped: bool | None,
    use: Resources,
) -> Contents:
    """See `Corpus.from_texts`."""
    adapters.check_indexes(texts, metadata)
    if (frame := frame_columns(texts)) is not None:
        texts, others = adapters.split_frame(frame, text)
        metadata = others if metadata is None else others | given(metadata)
    documents = adapters.strings(several(texts, "texts"))
    return _read(documents, one_of(split, "split", SPLITS), wrapped, metadata, use)


def read_tokens(documents: Iterable[Iterable[str]], metadata: Any, use: Resources) -> Contents:
    """See `Corpus.from_tokens`."""
    adapters.check_indexes(documents, metadata)
    lists = adapters.token_lists(several(documents, "documents"))
    return _read(lists, "tokens", False, metadata, use)


def read_spacy(docs: Iterable[Any], metadata: Any, use: Resources) -> Contents:
    """See `Corpus.from_spacy`."""
    docs = [docs] if hasattr(docs, "has_annotation") else several(docs, "docs")
    return _read(map(adapters.spacy_sentences, docs), "annotated", False, metadata, use)


def read_ids(
    documents: Any, words: Iterable[str], lengths: Any, metadata: Any, use: Resources
) -> Contents:
    """See `Corpus.from_ids`."""
    ids, bounds = adapters.flat_ids(documents, lengths)
    return _described(_core.read_ids(ids, bounds, Vocabulary.of(words).words, use), metadata)


def _read(
    documents: Iterable[Any], material: str, wrapped: bool | None, metadata: Any, use: Resources
) -> Contents:
    layout: _core.Layout = {"material": material, "document": "record", "wrapped": wrapped}
    return _described(_core.read_documents(iter(documents), layout, use), metadata)


def _described(core: _core.Corpus, metadata: Any) -> Contents:
    columns = {} if metadata is None else given(metadata)
    for name, column in columns.items():
        if len(column.core) != len(core):
            raise InputError(
                f"the field {name!r} has {len(column.core)} values for {len(core)} documents"
            )
    return core, Metadata(columns.copy)
