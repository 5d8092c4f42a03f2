"""Saving a matplotlib figure."""

from typing import Any

from ._options import Path
from .errors import FileError, InputError


def save_figure(figure: Any, path: Path | None) -> None:
    """Write the figure, if there is a path, in the format that its suffix names."""
    if path is None:
        return
    try:
        figure.savefig(path, dpi=150)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror}") from error
    except ValueError as error:
        raise InputError(f"cannot write {path}: {error}") from error
