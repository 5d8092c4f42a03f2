import json
import pickle

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.cli import main
from lexspace.models.entailment_classifier import lexical_folds

KINDS = 40
WORDS = [f"{level}{kind}" for level in ("broad", "narrow") for kind in range(KINDS)]
GOLD = [
    row
    for kind in range(KINDS)
    for row in [
        (f"narrow{kind}", f"broad{kind}", True),
        (f"broad{kind}", f"narrow{kind}", False),
        (f"narrow{kind}", f"broad{(kind + 1) % KINDS}", False),
    ]
]


@pytest.fixture(scope="module")
def space():
    """Each narrow word has about half of its broad word's contexts."""
    random = np.random.default_rng(0)
    broad = random.uniform(1, 2, (KINDS, 200)) * (random.random((KINDS, 200)) < 0.2)
    return lx.Space.from_matrix(
        np.vstack([broad, broad * (random.random(broad.shape) < 0.5)]), WORDS
    )


@given(
    pairs=st.lists(st.tuples(st.integers(0, 20), st.integers(0, 20)), min_size=1),
    groups=st.integers(3, 6),
    seed=st.integers(0, 99),
)
def test_folds_share_no_word_and_test_each_pair_once(pairs, groups, seed):
    pairs = np.array(pairs)
    folds = list(lexical_folds(pairs, groups, seed))
    assert all(set(pairs[train].flat).isdisjoint(pairs[test].flat) for train, test in folds)
    assert (sum(test for _, test in folds) == 1).all()


@pytest.mark.parametrize("classifier", ["logistic", "network"])
def test_inclusion_carries_over_to_new_words(space, classifier):
    fitted = lx.EntailmentClassifier.fit(space, GOLD[:90], classifier=classifier, hidden=4)
    assert fitted.validation["average_precision"] == pytest.approx(1)
    assert fitted.validation["chance"] == pytest.approx(1 / 3)
    assert fitted.score("narrow39", "broad39") > 0.5 > fitted.score("broad39", "narrow39")
    assert fitted.broader("narrow39", k=1).words == ["broad39"]
    assert lx.evaluate(fitted, GOLD[93:], resamples=0).metrics["average_precision"] == 1


def test_memorising_typical_hypernyms_earns_nothing():
    embedding = lx.Embedding(np.random.default_rng(0).normal(size=(80, 100)), WORDS)
    gold = [(f"narrow{a}", f"broad{b}", b % 2 == 0) for a in range(KINDS) for b in range(KINDS)][
        ::3
    ]
    fitted = lx.EntailmentClassifier.fit(embedding, gold)
    assert lx.evaluate(fitted, gold, resamples=0).metrics["average_precision"] > 0.99
    assert fitted.validation["average_precision"] < 0.7


def test_unknown_words_batches_and_saving(space, tmp_path):
    gold = [*GOLD, ("narrow0", "nothing", True)]
    fitted = lx.EntailmentClassifier.fit([space, space.svd(10)], gold, measures=["slqs", "invcl"])
    assert (fitted.unknown, fitted.info()["pairs"]) == (["nothing"], len(GOLD))
    pairs = [row[:2] for row in gold]
    scores = fitted.score_pairs(iter(pairs), missing="nan")
    assert scores[:-1].tolist() == [fitted.score(*pair) for pair in pairs[:-1]]
    assert np.isnan(scores[-1])
    with pytest.raises(lx.UnknownWordError):
        fitted.score_pairs(pairs)
    fitted.save(tmp_path / "classifier.lex")
    for loaded in (lx.load(tmp_path / "classifier.lex"), pickle.loads(pickle.dumps(fitted))):
        np.testing.assert_array_equal(loaded.score_pairs(pairs, missing="nan"), scores)
        assert loaded.info() == fitted.info()


@pytest.mark.parametrize(
    ("gold", "options", "message"),
    [
        (GOLD[::3], {}, "true and false pairs"),
        ([("cat", "animal", True), ("animal", "cat", False)], {}, "0 of 2 pairs are known"),
        (GOLD, {"folds": 2}, "from 3 to 20"),
        (GOLD, {"measures": ["width"]}, "unknown measure"),
        (GOLD, {"measures": []}, "no features"),
    ],
)
def test_bad_arguments(space, gold, options, message):
    with pytest.raises(lx.InputError, match=message):
        lx.EntailmentClassifier.fit(space, gold, **options)


def test_the_commands(space, tmp_path, monkeypatch):
    def run(command):
        result = CliRunner().invoke(main, f"classify {command} --json", catch_exceptions=False)
        return json.loads(result.output)

    monkeypatch.chdir(tmp_path)
    space.save("space.lex")
    space.svd(10).save("embedding.lex")
    (tmp_path / "gold.csv").write_text("".join(f"{a},{b},{label}\n" for a, b, label in GOLD))
    facts = run("fit . gold.csv -o classifier.lex")
    assert facts["models"] == ["space", "embedding"]
    assert facts["validation"]["tested"] == len(GOLD)
    true, false = run("score classifier.lex narrow3 broad3 broad9")
    assert true["probability"] > 0.5 > false["probability"]
    assert run("score classifier.lex narrow3")[0]["word"] == "broad3"


def test_a_model_lends_its_space_and_its_embedding():
    model = lx.build(lx.sample_corpus(), svd=10)
    gold = [("poodle", "dog", True), ("dog", "poodle", False), ("cider", "dog", False)]
    assert lx.EntailmentClassifier.fit(model, gold).info()["models"] == ["space", "embedding"]


def test_a_report_counts_the_rows_whose_words_were_trained_on(space):
    classifier = lx.EntailmentClassifier.fit(space, GOLD[:30], folds=0)
    # The tenth kind's last row has the eleventh's broad word, which two more rows then have.
    [note] = lx.evaluate(classifier, GOLD[:60]).notes
    assert note.startswith("32 row(s) have a word that the model was trained on")
    assert lx.evaluate(classifier, GOLD[60:90]).notes == []
