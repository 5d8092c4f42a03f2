"""The harness on scoring functions and files of scores, against scikit-learn and SciPy."""

import json
import math
import pickle

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import average_precision_score

from lexspace.errors import InputError, UsageError
from lexspace.evaluation import (
    CoverageWarning,
    compare_models,
    compare_reports,
    evaluate,
    plot_precision_recall,
    read_scores,
    summarize,
)
from lexspace.evaluation.metrics import AveragePrecision, Spearman, bootstrap

NAN = math.nan
scores = st.sampled_from([NAN, -1.0, 0.0, 0.5]) | st.floats(-10, 10)


def exactly(value):
    return pytest.approx(value, abs=1e-9)


def case(values, predicted):
    """A model and a gold set in which row i has these values."""
    pairs = [(f"left{i}", f"right{i}") for i in range(len(values))]
    gold = [(*pair, value) for pair, value in zip(pairs, values, strict=True)]
    return dict(zip(pairs, predicted, strict=True)), gold


@given(st.lists(st.tuples(st.booleans(), scores, st.integers(0, 3)), min_size=4))
def test_average_precision_is_scikit_learns(rows):
    labels, predicted, weights = map(np.array, zip(*rows, strict=True))
    known = ~np.isnan(predicted)
    assume((labels & known & (weights > 0)).any() and not labels.all())
    last = np.where(known, predicted, -99)
    report = evaluate(*case(labels, predicted))
    assert report.metrics == {
        "average_precision": exactly(average_precision_score(labels, last)),
        "average_precision_known": exactly(average_precision_score(labels[known], last[known])),
    }
    assert (report.coverage, report.baselines) == (known.mean(), {"chance": labels.mean()})
    resampled = average_precision_score(labels.repeat(weights), last.repeat(weights))
    assert AveragePrecision(labels, predicted)(weights.astype(float)) == exactly(resampled)


@given(st.lists(st.tuples(st.integers(2, 7), scores, st.integers(0, 3)), min_size=5))
def test_spearman_is_scipys(rows):
    ratings, predicted, weights = map(np.array, zip(*rows, strict=True))
    known = ~np.isnan(predicted)
    drawn = [column.repeat(weights * known) for column in (ratings, predicted)]
    assume(all(len(set(column)) > 1 for column in drawn))
    filled = np.where(known, predicted, np.median(predicted[known]))
    assert evaluate(*case(ratings, predicted)).metrics == {
        "spearman": exactly(stats.spearmanr(ratings[known], predicted[known]).statistic),
        "spearman_all": exactly(stats.spearmanr(ratings, filled).statistic),
    }
    resampled = stats.spearmanr(*drawn).statistic
    assert Spearman(ratings, predicted)(weights.astype(float)) == exactly(resampled)


def test_ratings_are_numbers_not_text():
    assert evaluate(*case(["2.5", "9", "10"], [0.1, 0.2, 0.3])).metrics["spearman"] == exactly(1)


def test_an_unknown_pair_ranks_below_minus_infinity():
    assert evaluate(*case([False, True], [NAN, -math.inf])).metrics["average_precision"] == 1


def test_direction_needs_a_strict_lead():
    model, gold = case([True, True, True, True, False], [2, 1, math.inf, NAN, 9])
    reverse = dict(zip([(b, a) for a, b in model], [1, 2, math.inf, 0, 0], strict=True))
    report = evaluate(model | reverse, gold, task="direction")
    assert report.metrics == {"accuracy": 1 / 4, "accuracy_known": 1 / 3}
    assert (report.coverage, report.baselines) == (3 / 4, {"chance": 0.5})


def test_analogies_from_a_function():
    gold = [("man", "king", "woman", "Queen"), ("a", "b", "c", "d"), ("w", "x", "y", "z")]
    answers = {("man", "king", "woman"): "queen", ("a", "b", "c"): "e"}
    report = evaluate(lambda *question: answers[question], gold, task="analogy")
    assert report.metrics == {"accuracy": 1 / 2, "accuracy_all": 1 / 3}


@pytest.mark.parametrize("values", [[True, False], [2.5, 7]])
def test_no_known_pair_is_said_plainly(values):
    with pytest.warns(CoverageWarning, match="knows none"):
        report = evaluate(*case(values, [None, NAN]))
    assert report.coverage == 0
    assert "coverage is 0" in str(report)


def test_what_cannot_be_judged_is_refused():
    model, gold = case([True, False], [1, 0])
    for rows, message in [(gold[:1], 'task="direction"'), (gold[1:], "none of the chosen")]:
        with pytest.raises(InputError, match=message):
            evaluate(model, rows)
    with pytest.raises(InputError, match="no column 'fold'"):
        evaluate(model, gold, fold="test")
    for wrong, measure in [(model, "cosine"), (7, None), (lambda a, b: "high", None)]:
        with pytest.raises(UsageError):
            evaluate(wrong, gold, measure)


def test_each_relation_is_ranked_against_all_true_pairs():
    model, gold = case(["hyper", "hyper", "mero", "coord", "coord"], [4, 2, 1, 3, NAN])
    assert evaluate(model, gold).breakdown == [
        ("coord", 2, 0.5, 3.0, exactly(5 / 6)),
        ("hyper", 2, 1.0, 3.0, None),
        ("mero", 1, 1.0, 1.0, 1.0),
    ]


@pytest.fixture(scope="module")
def noisy():
    random = np.random.default_rng(0)
    labels = random.random(300) < 0.3
    return labels, labels + random.normal(size=300), labels + random.normal(scale=4, size=300)


def test_intervals_match_scipys_bootstrap(noisy):
    labels, predicted, _ = noisy
    expected = stats.bootstrap(
        (labels, predicted),
        lambda labels, scores: np.mean(
            (np.cumsum(hits := labels[np.argsort(-scores)]) / np.arange(1, 301))[hits > 0]
        ),
        paired=True,
        vectorized=False,
        method="percentile",
        n_resamples=2000,
        random_state=np.random.default_rng(1),
    ).confidence_interval
    report = evaluate(*case(labels, predicted))
    assert report.intervals["average_precision"] == pytest.approx(tuple(expected), abs=0.015)
    assert report.intervals != evaluate(*case(labels, predicted), seed=1).intervals


def test_repeated_pairs_stay_in_but_do_not_narrow_the_interval(noisy):
    model, gold = case(*noisy[:2])
    once, twice = evaluate(model, gold), evaluate(model, gold * 2)
    assert (len(twice.gold), twice.repeated) == (600, 300)
    assert twice.intervals[twice.metric] == exactly(once.intervals[once.metric])


def test_intervals_allow_for_both_words_of_a_pair():
    random = np.random.default_rng(0)
    first, second = np.indices((40, 40)).reshape(2, -1)
    effects = random.normal(size=(2, 40))
    values = effects[0, first] + effects[1, second]
    [samples] = bootstrap([lambda rows: rows @ values / rows.sum()], [first, second], 2000, 0)
    assert samples.std() == pytest.approx(math.sqrt(effects.var(axis=1).sum() / 40), rel=0.1)


def test_paired_test(noisy):
    labels, good, poor = noisy
    (first, gold), (second, _) = case(labels, good), case(labels, poor)
    test = compare_models(first, second, gold)
    lead = average_precision_score(labels, good) - average_precision_score(labels, poor)
    assert test.difference == exactly(lead)
    assert 0 < test.interval[0] < lead < test.interval[1]
    assert test.p_value == compare_models(second, first, gold).p_value < 0.01
    same = compare_models(first, first, gold)
    assert (same.difference, same.interval, same.p_value) == (0, (0, 0), 1)
    with pytest.raises(InputError, match="same rows"):
        compare_reports(test.first, evaluate(second, gold[1:]))


def test_a_file_of_scores(tmp_path):
    path = tmp_path / "tool.csv"
    gold = [("Poodle-n", "dog-n", True), ("dog-n", "cat-n", False), ("oak-n", "elm-n", False)]
    path.write_text("w1;w2;label;score\ndog;cat;0;0,25\npoodle;dog;1;1e0\noak;elm;0;NA\nx;y;0;\n")
    report = evaluate(path, gold)
    np.testing.assert_array_equal(report.scores, [1, 0.25, NAN])
    assert report.model == "tool"
    path.write_text("poodle dog 1 -3\ndog cat 2 -4\ndog cat 2 -5\n")
    with pytest.raises(InputError, match="value_column="):
        evaluate(path, gold)
    assert evaluate(read_scores(path, value_column=3), gold).scores[1] == 2
    with pytest.raises(InputError, match="several scores"):
        evaluate(read_scores(path, value_column=4), gold)


def test_a_file_of_scores_may_hold_infinities(tmp_path):
    path = tmp_path / "tool.tsv"
    path.write_text("a\tb\t-inf\nc\td\t0.5\ne\tf\t0.7\n")
    assert read_scores(path).values.tolist() == [-math.inf, 0.5, 0.7]


def test_reports_convert(noisy, tmp_path):
    labels, good, _ = noisy
    report = evaluate(*case(labels, good), resamples=20)
    assert json.loads(json.dumps(report.to_dict()))["metrics"] == report.metrics
    assert str(pickle.loads(pickle.dumps(report))) == str(report)
    assert report.predictions().column("score") == sorted(good, reverse=True)
    assert summarize([report]) == [
        ("scores", report.metrics["average_precision"]),
        ("chance", labels.mean()),
        ("coverage", 1.0),
    ]
    recall, precision = report.plot(tmp_path / "curve.svg").axes[0].lines[0].get_data()
    assert np.diff(recall) @ precision[1:] == exactly(report.metrics["average_precision"])
    assert "<svg" in (tmp_path / "curve.svg").read_text()
    with pytest.raises(InputError, match="detection"):
        plot_precision_recall([evaluate(*case([2, 3], [1, 2]))])


def test_a_summary_counts_the_rows_that_a_model_skips():
    gold = [("w", f"w{i}", float(i)) for i in range(10)]

    def shy(_, word):
        return {"w4": 1, "w5": 2, "w6": 3}.get(word)

    def bold(_, word):
        return 2.5 if word == "w0" else int(word[1])

    reports = [evaluate(model, gold) for model in (shy, bold)]
    table = dict(summarize(reports))
    assert reports[0].metrics["spearman"] == exactly(1)
    assert table["shy"] == reports[0].metrics["spearman_all"] < table["bold"]
    assert (table["coverage of shy"], table["coverage of bold"]) == (0.3, 1)


def test_direction_asks_for_the_reversed_pairs():
    with pytest.raises(InputError, match=r"no reversed pair.*\('dog', 'poodle'\)"):
        evaluate({("poodle", "dog"): 1}, [("poodle", "dog", True)], task="direction")


def test_scores_in_gold_order_follow_the_chosen_rows(tmp_path):
    gold = [("dog", "animal", True, "val"), ("dog", "animal", True, "test")]
    gold += [("tea", "dog", False, "test"), ("cat", "animal", True, "test")]
    path = tmp_path / "tool.tsv"
    path.write_text("dog animal 0.9\ndog animal 0.8\ntea dog 0.1\ncat animal 0.7\n")
    assert evaluate(path, gold, fold="test").scores.tolist() == [0.8, 0.1, 0.7]
    test = compare_models(path, path, gold, where={"fold": "test"}, resamples=5)
    assert test.second.scores.tolist() == [0.8, 0.1, 0.7]
    with pytest.raises(InputError, match="no reversed pair"):
        evaluate(path, gold, fold="test", task="direction")


def test_a_mapping_is_matched_in_any_case_like_a_file():
    gold = [("Dog", "animal", True), ("tea", "dog", False), ("US", "land", True)]
    scores = {("dog", "animal"): 3, ("Tea", "Dog"): 0, ("US", "land"): 2, ("us", "land"): 1}
    assert evaluate(scores, gold).scores.tolist() == [3, 0, 2]
    with pytest.raises(InputError, match="differ"):
        evaluate(scores, [*gold, ("Us", "land", False)])


@pytest.mark.parametrize("order", [1, -1], ids=["first words", "second words"])
def test_intervals_hold_when_each_word_has_errors_of_its_own(order):
    random = np.random.default_rng(0)

    def report(words, resamples):
        ratings = random.normal(size=(words, 1)) + random.normal(size=(words, 20)) / 2
        scores = ratings + random.normal(size=(words, 1)) + random.normal(size=(words, 20)) / 2
        pairs = [(f"w{u}", f"v{v}")[::order] for u, v in np.ndindex(ratings.shape)]
        gold = [(*pair, rating) for pair, rating in zip(pairs, ratings.flat, strict=True)]
        return evaluate(dict(zip(pairs, scores.flat, strict=True)), gold, resamples=resamples)

    # The correlation is the root of 1/2, and this is Spearman's for a normal pair.
    truth = 6 / math.pi * math.asin(math.sqrt(0.5) / 2)
    intervals = [report(40, 100).intervals["spearman"] for _ in range(60)]
    assert np.mean([low <= truth <= high for low, high in intervals]) >= 0.9
