"""The hypernymy model's scores, searches, explanations and files."""

import json
import pickle
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.errors import InputError, UnknownWordError, UsageError
from reference import hypernymy as reference
from strategies import corpora, words

PATTERN = "Y wie X"
statements = st.lists(st.tuples(words, st.just("wie"), words).map(list), max_size=12)


@pytest.fixture(scope="module")
def model():
    return lx.Hypernymy.fit(lx.sample_corpus())


def fit(lines, **options):
    corpus = lx.Corpus.from_tokens(lines)
    return lx.Hypernymy.fit(corpus, **{"min_count": 1, "patterns": [PATTERN], **options})


def random_lines(size, lines):
    rng = np.random.default_rng(0)
    text = [[f"w{it}" for it in row] for row in rng.integers(0, size, (lines, 12))]
    return text + [[f"w{v // 4}", "wie", f"w{u}"] for u, v in rng.integers(0, size, (2 * size, 2))]


def check_scores(lines):
    fitted = fit(lines)
    names, parts = reference.parts(lines, reference.matches(lines, [PATTERN]))
    assert fitted.words == names
    scores = fitted.score_pairs(product(names, names))
    # Saved weights are rounded, and the logarithm of a tiny support magnifies that.
    np.testing.assert_allclose(scores, reference.score(**parts).ravel(), rtol=1e-4, atol=1e-4)
    evidence = fitted.explain(names[-1], names[0]).to_dict()
    for name in ("stated", "support", "reverse", "generality", "inclusion", "commonness"):
        assert evidence[name] == pytest.approx(parts[name][-1, 0], rel=1e-4, abs=1e-7)
    assert fitted.info()["links"] == np.count_nonzero(parts["stated"])
    for u, v, _ in fitted.links()[:5]:
        evidence = fitted.explain(u, v)
        routes = evidence.routes.column("support")
        assert min(routes) > 0
        assert len(routes) == 5 or sum(routes) == pytest.approx(evidence.support)


@given(corpora(), statements)
def test_scores_agree_with_the_reference(text, stated):
    check_scores(text + stated)


def test_scores_agree_with_the_reference_where_neighbours_are_cut():
    check_scores(random_lines(130, 300))


@given(corpora(), statements, st.integers(1, 12))
def test_searches_give_the_best_pair_scores(text, stated, k):
    fitted = fit(text + stated)
    word, *others = fitted.words[::-1]
    for search, order in ((fitted.broader, 1), (fitted.narrower, -1)):
        scores = {other: fitted.score(*(word, other)[::order]) for other in others}
        found = search(word, k, min_score=0)
        assert found.scores == [scores[other] for other in found.words]
        assert found.scores == pytest.approx(sorted(filter(None, scores.values()))[::-1][:k])
        # By default, the kinds that are stated most often come first.
        every = len(others) + 1
        likely = [row for row in search(word, every, min_score=0) if row[1] >= 0.3]
        assert sorted(search(word, every)) == sorted(likely)
        assert search(word, k) == (likely if order == 1 else search(word, every))[:k]


def check_passages(lines, phrases, **options):
    core = fit(lines, **options)._core
    count, found = core.passages(core.read([" ".join(phrase) for phrase in phrases], False))
    expected = [reference.passages(lines, phrase) for phrase in phrases]
    assert [(count, passages.tolist()) for passages in found] == expected


NUMBERED = st.integers(0, 60).map("w{}".format)
repeated_lines = st.tuples(st.lists(NUMBERED, min_size=1, max_size=9), st.sampled_from([1, 5, 70]))


@given(
    st.lists(repeated_lines, min_size=1, max_size=12), st.lists(NUMBERED, min_size=1, max_size=3)
)
def test_passages_agree_with_the_reference(lines, phrase):
    check_passages([line * times for line, times in lines], [phrase, lines[0][0][:2]])


def test_passages_agree_with_the_reference_across_pages_and_threads():
    check_passages(random_lines(40, 6000), [[f"w{word}"] for word in range(40)], threads=3)


def test_a_poodle_is_a_dog(model):
    assert model.broader("Poodles", min_score=0.1).words[:2] == ["dog", "animal"]
    assert model.score("poodle", "dog") > 10 * model.score("dog", "poodle")
    assert set(model.narrower("dog", 3).words) <= {"poodle", "terrier", "spaniel", "collie"}
    assert model.broader("poodle", candidates=["fruit", "animal"]).words == ["animal", "fruit"]


def test_a_word_inherits_from_those_used_like_it():
    text = "The {0} barks at night. We walk the {0} daily. "
    text = text.format("pug") + text.format("collie") + "The collie is a dog. The oak is a tree."
    fitted = lx.Hypernymy.fit(lx.Corpus.from_texts([text]), min_count=1)
    assert fitted.broader("pug", min_score=0).words[0] == "dog"
    evidence = fitted.explain("pug", "dog")
    assert (evidence.matches, evidence.routes[0][:2]) == (0, ("similar", "collie"))
    assert evidence.sentences == [("collie", "dog", "The collie is a dog.", "document 0")]
    assert sum(evidence.routes.column("support")) == pytest.approx(evidence.support)
    assert "No sentence states this pair" in str(evidence)


@pytest.mark.parametrize(("capitals", "ratio"), [(6, 4), (7, 1 / 4)])
def test_names_inherit_from_names_and_nouns_from_nouns(capitals, ratio):
    lines = [f"The {word} runs" for word in ["Rex", "pug"] * 9] + ["Rex is a dog", "pug is a cat"]
    lines += ["The Max runs"] * capitals + ["The max runs"] * (10 - capitals)
    fitted = lx.Hypernymy.fit(lx.Corpus.from_texts(lines), min_count=1, english=True)
    as_noun, as_name = (fitted.explain("max", kind).support for kind in ("cat", "dog"))
    assert as_noun / as_name == pytest.approx(ratio, rel=0.01)


def test_only_nouns_inherit():
    lines = [f"The {word} runs" for word in ["pug", "rowing", "famous"] * 9]
    lines += ["The pug is a dog", "rowing is a sport"]
    fitted = lx.Hypernymy.fit(lx.Corpus.from_texts(lines), min_count=1, english=True)
    assert fitted.explain("famous", "dog").support == 0
    assert fitted.explain("rowing", "sport").support > 0


def test_a_quote_is_the_sentence_or_thirty_words_to_each_side():
    start, end = " ".join(f"x{n}" for n in range(40)), " ".join(["so"] * 40)
    texts = [f"{start} such dogs as pugs {end}", "It rains. See www.x.(y) for cats such as lions."]
    fitted = lx.Hypernymy.fit(lx.Corpus.from_texts(texts), english=True)
    assert fitted.explain("pug", "dog").sentences[0][2].split() == texts[0].split()[11:74]
    assert fitted.explain("lion", "cat").sentences[0][2] == texts[1].removeprefix("It rains. ")


def test_a_saved_model_quotes_its_sentences(tmp_path):
    (tmp_path / "a.txt").write_text("Title\nIt rains. The pug is a dog. Dogs such as pugs snore.\n")
    corpus = lx.Corpus.read(tmp_path / "a.txt")
    lx.Hypernymy.fit(corpus).save(tmp_path / "model.lex")
    saved = lx.load(tmp_path / "model.lex")
    evidence = saved.explain("pugs", "Dog")
    assert evidence.sentences.column("sentence") == [
        "The pug is a dog.",
        "Dogs such as pugs snore.",
    ]
    assert evidence.sentences[0][3].endswith("a.txt:2")
    assert (evidence.matches, evidence.score) == (2, saved.score("pug", "dog"))
    assert json.loads(json.dumps(evidence.to_dict()))["routes"][0]["route"] == "stated"
    assert (len(evidence.together), len(saved.explain("pug", "dog", corpus=corpus).together)) == (
        0,
        2,
    )
    assert not saved.explain("pug", "dog", corpus=lx.Corpus.from_texts(["The end."])).together


def test_rare_words_are_kept_only_if_a_pattern_matches_them():
    fitted = lx.Hypernymy.fit(lx.Corpus.from_texts(["The pug is a dog. It snores."]))
    assert fitted.words == ["dog", "pug"]
    with pytest.raises(UnknownWordError, match="min_count"):
        fitted.score("snores", "dog")
    assert np.isnan(fitted.score_pairs([("pug", "dog"), ("x", "dog")], missing="nan")).tolist() == [
        0,
        1,
    ]


def test_without_patterns_it_says_so_and_ranks_by_inclusion():
    text = ["Pudel bellt laut", "Hund bellt laut", "Hund frisst gern", "Hund schläft viel"]
    fitted = lx.Hypernymy.fit(lx.Corpus.from_texts(text), min_count=1)
    assert fitted.broader("Pudel", min_score=0).words[0] == "hund"
    assert fitted.score("pudel", "hund") > fitted.score("hund", "pudel") > 0
    assert "does not look English" in fitted.info()["lacking"][0]
    assert not fitted.broader("pudel")
    assert "(no pattern matched in this text): not known" in str(fitted.broader("pudel"))
    english = lx.Hypernymy.fit(lx.Corpus.from_texts(["the dog barks"]), min_count=1)
    assert "No pattern matched" in repr(english)


def test_a_small_corpus_is_called_small(model):
    assert f"only {model.info()['matches']} times" in model.lacking[0]


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        (None, ("poodle", "dog")),
        (lx.Terms(stop_words="english"), ("poodle", "dog")),
        (lx.Terms(stem="english"), ("poodles", "dogs")),
        (lx.Terms(lemma={"poodles": "pudel"}), ("pudel", "dog")),
    ],
)
def test_terms_name_the_words_but_do_not_hide_the_patterns(terms, expected):
    corpus = lx.Corpus.from_texts(["Dogs such as poodles bark, as a dog will."])
    fitted = lx.Hypernymy.fit(corpus, terms=terms)
    assert fitted.explain(*expected).matches == 1


def test_threads_memory_and_pickling_change_nothing(tmp_path):
    lines = random_lines(3000, 20_000)
    plain = fit(lines, threads=1)
    saved = pickle.dumps(plain)
    assert pickle.dumps(fit(lines, threads=3)) == saved
    assert pickle.dumps(fit(lines, memory="64MB", scratch=tmp_path)) == saved
    assert not list(tmp_path.iterdir())
    assert pickle.loads(saved).narrower("w1", min_score=0) == plain.narrower("w1", min_score=0)


def test_evaluation_takes_the_model(model):
    gold = [("poodle", "dog", True), ("apple", "fruit", True), ("dog", "cat", False)]
    assert lx.evaluate(model, gold).metrics["average_precision"] == 1


def test_bad_input(model):
    with pytest.raises(UsageError, match="Corpus"):
        lx.Hypernymy.fit("The pug is a dog.")
    with pytest.raises(InputError, match="lower min_count"):
        lx.Hypernymy.fit(lx.Corpus.from_texts(["the dog barks"]))
    with pytest.raises(InputError, match="k must be"):
        model.broader("dog", 0)
    with pytest.raises(UsageError, match="no option 'measure'"):
        model.broader("dog", measure="cosine")


def test_plurals_are_folded_only_in_english_that_is_not_stemmed():
    corpus = lx.Corpus.from_texts(["The runs run running"])
    for options, size in [
        ({"english": True}, 3),
        ({"english": False}, 4),
        ({"english": True, "terms": lx.Terms(stem="english")}, 2),
    ]:
        assert len(lx.Hypernymy.fit(corpus, min_count=1, **options).words) == size
