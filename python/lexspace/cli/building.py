"""Commands that turn text into files: `build` and `count`."""

from pathlib import Path
from typing import Any

import click

from .._base.extras import require
from .._base.stored import Stored
from ..counting.counts import WEIGHTS
from ..errors import InputError
from ..models.hypernymy import Hypernymy
from .counting import counting_options
from .folders import check_folder, save_folder
from .output import emit, json_option
from .reading import Text, resources, text_options
from .writing import Writing, output_option

# Chosen for good neighbours: see docs/weights.md.
_CONTEXT_POWER = 0.75


@click.command(cls=Writing)
@text_options
@counting_options
@click.option("--scheduler", metavar="ADDRESS", help="Count in shards on this Dask cluster.")
@click.option(
    "--shards",
    type=click.Path(file_okay=False),
    help="The shards' folder.  [default: OUTPUT.shards]",
)
@click.option("--shard-size", default="256MB", help="About how much of the files makes a shard.")
@output_option(required=True, holds="counts", help="The file to write.")
@json_option
def count(
    text: Text,
    counting: dict[str, Any],
    scheduler: str | None,
    shards: str | None,
    shard_size: str,
    output: Path,
    as_json: bool,
) -> None:
    """Count each word's contexts in TEXT, and save the counts."""
    if scheduler is None:
        counts = text.open().count(**counting, **resources())
    else:
        from ..counting.sharding import count_sharded

        how: dict[str, Any] = {**text.how, "threads": text.how["threads"] or 1}
        if how.pop("metadata") or how.pop("on") != "file" or text.conditions:
            raise click.UsageError(
                "--scheduler counts whole files: it takes no metadata or --select"
            )
        with require("distributed", "dask").Client(scheduler, timeout=10) as client:
            folder = shards or f"{output}.shards"
            counts = count_sharded(
                text.sources,
                executor=client,
                folder=folder,
                shard_size=shard_size,
                **counting,
                **how,
            )
    counts.save(output)
    emit({"file": str(output), **counts.info(), "total": counts.total}, as_json)


@click.command(cls=Writing)
@text_options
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
    "--pattern", "patterns", multiple=True, help="Its patterns, if not English: 'Y wie X'."
)
@output_option(required=True, file_okay=False, dir_okay=True, help="The model folder to write.")
@json_option
def build(
    text: Text,
    counting: dict[str, Any],
    weight: str,
    context_power: float | None,
    dim: int | None,
    hypernymy: bool,
    patterns: tuple[str, ...],
    output: Path,
    as_json: bool,
    **weighting: Any,
) -> None:
    """Turn TEXT into a model folder that the other commands query."""
    if context_power is None:
        context_power = _CONTEXT_POWER if weight in ("pmi", "ppmi") else 1.0
    check_folder(output, text, replaces_embedding=dim is not None)
    corpus, use = text.open(), resources()
    counts = corpus.count(**counting, **use)
    space = counts.weight(weight, context_power=context_power, **weighting, **use)
    if not space.nnz:
        raise InputError(
            "no word has a context with any weight: give more text, "
            "or try another --weight or a lower --shift"
        )
    parts: dict[str, Stored] = {"corpus": corpus, "counts": counts, "space": space}
    if dim is not None:
        parts["embedding"] = space.svd(dim, threads=use["threads"])
    notes = {}
    if hypernymy:
        terms, min_count = counting["terms"], counting["min_count"]
        model = Hypernymy.fit(
            corpus, terms=terms, min_count=min_count, patterns=patterns or None, **use
        )
        parts["hypernymy"] = model
        notes = {"lacking": " ".join(model.lacking)} if model.lacking else {}
    if earlier := save_folder(output, parts):
        message = f"kept in {output}, but made before this text: {', '.join(earlier)}"
        click.echo(f"Warning: {message}", err=True)
    facts = {**corpus.info(), **space.info(), **notes}
    del facts["kind"]
    emit({"model": str(output), "parts": list(parts), **facts}, as_json)
