"""A model folder on disk: ordinary saved files, which change all at once or not at all.

`manifest.lex` names each part by its fingerprint. A save writes the new parts under hidden names,
replaces the manifest, and then renames the parts. Replacing the manifest is the moment of change:
from then on a reader finds each part under one name or the other, and the next save finishes
whatever was left. Saves take turns by a lock; readers need none.
"""

import contextlib
import json
import os
from collections.abc import Callable, Mapping

from .. import _core
from ..errors import DamagedFileError, FileError, LexspaceError, MissingFileError

PARTS = ("corpus", "counts", "space", "embedding", "hypernymy", "thesaurus")
"""What a model may hold. Any other file in its folder is left alone."""

# Each part's fingerprint, or None while the file of a part that was dropped is yet to be removed.
_Manifest = dict[str, str | None]


def part_path(folder: str | os.PathLike[str], name: str) -> str:
    """Where a model folder keeps a part."""
    return os.path.join(folder, f"{name}.lex")


def is_model_folder(path: str | os.PathLike[str]) -> bool:
    """Whether `path` is a model folder. One of format version 1 has no manifest."""
    return any(os.path.isfile(part_path(path, name)) for name in ("manifest", "corpus"))


def place_of(path: str) -> tuple[str, str] | None:
    """The folder and the name of the part, if `path` is where a saved model keeps one."""
    for folder, file in map(os.path.split, (os.path.abspath(path), os.path.realpath(path))):
        name, extension = os.path.splitext(file)
        if extension == ".lex" and name in PARTS and _was_saved_whole(folder):
            return folder, name
    return None


def listed_parts(folder: str) -> list[str]:
    """The parts that the folder's manifest names."""
    return [name for name, fingerprint in _read_manifest(folder).items() if fingerprint]


def open_parts(folder: str) -> dict[str, _core.Record | LexspaceError]:
    """Each part, all of one build, or the error that using it must raise.

    Only headers are read. The parts stay as they are now, whatever is saved there later.
    """
    manifest = _read_manifest(folder)
    while True:
        parts: dict[str, _core.Record | LexspaceError] = {}
        for name in PARTS:
            try:
                parts[name] = _open_part(folder, name, manifest)
            except MissingFileError as error:
                if manifest.get(name):
                    parts[name] = error
            except LexspaceError as error:
                parts[name] = error
        if manifest == (manifest := _read_manifest(folder)):
            return parts


def open_file(path: str) -> _core.Record:
    """A saved file. Of a part that a stopped save had yet to rename, the new version."""
    if os.path.exists(_waiting(path)) and (place := place_of(path)):
        return _open_part(*place, _read_manifest(place[0]))
    return _core.Record.open(path)


def save_parts(
    folder: str,
    parts: Mapping[str, _core.Record],
    keep: Callable[[str], bool] = lambda _: True,
) -> None:
    """Replace these parts, and remove the others that are not to be kept, as one change."""
    try:
        with contextlib.suppress(FileExistsError):
            os.mkdir(folder)
        with _core.Lock(os.path.join(folder, ".lexspace-lock")):
            try:
                _settle(folder)
            except DamagedFileError:
                if "corpus" not in parts:
                    raise
                _core.remove(part_path(folder, "manifest"))
            try:
                others = (name for name in PARTS if os.path.lexists(part_path(folder, name)))
                dropped = (name for name in others if name not in parts and not keep(name))
                manifest = (_read_manifest(folder) or _found(folder)) | dict.fromkeys(dropped)
                _write_manifest(folder, manifest | _write_waiting(folder, parts))
            finally:
                _settle(folder)
    except OSError as error:
        if isinstance(error, LexspaceError):
            raise
        raise FileError(f"cannot write {error.filename or folder}: {error.strerror}") from error


def _write_waiting(folder: str, parts: Mapping[str, _core.Record]) -> _Manifest:
    """Write the parts under their hidden names, and give their fingerprints."""
    paths = {name: _waiting(part_path(folder, name)) for name in parts}
    _core.Record.save_all(
        [(parts[name], path, _permissions_source(folder, name)) for name, path in paths.items()]
    )
    return {name: _core.Record.open(path).fingerprint() for name, path in paths.items()}


def _open_part(folder: str, name: str, manifest: _Manifest) -> _core.Record:
    path = part_path(folder, name)
    if name in manifest and manifest[name] is None:
        raise MissingFileError(f"{path} is no longer part of its model")
    if (record := _waiting_part(path, manifest.get(name))) is not None:
        return record
    record = _core.Record.open(path)
    # Vectors from anywhere may be put in a folder that has none.
    is_free = not manifest or (name == "embedding" and name not in manifest)
    if not is_free and record.fingerprint() != manifest.get(name):
        raise DamagedFileError(
            f"{path} is not from the same build as the rest of its model: "
            "restore it or build the model again"
        )
    return record


def _waiting_part(path: str, fingerprint: str | None) -> _core.Record | None:
    with contextlib.suppress(MissingFileError, DamagedFileError):
        record = _core.Record.open(_waiting(path))
        if record.fingerprint() == fingerprint:
            return record
    return None


def _settle(folder: str) -> None:
    """Finish the change that the manifest records, and clear away any that it does not."""
    manifest = _read_manifest(folder)
    for name in PARTS:
        path = part_path(folder, name)
        if _waiting_part(path, manifest.get(name)) is not None:
            _core.rename(_waiting(path), os.path.realpath(path))
        _core.remove(_waiting(path))
        if name in manifest and manifest[name] is None:
            _core.remove(path)
    if None in manifest.values():
        _write_manifest(folder, {name: mark for name, mark in manifest.items() if mark})


def _waiting(path: str) -> str:
    """Where a new part waits: beside the file that it replaces, which may be behind a link."""
    folder, file = os.path.split(os.path.realpath(path))
    return os.path.join(folder, f".{file}.new")


def _permissions_source(folder: str, name: str) -> str:
    """A file that is new to the folder is as private as the model's text."""
    path = part_path(folder, name)
    return path if os.path.exists(path) else part_path(folder, "corpus")


def _was_saved_whole(folder: str) -> bool:
    """Whether the folder holds a model, and not just files that have the names of parts."""
    with contextlib.suppress(LexspaceError):
        has_manifest = os.path.isfile(part_path(folder, "manifest"))
        return has_manifest or _core.Record.open(part_path(folder, "corpus")).version() == 1
    return False


def _found(folder: str) -> _Manifest:
    """The manifest for a folder that has none."""
    parts = open_parts(folder).items()
    return {name: part.fingerprint() for name, part in parts if isinstance(part, _core.Record)}


def _read_manifest(folder: str) -> _Manifest:
    try:
        record = _core.Record.open(part_path(folder, "manifest"))
    except MissingFileError:
        return {}
    manifest: _Manifest = json.loads(record.value("parts"))
    return manifest


def _write_manifest(folder: str, manifest: _Manifest) -> None:
    record = _core.Record().with_value("kind", "manifest").with_value("parts", manifest)
    path = part_path(folder, "manifest")
    _core.Record.save_all([(record, path, _permissions_source(folder, "manifest"))])
