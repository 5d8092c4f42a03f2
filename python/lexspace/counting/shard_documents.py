"""The documents of a text that is counted in shards: reading, listing and choosing them.

Each shard keeps its metadata as it was written. The client joins and types it all at once, so a
field means what it would in one corpus.
"""

import os
import pathlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from typing import Any, Self, TypeAlias

import numpy as np

from .. import _core
from .._base.options import Resources
from ..errors import UsageError
from ..text.corpus import Corpus
from ..text.metadata import Metadata, from_files
from ..text.metadata.columns import Column
from ..text.metadata.names import NamePattern
from ..text.paths import on_disk

Selection: TypeAlias = Mapping[str, Any] | Callable[[Corpus], Corpus]

_BY_METADATA = (
    "select= chooses documents by their metadata alone, as in select={'year': 2000}: "
    "for anything else, count on one machine"
)


class Outline(Corpus):
    """Documents that have no text, and of which a large file may make several."""

    def select(self, documents: Iterable[int] | None = None, /, **conditions: Any) -> Self:
        """The documents that meet the conditions. Their places are not those of one corpus."""
        if documents is not None:
            raise UsageError(_BY_METADATA)
        return super().select(**conditions)

    def deduplicate(self, *, threads: int | None = None) -> Self:
        """Refused, since no copy would be found."""
        raise UsageError(_BY_METADATA)

    @classmethod
    def concat(cls, corpora: Iterable[Corpus], **resources: Any) -> Self:
        """Refused, since joined documents are numbered anew."""
        raise UsageError(_BY_METADATA)

    def chosen(self, selection: Selection) -> _core.Corpus:
        """The selected documents."""
        part = selection(self) if callable(selection) else self.select(**selection)
        if not isinstance(part, Outline):
            raise UsageError(_BY_METADATA)
        return part._core


def check(selection: Any) -> None:
    """Refuse a `select=` that is neither conditions nor a function."""
    if not (selection is None or callable(selection) or isinstance(selection, Mapping)):
        raise UsageError(_BY_METADATA)


def read(
    paths: list[str],
    how: "_core.ReadOptions",
    cutting: "_core.TermsOptions",
    output: str,
    use: Resources,
) -> None:
    """On a worker: save a shard of the text as a corpus."""
    corpus, fields = _core.Shards.read(paths, how, use)
    metadata = Metadata({name: Column.held(column) for name, column in fields}.copy)
    _core.Shards.save(corpus, metadata.store(), cutting, output, use)


def outline(shards: Sequence[str], files: Iterable[str], use: Resources) -> _core.Corpus:
    """The shards' documents without their text, in files that are named as in `files`."""
    given = {os.path.abspath(file): file for file in map(on_disk, files)}

    def as_given(name: str) -> str:
        outer = map(str, pathlib.PurePath(name).parents)
        file = name if name in given else next(filter(given.__contains__, outer))
        return given[file] + name.removeprefix(file)

    names = [as_given(name) for shard in shards for name in _open(shard)._core.files()]
    return _core.Shards.outline(shards, names, use)


def described(
    shards: Sequence[str],
    files: Iterable[str],
    names: NamePattern | None,
    table: Any,
    on: str,
    encoding: str,
    use: Resources,
) -> Outline:
    """The `outline`, with the metadata that `Corpus.read` would give it."""
    core = outline(shards, files, use)
    written = Metadata.concat([(part._metadata, len(part)) for part in map(_open, shards)])
    fields = [(name, column.core) for name, column in written.columns.items()]
    return Outline(core, Metadata(from_files(core, fields, names, table, on, encoding).copy))


def shares(shards: Sequence[str], chosen: _core.Corpus) -> list[list[int]]:
    """The places in each shard of the documents that were `chosen` from the outline."""
    numbers = np.array(chosen.document_numbers(), np.int64)
    starts = np.cumsum([0, *(len(_open(shard)) for shard in shards)])
    spans = pairwise(np.searchsorted(numbers, starts))
    return [
        (numbers[first:last] - start).tolist()
        for start, (first, last) in zip(starts[:-1], spans, strict=True)
    ]


def _open(shard: str) -> Corpus:
    return Corpus._restore(_core.Record.open(shard))
