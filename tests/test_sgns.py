"""Skip-gram: its gradient, what it learns, and its promises about seeds and lines."""

from functools import partial

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace import _core
from reference import dense

QUICK = {"dim": 20, "subsample": 0, "min_count": 1, "threads": 1}


@pytest.fixture(scope="module")
def topics():
    """Short lines, each of words from one of five topics: a0 to a9, b0 to b9, and so on."""
    rng = np.random.default_rng(0)
    lines = [[f"{t}{n}" for n in rng.integers(10, size=4)] for t in rng.choice(list("abcde"), 5000)]
    return lx.Corpus.from_tokens(lines)


@given(st.integers(1, 16), st.integers(1, 6), st.integers(1, 35), st.sampled_from([0.1, 1, 3]))
def test_a_step_follows_the_gradient(inputs, outputs, dim, scale):
    rng = np.random.default_rng(dim)
    first, second = (rng.normal(0, scale, (n, dim)).astype(np.float32) for n in (inputs, outputs))
    x, y = first.astype(np.float64), second.astype(np.float64)
    loss = _core.sgns_step(first, second, 0.5, 1)
    assert loss == pytest.approx(dense.sgns_loss(x, y), rel=1e-4, abs=1e-5)
    slopes = (
        dense.gradient(lambda x: dense.sgns_loss(x, y), x),
        dense.gradient(lambda y: dense.sgns_loss(x, y), y),
    )
    np.testing.assert_allclose(first, x - 0.5 * slopes[0], atol=2e-4)
    np.testing.assert_allclose(second, y - 0.5 * slopes[1], atol=2e-4)


@given(st.integers(1, 16), st.integers(2, 6), st.integers(1, 35))
def test_a_weighted_negative_sample_counts_as_several(inputs, outputs, dim):
    rng = np.random.default_rng(dim)
    first, second = (rng.normal(size=(n, dim)).astype(np.float32) for n in (inputs, outputs))
    x, y = first.astype(np.float64), np.vstack([second, second[1:], second[1:]]).astype(np.float64)
    _core.sgns_step(first, second, 0.5, 3)
    slope = dense.gradient(lambda x: dense.sgns_loss(x, y), x)
    np.testing.assert_allclose(first, x - 0.5 * slope, atol=2e-4)


@given(st.integers(0, 6), st.integers(1, 6), st.integers(1, 35), st.sampled_from([1, 2]))
def test_a_phrase_descends_the_loss_of_each_word_in_turn(contexts, negatives, dim, weight):
    rng = np.random.default_rng(dim)
    vector, outputs = (
        rng.normal(size=n).astype(np.float32) for n in (dim, (contexts + negatives, dim))
    )
    expected = vector[None].astype(np.float64)
    _core.sgns_phrase_step(vector, outputs, contexts, 0.02, weight)
    for place, output in enumerate(outputs.astype(np.float64)):
        # A first row of zeros, which has no gradient, makes the next a negative sample.
        rows = np.array(
            [output] if place < contexts else [0 * output] + [output] * contexts * weight
        )
        expected -= 0.02 * dense.gradient(partial(dense.sgns_loss, outputs=rows), expected)
    np.testing.assert_allclose(vector, expected[0], atol=2e-4)


@pytest.mark.parametrize("options", [{}, {"threads": 2}, {"negatives": 13, "window": 30}])
def test_words_of_a_topic_end_up_together(topics, options):
    embedding = lx.train_sgns(topics, **QUICK | options)
    for word, found in zip(embedding, embedding.neighbors_many(embedding, 9), strict=True):
        assert {other[0] for other in found.words} == {word[0]}


def test_the_loss_starts_at_chance_and_falls(topics):
    untrained = lx.train_sgns(topics, epochs=1, learning_rate=1e-9, **QUICK).settings["loss"]
    # One true word and five negatives, of which one in fifty is the word itself and is skipped.
    assert untrained == [pytest.approx((1 + 5 * 0.98) * np.log(2), rel=0.01)]
    loss = lx.train_sgns(topics, epochs=3, **QUICK).settings["loss"]
    assert len(loss) == 3
    assert loss[2] < loss[0] < untrained[0]


def test_vectors_start_evenly_spread_around_zero(topics):
    start = lx.train_sgns(topics, epochs=1, learning_rate=1e-30, **QUICK).vectors * QUICK["dim"]
    assert np.quantile(start, [0, 0.25, 0.5, 0.75, 1]) == pytest.approx(
        [-1, -0.5, 0, 0.5, 1], abs=0.1
    )


@pytest.mark.parametrize(("length", "window"), [(2, 5), (3, 1), (7, 4), (61, 20)])
def test_rates_and_windows_add_up_as_in_the_reference(length, window):
    corpus, rate = lx.Corpus.from_tokens([["a"] * length] * (9000 // length)), 4e-4 / length**0.7
    options = QUICK | {"dim": 1, "window": window, "epochs": 2}
    start = lx.train_sgns(corpus, learning_rate=1e-30, **options)["a"][0]
    trained = lx.train_sgns(corpus, learning_rate=rate, **options)
    tokens = trained.frequencies[0]
    vector, losses = dense.lone_word_training(start, length, window, tokens, 2, rate)
    assert trained["a"][0] == pytest.approx(vector, rel=0.01)
    assert trained.settings["loss"] == pytest.approx(losses, rel=0.05)


@pytest.mark.parametrize("word", range(6))
def test_negative_samples_follow_the_smoothed_frequencies(word):
    frequencies, negatives = np.array([3000, 2500, 1200, 500, 200, 100]), 5000
    # Only one word has neighbours, and its loss is ln 2 for each sample that is another word.
    alone = np.repeat(range(6), frequencies - 100 * (np.arange(6) == word))
    corpus = lx.Corpus.from_ids([*alone[:, None], *[[word, word]] * 50], list("abcdef"))
    options = QUICK | {"dim": 1, "epochs": 1, "learning_rate": 1e-30, "negatives": negatives}
    (loss,) = lx.train_sgns(corpus, **options).settings["loss"]
    share = frequencies[word] ** 0.75 / (frequencies**0.75).sum()
    assert 1 - (loss / np.log(2) - 1) / negatives == pytest.approx(share, abs=0.012)


def test_each_word_gets_fresh_negative_samples():
    corpus = lx.Corpus.from_tokens([["a", "a"]] * 4000 + [["b"]] * 8000)
    options = QUICK | {"dim": 1, "epochs": 1, "learning_rate": 1e-30, "negatives": 1}
    (loss,) = lx.train_sgns(corpus, **options).settings["loss"]
    assert loss / np.log(2) == pytest.approx(1.5, abs=0.1)


def test_one_thread_is_reproducible(topics):
    runs = [lx.train_sgns(topics, seed=seed, **QUICK).vectors.tobytes() for seed in (1, 1, 2)]
    assert runs[0] == runs[1] != runs[2]


def test_windows_stay_within_lines():
    corpus = lx.Corpus.from_texts(["a\nb\nc\n" * 20])
    with pytest.raises(lx.InputError, match="no two words"):
        lx.train_sgns(corpus, **QUICK)
    assert lx.train_sgns(corpus, within="document", **QUICK).words == ["a", "b", "c"]


def test_the_vocabulary_is_the_one_that_counting_gives():
    corpus, terms = lx.sample_corpus(), lx.Terms(stop_words="english", stem="english")
    embedding = lx.train_sgns(corpus, dim=4, epochs=1, min_count=3, terms=terms)
    counts = corpus.count(min_count=3, terms=terms)
    assert embedding.words == counts.words
    assert np.array_equal(embedding.frequencies, counts.frequencies)
    assert embedding.words[0].upper() in embedding


def test_gensim_loads_the_export(topics, tmp_path):
    embedding = lx.train_sgns(topics, epochs=1, **QUICK)
    embedding.to_word2vec(tmp_path / "v.bin")
    loaded = KeyedVectors.load_word2vec_format(tmp_path / "v.bin", binary=True)
    assert loaded.similarity("a0", "b0") == pytest.approx(embedding.score("a0", "b0"), abs=1e-6)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dim": 10**9}, "between 1 and 10000"),
        ({"window": 0}, "at least 1"),
        ({"subsample": -1}, "subsample"),
        ({"learning_rate": 0}, "above 0"),
        ({"learning_rate": 100}, "diverged"),
        ({"min_count": 10**6}, "lower min_count"),
    ],
)
def test_bad_options(topics, options, message):
    with pytest.raises(lx.InputError, match=message):
        lx.train_sgns(topics, **QUICK | options)


def test_text_is_not_a_corpus():
    with pytest.raises(lx.UsageError, match="Corpus"):
        lx.train_sgns([["a", "b"]])
