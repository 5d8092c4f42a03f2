import csv
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.neural_network import MLPClassifier
from sklearn.preprocessing import normalize

import lexspace as lx
from lexspace.cli import main
from lexspace.lexicon import read_labels, read_words

# The lecture's PMI of each word with "excellent" and with "terrible".
BAD = {"awful": (-0.69, 1.13), "terrible": (-0.13, 3.09), "lame": (-1.0, 0.69)}
BAD |= {"worst": (-0.94, 1.04), "disappointing": (0.19, 0.09)}
GOOD = {"nice": (0.08, -0.07), "amazing": (0.71, -0.06), "wonderful": (0.66, -0.76)}
GOOD |= {"good": (0.21, 0.11), "awesome": (0.67, 0.26)}
NEW = {"bad": (-0.47, 0.82), "horrible": (-0.55, 0.84), "great": (0.49, -0.13)}
NEW |= {"best": (0.41, -0.11)}
ROWS = BAD | GOOD | NEW
LABELS = {"negative": list(BAD), "positive": list(GOOD)}


@pytest.fixture(params=[lx.Embedding, lx.Space])
def model(request):
    return request.param.from_matrix(np.array(list(ROWS.values())), list(ROWS))


@pytest.mark.parametrize("options", [{}, {"c": 10_000, "normalize": False}])
def test_the_lecture_s_example(model, options):
    lexicon = lx.Lexicon.grow(model, {0: BAD, 1: GOOD}, **options)
    assert [lexicon.label(word) for word in NEW] == [0, 0, 1, 1]
    if options:
        assert [lexicon.score(word) for word in NEW] == pytest.approx([0, 0, 1, 1], abs=0.02)
    assert set(lexicon.top(1, k=2).words) == {"great", "best"}


@pytest.mark.parametrize("kind", [lx.Embedding, lx.Space])
@pytest.mark.parametrize("normalize", [True, False])
def test_only_the_network_solves_xor(kind, normalize):
    labels = {"00": False, "01": True, "10": True, "11": False}
    model = kind.from_matrix(np.array([[0, 0], [0, 1], [1, 0], [1, 1]]), list(labels))
    linear = lx.Lexicon.grow(model, labels, c=10_000, normalize=normalize)
    assert {word: linear[word] for word in labels} != labels
    network = lx.Lexicon.grow(model, labels, classifier="network", hidden=4, normalize=normalize)
    assert {word: network[word] for word in labels} == labels
    assert network.hidden.shape == (4, 4)
    on_hidden = lx.Lexicon.grow(network.hidden, labels, c=10_000, normalize=False)
    assert {word: on_hidden[word] for word in labels} == labels
    with pytest.raises(lx.InputError, match="only a network"):
        _ = linear.hidden


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@given(seed=st.integers(0, 1000), classes=st.integers(2, 4), network=st.booleans())
def test_arrays_predict_as_scikit_learn_does(seed, classes, network):
    vectors = np.random.default_rng(seed).normal(size=(40, 5)).astype(np.float32)
    words, labels = [f"w{row}" for row in range(40)], np.arange(24) % classes
    options = {"classifier": "network", "hidden": 3} if network else {}
    model = lx.Embedding(vectors, words)
    lexicon = lx.Lexicon.grow(model, zip(words, labels, strict=False), c=2, folds=0, **options)
    peer = LogisticRegression(C=2)
    if network:
        peer = MLPClassifier((3,), "tanh", solver="lbfgs", alpha=0.5, max_iter=150, random_state=0)
    peer.fit(normalize(vectors[:24]), labels)
    np.testing.assert_allclose(lexicon.scores, peer.predict_proba(normalize(vectors)), atol=1e-4)


def test_validation_is_on_held_out_words():
    vectors = np.random.default_rng(0).normal(size=(60, 80))
    words, labels = [f"w{row}" for row in range(60)], np.arange(60) % 3 == 0
    lexicon = lx.Lexicon.grow(lx.Embedding(vectors, words), zip(words, labels, strict=True), c=99)
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    guesses = cross_val_predict(LogisticRegression(C=99), normalize(vectors), labels, cv=folds)
    assert [lexicon[word] for word in words] == labels.tolist()
    assert lexicon.validation["accuracy"] == np.mean(guesses == labels) < 0.8
    assert lexicon.validation["majority_accuracy"] == pytest.approx(2 / 3)


def test_spelling_labels_words_whose_vectors_say_nothing():
    stems = ["care", "help", "hope", "use", "pain", "harm"]
    words = [stem + ending for stem in stems for ending in ("ful", "less")]
    model, labels = lx.Embedding(np.ones((12, 2)), words), {1: words[:10:2], 0: words[1:10:2]}
    assert lx.Lexicon.grow(model, labels).score("harmful") == pytest.approx(0.5, abs=0.01)
    lexicon = lx.Lexicon.grow(model, labels, spelling=True)
    assert lexicon.score("harmful") > 0.6 > 0.4 > lexicon.score("harmless")


@pytest.mark.parametrize("classifier", ["logistic", "network"])
def test_ratings_are_fitted_by_regression(model, classifier):
    ratings = {word: 5 + 3 * (good - bad) for word, (good, bad) in (BAD | GOOD).items()}
    lexicon = lx.Lexicon.grow(model, ratings, classifier=classifier, c=100, normalize=False)
    assert lexicon.score("great") == pytest.approx(5 + 3 * 0.62, abs=0.2)
    assert lexicon.validation["spearman"] > 0.9
    assert lexicon.top(k=1, lowest=True).words == ["horrible"]


def test_unknown_and_conflicting_words_are_listed(model):
    lexicon = lx.Lexicon.grow(model, {"negative": [*BAD, "meh", "good"], "positive": GOOD})
    assert (lexicon.unknown, lexicon.conflicting) == (["meh"], ["good"])
    assert len(lexicon.labelled) == 9
    assert lexicon.validation["folds"] == 4
    assert lx.Lexicon.grow(model, {"awful": "no", "nice": "yes"}).validation == {
        "skipped": "the label 'no' has one known word, and needs 2"
    }


def test_a_stem_shared_between_folds_does_not_count_for_new_stems():
    random = np.random.default_rng(0)
    stems = ["".join(random.choice(list("abcdefghijklmnop"), 7)) for _ in range(60)]
    endings = ("", "s", "ly", "ness", "ing")
    labels = {stem + end: place % 2 for place, stem in enumerate(stems) for end in endings}
    model = lx.Embedding(np.ones((len(labels), 2)), list(labels))
    figures = lx.Lexicon.grow(model, labels, spelling=True).validation
    assert figures["accuracy"] > 0.95 > 0.65 > figures["accuracy_new_stems"]
    assert "accuracy_new_stems" not in lx.Lexicon.grow(model, labels).validation
    # Each label has one stem, which is never both learned from and tested.
    few = {word: word[:7] for word in list(labels)[:15]}
    assert lx.Lexicon.grow(model, few, spelling=True).validation["accuracy_new_stems"] == 0


@pytest.mark.parametrize("names", [("a", "b"), ("word", "mood"), ("label", "Word"), ("label", "w")])
def test_labels_in_a_data_frame(model, names):
    pandas = pytest.importorskip("pandas")
    pairs = [(word, label) for label, words in LABELS.items() for word in words]
    frame = pandas.DataFrame(
        [row[::-1] if names[0] == "label" else row for row in pairs], None, names
    )
    assert lx.Lexicon.grow(model, frame, folds=0).labelled == dict(pairs)
    with pytest.raises(lx.InputError, match="two columns"):
        lx.Lexicon.grow(model, frame.iloc[:, :1])


def test_only_settings_in_use_are_reported(model):
    plain = lx.Lexicon.grow(model, LABELS, folds=0).info()
    assert ("hidden" in plain, plain["c"]) == (False, 10 if isinstance(model, lx.Space) else 3)
    network = lx.Lexicon.grow(model, LABELS, classifier="network", folds=0).info()
    assert (network["hidden"], network["c"]) == (32, 100)


@pytest.mark.parametrize("measure", ["cosine", "euclidean"])
def test_orientation_is_a_difference_of_mean_similarities(model, measure):
    lexicon = lx.Lexicon.from_seeds(model, ["nice", "amazing", "grand"], ["awful"], measure)
    nice, amazing, awful = (
        model.score("best", seed, measure) for seed in ("nice", "amazing", "awful")
    )
    expected = abs((nice + amazing) / 2 - awful)
    assert lexicon.score("best") == pytest.approx(expected) == -lexicon.score("best", "negative")
    assert [lexicon[word] for word in NEW] == ["negative"] * 2 + ["positive"] * 2
    assert lexicon.unknown == ["grand"]
    assert pickle.loads(pickle.dumps(lexicon)).table() == lexicon.table()


@pytest.mark.parametrize(
    ("labels", "options", "message"),
    [
        ({"a": ["nice"], "b": ["meh"]}, {}, r"no word labelled 'b' can be used \(unknown: meh\)"),
        ({"a": ["nice"], "b": []}, {}, "has no words"),
        ({"nice": "a", "good": "a"}, {}, "two different labels"),
        ({"nice": "a", "good": 1}, {}, "all strings or all numbers"),
        ({"nice": 1.0, "good": float("nan")}, {}, "finite number"),
        (["nice", "good"], {}, "a word and its label"),
        ({f"w{number}": number for number in range(300)}, {}, "limit is 200"),
        (LABELS, {"classifier": "forest"}, "logistic, network"),
        (LABELS, {"c": 0}, "above 0"),
        (LABELS, {"folds": 1}, "at least 2"),
    ],
)
def test_bad_arguments(model, labels, options, message):
    with pytest.raises(lx.LexspaceError, match=message):
        lx.Lexicon.grow(model, labels, **options)


def test_a_loaded_lexicon_needs_no_scikit_learn(model, tmp_path):
    lexicon = lx.Lexicon.grow(model, LABELS, classifier="network", hidden=3, folds=0)
    lexicon.save(tmp_path / "lexicon.lex")
    code = "import sys, lexspace; sys.modules['sklearn'] = None; it = lexspace.load(sys.argv[1])"
    code += "; print(it.score('best'), it.hidden['best'], it.info())"
    printed = subprocess.check_output([sys.executable, "-c", code, tmp_path / "lexicon.lex"])
    assert printed.decode().strip() == (
        f"{lexicon.score('best')} {lexicon.hidden['best']} {lexicon.info()}"
    )


@pytest.mark.parametrize(
    "text",
    [
        "nice\tgood\nnull\tbad\nfine\tGood\n",
        "\ufeffMy list\r\n\r\nLabel;Word;Note\r\ngood;nice;x\r\n;;\r\nbad;null\r\ngood;fine\r\n",
        '# comment\nword,sentiment\n"nice",good\nnull, bad\nfine,good',
    ],
)
def test_tables_of_labels(tmp_path, text):
    (tmp_path / "labels").write_bytes(text.encode())
    assert read_labels(tmp_path / "labels") == [("nice", "good"), ("null", "bad"), ("fine", "good")]


def test_numbers_and_faults_in_files(tmp_path):
    path = tmp_path / "labels"
    path.write_text("a;1,5\nb;-2\nc;3\n")
    assert read_labels(path) == [("a", 1.5), ("b", -2), ("c", 3)]
    path.write_text("a;good\nb;bad\n")
    with pytest.raises(lx.InputError, match="line 1: expected one word"):
        read_words(path)
    path.write_text(",a,1\n,b,0\n")
    assert read_labels(path) == [("a", "1"), ("b", "0")]
    for text, line in [
        ("a,\nb,y\nc,x\n", 1),
        ("a,1\nb,(2)\n", 2),
        ("a,x\nb,y\nc\nd,x\n", 3),
        ("a,1\nb,2\nc,high\n", 3),
        ("a,x,y\nb,x,y\n", 1),
    ]:
        path.write_text(text)
        with pytest.raises(lx.InputError, match=f"line {line}"):
            read_labels(path)
    path.write_bytes(";;;;\n; A comment\n\nnaïve\r\nice cream\n".encode("latin-1"))
    assert read_words(path, encoding="latin-1") == ["naïve", "ice cream"]
    with pytest.raises(lx.InputError, match="encoding="):
        read_words(path)


def test_the_commands(model, tmp_path, monkeypatch):
    def run(command):
        return CliRunner().invoke(main, f"lexicon {command}", catch_exceptions=False).output

    monkeypatch.chdir(tmp_path)
    model.save("model.lex")
    (tmp_path / "bad.txt").write_text("\n".join(["; Bad words", *BAD, "meh"]))
    (tmp_path / "good.txt").write_text("\n".join(GOOD))
    grow = "grow model.lex --words bad=bad.txt --words good=good.txt"
    facts = json.loads(run(f"{grow} -o lexicon.lex --csv all.csv --json"))
    assert (facts["unknown"], set(facts["new"]["bad"][:2])) == (["meh"], {"bad", "horrible"})
    with open("all.csv", encoding="utf-8-sig") as file:
        assert {row["word"]: row["label"] for row in csv.DictReader(file)}["best"] == "good"
    assert json.loads(run("show lexicon.lex horrible --json"))[0]["label"] == "bad"
    assert "accuracy=" in run(f"{grow} --classifier network --hidden-output hidden.lex")
    assert lx.load("hidden.lex").shape == (14, 32)
    assert "one of the inputs" in run(f"{grow} --csv bad.txt")
    assert "positive  " in run("seeds model.lex --positive nice,amazing --negative awful")


def test_hashtags_are_labelled_and_a_row_of_totals_is_not(tmp_path):
    path = tmp_path / "labels.csv"
    path.write_text("#word,label\n#calm,good\nnice,good\nawful,bad\n# lame,bad\n")
    assert read_labels(path) == [("#calm", "good"), ("nice", "good"), ("awful", "bad")]
    path.write_text("word,rating\n#calm,1\nnice,2\nawful,4\nTotal,7\n")
    assert read_labels(path) == [("#calm", 1), ("nice", 2), ("awful", 4)]


@pytest.mark.parametrize(("options", "part"), [({}, "space"), ({"svd": 10}, "embedding")])
def test_a_model_lends_its_embedding_or_else_its_space(options, part):
    whole = lx.build(lx.sample_corpus(), **options)
    labels = {"animal": ["dog", "cat"], "drink": ["tea", "wine"]}
    for make in (
        lambda model: lx.Lexicon.grow(model, labels),
        lambda model: lx.Lexicon.from_seeds(model, *labels.values()),
    ):
        assert make(whole).table() == make(getattr(whole, part)).table()


def test_a_phrase_of_a_seed_is_no_new_word():
    words = ["superior", "bad", "lake superior", "fine wine", "great"]
    model = lx.Embedding([[1, 0], [0, 1], [1, 0], [1, 0.1], [1, 0.2]], words)
    lexicon = lx.Lexicon.from_seeds(model, ["superior"], ["bad"])
    assert lexicon.top("positive").words == ["fine wine", "great"]
