"""Window, document and basket counts."""

import pickle
from collections import Counter

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from nltk.collocations import BigramCollocationFinder
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

import lexspace as lx
import strategies
from reference import contexts as reference
from tables import cells, count, row

corpora = strategies.corpora()
min_counts = st.integers(1, 3)
stop_lists = st.lists(strategies.words, max_size=2)
max_contexts = st.none() | st.integers(1, 5)
windows = st.fixed_dictionaries(
    {
        "size": st.integers(1, 6),
        "left": st.none() | st.integers(0, 4),
        "right": st.none() | st.integers(0, 4),
        "decay": st.sampled_from(list(reference.DECAYS)),
        "close_gaps": st.booleans(),
        "mark": st.sampled_from(list(reference.MARKS)),
    }
).filter(lambda window: window["left"] != 0 or window["right"] != 0)


def count_tokens(lines, context, dropped=(), **options):
    terms = lx.Terms(stop_words=dropped)
    return lx.Corpus.from_tokens(lines).count(context, terms=terms, **options)


def zipfian_lines(tokens, lines):
    ranks = np.random.default_rng(0).zipf(1.3, tokens)
    return [[f"w{rank}" for rank in line] for line in np.array_split(ranks, lines)]


@settings(max_examples=10 * settings().max_examples)
@given(corpora, windows, min_counts, max_contexts, stop_lists)
def test_windows_match_the_reference(lines, window, min_count, max_contexts, dropped):
    options = {"min_count": min_count, "max_contexts": max_contexts, "dropped": dropped}
    expected = reference.window(lines, **window, **options)
    assume(expected)
    counts = count_tokens(lines, lx.Window(**window), **options)
    assert cells(counts) == expected
    assert counts.words == reference.vocabulary(lines, min_count, dropped)
    assert counts.settings["pruned"] == (
        counts.words[:max_contexts] != reference.vocabulary(lines, 1, dropped)
    )
    if window["mark"] is None:
        assert counts.contexts == counts.words[:max_contexts]


@pytest.mark.parametrize("window", [{}, {"decay": "harmonic", "close_gaps": True, "mark": "side"}])
def test_thousands_of_words_match_the_reference(window):
    lines = zipfian_lines(20_000, 300)
    counts = count_tokens(lines, lx.Window(2, **window), min_count=1)
    assert cells(counts) == reference.window(lines, 2, **window)


def assert_millions_match_the_reference(window, lines, least=1, max_contexts=None, threads=2):
    """Past four million tokens, the commonest words' rows may be mirrored from the others."""
    lines, times = zipfian_lines(6000, lines), 800
    words, ids = np.unique(np.concatenate(lines), return_inverse=True)
    lengths = [len(line) for line in lines] * times
    corpus = lx.Corpus.from_ids(np.tile(ids, times), words.tolist(), lengths=lengths)
    counts = corpus.count(
        lx.Window(**window), min_count=least * times, max_contexts=max_contexts, threads=threads
    )
    once = reference.window(lines, **window, min_count=least, max_contexts=max_contexts)
    assert cells(counts) == {cell: times * total for cell, total in once.items()}


@settings(max_examples=settings().max_examples // 5)
@given(st.integers(1, 9), st.booleans(), st.integers(1, 2), st.integers(1, 400), st.integers(1, 3))
def test_the_commonest_words_of_millions_match_the_reference(size, closed, least, lines, threads):
    window = {"size": size, "close_gaps": closed}
    assert_millions_match_the_reference(window, lines, least, threads=threads)


@pytest.mark.parametrize(
    ("window", "max_contexts"),
    [({"size": 8}, None), ({"size": 9}, None), ({"left": 5, "right": 2}, None), ({"size": 2}, 300)],
)
def test_only_narrow_symmetric_windows_are_mirrored(window, max_contexts):
    assert_millions_match_the_reference(window, 300, max_contexts=max_contexts)


def test_mirrored_rows_are_those_of_a_small_budget_with_phrases_too():
    ids = np.random.default_rng(0).zipf(1.2, (50_000, 100)) % 20_000
    corpus = lx.Corpus.from_ids(ids, strategies.names(20_000))
    options = {"context": lx.Window(5, subsample=1e-2), "phrases": ["w1 w2", "w1 w300"]}
    mirrored, plain = corpus.count(**options), corpus.count(**options, memory="64MB")
    assert mirrored.words[-2:] == options["phrases"]
    assert pickle.dumps(mirrored) == pickle.dumps(plain)


@pytest.mark.parametrize("size", [20, 37, 40, 43, 60])
def test_wide_harmonic_windows_are_rounded_once(size):
    lines = zipfian_lines(200, 2)
    counts = count_tokens(lines, lx.Window(size, decay="harmonic"), min_count=1)
    assert cells(counts) == reference.window(lines, size, decay="harmonic")


@pytest.mark.parametrize(
    ("words", "length", "size", "decay"),
    [
        pytest.param(500, 100_000, 2, "harmonic", id="long lines"),
        pytest.param(1016, 10_000, 8, "flat", id="padding just past a block of columns"),
        pytest.param(150_000, 100_000, 1, "flat", id="short rows among many columns"),
        pytest.param(3, 1500, 10_000, "flat", id="rows summed between checks for interruption"),
    ],
)
def test_a_long_text_matches_sums_of_its_shifted_copies(words, length, size, decay):
    ids = np.random.default_rng(0).integers(words, size=(3, length))
    corpus = lx.Corpus.from_ids(ids, strategies.names(words))
    counts = corpus.count(lx.Window(size, decay=decay), min_count=1, threads=3)
    expected = sparse.csr_array((words, words))
    for distance in range(1, min(size + 1, length)):
        later, earlier = ids[:, distance:].ravel(), ids[:, :-distance].ravel()
        weights = np.full(len(later), float(reference.DECAYS[decay](distance, size)))
        expected += sparse.csr_array((weights, (later, earlier)), (words, words))
    order = [int(word[1:]) for word in counts.words]
    expected = (expected + expected.T)[order][:, order].sorted_indices()
    actual = counts.to_scipy()
    for part in ("indptr", "indices", "data"):
        np.testing.assert_array_equal(getattr(actual, part), getattr(expected, part))


def test_documents_are_named_by_their_files_if_each_has_its_own(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("x y\nz")
    by_file, by_line = (
        lx.Corpus.read(tmp_path, document=it).count(lx.Documents(), min_count=1).contexts
        for it in ("file", "line")
    )
    assert [name[-5:] for name in by_file] == ["a.txt", "b.txt"]
    assert by_line == ["0", "1", "2", "3"]


def test_baskets_may_have_contexts_that_are_not_rows():
    options = {"vocabulary": ["a"], "contexts": ["b", "c"]}
    counts = count_tokens([list("abcd"), list("ab"), list("bc")], lx.Baskets(), **options)
    assert cells(counts) == {("a", "b"): 2, ("a", "c"): 1}


@pytest.mark.parametrize(
    ("text", "context", "options", "message"),
    [
        ("a b", lx.Documents(), {"max_contexts": 1}, "every document is a context"),
        ("a b", lx.Documents(), {"contexts": ["0"]}, "every document is a context"),
        ("a b a", lx.Window(), {"min_count": 3}, "the commonest occurs 2"),
        ("the", lx.Window(), {"terms": lx.Terms(stop_words=["the"])}, "no words to count"),
    ],
)
def test_a_count_that_cannot_be_made_says_why(text, context, options, message):
    with pytest.raises(lx.InputError, match=message):
        lx.Corpus.from_texts([text]).count(context, **{"min_count": 1} | options)


@pytest.mark.parametrize("options", [{"min_count": 1}, {"vocabulary": ["a", "b"]}])
def test_words_of_unselected_documents_are_neither_pruned_nor_rare(options):
    counts = lx.Corpus.from_texts(["a b", "zebra"]).select([0]).count(**options)
    assert not counts.settings["pruned"]
    with pytest.raises(lx.UnknownWordError) as caught:
        counts["zebra", "a"]
    assert "min_count" not in str(caught.value)


@given(corpora, min_counts, stop_lists)
def test_documents_match_the_reference(texts, min_count, dropped):
    expected = reference.documents(texts, min_count=min_count, dropped=dropped)
    assume(expected)
    counts = count_tokens(texts, lx.Documents(), dropped, min_count=min_count)
    table = reference.to_matrix(expected, counts.words, range(len(texts)))
    np.testing.assert_array_equal(counts.to_scipy().toarray(), table)
    assert list(counts.contexts) == [str(number) for number in range(len(texts))]
    assert counts.context_vocabulary.frequencies.tolist() == table.sum(axis=0).tolist()


@given(corpora, min_counts, max_contexts, stop_lists)
def test_baskets_match_the_reference(records, min_count, max_contexts, dropped):
    options = {"min_count": min_count, "max_contexts": max_contexts, "dropped": dropped}
    expected = reference.baskets(records, **options)
    assume(expected)
    assert cells(count_tokens(records, lx.Baskets(), **options)) == expected


@given(st.lists(strategies.words, min_size=2, max_size=30), st.integers(1, 5))
def test_a_right_window_matches_nltk(line, size):
    finder = BigramCollocationFinder.from_words(line, window_size=size + 1)
    counts = count_tokens([line], lx.Window(left=0, right=size), min_count=1)
    assert cells(counts) == dict(finder.ngram_fd)


@given(corpora)
def test_documents_match_scikit_learn(texts):
    counts = count_tokens(texts, lx.Documents(), min_count=1)
    expected = CountVectorizer(analyzer=list, vocabulary=list(counts.words)).transform(texts)
    np.testing.assert_array_equal(counts.to_scipy().toarray(), expected.toarray().T)


@given(corpora)
def test_frequencies_are_the_corpus_frequencies(lines):
    counts = count_tokens([*lines, ["a", "b"]], lx.Window(1), min_count=1)
    expected = Counter(word for line in [*lines, ["a", "b"]] for word in line)
    assert dict(zip(counts.words, counts.frequencies, strict=True)) == expected


def test_the_lectures_minister():
    counts = count("The prime minister acknowledged the question.", 2)
    assert row(counts, "minister") == {"the": 2, "prime": 1, "acknowledged": 1}
    assert counts["minister", "question"] == 0


def test_the_lectures_long_example():
    counts = count("a long long long example for a distributional semantics model", 4)
    contexts = ["a", "long", "semantics", "model"]
    assert [counts.weight("frequency")["example", word] for word in contexts] == [2, 3, 1, 0]
    assert [counts.weight("binary")["example", word] for word in contexts] == [1, 1, 1, 0]


def test_a_same_word_pair_adds_two_to_the_diagonal():
    assert cells(count("a b a", 2)) == {("a", "a"): 2, ("a", "b"): 2, ("b", "a"): 2}
    assert count("a b a", 2, decay="harmonic")["a", "a"] == 1


def test_windows_stay_within_a_line():
    assert cells(count("a b\nc d")) == dict.fromkeys(map(tuple, ["ab", "ba", "cd", "dc"]), 1)


def test_a_one_sided_window():
    assert cells(count("a b\na b\nb a", left=0)) == {("a", "b"): 2, ("b", "a"): 1}


def test_both_triangles_are_stored():
    matrix = count("a b c", 1).to_scipy()
    assert matrix.sum(axis=0).tolist() == matrix.sum(axis=1).tolist() == [1, 2, 1]


def test_marked_contexts_are_named_by_side_or_offset():
    assert row(count("a b c d", 2, mark="side"), "c") == {"L:a": 1, "L:b": 1, "R:d": 1}
    assert row(count("a b c d", 2, mark="offset"), "c") == {"-2:a": 1, "-1:b": 1, "+1:d": 1}


def test_a_word_without_neighbours_keeps_its_row():
    counts = count("a b\nalone")
    assert "alone" in counts.words
    assert row(counts, "alone") == {}


@pytest.mark.parametrize(
    ("within", "reached"),
    [("sentence", "a"), ("line", "ac"), ("paragraph", "acd"), ("document", "acde")],
)
def test_within_sets_where_a_window_stops(within, reached):
    corpus = lx.Corpus.from_texts(["A b! C\nd\n\ne", "f g"])
    counts = corpus.count(lx.Window(9, within=within), min_count=1)
    assert row(counts, "b") == dict.fromkeys(reached, 1)


def test_the_defaults_are_five_words_each_side_and_five_occurrences():
    lines = zipfian_lines(500, 10)
    assert cells(lx.Corpus.from_tokens(lines).count()) == reference.window(lines, 5, min_count=5)


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_a_long_line_loses_no_pair(threads):
    corpus = lx.Corpus.from_texts(["a b " * 10_000 + "x y"])
    counts = corpus.count(lx.Window(1), min_count=1, threads=threads)
    assert (counts["a", "b"], counts["x", "y"]) == (19_999, 1)


def test_counts_pass_what_float32_can_hold(tmp_path):
    path = tmp_path / "pairs.txt"
    path.write_bytes(b"a b\n" * (2**24 + 1))
    counts = lx.Corpus.read(path, split="whitespace").count(lx.Window(1))
    path.unlink()
    assert counts["a", "b"] == counts.to_scipy().max() == 16_777_217


def test_totals_pass_32_bits():
    counts = count("a b a", 2)
    for _ in range(33):
        counts += counts
    assert cells(counts) == dict.fromkeys([("a", "a"), ("a", "b"), ("b", "a")], 2**34)


def test_a_generous_budget_is_not_spent(tmp_path):
    counts = lx.Corpus.from_texts(["a b"]).count(min_count=1, memory="256GB", scratch=tmp_path)
    assert counts["a", "b"] == 1
    assert not list(tmp_path.iterdir())


def test_subsampling_thins_common_words_and_follows_its_seed():
    corpus = lx.Corpus.from_tokens(zipfian_lines(20_000, 300))

    def sample(seed, threads):
        return corpus.count(lx.Window(2, subsample=1e-3, seed=seed), min_count=1, threads=threads)

    assert cells(sample(1, threads=1)) == cells(sample(1, threads=3)) != cells(sample(2, threads=1))
    full = corpus.count(lx.Window(2), min_count=1)
    assert 0 < sum(row(sample(1, 1), "w1").values()) < sum(row(full, "w1").values()) / 5


@given(st.integers(7, 30), st.integers(7, 30), st.sampled_from(list(reference.DECAYS)))
def test_wide_windows_reach_past_dropped_words(left, right, decay):
    lines = zipfian_lines(300, 7)
    counts = count_tokens(lines, lx.Window(left=left, right=right, decay=decay), min_count=3)
    expected = reference.window(lines, left=left, right=right, decay=decay, min_count=3)
    assert cells(counts) == expected


def test_long_words_of_equal_frequency_are_in_code_point_order():
    words = [f"{'x' * 40}{n * 37 % 101}" for n in range(101)]
    assert count_tokens([words], lx.Window(1), min_count=1).words == sorted(words)


def test_subsampling_keeps_a_word_as_often_as_word2vec():
    window, share = lx.Window(1, subsample=0.05), 0.5
    chance = (0.05 / share) ** 0.5 + 0.05 / share
    counts = count_tokens([["a", "b"]] * 50_000, window)
    assert counts["a", "b"] / 50_000 == pytest.approx(chance**2, abs=0.01)
