"""The bootstrap: each replicate equals a recount, and intervals mostly cover."""

import json

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import assume, given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.cli import main
from lexspace.counts import WEIGHTS
from lexspace.measures import MEASURES
from reference import contexts, measures, weights
from strategies import words

documents = st.lists(st.lists(words, max_size=14), min_size=4, max_size=7)
PAIRS = [("dog", "animal"), ("tea", "coffee"), ("the", "dog"), ("dog", "dog")]


@pytest.fixture(scope="module")
def corpus():
    return lx.sample_corpus()


def recounted(corpus, bootstrap, counting, measure, weight="ppmi", **weighting):
    counts = corpus.count(**counting)
    spaces = [counts.weight(weight, **weighting)]
    for replicate in range(bootstrap.replicates):
        drawn = corpus.select(np.repeat(np.arange(len(corpus)), bootstrap.copies(replicate)))
        spaces.append(drawn.count(**counting, vocabulary=counts).weight(weight, **weighting))
    return np.array([space.score_pairs(PAIRS, measure) for space in spaces])


@given(documents, st.integers(0, 10), st.integers(1, 10), st.booleans(), st.integers(1, 2))
def test_replicates_match_the_reference(lines, left, right, close_gaps, min_count):
    vocabulary = contexts.vocabulary(lines, min_count)
    assume(len(vocabulary) > 1)
    window = {"left": left, "right": right, "close_gaps": close_gaps}
    bootstrap = lx.bootstrap(
        lx.Corpus.from_tokens(lines), lx.Window(**window), min_count=min_count, replicates=18
    )
    found = bootstrap.samples([(vocabulary[-1], vocabulary[0])], "clarke_de")[:, 0]
    dropped = {word for line in lines for word in line} - set(vocabulary)
    for score, copies in zip(found, [1, *map(bootstrap.copies, range(18))], strict=True):
        drawn = [lines[it] for it in np.repeat(np.arange(len(lines)), copies)]
        cells = contexts.window(drawn, **window, dropped=dropped)
        counts = contexts.to_matrix(cells, vocabulary, vocabulary)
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


def test_intervals_mostly_cover_the_usual_score_of_such_a_corpus():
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
    # With so few documents and contexts, 95% intervals run narrow.
    assert np.mean((low <= score.mean(axis=0)) & (score.mean(axis=0) <= high)) >= 0.85
    assert np.median((high - low).mean(axis=0) / score.std(axis=0)) < 6


def test_a_neighbor_from_one_document_is_unstable():
    steady = [["a", "tea", "b", "c", "coffee", "d"], ["a", "coffee", "b", "c", "tea", "d"]] * 10
    corpus = lx.Corpus.from_tokens([*steady, ["a", "mead", "b"] * 5])
    found = lx.bootstrap(corpus, lx.Window(1), weight="log", replicates=200).neighbors("tea", 2)
    stability = dict(zip(found.column("word"), found.column("stability"), strict=True))
    assert stability["coffee"] == 1
    assert stability["mead"] == pytest.approx(1 - (20 / 21) ** 21, abs=0.1)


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
