"""Finding a query word in a model, and saying why it is not there."""

import pickle

import numpy as np
import pandas as pd
import pytest

import lexspace as lx
from tables import count

TEXT = "The dog and the dogs don't like the café. A poodle, a dog, the poodles don't. Café zebra."


@pytest.fixture(params=["counts", "space", "saved", "pickled"])
def model(request, tmp_path):
    counts = count(TEXT, terms=lx.Terms(stop_words=["the"], stem="english"), min_count=2)
    space = counts.weight("frequency")
    space.save(tmp_path / "space.lex")
    return {
        "counts": counts,
        "space": space,
        "saved": lx.load(tmp_path / "space.lex"),
        "pickled": pickle.loads(pickle.dumps(space)),
    }[request.param]


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        ("Dog", "dog"),
        ("DOGS", "dog"),
        ("poodles", "poodle"),
        ("cafe\u0301", "café"),
        ("don’t", "don't"),
    ],
)
def test_a_query_goes_through_the_models_terms(model, typed, word):
    assert typed in model
    assert model[typed, "a"] == model[word, "a"] == model["a", typed] > 0


@pytest.mark.parametrize(
    ("word", "reason"),
    [("poodel", "poodle"), ("zebra", "min_count"), ("Zebras", "min_count"), ("the", "stop|filter")],
)
def test_an_unknown_word_is_explained(model, word, reason):
    assert word not in model
    for cell in [(word, "dog"), ("dog", word)]:
        with pytest.raises(lx.UnknownWordError, match=reason) as caught:
            model[cell]
        assert isinstance(caught.value, KeyError)
        assert word in str(caught.value)


@pytest.mark.parametrize(("typed", "suggested"), [("cas", True), ("cuts", False), ("catty", True)])
def test_a_short_word_is_allowed_one_slip_and_a_longer_one_two(typed, suggested):
    with pytest.raises(lx.UnknownWordError) as caught:
        count("cat dog")[typed, "dog"]
    assert ("did you mean" in str(caught.value)) == suggested


def test_a_word_is_tried_as_typed_first():
    counts = count("Bill paid\nbill came", terms=lx.Terms(lowercase=False))
    assert (counts["Bill", "paid"], counts["bill", "paid"]) == (1, 0)


def test_a_query_goes_through_a_lemma_mapping():
    counts = count("mice squeak", terms=lx.Terms(lemma={"mice": "mouse"}))
    assert counts["Mice", "squeak"] == counts["mouse", "squeak"] == 1


@pytest.mark.parametrize("commoner", ["leaf", "leave"])
def test_a_form_of_two_lemmas_finds_its_commoner_reading(commoner, tmp_path):
    readings = [("leaves", it) for it in ("leaf", "leave", commoner)]
    readings += [(it, it) for it in ("leaf", "leave") if it != commoner] * 5
    rows = (f"{n}\t{form}\t{lemma}" + "\t_" * 7 for n, (form, lemma) in enumerate(readings, 1))
    (tmp_path / "a.conllu").write_text("\n".join(rows))
    counts = lx.Corpus.read(tmp_path / "a.conllu").count(terms=lx.Terms(lemma=True), min_count=1)
    assert counts.words[counts.vocabulary.id("leaves")] == commoner


def test_given_tokens_are_not_folded():
    counts = lx.Corpus.from_tokens([["dog", "new york"]]).count(min_count=1)
    assert counts["dog", "new york"] == 1
    with pytest.raises(lx.UnknownWordError, match="dog"):
        counts["Dog", "new york"]


def test_special_looking_words_are_ordinary(tmp_path):
    words = ["<unk>", "nan", "null", "true", "0", "a\0b", 'say "x"\n']
    lx.Corpus.from_tokens([words]).count(lx.Window(9), min_count=1).save(tmp_path / "counts.lex")
    counts = lx.load(tmp_path / "counts.lex")
    assert counts.words == sorted(words)
    assert [counts["<unk>", word] for word in words[1:]] == [1] * 6


def test_an_unknown_word_is_never_a_zero_vector():
    space = count("a b c").weight("frequency")
    with pytest.raises(lx.UnknownWordError):
        space.score("a", "unicorn", "cosine")
    with pytest.raises(lx.UnknownWordError):
        space.score_pairs([("a", "b"), ("unicorn", "b")], "cosine")
    scores = space.score_pairs([("a", "b"), ("unicorn", "b")], "cosine", missing="nan")
    np.testing.assert_allclose(scores, [0.5, np.nan], rtol=1e-6)


def test_pairs_may_be_the_rows_of_a_data_frame():
    space, pairs = lx.sample_corpus().count().weight(), [("poodle", "dog"), ("dog", "cat")]
    scores = space.score_pairs(pd.DataFrame(pairs, columns=["u", "v"]), "lin")
    assert scores.tolist() == space.score_pairs(pairs, "lin").tolist()
