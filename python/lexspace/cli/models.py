"""Model folders: the files that `lexspace build` writes, one for each kind of object."""

import os
from pathlib import Path
from typing import Any

import click

from ..errors import InputError, MissingFileError
from ..loading import load

BUILT = ("corpus", "counts", "space", "embedding", "hypernymy")
"""The parts that `build` can make."""

model_argument = click.argument("model", type=click.Path(path_type=Path))
file_argument = click.argument("file", type=click.Path(path_type=Path))


def part(folder: Path, kind: str) -> Path:
    """Where a model folder keeps the object of this kind."""
    return folder / f"{kind}.lex"


def is_model_folder(source: str) -> bool:
    """Whether a command's TEXT is a model folder, which stands for its corpus."""
    return os.path.isfile(part(Path(source), "corpus"))


def open_model(path: Path | str, *kinds: str) -> Any:
    """A saved file of one of these kinds, or the first of them that a model folder holds."""
    path = Path(path)
    if not path.is_dir():
        model = load(path)
        if model._kind not in kinds:
            raise InputError(
                f"{path} holds {model._kind}, but this needs {' or '.join(kinds)}: "
                "name a file of that kind or a model folder, which `lexspace build` makes"
            )
        return model
    for kind in kinds:
        if part(path, kind).exists():
            return load(part(path, kind))
    wanted = " or ".join(part(path, kind).name for kind in kinds)
    raise MissingFileError(f"{path} has no {wanted}: `lexspace build` makes a model folder")
