"""Opening whatever was saved."""

import os
from typing import Any

from .. import _core
from .._base.folder import open_file, open_parts, place_of
from .._base.options import Path, file_path
from ..errors import DamagedFileError, InputError, MissingFileError
from .model import Model
from .parts import Parts
from .restoring import restore


def load(path: Path) -> Any:
    """Open a model folder as a `Model`, or a saved file as the object that it holds.

    Files are mapped, not read, so opening is near instant. Saving over them does not affect what
    is open. If another program writes into one, as `cp` does, the object's next call is an error.
    """
    path = file_path(path)
    if not os.path.isdir(path):
        record = _open(path)
        return (
            load(os.path.dirname(path) or ".") if record.kind() == "manifest" else restore(record)
        )
    if not (parts := open_parts(path)):
        raise InputError(f"{path} is a folder without a model: `lexspace build` makes one")
    return Model(Parts(parts, path))


def _open(path: str) -> _core.Record:
    """A saved file, or an error that says what to do if it is none."""
    try:
        return open_file(path)
    except DamagedFileError:
        if _core.is_archive(path):
            message = f"{path} is an archive: if it holds a model, unpack it first"
            raise DamagedFileError(message) from None
        raise
    except MissingFileError:
        if place := place_of(path):
            parts = Parts(open_parts(place[0]), os.path.dirname(path) or ".")
            if place[1] not in parts:
                raise MissingFileError(f"cannot open {path}: {parts.lack(place[1])}") from None
        raise MissingFileError(
            f"cannot open {path}: there is no model folder or saved file of that name"
        ) from None
