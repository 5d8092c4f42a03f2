"""Queries on dense vectors, against the reference."""

import pickle
from itertools import permutations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from reference import dense
from strategies import names, weighted_matrices

measures = st.sampled_from(["cosine", "euclidean"])


def embedding_of(matrix):
    return lx.Embedding(matrix, names(len(matrix)))


@pytest.fixture(scope="module")
def large():
    """More rows than a search takes at once, of many lengths."""
    rng = np.random.default_rng(0)
    return embedding_of(rng.normal(size=(1300, 37)) * rng.lognormal(size=(1300, 1)))


@given(weighted_matrices(), measures)
def test_scores_match_the_reference(matrix, measure):
    embedding = embedding_of(matrix)
    words = embedding.words
    scores = embedding.score_matrix(words, words, measure)
    np.testing.assert_allclose(scores, getattr(dense, measure)(matrix, matrix), atol=1e-12)
    pairs = [(u, v) for u in words for v in words]
    assert embedding.score_pairs(pairs, measure).tolist() == scores.ravel().tolist()
    assert embedding.score(words[0], words[-1], measure) == scores[0, -1]


@given(weighted_matrices(), measures, st.integers(1, 8), st.sampled_from([1, 1e-30, 1e30]))
def test_neighbors_are_the_best_scores_with_ties_in_order(matrix, measure, k, scale):
    embedding = embedding_of(matrix * np.float32(scale))
    filled = [word for word in embedding.words if embedding[word].any()]
    sign = 1 if measure == "euclidean" else -1
    rankings = embedding.neighbors_many(embedding.words, k, measure)
    for word, found in zip(embedding.words, rankings, strict=True):
        others = [other for other in filled if other != word and word in filled]
        scored = [(other, embedding.score(word, other, measure)) for other in others]
        assert found == sorted(scored, key=lambda it: sign * it[1])[:k]
        assert found == embedding.neighbors(word, k, measure)


@pytest.mark.parametrize("measure", ["cosine", "euclidean"])
def test_nearest_for_every_row(large, measure):
    scores = large.score_matrix(large.words, large.words, measure)
    order = scores * (1 if measure == "euclidean" else -1)
    np.fill_diagonal(order, np.inf)
    for threads in (1, 3):
        ids, found = large.nearest(k=7, measure=measure, threads=threads)
        assert np.array_equal(ids, order.argsort(axis=1)[:, :7])
        assert np.array_equal(found, np.take_along_axis(scores, ids, axis=1))


def test_threads_that_share_one_query_agree():
    tied = embedding_of(
        np.random.default_rng(0).integers(-1, 2, size=(50, 400))[np.arange(5000) % 50]
    )
    for threads in (1, 3):
        assert tied.nearest([0], 60, threads=threads)[0][0].tolist() == list(range(50, 3050, 50))


def test_your_own_measure(large):
    def dot(u, v):
        return u @ v

    products = large.vectors @ large["w0"]
    products[0] = -np.inf
    assert large.neighbors("w0", 3, dot).words == [f"w{row}" for row in np.argsort(-products)[:3]]
    assert large.score("w0", "w1", dot) == pytest.approx(products[1], rel=1e-5)
    assert large.score_matrix(["w0"], ["w1", "w2"], dot)[0] == pytest.approx(
        products[1:3], rel=1e-5
    )


def test_candidates_and_frequency_bounds():
    counts = lx.sample_corpus().count(min_count=2)
    embedding = counts.weight("ppmi").svd(10)
    often = dict(zip(embedding.words, embedding.frequencies, strict=True))
    everything = embedding.neighbors("Dog", len(embedding))
    within = embedding.neighbors("Dog", 5, min_count=4, max_count=9)
    assert within == [hit for hit in everything if 4 <= often[hit[0]] <= 9][:5]
    assert embedding.neighbors("dog", candidates=["the", "dog", "?"]).words == ["the"]


def test_differences_below_single_precision_still_rank():
    nearly = 1 + 1e-5 * np.random.default_rng(0).normal(size=(700, 20))
    embedding = embedding_of(nearly)
    scores = embedding.score_matrix(["w0"], embedding.words)[0]
    assert embedding.nearest([0], 5)[0][0].tolist() == np.argsort(-scores)[1:6].tolist()


@pytest.mark.parametrize("dim", [2, 40])
@pytest.mark.parametrize("scale", [1e-3, 1, 1e3])
@pytest.mark.parametrize(("turn", "stretch"), [(1e-6, 0), (0, 1e-6), (1e-3, 1e-3), (1, 0), (0, 1)])
def test_the_nearest_are_exact_in_a_tight_cluster(dim, scale, turn, stretch):
    rng = np.random.default_rng(0)
    directions = dense.unit(rng.normal(size=dim) + turn * rng.normal(size=(300, dim)))
    vectors = scale * directions * rng.lognormal(0, stretch, (300, 1))
    vectors[:3] = scale * rng.normal(size=(3, dim))
    embedding = embedding_of(vectors)
    # A search for all rows can skip none.
    for measure in ("cosine", "euclidean"):
        best, every = (embedding.nearest(range(12), k, measure)[0] for k in (3, 299))
        assert np.array_equal(best, every[:, :3])
    for method, question in product(["add", "mul"], permutations(embedding.words[:4], 3)):
        best, every = (embedding.analogy(*question, k=k, method=method) for k in (3, 297))
        assert best == every[:3]


def test_nearest_to_vectors_among_rows(large):
    among = np.arange(1299, 0, -2)
    ids, _ = large.nearest(large.vectors[:4], k=3, among=among)
    expected = dense.cosine(large.vectors[:4], large.vectors[among])
    assert np.array_equal(ids, among[np.argsort(-expected)[:, :3]])
    ids, scores = large.nearest([0], k=3, among=[0, 5])
    assert ids.tolist() == [[5, -1, -1]]
    assert np.isnan(scores[0, 1:]).all()


def test_queries_by_vector_and_by_sum(large):
    assert large.neighbors(large["w3"], 4).words == ["w3", *large.neighbors("w3", 3).words]
    total = dense.unit(large.vectors[:2]).sum(axis=0)
    expected = [word for word in large.neighbors(total, 7).words if word not in ("w0", "w1")]
    assert large.neighbors(["w0", "w1"], 5).words == expected[:5]
    weighted = large.neighbors({"w0": -1, "w1": 1, "w2": 1})
    assert weighted.words == large.analogy("w0", "w1", "w2").words


@pytest.mark.parametrize("method", ["add", "mul"])
def test_analogies_match_the_reference(large, method):
    triples = np.random.default_rng(1).integers(0, 1000, size=(60, 3))
    questions = [[f"w{row}" for row in triple] for triple in triples]
    answers = large.analogies(questions, method, limit=1000)
    for triple, question, answer in zip(triples, questions, answers, strict=True):
        scores = getattr(dense, f"cos_{method}")(large.vectors, *triple)
        scores[triple] = -np.inf
        found = large.analogy(*question, k=3, method=method)
        assert found.words == [f"w{row}" for row in np.argsort(-scores)[:3]]
        np.testing.assert_allclose(found.scores, np.sort(scores)[:-4:-1])
        assert answer == f"w{scores[:1000].argmax()}"


def test_analogies_that_cannot_be_answered(large):
    questions = [("w0", "w1", "nothing"), ("w0", "w1", "w9"), ("w0", "w1", "w2")]
    assert large.analogies(questions, limit=4) == [None, None, "w3"]
    assert large.analogies(questions, limit=3) == [None, None, None]
    assert large.analogies([]) == []


def test_align_undoes_a_rotation(large):
    turn = np.linalg.qr(np.random.default_rng(2).normal(size=(37, 37)))[0]
    other = lx.Embedding((large.vectors @ turn)[::-1], ["extra", *large.words[-2::-1]])
    for on in (None, large.words[:50]):
        aligned = other.align(large, on=on)
        np.testing.assert_allclose(aligned.vectors[::-1], large.vectors, atol=1e-3)
    with pytest.raises(lx.InputError, match="3 shared words"):
        other.align(large, on=large.words[:3])
    with pytest.raises(lx.InputError, match="dimensions"):
        large.align(embedding_of(np.eye(3)))


def test_align_gives_the_same_in_blocks(large, monkeypatch):
    other = embedding_of(np.random.default_rng(3).normal(size=large.shape))
    whole = other.align(large).vectors
    monkeypatch.setattr("lexspace.embedding.alignment._BLOCK_CELLS", 37 * 300)
    np.testing.assert_allclose(other.align(large).vectors, whole, atol=1e-5)


@pytest.mark.parametrize("query", ["w0", ["w0", "w1"], np.ones(37)])
def test_every_kind_of_query_takes_threads(large, query):
    with pytest.raises(lx.InputError, match="threads"):
        large.neighbors(query, threads=0)


def test_saving_pickling_and_data_frames(tmp_path):
    embedding = lx.Space.from_matrix([[1, 2], [3, 4], [0, 1]], ["a", "nan", "c"]).svd(2)
    embedding.save(tmp_path / "e.lex")
    for copy in (lx.load(tmp_path / "e.lex"), pickle.loads(pickle.dumps(embedding))):
        assert (copy.words, copy.info()) == (embedding.words, embedding.info())
        assert np.array_equal(copy.vectors, embedding.vectors)
        assert np.array_equal(copy.singular_values, embedding.singular_values)
    copy = lx.Embedding.from_matrix(embedding.to_pandas())
    assert (copy.words, copy.singular_values) == (embedding.words, None)
    assert np.array_equal(copy.vectors, embedding.vectors)


def test_an_embedding_cannot_be_changed():
    matrix = np.eye(2, dtype=np.float32)
    embedding = embedding_of(matrix)
    matrix[0] = embedding["w1"][0] = 9
    assert embedding.vectors.tolist() == [[1, 0], [0, 1]]
    with pytest.raises(ValueError, match="read-only"):
        embedding.vectors[0] = 9


def test_unknown_words(large):
    with pytest.raises(lx.UnknownWordError, match="did you mean"):
        large.neighbors("x1")
    assert np.isnan(large.score_pairs([("w0", "w1"), ("w0", "?")], missing="nan")).tolist() == [
        0,
        1,
    ]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda e: e.score("w0", "w1", "weeds_prec"), "ask the Space"),
        (lambda e: e.neighbors([1.0, 2.0]), "37 numbers"),
        (lambda e: e.neighbors("w0", k=0), "at least 1"),
        (lambda e: e.nearest([1300]), "between 0 and 1299"),
        (lambda e: e.analogy("w0", "w1", "w2", method="sub"), "add, mul"),
        (lambda e: e.analogies([("w0", "w1")]), "three words"),
        (lambda e: lx.Embedding([[np.nan]], ["a"]), "NaN"),
        (lambda e: lx.Embedding([[1e60]], ["a"]), "too large"),
        (lambda e: lx.Embedding([[1], [2]], ["a"]), "one row for each word"),
        (lambda e: lx.Embedding([[1], [2]], ["a", "a"]), "more than once"),
        (lambda e: lx.Embedding([[1], [2]]), "words="),
    ],
)
def test_mistakes_are_explained(large, call, message):
    with pytest.raises(lx.LexspaceError, match=message):
        call(large)
