"""`min_score` only shortens a hypernymy search's list."""

import pytest

import lexspace as lx


@pytest.fixture(scope="module")
def model():
    return lx.Hypernymy.fit(lx.sample_corpus())


@pytest.mark.parametrize("min_score", [0.001, 0.005, 0.02, 0.2])
@pytest.mark.parametrize("query", ["poodle", "animal"])
def test_every_answer_that_reaches_min_score_is_listed(model, query, min_score):
    for search in (model.broader, model.narrower):
        scores = search(query, 1000, min_score=0).scores
        expected = [score for score in scores if score >= min_score]
        assert sorted(search(query, 1000, min_score=min_score).scores, reverse=True) == expected
