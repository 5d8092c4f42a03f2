"""From paths, folders and patterns to a list of files in a stable order."""

import functools
import glob
import os
import pathlib
from collections.abc import Iterable, Iterator

from .. import _core
from .._base.folder import is_model_folder
from .._base.options import Path
from ..errors import FileError, InputError, MissingFileError, UsageError, in_brief


def find_files(sources: Path | Iterable[Path], besides: Path | None = None) -> list[str]:
    """The files that `sources` name, in their order, and within each in code point order.

    A folder or pattern does not bring in the file `besides`, and no file is listed twice. A path
    that goes on inside an archive is left for the core to follow.
    """
    if isinstance(sources, str | os.PathLike) or not isinstance(sources, Iterable):
        sources = [sources]
    files: dict[str, str] = {}
    skipped = None if besides is None else os.path.realpath(os.path.expanduser(besides))
    for source in sources:
        if not isinstance(source, str | os.PathLike):
            raise UsageError(
                f"expected a path, not {in_brief(source)}: for text itself use from_texts"
            )
        source = os.path.expanduser(source)
        named = source == "-" or (os.path.exists(source) and not os.path.isdir(source))
        found = [source] if named else sorted(_expand(source)) or _in_archives(source)
        real = _real_paths(found)
        found = [path for path in found if named or real[path] != skipped]
        if not found and is_model_folder(source):
            raise InputError(f"{source} is a saved model: open it with lexspace.load")
        if not found:
            what = "has no files" if os.path.isdir(source) else "matches no file"
            shown = source if len(source) < 200 else f"{source[:60]!r}... (use from_texts for text)"
            raise MissingFileError(f"{shown} {what}")
        for path in found:
            files.setdefault(real[path], path)
    if not files:
        raise InputError("no files were given")
    return list(files.values())


def on_disk(path: Path) -> str:
    """The archive that a path leads into, or else the path itself."""
    outer = map(str, filter(_core.is_archive, pathlib.PurePath(path).parents))
    return next(filter(os.path.isfile, outer), os.fspath(path))


def _real_paths(paths: list[str]) -> dict[str, str]:
    """Each path without links. A folder is resolved once, however many files it has."""
    real_folder = functools.cache(os.path.realpath)

    def real(path: str) -> str:
        folder, name = os.path.split(path)
        return (
            os.path.realpath(path)
            if os.path.islink(path)
            else os.path.join(real_folder(folder), name)
        )

    return {path: real(path) for path in paths}


def _expand(source: str) -> Iterator[str]:
    for match in [source] if os.path.isdir(source) else glob.glob(source, recursive=True):
        if os.path.isdir(match):
            yield from _walk(match, set())
        elif _core.is_visible(os.path.basename(match)):
            yield match


def _in_archives(source: str) -> list[str]:
    """`a.zip/texts` and `b.zip/texts` for `*.zip/texts`."""
    path = pathlib.PurePath(source)
    for outer in filter(_core.is_archive, path.parents):
        matches = [str(outer)] if os.path.isfile(outer) else glob.glob(str(outer), recursive=True)
        if archives := sorted(filter(os.path.isfile, matches)):
            return [os.path.join(archive, path.relative_to(outer)) for archive in archives]
    return []


def _walk(folder: str, seen: set[str]) -> Iterator[str]:
    if os.path.realpath(folder) in seen:
        return
    seen.add(os.path.realpath(folder))
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise FileError(f"cannot list {folder}: {error.strerror}") from error
    for entry in entries:
        if _core.is_visible(entry.name):
            yield from _walk(entry.path, seen) if entry.is_dir() else [entry.path]
