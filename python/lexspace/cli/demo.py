"""The `demo` command."""

import click

from .._base.results import Table
from ..counting.contexts import Window
from ..text.corpus import sample_corpus
from .output import emit, json_option

_PAIRS = [("poodle", "dog"), ("dog", "animal"), ("wine", "drink")]


@click.command()
@json_option
def demo(as_json: bool) -> None:
    """Build a model from a small sample text, and show neighbours and entailments."""
    corpus = sample_corpus()
    space = corpus.count(Window(2), min_count=2).weight("ppmi")
    scores = [
        (u, v, space.score(u, v, "weeds_prec"), space.score(v, u, "weeds_prec")) for u, v in _PAIRS
    ]
    results = {
        "neighbors": space.neighbors("cider", k=5),
        "entailments": Table(
            ("narrower", "broader", "weeds_prec", "reversed"),
            scores,
            "a narrower word's contexts are included in the broader word's",
        ),
    }
    if as_json:
        emit(results, as_json)
    else:
        click.echo("\n\n".join(map(str, [f"{corpus}\n{space}", *results.values()])))
