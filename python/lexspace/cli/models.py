"""Opening the model that a command names."""

import os
from pathlib import Path
from typing import Any

import click

from .._base.folder import PARTS, is_model_folder, part_path
from ..models.loading import load
from ..models.model import Model
from ..models.parts import Parts

model_argument = click.argument("model", type=click.Path(path_type=Path))
file_argument = click.argument("file", type=click.Path(path_type=Path))


def part(folder: Path, kind: str) -> Path:
    """Where a model folder keeps the object of this kind."""
    return Path(part_path(folder, kind))


def is_saved(source: str) -> bool:
    """Whether a command's TEXT is a saved corpus, or a model folder that stands for its own."""
    return source.endswith(".lex") or is_model_folder(source)


def whole_model(path: Path | str) -> Model:
    """A model folder, or a saved file as a model of one part.

    A command opens each once, so that a rebuild meanwhile cannot give it parts of two builds.
    """
    opened: dict[str, Model] = click.get_current_context().meta.setdefault("lexspace.models", {})
    if (real := os.path.realpath(path)) not in opened:
        found = load(path)
        is_whole = isinstance(found, Model)
        opened[real] = found if is_whole else Model(Parts({found._kind: found}, str(path)))
    return opened[real]


def open_model(path: Path | str, *kinds: str) -> Any:
    """A saved file of one of these kinds, or the first of them that a folder holds."""
    if os.path.isdir(path):
        kept = next((kind for kind in kinds if part(Path(path), kind).exists()), None)
        if kept and kept not in PARTS:
            path = part(Path(path), kept)
    return whole_model(path)._parts.first(*kinds)


def with_corpus(model: Model, corpus: Path | str | None) -> Model:
    """The model with a saved corpus as its text, if one is named."""
    if corpus is None:
        return model
    return Model(model._parts | {"corpus": open_model(corpus, "corpus")})
