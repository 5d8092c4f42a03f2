"""The one rule for what may be written over, in Python and in the shell.

An output replaces only an empty file or a saved object of its own kind, unless it is forced. It
never replaces one of its known inputs.
"""

import json
import os
from collections.abc import Iterable

from .. import _core
from ..errors import FileError, InputError
from .options import Path, file_path, flag


def output_path(
    path: Path, force: bool, holds: str | None = None, inputs: Iterable[Path] = ()
) -> str:
    """`path`, if the rule lets it be written. `holds` is the kind of object to be saved there."""
    path, force = file_path(path), flag(force, "force")
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise FileError(f"cannot write {path}: the folder {folder} does not exist")
    if not os.path.isfile(path):
        return path
    if any(os.path.exists(other) and os.path.samefile(path, other) for other in inputs):
        raise FileError(f"{path} is one of the inputs: choose another output")
    if not force and os.path.getsize(path) and (kind := _saved_kind(path)) != (holds or ""):
        what = f" and holds {kind}" if kind else ""
        raise FileError(
            f"{path} exists{what}: choose another output, or replace it with force=True"
        )
    return path


def write_output(path: Path, data: bytes, force: bool) -> None:
    """Write a file whole or not at all, by the rule."""
    _core.write_atomically(output_path(path, force), data)


def _saved_kind(path: str) -> str | None:
    try:
        return str(json.loads(_core.Record.open(path).value("kind")))
    except InputError:
        return None
