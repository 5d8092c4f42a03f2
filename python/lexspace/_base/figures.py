"""Saving a matplotlib figure."""

import io
import os
from typing import Any

from ..errors import InputError
from .options import Path, file_path
from .outputs import write_output


def save_figure(figure: Any, path: Path | None, force: bool) -> None:
    """Write the figure, if there is a path, in the format that its suffix names or else as PNG."""
    if path is None:
        return
    path, picture = file_path(path), io.BytesIO()
    try:
        figure.savefig(picture, format=os.path.splitext(path)[1][1:] or "png", dpi=150)
    except ValueError as error:
        raise InputError(f"cannot write {path}: {error}") from error
    write_output(path, picture.getvalue(), force)
