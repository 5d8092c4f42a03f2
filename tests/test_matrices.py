"""Matrices on their way from and to NumPy, SciPy and pandas."""

import gc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import lexspace as lx
import strategies
from tables import cells, count

FORMS = [np.asarray, np.asfortranarray, np.ndarray.tolist, sparse.csr_matrix] + [
    getattr(sparse, f"{layout}_array") for layout in ("csr", "csc", "coo", "lil", "dok", "dia")
]

both_kinds = pytest.mark.parametrize("kind", [lx.Counts, lx.Space])


@pytest.fixture(params=["whole counts", "fractional counts", "weights"])
def model(request):
    counts = count(
        "a b c a b d", 2, decay="flat" if request.param == "whole counts" else "harmonic"
    )
    return counts.weight("pmi") if request.param == "weights" else counts


@given(strategies.count_matrices(), st.sampled_from(FORMS), st.sampled_from([1, 0.1]))
def test_counts_come_back_unchanged(table, form, scale):
    counts = lx.Counts.from_matrix(form(table * scale), words=strategies.names(len(table)))
    np.testing.assert_array_equal(counts.to_scipy().toarray(), table * scale)


@given(strategies.weighted_matrices(), st.sampled_from(FORMS))
def test_weights_come_back_unchanged(table, form):
    space = lx.Space.from_matrix(form(table), words=strategies.names(len(table)))
    np.testing.assert_array_equal(space.to_scipy().toarray(), table, strict=True)


@pytest.mark.parametrize("value", [2**24 + 1, 2**32 + 1, 2**53 + 1])
def test_large_counts_are_not_rounded(value):
    counts = lx.Counts.from_matrix([[value, 1]], words=["a"], contexts=["x", "y"])
    assert cells(counts) == {("a", "x"): value, ("a", "y"): 1}
    assert counts["a", "x"] == value


def test_exported_counts_do_not_wrap_in_arithmetic():
    matrix = count("a b").to_scipy()
    assert (matrix - 2 * matrix).min() == -1


@both_kinds
def test_the_callers_order_is_kept(kind):
    model = kind.from_matrix([[1, 0], [5, 9]], words=["z", "a"], contexts=["y", "b"])
    assert (model.words, model.contexts, model["a", "b"]) == (["z", "a"], ["y", "b"], 9)


@both_kinds
def test_a_dict_of_words_gives_each_its_row(kind):
    assert kind.from_matrix([[1], [2]], words={"b": 1, "a": 0}).words == ["a", "b"]


@both_kinds
def test_a_set_of_words_has_no_order(kind):
    with pytest.raises(lx.UsageError, match="set"):
        kind.from_matrix([[1], [2]], words={"a", "b"})


@both_kinds
def test_a_data_frame_brings_its_names(kind):
    frame = pd.DataFrame([[1, 0], [5, 9]], index=["z", "a"], columns=["y", "b"])
    triples = kind.from_matrix(frame).to_pandas().to_numpy().tolist()
    assert triples == [["z", "y", 1], ["a", "y", 5], ["a", "b", 9]]


@both_kinds
def test_incoming_cells_are_summed_and_sorted_in_a_copy(kind):
    given = sparse.csr_array((np.int8([100, 2, 100, 0]), [2, 0, 2, 1], [0, 4]), shape=(1, 3))
    matrix = kind.from_matrix(given, words=["a"]).to_scipy()
    assert (matrix.indices.tolist(), matrix.data.tolist()) == ([0, 2], [2, 200])
    assert given.indices.tolist() == [2, 0, 2, 1]


@both_kinds
def test_later_edits_to_the_source_change_nothing(kind):
    given = sparse.csr_array(np.float32([[1, 2]]))
    model = kind.from_matrix(given, words=["a"])
    given.data[:] = 7
    assert model.to_scipy().data.tolist() == [1, 2]


@both_kinds
@pytest.mark.parametrize("layout", [sparse.csr_array, sparse.csc_array])
@pytest.mark.parametrize("index", [2, -1, 10**6])
def test_an_index_out_of_range_is_refused(kind, layout, index):
    given = layout(([1.0, 1.0], [0, index], [0, 1, 2]), shape=(2, 2))
    with pytest.raises(lx.InputError, match="not valid"):
        kind.from_matrix(given, words=["a", "b"])


@both_kinds
@pytest.mark.parametrize(
    ("matrix", "words", "message"),
    [
        ([[1, np.nan]], ["a"], "NaN"),
        ([[1, np.inf]], ["a"], "infinity"),
        ([1, 2], ["a"], "two dimensions"),
        ([[1, 2], [3]], ["a", "b"], "not valid"),
        ([["1"]], ["a"], "real numbers"),
        ([[1j]], ["a"], "real numbers"),
        ([[1], [2]], ["a"], "shape"),
        ([[1], [2]], ["twice", "twice"], "twice"),
    ],
)
def test_a_bad_matrix_is_refused(kind, matrix, words, message):
    with pytest.raises(lx.InputError, match=message):
        kind.from_matrix(matrix, words=words)


def test_negative_counts_are_refused():
    with pytest.raises(lx.InputError, match="negative"):
        lx.Counts.from_matrix([[1, -1]], words=["a"])


def test_repeated_cells_do_not_wrap():
    with pytest.raises(lx.LimitError):
        lx.Counts.from_matrix(sparse.coo_array(([2**62] * 5, ([0] * 5, [0] * 5))), words=["a"])


def test_a_weight_that_rounds_to_zero_is_not_stored():
    assert lx.Space.from_matrix([[1e-60, 1]], words=["a"]).nnz == 1


def test_weights_beyond_float32_are_refused():
    with pytest.raises(lx.InputError, match="float32"):
        lx.Space.from_matrix([[1e39]], words=["a"])


@pytest.mark.parametrize("copy", [True, False])
def test_exports_are_canonical(model, copy):
    matrix = model.to_scipy(copy=copy)
    assert type(matrix) is sparse.csr_array
    assert matrix.indices.dtype == matrix.indptr.dtype == np.int32
    rebuilt = sparse.csr_array((matrix.data, matrix.indices, matrix.indptr), model.shape, copy=True)
    rebuilt.check_format(full_check=True)
    assert rebuilt.has_canonical_format
    np.testing.assert_allclose((matrix @ matrix.T).toarray(), matrix @ matrix.toarray().T, 1e-6)


def test_an_export_may_be_edited(model):
    before = cells(model)
    matrix = model.to_scipy()
    matrix.data[:] = 0
    matrix.eliminate_zeros()
    assert matrix.nnz == 0
    assert cells(model) == before


def test_a_shared_export_is_read_only(model):
    matrix = model.to_scipy(copy=False)
    for array in (matrix.data, matrix.indices):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 1
        with pytest.raises(ValueError, match="WRITEABLE"):
            array.flags.writeable = True


def test_a_shared_export_copies_no_cell():
    # Counts with a decay are left out: they are held as exact fractions, and rounded on export.
    for model in (count("a b c"), count("a b c").weight("pmi")):
        first, second = model.to_scipy(copy=False), model.to_scipy(copy=False)
        assert np.shares_memory(first.data, second.data)
        assert np.shares_memory(first.indices, second.indices)


def test_a_shared_export_outlives_its_model(model, tmp_path):
    model.save(tmp_path / "model.lex")
    matrix = lx.load(tmp_path / "model.lex").to_scipy(copy=False)
    gc.collect()
    np.testing.assert_array_equal(matrix.toarray(), model.to_scipy().toarray())


def test_words_cannot_be_changed(model):
    with pytest.raises(TypeError, match="copy"):
        model.words.sort()
