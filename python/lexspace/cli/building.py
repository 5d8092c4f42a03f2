"""Commands that turn text into files: `build` and `count`."""

import os
from pathlib import Path
from typing import Any

import click

from ..corpus import Corpus
from ..counts import WEIGHTS
from ..errors import FileError, InputError
from ..stored import Stored
from .counting import counting_options
from .models import part
from .output import emit, json_option
from .reading import corpus_options, resources

# Chosen for good neighbours: see docs/weights.md.
_CONTEXT_POWER = 0.75
_PARTS = ("corpus", "counts", "space", "embedding", "hypernymy")


def _check_output(_: click.Context, __: click.Parameter, path: Path) -> Path:
    """Fail before the work, not after it."""
    if not path.absolute().parent.is_dir():
        raise FileError(f"cannot write {path}: the folder {path.parent} does not exist")
    return path


@click.command()
@corpus_options
@counting_options
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False, path_type=Path),
    callback=_check_output,
    help="The file to write.",
)
@json_option
def count(corpus: Corpus, counting: dict[str, Any], output: Path, as_json: bool) -> None:
    """Count each word's contexts in TEXT, and save the counts."""
    if output.exists() and any(
        output.samefile(it) for it in corpus._core.files() if os.path.exists(it)
    ):
        raise InputError(f"{output} is one of the texts: choose another output")
    counts = corpus.count(**counting, **resources())
    counts.save(output)
    emit({"file": str(output), **counts.info(), "total": counts.total}, as_json)


@click.command()
@corpus_options
@counting_options
@click.option(
    "--weight", type=click.Choice(WEIGHTS), default="ppmi", help="How to weight the counts."
)
@click.option("--context-power", type=float, help=f"For pmi and ppmi.  [default: {_CONTEXT_POWER}]")
@click.option("--shift", default=1.0, help="For pmi and ppmi: subtract its logarithm.")
@click.option("--discount", is_flag=True, help="For pmi and ppmi: scale down weak evidence.")
@click.option(
    "--svd", "dim", type=click.IntRange(1), metavar="DIM", help="Also make dense vectors."
)
@click.option("--hypernymy/--no-hypernymy", default=True, help="Fit the entailment model too.")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    callback=_check_output,
    help="The model folder to write.",
)
@json_option
def build(
    corpus: Corpus,
    counting: dict[str, Any],
    weight: str,
    context_power: float | None,
    dim: int | None,
    hypernymy: bool,
    output: Path,
    as_json: bool,
    **weighting: Any,
) -> None:
    """Turn TEXT into a model folder that the other commands query."""
    if context_power is None:
        context_power = _CONTEXT_POWER if weight in ("pmi", "ppmi") else 1.0
    use = resources()
    counts = corpus.count(**counting, **use)
    space = counts.weight(weight, context_power=context_power, **weighting, **use)
    parts: dict[str, Stored] = {"corpus": corpus, "counts": counts, "space": space}
    if dim is not None:
        parts["embedding"] = space.svd(dim, threads=use["threads"])
    save_folder(output, parts)
    emit(
        {
            "model": str(output),
            "parts": list(parts),
            **corpus.info(),
            **space.info(),
            "kind": "model",
        },
        as_json,
    )


def save_folder(folder: Path, parts: dict[str, Stored]) -> None:
    """Replace a model folder's parts, only once all the new ones have been written."""
    folder.mkdir(exist_ok=True)
    waiting = {kind: folder / f".{kind}.new" for kind in parts}
    try:
        for kind, stored in parts.items():
            stored.save(waiting[kind])
        for kind in _PARTS:
            if kind in parts:
                waiting[kind].replace(part(folder, kind))
            else:
                # What an earlier build left would not fit the new parts.
                part(folder, kind).unlink(missing_ok=True)
    finally:
        for path in waiting.values():
            path.unlink(missing_ok=True)
