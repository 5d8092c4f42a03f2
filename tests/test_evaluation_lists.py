"""Term lists, hypernym discovery and taxonomies, and phrases in gold sets."""

import lzma
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.measures import INCLUSION
from test_cli import SAMPLE, as_json

ACTER = "Wind turbine\tSpecific_Term\nrotor\tSpecific_Term\nwind\tCommon_Term\nblade\tCommon_Term\n"
EDGES = "0\tlife science\tscience\n1\tbotany\tlife science\n2\tchild\tparent\n3\tbotany\tscience\n"


@pytest.fixture
def discovery(saved):
    """SemEval's files, in the folders in which it publishes them."""
    saved(
        "poodle\tConcept\nParis\tEntity\nzyzzyva\tConcept\n", "test/data/1A.english.test.data.txt"
    )
    vocabulary = saved("", "vocabulary/1A.english.vocabulary.txt.xz")
    vocabulary.write_bytes(lzma.compress(b"dog\nanimal\ncity\ncat\ndomestic animal\ninsect\n"))
    return saved(
        "dog\tdomestic animal\tanimal\ncity\ninsect\n", "test/gold/1A.english.test.gold.txt"
    )


def test_as_many_terms_count_as_the_gold_list_has(saved):
    answers = ["wind", "the", "WIND", "wind  turbine", "of", "rotor"]
    report = lx.evaluate(answers, saved(ACTER, "wind.tsv"))
    assert report.metrics == {"f1": 0.5, "precision": 0.5, "recall": 0.5}
    assert [(row[0], row[-1]) for row in report.breakdown] == [
        ("Common_Term", 0.5),
        ("Specific_Term", 0.5),
    ]
    assert report.predictions().column("verdict") == ["right", "wrong"] * 2 + ["missed"] * 2
    short = lx.evaluate(["wind"], ["wind", "rotor", "Rotor", "blade"])
    assert short.metrics == pytest.approx({"f1": 0.5, "precision": 1, "recall": 1 / 3})


def test_term_lists_are_recognised(saved):
    assert lx.read_gold(saved(ACTER, "wind.tsv")).task == "terms"
    assert lx.read_gold(saved("wind turbine\nrotor\n", "terms.txt")).pairs == [
        ("wind turbine",),
        ("rotor",),
    ]
    assert len(lx.read_gold(saved("wind turbine\nrotor\n", "list.txt"), task="terms")) == 2


def test_discovery_has_semeval_s_measures(discovery):
    answers = {"poodle": ["one", "cat", "Dog", "animal", "domestic animal"], "paris": ["city"]}
    report = lx.evaluate(answers, discovery)
    # "one" is not allowed, and a poodle has three tries: wrong, right, right.
    poodle = (0 + 1 / 2 + 13 * 2 / 3) / 15
    np.testing.assert_allclose(report.scores, [100 * poodle, 100, np.nan])
    expected = {"map": poodle + 1, "mrr": 1.5, "p@1": 1, "p@3": 5 / 3, "p@5": 5 / 3, "p@15": 5 / 3}
    assert report.metrics == pytest.approx({name: 100 * expected[name] / 3 for name in expected})
    assert report.breakdown.column("type") == ["Concept", "Entity"]
    for name, (low, high) in report.intervals.items():
        assert 0 <= low <= report.metrics[name] <= high <= 100


def test_a_file_of_answers_goes_line_by_line(discovery, saved):
    answers = saved("\ncity\ninsect\tcat\n", "answers.txt")
    assert lx.evaluate(answers, discovery).metrics["map"] == pytest.approx(200 / 3)
    assert lx.evaluate(answers, discovery, where={"type": "Entity"}).metrics["map"] == 100
    assert as_json("evaluate", answers, discovery)[0]["metrics"]["map"] == pytest.approx(200 / 3)
    with pytest.raises(lx.InputError, match="4 lines for 3 terms"):
        lx.evaluate(saved("a\nb\nc\nd\n", "long.txt"), discovery)
    with pytest.raises(lx.MissingFileError, match="two files"):
        lx.read_gold(answers, task="discovery")


words = st.lists(st.sampled_from("abcdefghijklmnopqrst"), min_size=1, max_size=20, unique=True)


@given(words, words, words)
def test_average_precision_follows_its_definition(answers, right, allowed):
    tries = [word for word in answers if word in allowed][:15][: len(right)]
    at = [sum(word in right for word in tries[:k]) / min(k, len(right)) for k in range(1, 16)]
    report = lx.evaluate(lambda _: answers, {"x": right}, candidates=allowed)
    assert report.metrics["map"] == pytest.approx(100 * np.mean(at))


def test_a_taxonomy_is_judged_by_its_edges(saved):
    gold = saved(EDGES, "science.taxo")
    edges = [
        ("Botany", "science"),
        ("botany", "science"),
        ("science", "botany"),
        ("child", "parent"),
    ]
    report = lx.evaluate(edges, gold)
    assert report.metrics == pytest.approx({"f1": 4 / 7, "precision": 2 / 3, "recall": 1 / 2})
    table = lx.Table(("narrower", "broader", "score"), [(*edge, 0.5) for edge in edges])
    assert lx.evaluate(saved(table.to_csv(), "mine.csv"), gold).metrics == report.metrics
    assert lx.compare_models(gold, edges, gold).difference == pytest.approx(3 / 7)
    assert lx.evaluate([], gold).metrics["f1"] == 0


def test_a_model_s_hypernyms_are_those_that_it_lists():
    hypernymy = lx.Hypernymy.fit(lx.sample_corpus())
    best = hypernymy.broader("dog", k=1, min_score=0).words
    report = lx.evaluate(hypernymy, {"dog": best, "zyzzyva": ["insect"]})
    assert (report.metrics["map"], report.coverage) == (50, 0.5)


def test_a_model_that_cannot_answer_is_told_what_can():
    space = lx.sample_corpus().count().weight()
    for task, gold in [("terms", ["dog"]), ("taxonomy", [("dog", "animal")])]:
        with pytest.raises(lx.UsageError, match="cannot judge a Space"):
            lx.evaluate(space, gold, task=task)


@pytest.mark.parametrize("held", ["ice cream", "ice_cream"])
@pytest.mark.parametrize("asked", ["ice cream", "ice_cream"])
def test_a_phrase_is_found_with_spaces_or_underscores(held, asked):
    embedding = lx.Embedding([[1, 0], [1, 1], [0, 1]], [held, "cake", "car"])
    report = lx.evaluate(embedding, [(asked, "cake", 8.5), (asked, "car", 2)])
    np.testing.assert_allclose(report.scores, [0.5**0.5, 0], rtol=1e-6)


def test_the_default_measure_is_that_of_search():
    space = lx.Corpus.read(SAMPLE).count().weight()
    assert lx.evaluate(space, [("dog", "animal", True), ("dog", "tea", False)]).measure == INCLUSION
    assert lx.evaluate(space, [("dog", "cat", 8.5), ("dog", "tea", 2)]).measure == "cosine"


def test_too_many_resamples_are_refused():
    with pytest.raises(lx.LimitError, match="resamples"):
        lx.evaluate(["dog"], ["dog"], resamples=10**9)


def test_a_corpus_is_judged_by_its_key_terms(saved):
    corpus = lx.Corpus.read(SAMPLE)
    first = corpus.key_terms(k=4)[0][0]
    gold = saved(f"{first}\nzyzzyva\nwind turbine\nrotor\n", "terms.txt")
    assert lx.evaluate(corpus, gold).metrics["f1"] == 0.25
    folder = saved(Path(SAMPLE).read_text(), "texts/sample.txt").parent
    assert as_json("evaluate", folder, gold)[0]["metrics"]["f1"] == 0.25


def test_both_sides_of_a_paired_test_get_the_reference():
    corpus = lx.sample_corpus()
    reference = dict(corpus.select(range(9)).frequencies())
    gold = corpus.key_terms(reference, k=20).column("term")
    assert lx.evaluate(corpus, gold).metrics["f1"] < 1
    for rival in (corpus, gold):
        test = lx.compare_models(corpus, rival, gold, reference=reference)
        assert (test.first.metrics["f1"], test.difference) == (1, 0)
