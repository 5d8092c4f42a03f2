"""Counting in shards on any `concurrent.futures.Executor`, or on a Dask cluster.

Steps pass files, not data, so the client and the workers must see the same file system. A step's
file is named after everything that it depends on, which is what makes reusing it safe.
"""

import contextlib
import hashlib
import itertools
import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, as_completed
from typing import Any, TypeAlias

from .. import _core
from .._base.options import Path, Resources, byte_size, resources
from .._base.progress import Bar
from ..errors import FileError, InputError, UsageError
from ..text.metadata.names import NamePattern
from ..text.paths import find_files, on_disk
from ..text.phrases import Phrases, listed_phrases
from ..text.reading import reading_options
from ..text.terms import Terms, terms_or_default
from . import shard_documents
from .contexts import WINDOW, Baskets, Context, Documents, Window
from .count import counting_options, fixed_axes
from .counts import Counts

_Shard: TypeAlias = tuple[list[str], "_core.ReadOptions"]

# How many counts one step adds up.
_FAN_IN = 16


def count_sharded(
    source: Path | Iterable[Path],
    context: Context = WINDOW,
    *,
    executor: Any,
    folder: Path,
    shard_size: int | str = "256MB",
    keep: bool = False,
    terms: Terms | None = None,
    min_count: int = 5,
    max_contexts: int | None = None,
    vocabulary: Iterable[str] | None = None,
    contexts: Iterable[str] | None = None,
    phrases: Phrases = False,
    select: shard_documents.Selection | None = None,
    names: str | None = None,
    metadata: Any = None,
    on: str = "file",
    metadata_encoding: str = "utf-8",
    threads: int = 1,
    memory: int | str | None = None,
    scratch: Path | None = None,
    **reading: Any,
) -> Counts:
    """What `Corpus.read(source, **reading).count(context, ...)` gives, worked out in shards.

    Args:
        executor: A `concurrent.futures.Executor` or a Dask `Client`.
        folder: Where the shards' files go. Every worker must see it, and the text, under the same
            paths. After a failure, calling again reuses the finished shards whose text and
            settings are unchanged.
        shard_size: About how many bytes of the files make one shard.
        keep: Whether to keep the shards' files after success too.
        select: Count only the documents that meet these conditions of `Corpus.select`, such as
            `{"year": range(1990, 2000)}`. Or a function that calls `select` with such conditions
            on the corpus that it is given, which has the metadata but no text.
        threads: Threads for each step on a worker.
        memory: The budget of each worker process and of the client.
    """
    executor = executor.get_executor(pure=False) if hasattr(executor, "get_executor") else executor
    if not isinstance(executor, Executor):
        raise UsageError(f"expected an Executor or a Dask Client, not {executor!r}")
    terms = terms_or_default(terms)._lined_up_with(vocabulary)
    unfinished = counting_options(context, terms._plain_settings(), min_count, max_contexts)
    _core.Shards.check(unfinished)
    if phrases is True:
        raise UsageError(
            "counting in shards needs a list of phrases: find them in a part of the text, "
            "with Corpus.phrases"
        )
    unfinished["phrases"] = listed_phrases(phrases)
    shard_documents.check(select)
    how, pattern = reading_options(**reading), None if names is None else NamePattern(names)
    files = find_files(source, metadata if isinstance(metadata, str | os.PathLike) else None)
    how = how if select else {**how, "fields": []}
    shards = list(_shards(files, how, context, byte_size(shard_size, "shard_size")))
    steps = _Steps(executor, folder, resources(threads, memory, scratch))
    own = resources(None, memory, scratch)

    cutting = Terms(split_hyphens=terms.split_hyphens)._plain_settings()
    corpora = steps.run("read", [(*shard, cutting) for shard in shards], map(_stamps, shards))
    by_document, outline = isinstance(context, Documents), None
    if select:
        described = shard_documents.described(
            corpora, files, pattern, metadata, on, metadata_encoding, own
        )
        outline = described.chosen(select)
        shares = shard_documents.shares(corpora, outline)
        corpora = steps.run("select", list(zip(corpora, shares, strict=True)))
    elif by_document:
        outline = shard_documents.outline(corpora, files, own)
    census = _core.Shards.census(corpora, outline if by_document else None, own)
    unfinished["terms"] = terms._settings(census)
    counting, rows, columns = fixed_axes(census, unfinished, vocabulary, contexts)
    axes = rows, columns
    frame = steps.name(
        "frame", [corpora, counting, [axis.words() if axis else None for axis in axes]]
    )
    _core.Shards.frame(census, counting, *axes, frame, own)
    del census, outline

    starts = itertools.accumulate(map(_core.Shards.length, corpora), initial=0)
    parts = steps.run("count", list(zip(corpora, starts, itertools.repeat(frame))))
    # Documents' counts share no cell, so adding them in groups would make nothing smaller.
    while len(parts) > _FAN_IN and not by_document:
        parts = steps.run(
            "add", [(parts[at : at + _FAN_IN],) for at in range(0, len(parts), _FAN_IN)]
        )
    counts = Counts(_core.Shards.finish(parts, frame, own))
    if not keep:
        steps.clean_up()
    return counts


def _shards(
    files: Iterable[str], how: "_core.ReadOptions", context: Context, size: int
) -> Iterator[_Shard]:
    """The files and reading options of each shard: small files together, large ones in pieces."""
    unit = context.within if isinstance(context, Window) else "line"
    unit = "document" if isinstance(context, Baskets | Documents) else unit
    group: list[str] = []
    total = 0
    for path in files:
        if not os.path.isfile(file := on_disk(path)):
            raise InputError(
                f"workers cannot read {path!r}: counting in shards needs ordinary files"
            )
        path, length = os.path.abspath(path), os.path.getsize(file)
        if group and total + length > size:
            yield group, how
            group, total = [], 0
        # Pieces of equal size, so that the last is not a sliver.
        share = length // -(-length // size) if length > size else 0
        pieces = share and json.loads(_core.Shards.cut(file, how, unit, share))
        if pieces:
            for piece in pieces:
                yield [path], {**how, "piece": piece}
        else:
            group.append(path)
            total += length
    if group:
        yield group, how


def _stamps(shard: _Shard) -> list[tuple[int, int, int]]:
    """What changes whenever one of a shard's files does."""
    stats = map(os.stat, map(on_disk, shard[0]))
    return [(stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns) for stat in stats]


class _Steps:
    """Runs steps on the executor, and remembers their files."""

    def __init__(self, executor: Executor, folder: Path, use: Resources) -> None:
        self._executor, self._use = executor, use
        self._files: list[str] = []
        self._folder = os.path.abspath(os.path.expanduser(folder))
        try:
            os.makedirs(self._folder, exist_ok=True)
        except OSError as error:
            raise FileError(f"cannot make the folder {folder}: {error.strerror}") from error

    def name(self, step: str, inputs: Any) -> str:
        digest = hashlib.sha256(json.dumps([_core.__version__, inputs]).encode()).hexdigest()
        self._files.append(os.path.join(self._folder, f"{step}-{digest[:32]}.shard"))
        return self._files[-1]

    def run(
        self, step: str, tasks: Sequence[tuple[Any, ...]], stamps: Iterable[Any] = ()
    ) -> list[str]:
        stamps = iter(stamps)
        outputs = [self.name(step, [task, next(stamps, None)]) for task in tasks]
        bar = Bar()
        futures: list[Future[None]] = []
        try:
            for task, output in zip(tasks, outputs, strict=True):
                futures.append(self._executor.submit(_run_step, step, task, output, self._use))
            for done, future in enumerate(as_completed(futures), 1):
                future.result()
                bar.show(f"shards: {step}", done, len(futures))
        finally:
            bar.close()
            for future in futures:
                future.cancel()
        return outputs

    def clean_up(self) -> None:
        """Remove this run's files, and the folder if that empties it."""
        for path in self._files:
            with contextlib.suppress(OSError):
                os.remove(path)
        with contextlib.suppress(OSError):
            os.rmdir(self._folder)


def _run_step(step: str, task: tuple[Any, ...], output: str, use: Resources) -> None:
    work: dict[str, Callable[..., None]] = {
        "read": shard_documents.read,
        "select": _core.Shards.select,
        "count": _core.Shards.count,
        "add": _core.Shards.add,
    }
    if not _core.Shards.is_whole(output, use):
        work[step](*task, output, use)
