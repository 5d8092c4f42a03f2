"""Commands that turn text into files: `build` and `count`."""

import warnings
from pathlib import Path
from typing import Any

import click

from .._base.extras import require
from ..counting.counts import CONTEXT_POWER, WEIGHTS
from ..models import building
from ..models.saving import check_folder, check_kept_vectors, save_model
from ..text.paths import find_files, on_disk
from .counting import counting_options, phrases_options
from .models import is_saved
from .output import emit, json_option
from .reading import Text, resources, select, text_options
from .writing import Writing, is_forced, output_option, save

# What `build` tells a reader. `info` and `--json` give the settings too.
_BUILT = "documents", "lines", "tokens", "wrapped", "layers", "metadata", "words", "phrases"


@click.command(cls=Writing)
@text_options
@counting_options
@phrases_options()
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
    phrases: bool | Path,
    scheduler: str | None,
    shards: str | None,
    shard_size: str,
    output: Path,
    as_json: bool,
) -> None:
    """Count each word's contexts in TEXT, and save the counts."""
    counting["phrases"] = phrases
    if scheduler is None:
        counts = text.open().count(**counting, **resources())
    else:
        from ..counting.sharding import count_sharded

        how: dict[str, Any] = {**text.how, "threads": text.how["threads"] or 1}
        if text.conditions:
            how["select"] = lambda documents: select(documents, text.conditions)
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
    save(counts, output)
    emit({"file": str(output), **counts.info(), "total": counts.total}, as_json)


@click.command(cls=Writing)
@text_options
@counting_options
@phrases_options(None)
@click.option(
    "--weight", type=click.Choice(WEIGHTS), default="ppmi", help="How to weight the counts."
)
@click.option("--context-power", type=float, help=f"For pmi and ppmi.  [default: {CONTEXT_POWER}]")
@click.option("--shift", default=1.0, help="For pmi and ppmi: subtract its logarithm.")
@click.option("--discount", is_flag=True, help="For pmi and ppmi: scale down weak evidence.")
@click.option("--svd", type=click.IntRange(1), metavar="DIM", help="Also make dense vectors.")
@click.option("--hypernymy/--no-hypernymy", default=True, help="Fit the entailment model too.")
@click.option(
    "--pattern", "patterns", multiple=True, help="Its patterns, if not English: 'Y wie X'."
)
@output_option(required=True, file_okay=False, dir_okay=True, help="The model folder to write.")
@json_option
def build(
    text: Text,
    counting: dict[str, Any],
    patterns: tuple[str, ...],
    output: Path,
    as_json: bool,
    **options: Any,
) -> None:
    """Turn TEXT into a model folder that the other commands query."""
    names = [name for name in text.sources if not (is_saved(name) or name == "-")]
    texts = list(map(on_disk, find_files(names))) if names else []
    check_folder(output, is_forced(), texts, bool(options["svd"]))
    corpus = text.open()
    if not is_forced():
        check_kept_vectors(output, corpus)
    model = building.build(corpus, **counting, **options, patterns=patterns or None, **resources())
    save_model(model._parts, output, is_forced())
    facts = {**model.corpus.info(), **model.space.info()}
    del facts["kind"]
    if not as_json:
        facts = {name: facts[name] for name in _BUILT if facts.get(name)}
    if options["hypernymy"] and model.hypernymy.lacking:
        gaps = " ".join(model.hypernymy.lacking)
        if as_json:
            facts["lacking"] = gaps
        else:
            warnings.warn(f"for `broader` and `narrower`: {gaps}", stacklevel=1)
    emit({"model": str(output), "parts": model.parts, **facts}, as_json)
