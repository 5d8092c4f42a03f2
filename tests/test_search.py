"""Searches give exactly the best of the pair scores, whichever way they find them."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

import lexspace as lx
from lexspace.measures import DISTANCES, MEASURES
from reference import measures as reference
from strategies import names, weighted_matrices


def space_of(matrix):
    return lx.Space.from_matrix(matrix, words=names(matrix.shape[0]))


def by_sorting(space, word, k, measure, reverse=False):
    """The search done slowly, from the score of every pair."""
    matrix = space.to_scipy()
    seen = (matrix != 0 if measure in reference.SEE_NEGATIVE_ENTRIES else matrix > 0).astype(int)
    own = space.vocabulary.id(word)
    sharing = np.flatnonzero(seen @ seen[[own]].toarray()[0])
    others = space.vocabulary.names(sharing[sharing != own])
    scores = space.score_pairs([(it, word) if reverse else (word, it) for it in others], measure)
    order = np.argsort(scores if measure in DISTANCES else -scores, kind="stable")[:k]
    return [(others[place], scores[place]) for place in order]


def assert_same(found, expected):
    assert found.words == [word for word, _ in expected]
    np.testing.assert_array_equal(found.scores, [score for _, score in expected])


@pytest.fixture(scope="module")
def tall():
    """More rows than one block holds, with the first rows and columns the fullest."""
    random = np.random.default_rng(0)
    rows, columns = ((size ** random.random(250_000)).astype(int) - 1 for size in (40_000, 3000))
    weights = random.normal(2, 1, len(rows)).round(1)
    return sparse.coo_array((weights, (rows, columns)), shape=(40_000, 3000)).tocsr()


@pytest.mark.parametrize("measure", MEASURES)
@given(matrix=weighted_matrices(), k=st.integers(1, 8))
def test_searches_match_sorting(measure, matrix, k):
    space = space_of(matrix)
    for search, reverse in ((space.broader, False), (space.narrower, True)):
        expected = by_sorting(space, "w0", k, measure, reverse)
        assert_same(search("w0", k, measure), expected)


@pytest.mark.parametrize("measure", MEASURES)
def test_the_first_search_and_later_ones_agree(measure, tall):
    expected = by_sorting(space_of(tall), "w30", 10, measure, reverse=True)
    space = space_of(tall)
    for threads in (2, 1, 3):
        assert_same(space.narrower("w30", 10, measure, threads=threads), expected)
    assert_same(space.broader("w30", 10, measure), by_sorting(space, "w30", 10, measure))


@pytest.mark.parametrize("measure", ["cosine", "balapinc", "skew"])
def test_many_queries_give_what_each_gives_alone(measure, tall):
    space = space_of(tall)
    words = space.words[:100] + space.words[::1000]
    together = space_of(tall).neighbors_many(words, 5, measure)
    assert together == [space.neighbors(word, 5, measure) for word in words]


def test_rows_that_share_nothing_are_no_neighbors():
    space = space_of(np.array([[1, 0], [0, 1], [0, 0]]))
    for measure in MEASURES:
        assert space.neighbors_many(space.words, 5, measure) == [[], [], []]


def test_a_cosine_of_zero_is_a_neighbor_if_contexts_are_shared():
    space = space_of(np.array([[1, 1], [1, -1]]))
    assert [space.neighbors("w0") for _ in range(2)] == [[("w1", 0)]] * 2


def test_candidates_narrow_the_search(tall):
    space = space_of(tall)
    everything = space.neighbors("w5", len(space))
    for chosen in (space.words[::2], space.words[50:5:-7]):
        allowed = set(chosen)
        expected = [hit for hit in everything if hit[0] in allowed][:4]
        assert space.neighbors("w5", 4, candidates=[*chosen, "unknown"]) == expected
    assert space.neighbors("w5", candidates=[]) == []


def test_your_own_measure_searches():
    def gap(u, v):
        return np.linalg.norm(u.to_numpy() - v.to_numpy())

    gap.distance = True
    space = space_of(np.array([[3, 4, 0], [0, 0, 1], [3, 0, 0], [0, 4, 0], [3, 8, 0]]))
    assert space.neighbors("w0", 3, gap) == [("w3", 3), ("w2", 4), ("w4", 4)]
    assert space.neighbors("w0", 3, gap).measure == "gap"
    assert space.narrower("w0", 1, lambda u, v: u.weights.sum()) == [("w4", 11)]


def test_bad_options_are_refused():
    space = space_of(np.eye(2))
    with pytest.raises(lx.InputError, match="k must be"):
        space.neighbors("w0", 0)
    with pytest.raises(lx.UsageError, match="bare str"):
        space.neighbors_many("w0")
    with pytest.raises(lx.UsageError, match="no option 'among'"):
        space.neighbors("w0", among=["w1"])
    with pytest.raises(lx.InputError, match="no word frequencies"):
        space.neighbors("w0", min_count=5)


@given(matrix=weighted_matrices(), k=st.integers(1, 3), data=st.data())
def test_many_cosine_queries_match_sorting(matrix, k, data):
    space = space_of(matrix)
    expected = {word: by_sorting(space, word, k, "cosine") for word in space.words}
    repeats = st.sampled_from([1, 9, 16, 33, 150])
    words = [word for word in space.words for _ in range(data.draw(repeats))]
    assert space.neighbors_many(words, k) == [expected[word] for word in words]


@pytest.mark.parametrize("queries", [128, 129, 300, 512, 513, 1100])
@pytest.mark.parametrize("centre", [0, 3])
def test_many_cosine_queries_with_common_and_rare_columns(queries, centre):
    random = np.random.default_rng(queries)
    rows, columns = ((size ** random.random(60_000)).astype(int) - 1 for size in (1500, 4000))
    weights = np.abs(random.normal(centre, 1, len(rows))) - (centre == 0)
    space = space_of(sparse.coo_array((weights, (rows, columns))).tocsr())
    words = space.words[:queries]
    assert space.neighbors_many(words, 3) == [space.neighbors(word, 3) for word in words]


def test_many_cosine_queries_among_thousands_of_ties():
    matrix = np.ones((6000, 2))
    matrix[[0, -1]] = 1, 1.001
    found = space_of(matrix).neighbors_many(["w0"] * 16, 2)
    assert [ranking.words for ranking in found] == [["w5999", "w1"]] * 16


@pytest.mark.parametrize("scale", [1, 1e-42, 1e37])
@pytest.mark.parametrize("centre", [0, 1])
def test_many_cosine_queries_tell_near_ties_apart(scale, centre):
    random = np.random.default_rng(0)
    matrix = random.normal(5 * centre, 1, 40) + random.normal(0, 0.01, (150, 40))
    matrix[::2] *= scale
    space = space_of(matrix)
    assert space.neighbors_many(space.words, 3) == [space.neighbors(it, 3) for it in space.words]


@pytest.mark.parametrize("last", [1, -1], ids=["negative rows", "negative query"])
@pytest.mark.parametrize("seed", range(4))
def test_many_cosine_queries_tell_apart_sums_that_cancel(last, seed):
    random = np.random.default_rng(seed)
    query, rows = random.uniform(1, 2, 8) * [*[1] * 7, last], random.random((200, 8))
    rows[:, -1] = (random.uniform(0, 0.003, 200) - rows[:, :-1] @ query[:-1]) / query[-1]
    space = space_of(np.vstack([query, rows]))
    assert space.neighbors_many(["w0"] * 16, 3) == [by_sorting(space, "w0", 3, "cosine")] * 16


@pytest.mark.parametrize("measure", MEASURES)
def test_many_queries_match_sorting(measure):
    random = np.random.default_rng(0)
    space = space_of(random.lognormal(0, 1, (300, 12)) * (random.random((300, 12)) < 0.4))
    words = space.words[:16]
    expected = [by_sorting(space, word, 2, measure) for word in words]
    assert space.neighbors_many(words, 2, measure) == expected
    for word in words[:4]:
        for k in (2, 300):
            assert_same(space.narrower(word, k, measure), by_sorting(space, word, k, measure, True))


def test_rows_are_found_beyond_many_empty_ones():
    matrix = sparse.coo_array(([1.0, 2, 3], ([0, 69_998, 69_999], [0, 0, 0])), shape=(70_000, 1))
    space = space_of(matrix)
    for _ in range(2):
        assert space.neighbors("w0", measure="dice").words == ["w69998", "w69999"]


def test_a_search_with_another_top_does_not_change_the_next():
    space = space_of(np.random.default_rng(0).lognormal(0, 2, (30, 8)))
    for top in (1, 2, None, 1):
        scores = space.score_matrix(["w0"], space.words[1:], "slqs", top=top)[0]
        assert space.broader("w0", 3, "slqs", top=top).scores == sorted(scores)[:-4:-1]


@pytest.mark.parametrize("measure", ["apinc", "apinc_potts", "balapinc", "apsyn"])
def test_bounds_on_ranks_lose_no_long_row(measure):
    random = np.random.default_rng(0)
    strength = random.random(500) + random.random((200, 500))
    space = space_of(strength * (strength > random.uniform(0, 1.7, (200, 1))))
    for word in space.words[:8]:
        assert_same(space.narrower(word, 3, measure), by_sorting(space, word, 3, measure, True))
        assert_same(space.broader(word, 3, measure), by_sorting(space, word, 3, measure))


def test_frequency_bounds_and_their_defaults():
    frequencies = {"the": 150_000, "animal": 90, "dog": 64, "poodle": 20, "fifi": 5}
    lines = [[word, "x"] for word, count in frequencies.items() for _ in range(count)]
    space = lx.Corpus.from_tokens(lines).count(lx.Window(1)).weight("binary")
    assert space.neighbors("dog", min_count=20, max_count=90).words == ["animal", "poodle"]
    assert space.broader("dog").words == ["animal"]
    assert space.narrower("dog").words == ["poodle"]
    assert space.infer("new", ["new x"]).neighbors().title.endswith("at least 3 times")
    assert "seen 16 to 64 times" in space.narrower("dog").title
    for search in (space.broader, space.narrower):
        assert search("dog", min_count=0).words == ["the", "animal", "poodle", "fifi"]


def test_an_answer_does_not_depend_on_its_batch():
    lines = [["the", "x"]] * 150_000 + [["dog", "x"]] * 9 + [["fifi", "x"]]
    space = lx.Corpus.from_tokens(lines).count(lx.Window(1), min_count=1).weight("binary")
    new = space.infer("new", ["new x"])
    found = [ranking.words for ranking in space.neighbors_many([new, "dog", new])]
    assert found == [["the", "dog"], ["the", "fifi"], ["the", "dog"]]
    assert space.neighbors(new).words == found[0]


def test_a_nearer_word_that_shares_no_context_is_left_out():
    space = space_of(np.array([[1, 0, 0], [0, 1, 0], [9, 0, 9]]))
    assert space.neighbors("w0", measure="euclidean").words == ["w2"]
    assert space.score("w0", "w1", "euclidean") < space.score("w0", "w2", "euclidean")


def test_titles_show_the_word_that_was_looked_up():
    space = lx.sample_corpus().count().weight("ppmi")
    assert space.top_contexts("DOG").title.startswith("contexts of dog")
    for model in (space, space.svd(4)):
        assert model.neighbors("DOG").title == "neighbors of dog"
        assert model.analogy("DOG", "The", "A").title == "dog is to the as a is to"
