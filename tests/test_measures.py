"""Scoring pairs: against the reference, the lectures' tables and other libraries."""

import pickle
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial import distance
from sklearn.metrics import pairwise

import lexspace as lx
from lexspace.measures import DISTANCES, MEASURES
from reference import measures as reference
from strategies import names, weighted_matrices

LECTURE = [[1, 0, 0], [0, 0, 10], [0, 0, 20], [0, 10, 10], [20, 20, 20]]
TABLES = {
    "weeds_prec": "1 0 0 0 1 | 0 1 1 1 1 | 0 1 1 1 1 | 0 1/2 1/2 1 1 | 1/3 1/3 1/3 2/3 1",
    "clarke_de": "1 0 0 0 1 | 0 1 1 1 1 | 0 1/2 1 1/2 1 | 0 1/2 1/2 1 1 | 1/60 1/6 1/3 1/3 1",
    "apinc_potts": """1/2 0 0 0 1/4 | 0 1/2 1/2 1/6 1/12 | 0 1/2 1/2 1/6 1/12 |
        0 1/4 1/4 1/2 1/4 | 1/2 1/6 1/6 5/18 1/2""",
    "apinc": """1/2 0 0 0 3/4 | 0 1/2 1/2 1/3 1/4 | 0 1/2 1/2 1/3 1/4 |
        0 1/8 1/8 1/2 3/8 | 1/6 1/18 1/18 5/27 1/2""",
}


def space_of(matrix):
    return lx.Space.from_matrix(matrix, words=names(len(matrix)))


def all_scores(space, measure, **options):
    return space.score_matrix(space.words, space.words, measure, **options)


@pytest.fixture(scope="module")
def large():
    """Long rows of uneven length with many ties, and enough work for several threads."""
    random = np.random.default_rng(0)
    matrix = random.normal(1, 1, (60, 3000)).round(2).astype(np.float32)
    return matrix * (random.random(matrix.shape) < random.random((60, 1)))


def test_the_reference_has_the_same_measures():
    assert set(MEASURES) == set(reference.MEASURES)
    assert DISTANCES == reference.SMALLEST_FIRST


@pytest.mark.parametrize("measure", MEASURES)
@given(matrix=weighted_matrices())
def test_scores_match_the_reference(measure, matrix):
    expected = reference.score_matrix(matrix, measure)
    np.testing.assert_allclose(all_scores(space_of(matrix), measure), expected, 1e-9, 1e-10)


@pytest.mark.parametrize("measure", MEASURES)
@settings(max_examples=settings().max_examples // 5)
@given(seed=st.integers(0, 2**32), spread=st.integers(1, 150), lowest=st.sampled_from([-1, 0]))
def test_long_rows_match_the_reference_however_far_apart_their_cells(measure, seed, spread, lowest):
    random = np.random.default_rng(seed)
    matrix = random.uniform(lowest, 2, (4, 90)).astype(np.float32)
    matrix *= random.random(matrix.shape) < random.random((4, 1)) + 0.1
    columns = random.integers(1, spread + 1, 90).cumsum() - 1
    wide = np.zeros((4, columns[-1] + 1), np.float32)
    wide[:, columns] = matrix
    space = space_of(wide)
    scores = space.score_pairs(product(space.words, repeat=2), measure).reshape(4, 4)
    np.testing.assert_allclose(scores, reference.score_matrix(matrix, measure), 1e-9, 1e-7)


@pytest.mark.parametrize("measure", ["weeds_prec", "weeds_rec", "clarke_de", "apinc"])
def test_a_few_pairs_of_many_words_keep_their_direction(measure):
    matrix = np.tril(np.random.default_rng(0).uniform(1, 2, (400, 40)), 3).astype(np.float32)
    chosen = [0, 399, 7]
    pairs = product([f"w{row}" for row in chosen], repeat=2)
    scores = space_of(matrix).score_pairs(pairs, measure).reshape(3, 3)
    np.testing.assert_allclose(scores, reference.score_matrix(matrix[chosen], measure), 1e-9, 1e-7)


@pytest.mark.parametrize("measure", ["slqs", "apsyn"])
@given(matrix=weighted_matrices())
def test_top_limits_the_features(measure, matrix):
    space = space_of(matrix)
    for top in (1, 2, 3):
        expected = reference.score_matrix(matrix, measure, top=top)
        np.testing.assert_allclose(all_scores(space, measure, top=top), expected, 1e-9, 1e-10)


@pytest.mark.parametrize("measure", MEASURES)
def test_long_rows_match_the_reference(measure, large):
    expected = reference.score_matrix(large[:5], measure)
    np.testing.assert_allclose(all_scores(space_of(large[:5]), measure), expected, 1e-9, 1e-10)


@pytest.mark.parametrize("measure", MEASURES)
def test_a_pair_gets_the_same_bits_however_it_is_asked(measure, large):
    space = space_of(large)
    pairs = list(product(space.words, repeat=2))
    batch = space.score_pairs(pairs, measure, threads=1)
    space_of(large[::-1]).score("w0", "w1", measure)
    assert [space.score(u, v, measure) for u, v in pairs[::37]] == batch[::37].tolist()
    np.testing.assert_array_equal(space.score_pairs(pairs[::-1], measure, threads=3), batch[::-1])
    np.testing.assert_array_equal(all_scores(space, measure).ravel(), batch)
    np.testing.assert_array_equal(
        all_scores(pickle.loads(pickle.dumps(space)), measure).ravel(), batch
    )


@pytest.mark.parametrize("measure", TABLES)
def test_the_lectures_tables(measure):
    expected = [[float(Fraction(it)) for it in row.split()] for row in TABLES[measure].split("|")]
    np.testing.assert_allclose(all_scores(space_of(LECTURE), measure), expected, atol=1e-12)


@pytest.mark.parametrize(
    ("measure", "expected"),
    [("apinc", 0.7), ("lin", 10 / 13), ("balapinc", 0.73380), ("invcl", 0.83666)],
)
def test_the_worked_pair(measure, expected):
    space = space_of([[2, 1, 0, 0], [4, 3, 2, 1]])
    assert space.score("w0", "w1", measure) == pytest.approx(expected, abs=5e-6)


def test_other_libraries_agree(large):
    rows = np.maximum(large[:6], 0).astype(np.float64)
    space, shares = space_of(rows), rows / rows.sum(axis=1, keepdims=True)
    expected = {
        "cosine": pairwise.cosine_similarity(rows),
        "euclidean": distance.cdist(rows, rows),
        "dice": 1 - distance.cdist(rows, rows, "braycurtis"),
        "jensen_shannon": distance.cdist(rows, rows, "jensenshannon") ** 2,
        "skew": [[stats.entropy(p, 0.99 * q + 0.01 * p) for q in shares] for p in shares],
    }
    for measure, scores in expected.items():
        np.testing.assert_allclose(all_scores(space, measure), scores, atol=1e-10)


def test_nltk_agrees_on_jaccard(large):
    from nltk.metrics import jaccard_distance

    u, v = (set(np.flatnonzero(row)) for row in large[:2])
    score = space_of(large != 0).score("w0", "w1", "jaccard")
    assert score == pytest.approx(1 - jaccard_distance(u, v))


def test_a_row_against_itself_is_exact(large):
    space = space_of(large)
    same = [(word, word) for word in space.words]
    for measure in ("weeds_prec", "clarke_de", "lin", "cosine", "jaccard", "dice"):
        assert set(space.score_pairs(same, measure)) == {1}
    for measure in ("invcl", *DISTANCES):
        assert set(space.score_pairs(same, measure)) == {0}


@pytest.mark.parametrize("measure", MEASURES)
def test_no_score_is_minus_zero(measure):
    assert str(space_of([[1, 0], [0, 1]]).score("w0", "w1", measure)) != "-0.0"


def test_unknown_words():
    space, pairs = space_of(LECTURE), [("w0", "w4"), ("w0", "nothing")]
    with pytest.raises(lx.UnknownWordError, match="nothing"):
        space.score_pairs(pairs, "clarke_de")
    np.testing.assert_array_equal(space.score_pairs(pairs, "clarke_de", missing="nan"), [1, np.nan])


def test_no_pairs_give_no_scores():
    space = space_of(LECTURE)
    assert space.score_pairs([], "lin").shape == (0,)
    assert space.score_matrix(["w0"], [], "lin").shape == (1, 0)


def test_bad_measures_are_refused():
    space = space_of(LECTURE)
    with pytest.raises(lx.InputError, match=r"unknown measure 'weeds'.*weeds_prec"):
        space.score("w0", "w1", "weeds")
    with pytest.raises(lx.InputError, match="top belongs to"):
        space.score("w0", "w1", "lin", top=3)
    with pytest.raises(lx.UsageError, match="must return a number"):
        space.score("w0", "w1", lambda u, v: None)


@given(matrix=weighted_matrices())
def test_a_row_has_weights_and_ranks(matrix):
    row, stored = space_of(matrix).row("w0"), np.flatnonzero(matrix[0])
    np.testing.assert_array_equal(row.to_numpy(), matrix[0])
    np.testing.assert_array_equal(row.ranks, reference.ranks(matrix[0][stored]))
    assert row.to_dict() == {str(column): matrix[0][column] for column in stored}


def test_your_own_measure_stands_wherever_one_is_named():
    def precision(u, v):
        return u.weights[u.shared(v)[0]].sum() / u.weights.sum()

    space = space_of(LECTURE)
    expected = all_scores(space, "weeds_prec")
    assert space.score("w3", "w1", precision) == 0.5
    np.testing.assert_allclose(all_scores(space, precision), expected, 1e-6)
    scores = space.score_pairs([("w3", "w1"), ("w3", "?")], precision, missing="nan")
    np.testing.assert_array_equal(scores, [0.5, np.nan])


def test_a_row_of_another_space_needs_the_same_contexts():
    space = space_of(LECTURE)
    assert space.score(space_of([[0, 5, 5]]).row("w0"), "w1", "weeds_prec") == 0.5
    with pytest.raises(lx.InputError, match="other contexts"):
        space.score(space_of([[1, 1]]).row("w0"), "w1", "cosine")


@pytest.mark.parametrize("measure", ["cosine", "euclidean", "lin", "jaccard", "jensen_shannon"])
def test_symmetric_measures_are_symmetric_to_the_bit(measure, large):
    scores = all_scores(space_of(large), measure)
    np.testing.assert_array_equal(scores, scores.T)


@pytest.mark.parametrize("shape", [(96, 96), (130, 130), (97, 300), (300, 97)])
@pytest.mark.parametrize("seed", range(3))
def test_a_large_matrix_of_cosines_has_the_bits_of_its_pairs(shape, seed):
    random = np.random.default_rng(seed)
    matrix = random.normal(size=(200, 700)) * (random.random((200, 700)) < random.random((200, 1)))
    matrix[::17] = 0
    space = lx.Space.from_matrix(matrix, words=map(str, range(200)))
    first, second = (random.choice(space.words, size).tolist() for size in shape)
    second = first if shape == (130, 130) else second
    pairs = space.score_pairs([(u, v) for u in first for v in second], "cosine")
    assert space.score_matrix(first, second, "cosine").tobytes() == pairs.tobytes()
