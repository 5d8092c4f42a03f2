"""The one rule for what may be written over, in Python and in the shell.

An output never replaces one of its known inputs. Unless it is forced, it replaces only an empty
file or a saved object of its own kind, and a part of a model only if it is made from that model.
"""

import os
from collections.abc import Iterable

from .. import _core
from ..errors import FileError, InputError, MissingFileError
from .folder import part_path, place_of
from .options import Path, file_path, flag

_REMEDY = "choose another output, or replace it with force=True"


def output_path(
    path: Path, force: bool, holds: str | None = None, inputs: Iterable[Path] = ()
) -> str:
    """`path`, if the rule lets it be written. `holds` is the kind of object to be saved there."""
    path, force = file_path(path), flag(force, "force")
    if not os.path.isdir(folder := os.path.dirname(path.rstrip(os.sep)) or "."):
        raise MissingFileError(f"cannot write {path}: the folder {folder} does not exist")
    place, exists = place_of(path), os.path.isfile(path)
    if not exists and (place is None or place[1] == "embedding"):
        return path
    inputs = list(inputs)
    if is_among(path, inputs):
        raise FileError(f"{path} is one of the inputs: choose another output")
    if not force:
        check_kind(path, holds)
        if place and not is_among(part_path(place[0], "corpus"), inputs):
            raise FileError(f"{path} is part of a model: {_REMEDY}")
    return path


def check_kind(path: str, holds: str | None) -> None:
    """Refuse to replace a file that holds anything else, such as a text after a bare `-o`."""
    if not (os.path.isfile(path) and os.path.getsize(path)):
        return
    try:
        kind = _core.Record.open(path).kind()
    except InputError:
        raise FileError(f"{path} exists: {_REMEDY}") from None
    if kind != holds:
        raise FileError(f"{path} exists and holds {kind}: {_REMEDY}")


def write_output(path: Path, data: bytes | Iterable[bytes], force: bool) -> None:
    """Write a file whole or not at all, by the rule."""
    _core.write_atomically(output_path(path, force), data)


def is_among(path: Path, others: Iterable[Path]) -> bool:
    """Whether a file is one of the others, under any name."""
    return os.path.exists(path) and any(
        os.path.exists(other) and os.path.samefile(path, other) for other in others
    )
