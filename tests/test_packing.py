"""A model's counts and weights come back from its folder bit for bit, though they are packed."""

import os
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from safetensors.numpy import load_file

import lexspace as lx
from lexspace.counting.counts import WEIGHTS
from lexspace.models.restoring import restore

CORPUS = lx.sample_corpus()


def repacked(part):
    record = part._record(packed=True)
    return restore(type(record).from_bytes(record.to_bytes()))


def assert_comes_back(part):
    # A pickle holds every array, unpacked.
    assert pickle.dumps(repacked(part)) == pickle.dumps(part)


@pytest.fixture(scope="module")
def large():
    """Counts with many runs of rows, some longer than a run."""
    ids = np.random.default_rng(0).zipf(1.2, 300_000) % 40_000
    corpus = lx.Corpus.from_ids([ids], map(str, range(40_000)))
    return corpus.count(min_count=1)


@given(
    cells=st.dictionaries(
        st.tuples(st.integers(0, 4), st.integers(0, 299)),
        st.integers(1, 3) | st.integers(1, 2**32 - 1),
        min_size=1,
        max_size=200,
    ),
    weight=st.sampled_from(WEIGHTS),
)
def test_any_matrix_comes_back_under_any_weight(cells, weight):
    matrix = np.zeros((5, 300), np.int64)
    matrix[tuple(np.transpose(list(cells)))] = list(cells.values())
    counts = lx.Counts.from_matrix(matrix, words=list("abcde"))
    assert (repacked(counts).to_scipy().toarray() == matrix).all()
    assert_comes_back(counts.weight(weight))


@pytest.mark.parametrize(
    "context",
    [lx.Window(3, decay="harmonic"), lx.Window(40, decay="harmonic"), lx.Documents()],
)
@pytest.mark.parametrize(
    "weighting", [{}, {"context_power": 0.75}, {"shift": 1 / 0.3, "discount": True}]
)
def test_phrases_fractions_and_options_come_back(context, weighting):
    counts = CORPUS.count(context, min_count=2, phrases=["such as", "a kind of"])
    assert_comes_back(counts)
    assert_comes_back(counts.weight(**weighting))


def test_rows_are_the_same_in_whatever_order_they_are_read(large):
    space = large.weight(context_power=0.75)
    opened = repacked(space)
    for word in space.words[::-997]:
        assert opened.top_contexts(word, 50, min_count=1) == space.top_contexts(
            word, 50, min_count=1
        )
    assert opened.neighbors("7", threads=4) == space.neighbors("7")
    assert pickle.dumps(opened) == pickle.dumps(space)
    assert_comes_back(large)


@pytest.mark.parametrize("threads", [1, 3])
def test_packed_parts_add_up_whatever_the_order_of_their_words(large, threads):
    ids = np.random.default_rng(1).zipf(1.2, 300_000) % 40_000
    other = lx.Corpus.from_ids([ids], map(str, range(40_000))).count(min_count=1)
    for parts in ([large, large], [large, other]):
        expected = pickle.dumps(lx.Counts.sum(parts))
        assert pickle.dumps(lx.Counts.sum(map(repacked, parts), threads=threads)) == expected


@pytest.mark.parametrize("value", [2**31, 2**31 + 1, 2**32 - 1])
def test_a_sum_of_packed_parts_may_pass_32_bits(value):
    part = repacked(lx.Counts.from_matrix(np.array([[1, value]]), words=["a"]))
    assert (part + part).to_scipy().toarray().tolist() == [[2, 2 * value]]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_process_reads_the_rest(large):
    opened = repacked(large)
    assert opened["1", "2"] == large["1", "2"]
    if (child := os.fork()) == 0:
        os._exit((opened.to_scipy() != large.to_scipy()).nnz > 0)
    assert os.waitpid(child, 0)[1] == 0


def test_packed_cells_take_under_a_third_of_the_room(large):
    assert len(large._record(packed=True).array("packed.bytes")) < 8 * large.nnz / 3


def test_a_part_opens_alone_and_saves_as_plain_arrays(tmp_path):
    model = lx.build(CORPUS)
    model.save(tmp_path / "model")
    for name in ("counts", "space"):
        alone = (tmp_path / "model" / f"{name}.lex").rename(tmp_path / name)
        lx.load(alone).save(tmp_path / "plain", force=True)
        values = load_file(tmp_path / "plain")["matrix.values"]
        assert values.tolist() == getattr(model, name).to_scipy().data.tolist()
