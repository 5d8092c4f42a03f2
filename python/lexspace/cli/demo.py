"""The `demo` command."""

import click

from ..models.building import build
from ..text.corpus import sample_corpus
from .output import emit, json_option


@click.command()
@json_option
def demo(as_json: bool) -> None:
    """Build a model from a small sample text, and ask it the three main questions."""
    model = build(sample_corpus(), min_count=2)
    results = {
        "neighbors": model.neighbors("cider", k=3),
        "broader": model.broader("poodle"),
        "evidence": model.explain("poodle", "dog", k=3),
    }
    if as_json:
        emit(results, as_json)
    else:
        click.echo("\n\n".join(map(str, [model.corpus, *results.values()])))
