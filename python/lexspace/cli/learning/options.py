"""Options that the learning commands share, and saving what they learn."""

from collections.abc import Iterable
from pathlib import Path

import click

from ...predictor import CLASSIFIERS
from ..output import keep_inputs
from ..reading import options

training_options = options(
    click.option("--classifier", type=click.Choice(CLASSIFIERS), default="logistic"),
    click.option("--hidden", type=int, default=32, help="The network's hidden units."),
    click.option("-c", "c", type=float, help="Higher values fit the examples more closely."),
    click.option("--folds", type=int, default=5, help="For cross-validation; 0 skips it."),
    click.option("--seed", type=int, default=0),
)
table_options = options(
    click.option("--separator", help="A character, 'tab' or 'space'. Default: from the file."),
    click.option("--encoding", default="utf-8", help="The files' encoding."),
)


def protect(outputs: Iterable[Path | None], inputs: Iterable[Path | str | None]) -> None:
    """Refuse to write over an input, or over what a model folder was built with."""
    given = [Path(it) for it in inputs if it]
    built = [
        it / f"{kind}.lex" for it in given for kind in ("corpus", "counts", "space", "embedding")
    ]
    keep_inputs([it for it in outputs if it], given + built)
