"""Weights, against the reference and against other libraries."""

import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from nltk.metrics import BigramAssocMeasures as Nltk
from scipy import stats

import lexspace as lx
import strategies
from lexspace.counting.counts import WEIGHTS
from reference import weights as reference
from tables import count

tables = strategies.count_matrices()
factors = st.lists(st.integers(1, 10**6), min_size=1, max_size=6)
pmi_options = st.fixed_dictionaries(
    {
        "context_power": st.sampled_from([1.0, 0.75, 0.5]),
        "shift": st.sampled_from([1.0, 0.5, 2, 5]),
        "discount": st.booleans(),
    }
)


def counts_of(table):
    return lx.Counts.from_matrix(table, words=strategies.names(len(table)))


def weighted(table, name, **options):
    return counts_of(table).weight(name, **options).to_scipy().toarray()


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=1e-5, atol=1e-6)


@pytest.mark.parametrize("name", reference.WEIGHTS)
@given(tables, st.sampled_from([1, 1, 0.125]))
def test_weights_match_the_reference(name, table, scale):
    assert_close(weighted(table * scale, name), reference.weight(table * scale, name))


@pytest.mark.parametrize("name", reference.WEIGHTS)
def test_weights_of_real_counts_match_the_reference(name):
    counts = lx.sample_corpus().count(lx.Window(3, decay="harmonic"), min_count=2, max_contexts=300)
    space = counts.weight(name)
    assert (space.words, space.contexts) == (counts.words, counts.contexts)
    assert space.to_scipy().dtype == np.float32
    assert_close(space.to_scipy().toarray(), reference.weight(counts.to_scipy().toarray(), name))


@pytest.mark.parametrize("name", ["pmi", "ppmi"])
@given(tables, pmi_options)
def test_pmi_options_match_the_reference(name, table, options):
    assert_close(weighted(table, name, **options), reference.weight(table, name, **options))


@given(tables, pmi_options)
def test_ppmi_stores_only_positive_weights(table, options):
    assert (counts_of(table).weight("ppmi", **options).to_scipy().data > 0).all()


@given(factors, factors)
def test_rounding_invents_no_feature(rows, columns):
    independent = np.outer(rows, columns)
    assert counts_of(independent).weight("ppmi").nnz == 0
    assert not weighted(independent, "pmi").any()


def test_rounding_loses_no_feature():
    n = 10**9
    weights = weighted([[n + 1, n], [n, n + 1]], "ppmi")
    np.testing.assert_allclose(weights, np.eye(2) * math.log1p(1 / (2 * n + 1)), rtol=1e-4)


@pytest.mark.parametrize(
    ("name", "measure"),
    [
        ("pmi", lambda *cell: Nltk.pmi(*cell) * math.log(2)),
        ("t_score", Nltk.student_t),
        ("log_dice", lambda *cell: 14 + math.log2(Nltk.dice(*cell))),
    ],
)
@given(tables)
def test_weights_match_nltk(name, measure, table):
    weights = weighted(table, name)
    for i, j in np.argwhere(table):
        margins = table[i].sum(), table[:, j].sum()
        assert_close(weights[i, j], measure(table[i, j], margins, table.sum()))


@pytest.mark.parametrize(
    ("name", "statistic"), [("chi_square", "pearson"), ("log_likelihood", "log-likelihood")]
)
@given(st.lists(st.integers(1, 500), min_size=4, max_size=4))
def test_test_statistics_match_scipy(name, statistic, values):
    table = np.reshape(values, (2, 2))
    test = stats.chi2_contingency(table, correction=False, lambda_=statistic)
    assert_close(weighted(table, name), test.statistic * np.sign(table - test.expected_freq))


@given(tables)
def test_log_entropy_matches_scipy(table):
    table = table[table.any(axis=1)]
    assume(table.shape[1] > 1)
    factor = 1 - stats.entropy(table, base=table.shape[1], axis=1)
    assert_close(weighted(table, "log_entropy"), np.log1p(table) * factor[:, None])


def test_pmi_of_an_integer_matrix():
    assert_close(weighted([[0, 1], [1, 0]], "pmi"), [[0, math.log(2)], [math.log(2), 0]])


def test_log_likelihood_counts_the_diagonal():
    counts = count("a a a a a a b", 2)
    assert counts.to_scipy().toarray().tolist() == [[18, 2], [2, 0]]
    assert counts.weight("log_likelihood")["a", "b"] == pytest.approx(0.40067, abs=1e-5)


@pytest.mark.parametrize(("name", "value"), [("npmi", 1), ("chi_square", 0), ("log_dice", 14)])
def test_a_table_of_one_cell(name, value):
    assert weighted([[7]], name).tolist() == [[value]]


def test_a_large_vocabulary_stays_sparse():
    corpus = lx.Corpus.from_tokens([f"a{i}", f"b{i}"] for i in range(100_000))
    weights = corpus.count(lx.Window(1), min_count=1).weight("ppmi").to_scipy().data
    assert_close(weights, np.full(200_000, math.log(200_000)))


def test_the_sample_text_gives_the_lectures_entailments():
    space = lx.sample_corpus().count(lx.Window(2), min_count=2).weight("ppmi")
    for pair in [("poodle", "dog"), ("dog", "animal")]:
        assert space.score(*pair, "weeds_prec") > space.score(*reversed(pair), "weeds_prec")


@pytest.mark.parametrize("name", WEIGHTS)
@pytest.mark.parametrize("window", [lx.Window(2), lx.Window(left=3, right=1, decay="harmonic")])
def test_long_rows_of_a_counted_text(name, window):
    counts = lx.sample_corpus().count(window)
    expected = reference.weight(counts.to_scipy().toarray(), name)
    actual = counts.weight(name).to_scipy()
    np.testing.assert_allclose(actual.toarray(), expected, rtol=1e-5, atol=1e-7)
    assert actual.data.all()


@pytest.mark.parametrize("name", ["pmi", "ppmi"])
@given(pmi_options)
def test_pmi_options_on_fractional_counts(name, options):
    counts = count("a b c a b d a a c e b", 3, decay="harmonic")
    expected = reference.weight(counts.to_scipy().toarray(), name, **options)
    assert_close(counts.weight(name, **options).to_scipy().toarray(), expected)


def test_logarithms_are_right_to_the_last_bit_of_float32():
    table = np.geomspace(1e-3, 1e6, 5000)[None]
    np.testing.assert_allclose(weighted(table, "log"), reference.weight(table, "log"), rtol=6.1e-8)


@pytest.mark.parametrize("table", [[[1, 1], [1, 1]], [[2, 2, 2], [1, 2, 3]], [[1, 2], [2, 1]]])
def test_a_weight_of_zero_is_not_stored(table):
    assert counts_of(table).weight("pmi").nnz == np.count_nonzero(weighted(table, "pmi"))


def test_a_weight_past_float32_is_refused():
    with pytest.raises(lx.InputError, match="too large for float32"):
        weighted([[1e-50, 0], [0, 9e18]], "ratio")


@pytest.mark.parametrize(
    ("name", "options"),
    [("log", {"shift": 2}), ("ppmi", {"shift": 0}), ("ppmi", {"context_power": -1})],
)
def test_options_that_make_no_sense_are_refused(name, options):
    with pytest.raises(lx.InputError, match=next(iter(options))):
        weighted([[1]], name, **options)


@pytest.mark.parametrize("name", ["ppmi", "t_score"])
def test_an_inferred_row_is_weighted_as_one_more_row_of_the_counts(name):
    counts = count("a b c a b d a a c e b", 1)
    new = [{"a": 2, "d": 1, "e": 1}.get(context, 0) for context in counts.contexts]
    expected = reference.weight(np.vstack([counts.to_scipy().toarray(), new]), name)[-1]
    assert_close(counts.weight(name).infer("x", ["a x d", "e x a"]).to_numpy(), expected)
