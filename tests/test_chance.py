"""What `compare` reports where nothing has changed."""

import numpy as np
import pytest

import lexspace as lx
from strategies import names


@pytest.mark.parametrize("periods", [2, 8])
def test_scores_are_centred_on_zero_and_in_units_of_noise(periods):
    ids = np.random.default_rng(0).integers(400, size=(periods, 160 // periods, 150))
    series = {label: lx.Corpus.from_ids(part, names(400)) for label, part in enumerate(ids)}
    scores = list(lx.compare(series).scores.values())
    assert np.median(scores) == pytest.approx(0, abs=0.12)
    assert 0.5 < np.std(scores) < 1
