"""The options that the learning commands share."""

import click

from ..._base.predictor import CLASSIFIERS
from ...lexicon import Lexicon
from ..options import options, options_of, seed_option

_option = options_of(Lexicon.grow)

training_options = options(
    _option("--classifier", type=click.Choice(CLASSIFIERS), help="What to fit."),
    _option("--hidden", help="The network's hidden units."),
    click.option("-c", "c", type=float, help="Higher values fit the examples more closely."),
    _option("--folds", help="For cross-validation; 0 skips it."),
    seed_option,
)
