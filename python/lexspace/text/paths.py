"""From paths, folders and patterns to a list of files in a stable order."""

import functools
import glob
import os
from collections.abc import Iterable, Iterator

from .._base.options import Path
from ..errors import FileError, InputError, MissingFileError, UsageError

# What systems put in folders without hiding it by a leading dot.
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "__macosx", "icon\r"}


def find_files(sources: Path | Iterable[Path], besides: Path | None = None) -> list[str]:
    """The files that `sources` name, in their order, and within each in code point order.

    A folder or pattern does not bring in the file `besides`, and no file is listed twice.
    """
    if isinstance(sources, str | os.PathLike) or not isinstance(sources, Iterable):
        sources = [sources]
    files: dict[str, str] = {}
    skipped = None if besides is None else os.path.realpath(os.path.expanduser(besides))
    for source in sources:
        if not isinstance(source, str | os.PathLike):
            raise UsageError(f"expected a path, not {source!r}: for text itself use from_texts")
        source = os.path.expanduser(source)
        named = source == "-" or (os.path.exists(source) and not os.path.isdir(source))
        found = [source] if named else sorted(_expand(source))
        real = _real_paths(found)
        found = [path for path in found if named or real[path] != skipped]
        if not found:
            what = "has no files" if os.path.isdir(source) else "matches no file"
            shown = source if len(source) < 200 else f"{source[:60]!r}... (use from_texts for text)"
            raise MissingFileError(f"{shown} {what}")
        for path in found:
            files.setdefault(real[path], path)
    if not files:
        raise InputError("no files were given")
    return list(files.values())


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
        elif _is_visible(os.path.basename(match)):
            yield match


def _walk(folder: str, seen: set[str]) -> Iterator[str]:
    if os.path.realpath(folder) in seen:
        return
    seen.add(os.path.realpath(folder))
    try:
        entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
    except OSError as error:
        raise FileError(f"cannot list {folder}: {error.strerror}") from error
    for entry in entries:
        if _is_visible(entry.name):
            yield from _walk(entry.path, seen) if entry.is_dir() else [entry.path]


def _is_visible(name: str) -> bool:
    backup = name.endswith("~") or name.startswith("~$")
    saved = name.endswith(".lex")
    return not (name.startswith(".") or backup or saved or name.lower() in _SYSTEM_FILES)
