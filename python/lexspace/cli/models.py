"""Opening the model that a command names."""

import os
from pathlib import Path
from typing import Any

import click

from .._base.folder import PARTS, is_model_folder, part_path
from ..models.loading import load
from ..models.model import Model
from ..models.parts import Parts
from ..text.concordance.search import literal

# How many uses show how a word is written, and the longest text that is searched for them.
_SAMPLED, _LONGEST_SEARCHED = 200, 100_000_000
# With a smaller share of capitals, they only begin sentences.
_OWN_WORD = 0.1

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


def note_case(path: Path, *words: str) -> None:
    """Say if a word that was typed with a capital is mostly another, in lower case, in the text."""
    typed = [word for word in words if word.istitle()]
    if not (typed and is_model_folder(str(path)) and "corpus" in whole_model(path).parts):
        return
    model = whole_model(path)
    if model.corpus.info()["tokens"] > _LONGEST_SEARCHED:
        return
    for word in typed:
        if word not in model or model.vocabulary.names([model.vocabulary.id(word)])[0].istitle():
            continue
        hits = model.corpus.concordance(literal(word), limit=_SAMPLED, width=1).column("word")
        capitals = sum(hit[0].isupper() for hit in hits)
        if hits and _OWN_WORD <= capitals / len(hits) < 0.5:
            click.echo(
                f"Note: this includes {word.lower()}, which is {1 - capitals / len(hits):.0%} of "
                "the uses. To tell the two apart, build with --keep-case.",
                err=True,
            )
