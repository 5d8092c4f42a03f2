"""Truncated SVD against LAPACK, on small matrices (solved directly) and large ones (iterated)."""

import subprocess
import sys
from importlib.resources import files

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import lexspace as lx
from reference import dense
from strategies import names, weighted_matrices


def space_of(matrix):
    return lx.Space.from_matrix(matrix, names(matrix.shape[0]))


def skewed(height, width, seed=0):
    """Sparse and random, with a few heavy rows and columns, as in a corpus."""
    matrix = sparse.random_array((height, width), density=0.03, random_state=seed).toarray()
    scales = [np.arange(1, side + 1) ** -0.3 for side in (height, width)]
    return (matrix * np.outer(*scales)).astype(np.float32)


def with_spectrum(values, size=500):
    rng = np.random.default_rng(0)
    left, right = (np.linalg.qr(rng.normal(size=(size, len(values))))[0] for _ in range(2))
    return (left * values @ right.T).astype(np.float32)


@given(weighted_matrices(), st.sampled_from([0, 0.5, 1]))
def test_small_matrices_match_lapack(matrix, power):
    embedding = space_of(matrix).svd(10, power=power)
    vectors, values = dense.svd(matrix, 10, power)
    np.testing.assert_allclose(embedding.singular_values, values, rtol=1e-4)
    # Inner products do not depend on signs, or on the basis chosen for a repeated value.
    expected = vectors @ vectors.T
    found = embedding.vectors @ embedding.vectors.T
    np.testing.assert_allclose(found, expected, atol=1e-4 * np.abs(expected).max())


@pytest.mark.parametrize("shape", [(700, 700), (1100, 450), (450, 1100)])
@pytest.mark.parametrize("tolerance", [1e-3, 1e-9])
def test_large_matrices_meet_the_tolerance(shape, tolerance):
    matrix = skewed(*shape)
    matrix[5] = 0
    embedding = space_of(matrix).svd(20, tolerance=tolerance)
    vectors, values = dense.svd(matrix, 20, 0.5)
    np.testing.assert_allclose(embedding.singular_values, values, rtol=tolerance)
    vectors *= np.sign(vectors[np.abs(vectors).argmax(axis=0), np.arange(20)])
    np.testing.assert_allclose(embedding.vectors, vectors, atol=max(5 * tolerance, 1e-6))
    assert not embedding["w5"].any()


@pytest.mark.parametrize("shape", [(600, 450), (450, 600), (60, 40), (40, 60)])
@pytest.mark.parametrize("seed", [0, 1])
def test_words_outside_the_kept_components_get_zeros(shape, seed):
    main = skewed(*shape)
    main[-1] = 1e-6 * main[:20].sum(axis=0)  # A rare word: short, but real.
    vectors, values = dense.svd(main, 5, 0.5)
    strong, weak = [[2 * values[0]]], [[[0.999 * values[4]]], values[4] * np.full((2, 3), 0.3)]
    embedding = space_of(sparse.block_diag([main, strong, *weak])).svd(6, seed=seed, tolerance=1e-4)
    assert not embedding.vectors[-3:].any()
    lengths = np.linalg.norm(embedding.vectors[:-3], axis=1)
    assert lengths[-1] == pytest.approx((2 * values[0]) ** 0.5)
    assert lengths[-2] == pytest.approx(np.linalg.norm(vectors[-1]), rel=0.05)


@pytest.mark.parametrize("seed", [0, 1])
def test_stray_documents_are_not_neighbours(seed):
    text = files("lexspace").joinpath("text", "sample.txt").read_text("utf-8")
    corpus = lx.Corpus.from_texts([text, "zork blat zork blat", "quux frob quux frob"])
    embedding = corpus.count(min_count=1).weight("ppmi").svd(5, seed=seed)
    assert embedding.score("zork", "quux") == 0
    empty = {word for word in embedding.words if not embedding[word].any()}
    assert empty == {"zork", "blat", "quux", "frob"}


def test_a_steep_spectrum_keeps_its_small_values():
    matrix = with_spectrum(np.logspace(0, -5, 30))
    values = space_of(matrix).svd(25).singular_values
    np.testing.assert_allclose(values, dense.svd(matrix, 25, 1)[1], rtol=1e-3)


@pytest.mark.parametrize("scale", [1e-25, 1e25])
def test_the_scale_of_the_weights_does_not_matter(scale):
    matrix = skewed(500, 500)
    values = space_of(matrix * np.float32(scale)).svd(5).singular_values
    np.testing.assert_allclose(values / scale, dense.svd(matrix, 5, 1)[1], rtol=1e-3)


@pytest.mark.parametrize("scale", [1e-8, 1e10])
def test_the_scale_does_not_matter_where_most_values_are_wanted(scale):
    matrix = (scale * np.random.default_rng(0).normal(size=(250, 250))).astype(np.float32)
    values = space_of(matrix).svd(200).singular_values
    np.testing.assert_allclose(values, dense.svd(matrix, 200, 1)[1], rtol=1e-6)


def test_a_wide_matrix_of_low_rank_or_steep_spectrum():
    for values in ([3, 2, 1], np.logspace(0, -5, 30)):
        matrix = with_spectrum(values, 600)[:500]
        found = space_of(matrix).svd(25).singular_values
        np.testing.assert_allclose(found, dense.svd(matrix, 25, 1)[1], rtol=1e-3)


@pytest.mark.parametrize("size", [6, 500])
def test_there_are_no_columns_above_the_rank(size):
    embedding = space_of(with_spectrum([3, 2, 1], size)).svd(5, power=0)
    np.testing.assert_allclose(embedding.singular_values, [3, 2, 1], rtol=1e-5)
    np.testing.assert_allclose(embedding.vectors.T @ embedding.vectors, np.eye(3), atol=1e-5)


@pytest.mark.parametrize("rest", [np.ones(1900), np.linspace(1, 0.1, 1900)])
def test_every_copy_of_a_repeated_value_is_found(rest):
    diagonal = np.r_[np.full(100, 2.0), rest]
    embedding = space_of(sparse.diags_array(diagonal)).svd(105, power=0)
    np.testing.assert_allclose(embedding.singular_values, diagonal[:105], rtol=1e-3)
    np.testing.assert_allclose(embedding.vectors.T @ embedding.vectors, np.eye(105), atol=1e-3)


@pytest.mark.parametrize("scale", [1e-10, 1, 1e10])
@pytest.mark.parametrize("copies", [34, 40])
def test_a_value_repeated_more_often_than_a_block_is_wide(copies, scale):
    rest = np.r_[np.linspace(1, 0.9, 15), np.linspace(0.1, 0, 800)]
    diagonal = scale * np.r_[np.full(copies, 1.02), rest]
    values = space_of(sparse.diags_array(diagonal)).svd(45).singular_values
    np.testing.assert_allclose(values, diagonal[:45], rtol=1e-3)


def test_of_equally_large_entries_the_first_is_positive_and_no_zero_is_negative():
    vectors = space_of(np.array([[2, 0], [-2, 0], [0, -1], [0, 1]])).svd(2, power=0).vectors
    assert np.signbit(vectors).astype(int).tolist() == [[0, 0], [1, 0], [0, 0], [0, 1]]


def test_dim_may_be_far_above_the_size():
    assert space_of(np.eye(3)).svd(2**62).shape == (3, 3)


def test_an_identity_matrix():
    embedding = space_of(sparse.eye_array(1000)).svd(40)
    np.testing.assert_allclose(embedding.vectors.T @ embedding.vectors, np.eye(40), atol=1e-4)


def test_another_process_gets_the_same_vectors():
    make = "lx.Space.from_matrix([[3, 0, 0], [0, 2, 0], [0, 0, 1]], list('abc')).svd(2, power=1)"
    script = f"import lexspace as lx; print({make}.vectors.tolist())"
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert printed.stdout.strip() == "[[3.0, 0.0], [0.0, 2.0], [0.0, 0.0]]"


def test_threads_do_not_change_the_bytes():
    space = space_of(sparse.random_array((3000, 2500), density=0.04, random_state=1))
    runs = [space.svd(8, threads=threads, seed=3).vectors.tobytes() for threads in (1, 2, 5)]
    assert runs[0] == runs[1] == runs[2]
    assert space.svd(8, seed=4).vectors.tobytes() != runs[0]


def test_the_embedding_knows_how_it_was_made():
    settings = space_of(np.eye(3)).svd(2, seed=7).settings
    assert settings["svd"] == {"dim": 2, "power": 0.5, "seed": 7, "tolerance": 1e-3}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"dim": 0}, "at least 1"),
        ({"tolerance": 0}, "between 0 and 1"),
        ({"power": float("nan")}, "finite"),
        ({"power": 500}, "too large for float32"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(lx.InputError, match=message):
        space_of(3 * np.eye(3)).svd(**options)


def test_an_empty_space_and_too_many_dimensions_are_refused():
    with pytest.raises(lx.InputError, match="no weights"):
        space_of(np.zeros((2, 2))).svd(1)
    with pytest.raises(lx.LimitError, match="at most 5000"):
        space_of(sparse.eye_array(6000)).svd(6000)
