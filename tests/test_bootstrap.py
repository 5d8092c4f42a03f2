"""The bootstrap: each replicate equals a recount, and intervals cover."""

import json
from itertools import compress

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import assume, given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.cli import main
from lexspace.counting.counts import WEIGHTS
from lexspace.measures import DISTANCES, MEASURES
from reference import contexts, measures, resampling, weights
from strategies import words

documents = st.lists(st.lists(words, max_size=14), min_size=4, max_size=7)
PAIRS = [("dog", "animal"), ("tea", "coffee"), ("the", "dog"), ("dog", "dog")]


@pytest.fixture(scope="module")
def corpus():
    return lx.sample_corpus()


def recounted(corpus, bootstrap, counting, measure, weight="ppmi", **weighting):
    counts = corpus.count(**counting)
    matrices = [counts]
    for replicate in range(bootstrap.replicates):
        half = corpus.select(np.flatnonzero(bootstrap.half(replicate)))
        half = half.count(**counting, vocabulary=counts)
        if not isinstance(counting.get("context"), lx.Documents):
            cells = (it.to_scipy().toarray() for it in (half, counts))
            frequencies = counts.context_vocabulary.frequencies
            kept = resampling.pruned(*cells, frequencies, counting["min_count"])
            half = lx.Counts.from_matrix(kept, counts.vocabulary)
        matrices.append(half)
    return np.array([it.weight(weight, **weighting).score_pairs(PAIRS, measure) for it in matrices])


@given(documents, st.integers(0, 10), st.integers(1, 10), st.booleans(), st.integers(1, 3))
def test_replicates_match_the_reference(lines, left, right, close_gaps, min_count):
    vocabulary = contexts.vocabulary(lines, min_count)
    assume(len(vocabulary) > 1)
    window = {"left": left, "right": right, "close_gaps": close_gaps}
    bootstrap = lx.bootstrap(
        lx.Corpus.from_tokens(lines),
        lx.Window(**window),
        min_count=min_count,
        independent=True,
        replicates=18,
    )
    found = bootstrap.samples([(vocabulary[-1], vocabulary[0])], "clarke_de")[:, 0]
    dropped = {word for line in lines for word in line} - set(vocabulary)

    def count(kept):
        cells = contexts.window(list(compress(lines, kept)), **window, dropped=dropped)
        return contexts.to_matrix(cells, vocabulary, vocabulary)

    whole = count([True] * len(lines))
    frequencies = np.array([sum(line.count(word) for line in lines) for word in vocabulary])
    halves = (count(bootstrap.half(it)) for it in range(18))
    halves = [resampling.pruned(it, whole, frequencies, min_count) for it in halves]
    for score, counts in zip(found, [whole, *halves], strict=True):
        ppmi = weights.weight(counts, "ppmi") if counts.any() else counts
        expected = measures.score(ppmi, len(vocabulary) - 1, 0, "clarke_de")
        assert score == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("measure", "weighting"),
    [(name, {}) for name in MEASURES]
    + [("cosine", {"weight": name}) for name in WEIGHTS]
    + [("cosine", {"context_power": 0.75, "shift": 2, "discount": True})],
)
def test_every_measure_and_weight_equals_a_recount(corpus, measure, weighting):
    bootstrap = lx.bootstrap(corpus, min_count=2, replicates=3, **weighting)
    expected = recounted(corpus, bootstrap, {"min_count": 2}, measure, **weighting)
    np.testing.assert_array_equal(bootstrap.samples(PAIRS, measure), expected)


@pytest.mark.parametrize(
    "context",
    [
        lx.Window(12, within="document"),
        lx.Window(3, within="sentence"),
        lx.Window(3, decay="harmonic", mark="side"),
        lx.Baskets(),
        lx.Documents(),
    ],
)
def test_every_context_equals_a_recount(corpus, context):
    counting = {"context": context, "min_count": 2, "terms": lx.Terms(stem="plural")}
    bootstrap = lx.bootstrap(corpus, replicates=3, **counting)
    expected = recounted(corpus, bootstrap, counting, "lin")
    np.testing.assert_array_equal(bootstrap.samples(PAIRS, "lin"), expected)


def test_words_and_contexts_may_differ_in_part_of_speech(tmp_path):
    rng, tags = np.random.default_rng(0), {"dog": "NOUN", "cat": "NOUN", "old": "ADJ", "big": "ADJ"}
    tokens = ("".join(f"{w}\t{tags[w]}\n" for w in rng.choice(list(tags), 20)) for _ in range(5))
    (tmp_path / "a.vrt").write_text("".join(f"<text>\n{it}</text>\n" for it in tokens))
    corpus = lx.Corpus.read(tmp_path / "a.vrt", columns=["word", "pos"])
    terms = lx.Terms(target_pos="n", context_pos="a")
    expected = corpus.count(terms=terms).weight("ratio").score("dog", "cat", "euclidean")
    bootstrap = lx.bootstrap(corpus, terms=terms, weight="ratio")
    assert bootstrap.score("dog", "cat", "euclidean")[0] == expected > 0


def test_replicates_are_complementary_halves(corpus):
    bootstrap = lx.bootstrap(corpus)
    first, second, third = map(bootstrap.half, range(3))
    assert (first != second).all()
    assert abs(2 * first.sum() - len(corpus)) <= 1
    assert 0 < (first & third).sum() < first.sum()


def test_intervals_cover_the_usual_score_of_such_a_corpus():
    rng, names = np.random.default_rng(0), [f"w{n}" for n in range(30)]
    topics = rng.dirichlet(np.full(30, 2), 4)

    def draw():
        tastes = [rng.dirichlet(20 * topics[rng.integers(4)]) for _ in range(60)]
        return lx.Corpus.from_ids([rng.choice(30, 100, p=taste) for taste in tastes], names)

    pairs = list(zip(names[::2], names[1::2], strict=True))
    tables = [lx.bootstrap(draw(), replicates=40).score_pairs(pairs, "lin") for _ in range(25)]
    score, low, high = (
        np.array([it.column(name) for it in tables]) for name in ("lin", "low", "high")
    )
    assert np.mean((low <= score.mean(axis=0)) & (score.mean(axis=0) <= high)) >= 0.9
    assert np.median((high - low).mean(axis=0) / score.std(axis=0)) < 6


@pytest.mark.parametrize("measure", ["cosine", "invcl", "jensen_shannon", "euclidean"])
def test_intervals_cover_for_sparse_and_bursty_words(measure):
    rng, names = np.random.default_rng(1), [f"w{n}" for n in range(1500)]
    topics = rng.gamma(0.3, size=(10, 1500)) / np.arange(10, 1510)
    pairs = [(names[rank], names[rank + 1]) for rank in range(20, 120, 2)]

    def draw():
        tastes = topics[rng.integers(10, size=150)] * rng.gamma(0.5, size=(150, 1500))
        ids = [rng.choice(1500, 100, p=taste / taste.sum()) for taste in tastes]
        bootstrap = lx.bootstrap(lx.Corpus.from_ids(ids, names), lx.Window(2), replicates=40)
        known = [all(word in bootstrap.vocabulary for word in pair) for pair in pairs]
        figures = np.full((len(pairs), 3), np.nan)
        figures[known] = [it[2:5] for it in bootstrap.score_pairs(compress(pairs, known), measure)]
        return figures

    score, low, high = np.moveaxis([draw() for _ in range(15)], 2, 0)
    usual = ~np.isnan(score).any(axis=0)
    score, low, high = score[:, usual], low[:, usual], high[:, usual]
    assert 0.92 <= np.mean((low <= score.mean(axis=0)) & (score.mean(axis=0) <= high)) <= 0.99
    assert np.median((high - low) / score.std(axis=0, ddof=1)) < 6


@pytest.mark.parametrize("measure", sorted(set(MEASURES) - {"slqs", "euclidean"}))
def test_words_that_share_no_context_still_get_an_interval(measure):
    lines = [[word, f"{word}{n}"] for word in "ab" for n in range(120)]
    bootstrap = lx.bootstrap(lx.Corpus.from_tokens(lines), min_count=1, weight="binary")
    score, low, high = bootstrap.score("a", "b", measure)
    assert low < high
    assert score == pytest.approx(high if measure in DISTANCES else low)


def test_one_word_in_one_document_leaves_a_score_wide_open():
    steady = [["a", "tea", "b", "c"]] * 20
    corpus = lx.Corpus.from_tokens([*steady, ["a", "mead", "b"] * 5])
    bootstrap = lx.bootstrap(corpus, lx.Window(1), weight="log", independent=True)
    assert bootstrap.score("mead", "tea", "cosine")[1:] == (0, 1)
    assert bootstrap.score("mead", "tea", "jensen_shannon")[1:] == pytest.approx((0, np.log(2)))


def test_a_signed_cosines_interval_may_pass_zero(corpus):
    bootstrap = lx.bootstrap(corpus, weight="pmi")
    table = bootstrap.score_pairs([("the", it) for it in bootstrap.vocabulary.words[:30]], "cosine")
    assert all(-1 <= low <= score <= high for _, _, score, low, high, _ in table)
    assert any(low < 0 < score for _, _, score, low, *_ in table)


def test_a_neighbor_from_one_document_is_unstable():
    steady = [["a", "tea", "b", "c", "coffee", "d"], ["a", "coffee", "b", "c", "tea", "d"]] * 10
    corpus = lx.Corpus.from_tokens([*steady, ["a", "mead", "b"] * 5])
    found = lx.bootstrap(
        corpus, lx.Window(1), weight="log", replicates=200, independent=True
    ).neighbors("tea", 2)
    stability = dict(zip(found.column("word"), found.column("stability"), strict=True))
    assert stability["coffee"] == 1
    assert stability["mead"] == pytest.approx(0.5, abs=0.05)


def test_results_depend_on_the_seed_and_not_on_threads(corpus):
    def table(**options):
        return lx.bootstrap(corpus, replicates=20, **options).score_pairs(PAIRS, "invcl")

    assert table(threads=1) == table(threads=3) != table(seed=1)


def test_your_own_measure_gets_an_interval(corpus):
    def features(u, v):
        return len(u.columns) - len(v.columns)

    score, low, high = lx.bootstrap(corpus, replicates=20).score("dog", "the", features)
    assert low < score < high < 0


def test_bad_requests_are_explained(corpus):
    with pytest.raises(lx.InputError, match=r"too few documents.*has 1"):
        lx.bootstrap(corpus.select([0]))
    with pytest.raises(lx.UnknownWordError):
        lx.bootstrap(corpus).score("dog", "zyzzyva", "cosine")
    with pytest.raises(lx.InputError, match="level"):
        lx.bootstrap(corpus).score("dog", "cat", "cosine", level=95)
    with pytest.raises(lx.UsageError, match="expected a Corpus"):
        lx.bootstrap(corpus.count())
    assert lx.bootstrap(corpus).score_pairs([], "cosine") == []


def test_the_command_gives_the_librarys_figures(corpus, tmp_path):
    corpus.save(tmp_path / "corpus.lex")

    def run(*arguments):
        options = ["bootstrap", str(tmp_path / "corpus.lex"), "--replicates", "10", "--json"]
        return json.loads(CliRunner().invoke(main, [*options, *arguments]).stdout)

    bootstrap = lx.bootstrap(corpus, replicates=10)
    assert (
        run("--pair", "dog", "cat")
        == bootstrap.score_pairs([("dog", "cat")], "cosine").to_records()
    )
    assert run("--neighbors", "dog", "-k", "3") == bootstrap.neighbors("dog", 3).to_records()
