"""Commands for dense vectors and other tools' formats: `analogy`, `embed`, `sgns` and `export`."""

import shlex
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..embedding import recipe
from ..embedding.embedding import Embedding
from ..embedding.sgns import train_sgns
from ..text.corpus import Corpus
from .counting import (
    is_unset,
    min_count_option,
    model_settings,
    phrases_options,
    terms_of_model,
    terms_options,
    within_option,
)
from .models import model_argument, open_model, whole_model
from .options import method_option, options, options_of
from .output import emit, format_options, json_option
from .reading import corpus_options, resources
from .writing import Writing, check_output, is_forced, output_option, save, vectors_output

# Each format, and the kinds of model that it can hold, in order of preference.
_FORMATS = {
    "word2vec": ("embedding",),
    "word2vec-binary": ("embedding",),
    "glove": ("embedding",),
    "cooccur": ("counts",),
    "triples": ("counts", "space"),
}


_sgns_option = options_of(train_sgns)
_training_options = options(
    _sgns_option("--dim", help="Dimensions."),
    min_count_option,
    within_option,
    _sgns_option("--seed", help="With --threads 1, it fixes the result."),
    terms_options,
    phrases_options(),
    output_option(
        required=True,
        holds="embedding",
        dir_okay=True,
        help="The file to write, or a model folder to put the embedding in.",
    ),
    json_option,
)


@click.command()
@model_argument
@click.argument("words", nargs=3, metavar="A B C")
@click.option("-k", default=10, help="How many answers.")
@method_option
@format_options
def analogy(model: Path, words: tuple[str, str, str], k: int, method: Any, as_json: bool) -> None:
    """A is to B as C is to what? A model folder's embedding answers, or else its space."""
    emit(whole_model(model).analogy(*words, k=k, method=method), as_json)


@click.command(cls=Writing)
@corpus_options
@_training_options
def embed(**given: Any) -> None:
    """Make word vectors from TEXT, with nothing to tune, and save them."""
    _train(recipe.embed, **given)


@click.command(cls=Writing)
@corpus_options
@_sgns_option("--window", help="The most words on each side.")
@_sgns_option("--negatives", help="Random words for each real one.")
@_sgns_option("--subsample", help="Thin out words commoner than this; 0 keeps all.")
@_sgns_option("--epochs", help="Passes over the text.")
@_sgns_option("--learning-rate", help="The rate at the start.")
@_training_options
def sgns(**given: Any) -> None:
    """Train skip-gram vectors on TEXT, and save them."""
    _train(train_sgns, **given)


def _train(
    train: Callable[..., Embedding], corpus: Corpus, output: Path, as_json: bool, **given: Any
) -> None:
    output = vectors_output(output, corpus)
    embedding = train(corpus, **_as_in_model(given), threads=resources()["threads"])
    save(embedding, output)
    facts = {"file": str(output), **embedding.info()}
    if not as_json:
        # The recipe is no choice of the user's.
        facts.pop("embed", None)
        facts["to search it"] = f"lexspace neighbors {shlex.quote(str(output))} WORD"
    emit(facts, as_json)


def _as_in_model(given: dict[str, Any]) -> dict[str, Any]:
    """The options, with a model's own in place of the unset ones if TEXT is a model folder."""
    built = model_settings()
    own = {"min_count": built.get("min_count"), "within": built.get("context", {}).get("within")}
    own = {name: value for name, value in own.items() if value is not None and is_unset(name)}
    if built.get("phrases") and is_unset("phrases", "phrase_list"):
        model = whole_model(click.get_current_context().params["sources"][0])
        own["phrases"] = model.words[-built["phrases"] :]
    terms = terms_of_model(given["terms"], built)
    if terms is not given["terms"]:
        # An embedding has one vocabulary, which is the model's rows.
        terms = replace(terms, context_pos=terms.target_pos)
    return {**given, **own, "terms": terms}


@click.command(cls=Writing)
@model_argument
@click.option(
    "--format",
    "form",
    required=True,
    type=click.Choice(list(_FORMATS)),
    help="The first three hold an embedding, cooccur holds counts, triples counts or weights.",
)
@output_option(required=True, help="The file to write; .gz, .bz2, .xz and .zst are compressed.")
@output_option(
    "--vocabulary",
    help="Where cooccur's vocabulary goes.  [default: OUTPUT with the extension .vocab]",
)
@json_option
def export(model: Path, form: str, output: Path, vocabulary: Path | None, as_json: bool) -> None:
    """Write MODEL in another tool's format. For weights as triples, name its space.lex."""
    if vocabulary and form != "cooccur":
        raise click.UsageError("--vocabulary belongs to --format cooccur")
    files = {"file": output}
    if form == "cooccur":
        files["vocabulary"] = vocabulary or output.with_suffix(".vocab")
        check_output(files["vocabulary"])
    source, force = open_model(model, *_FORMATS[form]), is_forced()
    if form == "cooccur":
        source.to_glove(*files.values(), force=force)
    elif form == "triples":
        source.to_triples(output, force=force)
    elif form == "glove":
        source.to_glove(output, force=force)
    else:
        source.to_word2vec(output, binary=True if form == "word2vec-binary" else None, force=force)
    written = {name: str(path) for name, path in files.items()}
    emit({**written, "format": form, "kind": source._kind, "words": len(source)}, as_json)
