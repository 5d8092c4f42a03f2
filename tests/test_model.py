"""`Model`: the same answers in Python and the shell, from parts that open when they are used."""

import json
import pickle
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import lexspace as lx
from lexspace._base.word_model import PairScorer, WordModel
from test_cli import SAMPLE, as_json

SAVED = Path(__file__).parent / "saved"
PAIRS = [("poodle", "dog"), ("cider", "drink"), ("dog", "cider"), ("drink", "cider")]


@pytest.fixture(scope="module")
def model():
    return lx.build(lx.Corpus.read(SAMPLE), min_count=2, svd=8)


@pytest.fixture
def folder(model, tmp_path):
    model.save(tmp_path / "m")
    return tmp_path / "m"


def test_python_and_the_shell_build_the_same_files(tmp_path):
    lx.build(lx.Corpus.read(SAMPLE)).save(tmp_path / "python")
    as_json("build", SAMPLE, "-o", tmp_path / "shell")
    python, shell = (
        {file.name: file.read_bytes() for file in (tmp_path / name).iterdir()}
        for name in ("python", "shell")
    )
    assert python == shell


@pytest.mark.parametrize("split_hyphens", [False, True])
@pytest.mark.parametrize("weight", ["ppmi", "log_dice"])
def test_the_parts_are_those_that_each_step_makes_alone(weight, split_hyphens):
    corpus, phrases = lx.Corpus.read(SAMPLE), ["is a", "such as", "of the"]
    options = {"terms": lx.Terms(split_hyphens=split_hyphens), "min_count": 2, "phrases": phrases}
    model = lx.build(corpus, weight=weight, hypernymy=False, **options)
    counts = corpus.count(**options)
    space = counts.weight(weight, context_power=0.75 if weight == "ppmi" else 1)
    for built, alone in [(model.counts, counts), (model.space, space)]:
        assert built.words == alone.words
        assert (built.to_scipy() != alone.to_scipy()).nnz == 0
    if weight == "ppmi":
        assert pickle.dumps(model.thesaurus) == pickle.dumps(lx.Thesaurus.fit(corpus, **options))


def test_a_token_that_spells_a_phrase_is_no_second_entry():
    corpus = lx.Corpus.from_tokens([["a", "of", "the", "b"], ["a", "of the", "b"]] * 6)
    model = lx.build(corpus, terms=lx.Terms(stop_words=["of the"]), phrases=["of the"])
    assert "of the" not in model.thesaurus.words
    terms = lx.Terms(lemma={"a": "b", "b": "c"}, stop_words=["of the"])
    assert "b of" in lx.build(corpus, terms=terms, phrases=["a of", "of the"]).thesaurus.words


def test_phrases_are_lemmatised_once():
    corpus = lx.Corpus.from_texts(["it is a dog", "it is an owl"] * 6)
    terms = lx.Terms(lemma={"a": "an", "an": "the"})
    model = lx.build(corpus, terms=terms, phrases=["is a"], hypernymy=False)
    assert model.thesaurus.words[-1] == model.counts.words[-1] == "is an"


@pytest.mark.parametrize("joint", ["\n", " "])
def test_english_gives_one_model_on_any_threads_and_in_lines_of_any_length(joint):
    corpus = lx.Corpus.from_texts([joint.join(Path(SAMPLE).read_text().splitlines() * 200)])
    one, many = (lx.Hypernymy.fit(corpus, threads=threads) for threads in (1, 4))
    assert pickle.dumps(one) == pickle.dumps(many)
    assert {row[2] % 200 for row in one.links() if row[:2] == ("poodle", "dog")} == {0}


def test_threads_and_memory_change_no_byte(tmp_path):
    lines = np.random.default_rng(0).zipf(1.2, (150_000, 10)).clip(max=5000).astype(str).tolist()
    corpus, saved = lx.Corpus.from_tokens(lines), []
    for name, limits in {"wide": {"threads": 5}, "narrow": {"memory": "64MB"}}.items():
        lx.build(corpus, phrases=["1 2"], patterns=["Y 7 X"], **limits).save(tmp_path / name)
        saved.append({file.name: file.read_bytes() for file in (tmp_path / name).iterdir()})
    assert saved[0] == saved[1]


@pytest.mark.parametrize(
    ("question", "words", "options"),
    [
        ("neighbors", ["cider"], {}),
        ("neighbors", ["cider"], {"measure": "lin"}),
        ("broader", ["poodle"], {}),
        ("broader", ["poodle"], {"measure": "invcl"}),
        ("narrower", ["drink"], {}),
        ("contexts", ["dog"], {}),
        ("analogy", ["dog", "poodle", "drink"], {}),
    ],
)
def test_python_and_the_shell_give_the_same_lists(model, folder, question, words, options):
    flags = [f"--{name}={value}" for name, value in options.items()]
    printed = as_json(question, folder, *words, *flags)
    assert printed
    for asked in (model, lx.load(folder), pickle.loads(pickle.dumps(lx.load(folder)))):
        assert getattr(asked, question)(*words, **options).to_records() == printed


def test_a_measure_asks_the_space(model, folder):
    assert model.score(*PAIRS[0]) == model.hypernymy.score(*PAIRS[0])
    assert model.score(*PAIRS[0]) == as_json("score", folder, *PAIRS[0])["score"]
    assert model.score(*PAIRS[0], "lin") == model.space.score(*PAIRS[0], "lin")
    assert model.explain(*PAIRS[0], "lin").score == model.score(*PAIRS[0], "lin")
    plain = lx.build(model.corpus, min_count=2, hypernymy=False)
    assert plain.score(*PAIRS[0]) == model.space.score(*PAIRS[0], "clarke_de")
    with pytest.raises(lx.InputError, match="needs embedding: add one with"):
        _ = plain.embedding


def test_explain_shows_as_many_rows_as_are_asked_for(folder):
    few, many = (as_json("explain", folder, "poodle", "dog", "-k", k)["together"] for k in (1, 3))
    assert (len(few), len(many)) == (1, 3)


def test_evaluate_judges_the_part_that_suits_the_task(model):
    labelled = [(*pair, place < 2) for place, pair in enumerate(PAIRS)]
    rated = [(*pair, place + 0.5) for place, pair in enumerate(PAIRS)]
    for gold, part, task in (
        (labelled, model.hypernymy, None),
        (rated, model.embedding, "similarity"),
    ):
        scores = lx.evaluate(model, gold, task=task).scores
        np.testing.assert_array_equal(scores, part.score_pairs(PAIRS))
    assert lx.evaluate(model.space, rated, task="similarity").measure == "cosine"


def test_a_part_is_needed_only_when_it_is_used(model, folder):
    (folder / "counts.lex").write_bytes(b"damaged")
    loaded = lx.load(folder)
    assert loaded.broader("poodle") == model.broader("poodle")
    with pytest.raises(lx.DamagedFileError, match=r"counts\.lex"):
        _ = loaded.counts


def test_a_model_is_saved_over_the_folder_that_it_came_from(model, folder):
    lx.load(folder).save(folder)
    assert lx.load(folder).neighbors("dog") == model.neighbors("dog")


@pytest.mark.parametrize("resaved", [False, True])
@pytest.mark.parametrize("version", ["v1", "v2"])
def test_a_saved_folder_gives_the_answers_that_it_gave(version, resaved, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(SAVED / version / "model", "model")
    if resaved:
        lx.load("model").save("model")
    answers = json.loads((SAVED / version / "model.json").read_text("utf-8"))
    for command, expected in answers.items():
        found = as_json(*command.split())
        rows = (it if isinstance(it, list) else [it] for it in (found, expected))
        for row, old in zip(*rows, strict=True):
            assert {name: row[name] for name in old} == pytest.approx(old), command


KINDS = {
    "model": lambda model: model,
    "counts": lambda model: model.counts,
    "space": lambda model: model.space,
    "embedding": lambda model: model.embedding,
    "hypernymy": lambda model: model.hypernymy,
    "thesaurus": lambda model: model.thesaurus,
    "senses": lambda model: lx.Senses.induce(model.corpus, model.embedding, ["dog", "cider"]),
    "lexicon": lambda model: lx.Lexicon.from_seeds(model.space, ["dog"], ["cider"]),
    "classifier": lambda model: lx.EntailmentClassifier.fit(
        model.space, [(*pair, place < 2) for place, pair in enumerate(PAIRS)], folds=0
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_word_model_keeps_the_protocol(model, kind, tmp_path):
    made = KINDS[kind](model)
    made.save(tmp_path / "saved")
    for asked in (made, lx.load(tmp_path / "saved"), pickle.loads(pickle.dumps(made))):
        assert isinstance(asked, WordModel)
        assert list(asked) == asked.words == made.words
        assert len(asked) == len(asked.frequencies)
        assert ("Dog" in asked, "xyzzy" in asked) == (True, False)
        assert asked.info() == made.info()
        assert isinstance(asked, PairScorer) == (kind not in ("counts", "lexicon"))
        if isinstance(asked, PairScorer):
            scores = asked.score_pairs([*PAIRS, ("xyzzy", "dog")], missing="nan")
            np.testing.assert_allclose(
                scores, [*(made.score(*pair) for pair in PAIRS), np.nan], 1e-6
            )
            np.testing.assert_array_equal(asked.score_pairs(pd.DataFrame(PAIRS)), scores[:-1])
            with pytest.raises(lx.UnknownWordError, match="xyzzy"):
                asked.score_pairs([("xyzzy", "dog")])


def test_slqs_ranks_contexts_by_local_mutual_information(model):
    expected = model.counts.weight("local_mi").score_pairs(PAIRS, "slqs")
    np.testing.assert_array_equal(model.score_pairs(PAIRS, "slqs"), expected)
