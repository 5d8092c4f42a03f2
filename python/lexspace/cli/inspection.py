"""Commands that look into a corpus or a saved file."""

from pathlib import Path

import click

from .._base.folder import PARTS, open_parts
from ..models.loading import load
from ..text.corpus import Corpus
from ..text.terms import Terms
from .counting import model_settings, terms_of_model, terms_options
from .models import model_argument
from .output import emit, format_options, json_option
from .reading import corpus_options


@click.command()
@model_argument
@json_option
def info(model: Path, as_json: bool) -> None:
    """Show the size and settings of a saved file, or of each file in a model folder."""
    if not model.is_dir():
        emit(load(model).info(), as_json)
        return
    others = [path for path in sorted(model.glob("*.lex")) if path.stem not in (*PARTS, "manifest")]
    parts = load(model).info() if not others or open_parts(str(model)) else {}
    parts |= {path.stem: load(path).info() for path in others}
    if as_json:
        emit(parts, as_json)
        return
    for facts in parts.values():
        emit(facts, as_json)
        click.echo()


@click.command()
@corpus_options
@click.option(
    "-n", "-k", "--limit", default=25, type=click.IntRange(0), help="Words to show; 0 for all."
)
@terms_options
@format_options
def frequencies(corpus: Corpus, limit: int, terms: Terms, as_json: bool) -> None:
    """List the commonest words. TEXT may be text files, a saved corpus or a model folder."""
    emit(corpus.frequencies(terms_of_model(terms, model_settings()), limit=limit or None), as_json)
