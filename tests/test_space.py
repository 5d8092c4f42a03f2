"""Collocates, unseen words, smaller spaces and analogies."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from reference import measures as reference
from strategies import count_matrices, names, weighted_matrices

SCRUMPY = [
    "He poured a glass of scrumpy from the barrel.",
    "Scrumpy is strong, so drink it slowly.",
    "We drank a pint of scrumpy at the pub.",
]


@pytest.fixture(scope="module")
def counts():
    return lx.sample_corpus().count(lx.Window(3), min_count=1)


def space_of(matrix):
    return lx.Space.from_matrix(matrix, words=names(len(matrix)))


def test_collocates_come_with_counts_and_without_rare_pairs():
    table = [[1, 5, 9, 3], [0, 20, 9, 1]]
    space = lx.Counts.from_matrix(table, words=["u", "v"], contexts=list("abcd")).weight("ratio")
    assert space.top_contexts("u") == [
        (context, space["u", context], count) for context, count in [("d", 3), ("c", 9), ("b", 5)]
    ]
    assert space.top_contexts("u", 2, min_count=1).column("context") == ["a", "d"]
    assert space.select(["c", "a"]).top_contexts("u").column("count") == [9]


def test_a_word_with_only_rare_pairs_still_has_collocates():
    space = lx.Counts.from_matrix([[1, 2.5], [9, 9]], words=["u", "v"]).weight("frequency")
    assert space.top_contexts("u") == [("1", 2.5, 2.5), ("0", 1, 1)]


def test_without_counts_there_are_only_weights(counts):
    space = pickle.loads(pickle.dumps(counts.weight().without_counts()))
    assert space.top_contexts("dog", 2).column("count") == [None, None]
    with pytest.raises(lx.InputError, match="no counts"):
        space.top_contexts("dog", min_count=2)
    with pytest.raises(lx.InputError, match="no counts"):
        space.infer("scrumpy", SCRUMPY)


@given(table=count_matrices(), scale=st.sampled_from([1, 0.25, 2**40]))
def test_each_cell_keeps_its_count(table, scale):
    table = table * scale if scale < 1 else table.astype(np.int64) * scale
    space = lx.Counts.from_matrix(table, words=names(len(table))).weight()
    backwards = space.select(space.contexts[::-1], strongest=2)
    for found in (space, pickle.loads(pickle.dumps(backwards))):
        for word, row in zip(space.words, table, strict=True):
            cells = found.top_contexts(word, 99, min_count=0)
            assert len(cells) == len(found.row(word))
            assert cells.column("count") == [row[int(context)] for context, *_ in cells]


@pytest.mark.parametrize("decay", ["flat", "harmonic"])
def test_a_saved_or_pickled_space_answers_alike(decay, tmp_path):
    counts = lx.sample_corpus().count(lx.Window(3, decay=decay), min_count=1)
    space = counts.weight(context_power=0.75)
    space.save(tmp_path / "space.lex")
    for copy in (lx.load(tmp_path / "space.lex"), pickle.loads(pickle.dumps(space))):
        assert copy.top_contexts("dog") == space.top_contexts("dog")
        assert copy.infer("scrumpy", SCRUMPY).to_dict() == space.infer("scrumpy", SCRUMPY).to_dict()


def test_three_sentences_suggest_a_drink():
    nearest = lx.sample_corpus().count().weight().infer("scrumpy", SCRUMPY).neighbors(5).words
    assert {"cider", "beer", "wine"} <= set(nearest)


def test_an_inferred_row_scores_like_a_stored_one():
    space = lx.Corpus.from_texts(["a x b", "a y c"]).count(lx.Window(1), min_count=1).weight("log")
    row = space.infer("new", ["a new b"])
    assert row.to_dict() == space.row("x").to_dict()
    for measure in reference.MEASURES:
        assert space.score(row, "y", measure) == space.score("x", "y", measure)
    assert row.neighbors().words == ["x", "y"]


def test_inference_follows_the_selection(counts):
    space = counts.weight()
    small = space.select(most_frequent=40, strongest=3)
    whole = space.infer("scrumpy", SCRUMPY).to_table()
    expected = [context for context, *_ in whole if context in small.contexts][:3]
    assert small.infer("scrumpy", SCRUMPY).to_table().column("context") == expected


def test_sentences_without_a_weighted_context_are_refused(counts):
    with pytest.raises(lx.InputError, match="no context"):
        counts.weight(shift=1e9).infer("scrumpy", SCRUMPY)


@given(matrix=weighted_matrices(), strongest=st.integers(1, 4), data=st.data())
def test_selection_keeps_the_named_columns_and_then_the_strongest(matrix, strongest, data):
    columns = data.draw(st.lists(st.integers(0, matrix.shape[1] - 1), min_size=1, unique=True))
    expected = matrix[:, columns].copy()
    for row in expected:
        stored = np.flatnonzero(row)
        row[stored[reference.ranks(row[stored]) > strongest]] = 0
    found = space_of(matrix).select([*map(str, columns), "unknown"], strongest=strongest)
    assert found.contexts == list(map(str, columns))
    np.testing.assert_array_equal(found.to_scipy().toarray(), expected)


def test_the_most_frequent_contexts(counts):
    space = counts.weight()
    small = space.select(most_frequent=7)
    assert small.contexts == space.contexts[:7]
    np.testing.assert_array_equal(small.to_scipy().toarray(), space.to_scipy().toarray()[:, :7])
    assert space_of([[9, 1, 0], [0, 1, 0]]).select(most_frequent=1).contexts == ["1"]
    with pytest.raises(lx.InputError, match="none of these"):
        space.select(["xyzzy"])


def test_weights_too_small_for_float32_are_not_stored():
    space = space_of([[1e-60, 1], [2, 1e-60]])
    assert (space.nnz, space["w0", "1"], space["w1", "0"]) == (2, 1, 2)


@pytest.mark.parametrize("method", ["add", "mul"])
@pytest.mark.parametrize("lowest", [0, -1])
def test_analogies_follow_their_formulas(method, lowest):
    random = np.random.default_rng(0)
    matrix = random.uniform(lowest, 1, (30, 12)).astype(np.float32).astype(np.float64)
    space, unit = space_of(matrix), matrix / np.linalg.norm(matrix, axis=1, keepdims=True)
    questions, answers = [random.choice(20, 3, replace=False) for _ in range(10)], []
    for question in questions:
        a, b, c = unit[question]
        if method == "add":
            scores = unit @ (b - a + c) / np.linalg.norm(b - a + c)
        else:
            a, b, c = ((1 + unit @ it) / 2 if lowest else unit @ it for it in (a, b, c))
            scores = b * c / (a + 0.001)
        scores[question] = -np.inf
        best = np.argsort(-scores)[:4]
        found = space.analogy(*space.vocabulary.names(question), 4, method)
        assert found.words == space.vocabulary.names(best)
        np.testing.assert_allclose(found.scores, scores[best])
        answers.append(f"w{scores[:20].argmax()}")
    triples = [*map(space.vocabulary.names, questions), ("w0", "w1", "w25"), ("w0", "w1", "?")]
    assert space.analogies(triples, method, limit=20) == [*answers, None, None]


def test_an_analogy_may_have_no_answer():
    space = space_of(np.eye(5))
    assert space.analogy("w0", "w1", "w2") == []
    assert space.analogies([("w0", "w1", "w2")]) == [None]
    assert space.analogies([]) == []
