"""A model's thesaurus: its scores against the reference, and what it will and will not list."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from reference import thesaurus as reference
from test_cli import SAMPLE, as_json

texts = st.lists(
    st.lists(st.sampled_from("qxzvk"), min_size=2, max_size=12), min_size=3, max_size=8
)
FRAMES = ["we saw the {} in the yard.", "a young {} eats and sleeps.", "they fed {} there, too."]


def framed(*fillers):
    return lx.Corpus.from_texts([frame.format(word) for word in fillers for frame in FRAMES] * 5)


@pytest.fixture(scope="module")
def model():
    return lx.build(lx.sample_corpus(), hypernymy=False)


@given(texts, st.integers(1, 2), st.booleans())
def test_scores_and_neighbours_match_the_reference(lines, min_count, stored):
    phrase = " ".join(lines[0][:2])
    thesaurus = lx.Thesaurus.fit(
        lx.Corpus.from_tokens(lines), min_count=min_count, phrases=[phrase] * stored
    )
    rows = {name: reference.row(lines, name.split(), min_count) for name in {*thesaurus, phrase}}
    for query, own in rows.items():
        expected = {name: reference.score(own, row) for name, row in rows.items()}
        scores = thesaurus.score_pairs([(query, name) for name in rows])
        np.testing.assert_allclose(scores, list(expected.values()), atol=1e-6)
        for name in thesaurus:
            found = dict(thesaurus.neighbors(query, candidates=[name]))
            repeats = name == query
            assert found.get(name, 0) == pytest.approx(0 if repeats else expected[name], abs=1e-6)
        ranked = thesaurus.neighbors(query, min_score=0).scores
        assert ranked == sorted(ranked, reverse=True)


def test_counts_and_ids_that_take_several_bytes():
    lines = [[f"w{n}", "a" if n % 7 else "b", "c"] for n in range(400)] * 2
    thesaurus = lx.Thesaurus.fit(lx.Corpus.from_tokens(lines), min_count=1)
    a, b = (reference.row(lines, [word], 1) for word in "ab")
    assert dict(thesaurus.neighbors("a", 999, min_score=0))["b"] == pytest.approx(
        reference.score(a, b)
    )


def test_a_large_text_is_judged_by_the_two_sides_alone():
    lines = [list("qxzvkq"), list("kqzvxxz"), list("vzqx")] * 4
    padded = [*lines, *[["pad"] * 2000] * 1000]
    thesaurus = lx.Thesaurus.fit(lx.Corpus.from_tokens(padded), phrases=["z v"])
    sides = {reference.PLACES[:2]: 0.5, reference.PLACES[2:]: 0.5}
    own, other = (reference.row(padded, entry, 5) for entry in (["x"], ["z", "v"]))
    expected = reference.score(own, other, sides)
    assert dict(thesaurus.neighbors("x", min_score=0))["z v"] == pytest.approx(expected)
    assert thesaurus.score("x", "z v") == pytest.approx(expected)


def french(*nouns, times=5):
    lines = [f"il a vu le {noun} dans la rue et il est parti" for noun in nouns]
    return lx.Thesaurus.fit(lx.Corpus.from_texts(lines * times))


@pytest.mark.parametrize(
    ("first", "second", "are_one"),
    [
        ("cheval", "chevaux", True),
        ("voisin", "voisines", True),
        ("mer", "mère", False),
        ("cour", "courir", False),
        ("Louis", "Louise", False),
        ("mari", "Marie", False),
    ],
)
def test_a_rare_word_is_counted_with_its_inflections(first, second, are_one):
    title = french(first, second).neighbors(first).title
    assert (f"seen 10 times with {second.lower()}" in title) == are_one


def test_a_common_word_keeps_its_inflections_apart():
    assert "(seen 250 times)" in french("bien", "chat", "chats", times=250).neighbors("chat").title


def test_answers_are_inflected_as_the_query_is():
    thesaurus = lx.Thesaurus.fit(framed("dog", "dogs", "cat", "cats", "cats"))
    assert thesaurus.neighbors("dog", 1).words == ["cat"]
    assert thesaurus.neighbors("dogs", 1).words == ["cats"]
    assert thesaurus.neighbors("dogs", 1, max_count=20).words == ["cat"]


def test_a_shorter_form_is_not_taken_for_the_singular():
    thesaurus = french("chat", "chats", "pensée", "pensée", "pensé", *["pensées"] * 3)
    assert thesaurus.neighbors("chat", 1).words == ["pensée"]
    assert thesaurus.neighbors("chats", 1).words == ["pensées"]


def test_a_german_answer_is_its_commonest_form():
    nouns = ["Herz", "Leben", "Leben", "Lebens", "Leb"]
    corpus = lx.Corpus.from_texts(f"und dann ist das {noun} nicht mit uns" for noun in nouns * 5)
    assert lx.Thesaurus.fit(corpus).neighbors("Herz", 1).words == ["leben"]


def test_a_form_that_the_terms_drop_is_not_listed_for_its_word():
    terms = lx.Terms(stop_words=["cats"])
    thesaurus = lx.Thesaurus.fit(framed("dog", "dogs", "cat", "cats", "cats"), terms=terms)
    assert thesaurus.neighbors("dogs", 1).words == ["cat"]


@pytest.mark.parametrize("query", ["l'homme", "L\u2019homme"])
def test_an_elided_article_is_no_part_of_the_query(query):
    thesaurus = french("homme", "chat", "vent de l'homme")
    assert thesaurus.neighbors(query) == thesaurus.neighbors("homme")
    assert thesaurus.score(query, "chat") == thesaurus.explain("chat", query).score > 0


def test_a_ligature_need_not_be_typed():
    thesaurus = french("cœur", "cœur", "coeur", "chat")
    assert thesaurus.neighbors("coeur").title.startswith("neighbors of cœur (seen 15 times")


def test_after_the_first_five_only_words_that_stand_out_are_listed():
    lines = [["le", f"w{n}", "de"] for n in range(80)] * 5
    lines += [[f"u{n}", word, f"v{n}"] for n in range(9) for word in ("w1", "w2")] * 5
    thesaurus = lx.Thesaurus.fit(lx.Corpus.from_tokens(lines))
    one, none = thesaurus.neighbors_many(["w1", "w3"])
    assert (one.words[0], len(one), len(none)) == ("w2", 5, 5)
    assert one.title.endswith(": only the first stands out")
    assert none.title.endswith(": none stands out")
    assert len(thesaurus.neighbors("w3", min_score=0)) == 10
    assert thesaurus.neighbors("w3", candidates=["w4"]).words == ["w4"]
    with pytest.raises(lx.UsageError, match="min_score"):
        thesaurus.neighbors("w3", min_score="high")
    assert len(lx.Thesaurus.fit(lx.Corpus.from_tokens(lines * 60)).neighbors("w3")) == 10


@pytest.mark.parametrize("hypernymy", [True, False])
def test_explain_names_the_shared_contexts_by_default(hypernymy):
    model = lx.build(lx.sample_corpus(), hypernymy=hypernymy)
    why = model.explain("dog", "cat")
    assert why.score == model.score("dog", "cat")
    assert why.likeness.shared == model.explain("dog", "cat", "thesaurus").shared
    assert str(why).startswith("hypernymy(dog, cat) = " if hypernymy else "thesaurus(dog, cat) = ")
    assert "-1:young" in str(why)
    assert why.to_dict()["thesaurus"]["shared"] == why.likeness.shared.to_records()
    assert str(pickle.loads(pickle.dumps(why))) == str(why)
    if hypernymy:
        assert str(model.explain("poodle", "dog")).startswith("hypernymy(poodle, dog)")


def test_explain_says_in_a_line_that_a_neighbour_is_no_broader_word():
    model = lx.build(lx.sample_corpus())
    why = model.explain("wine", "beer")
    assert "does not show that wine is a kind of beer\n\nthesaurus(wine, beer) = " in str(why)
    assert "reverse order" not in str(model.explain("cat", "car"))
    assert "generality" not in str(why)
    assert "there is more for the reverse order\n" in str(model.explain("dog", "poodle"))
    assert "generality" in str(model.explain("poodle", "animal"))


def test_each_word_is_listed_in_one_form_and_never_for_itself():
    corpus = framed("dog", "dogs", "cat", "cats", "mouse", "mice", "dog team", "polar bear")
    found = lx.Thesaurus.fit(corpus, phrases=["dog team", "polar bear"]).neighbors("dog", 3)
    assert sorted(found.words) == ["cat", "mouse", "polar bear"]


@pytest.mark.parametrize(
    ("first", "second", "are_listed"),
    [
        ("developed countries", "developing countries", True),
        ("animal", "animation", True),
        ("government", "governing", True),
        ("China", "Republic of China", False),
        ("States", "United States", False),
        ("river", "Amazon River", False),
        ("nations", "United Nations", False),
        ("Sudan", "Sudan Airways", False),
        ("rights", "human rights", False),
        ("hope", "hoping", False),
        ("carry", "carried", False),
        ("stop", "stopped", False),
    ],
)
def test_only_forms_and_extensions_are_hidden_and_never_if_named(first, second, are_listed):
    phrases = [entry for entry in (first, second) if " " in entry]
    thesaurus = lx.Thesaurus.fit(framed(first, second), phrases=phrases)
    for query, other in ((first, second.lower()), (second, first.lower())):
        assert (other in thesaurus.neighbors(query, 99).words) == are_listed
        assert thesaurus.neighbors(query, candidates=[query, other]).words == [other]


def test_the_end_of_a_name_is_not_a_name_by_its_capitals_there():
    corpus = framed("United Nations", "United Nations", "nations")
    thesaurus = lx.Thesaurus.fit(corpus, phrases=["united nations"])
    assert "nations" not in thesaurus.neighbors("united nations", 99).words


def test_a_longer_name_is_listed_for_a_word_but_no_piece_of_a_name_for_it():
    thesaurus = lx.Thesaurus.fit(framed("Sudan", "South Sudan", "Chad"), phrases=["south sudan"])
    assert "south sudan" in thesaurus.neighbors("sudan").words
    assert {"sudan", "south sudan"} <= set(thesaurus.neighbors("chad").words)
    assert "sudan" not in thesaurus.neighbors("south sudan", 99).words


def test_a_fragment_of_a_name_is_not_listed_beside_it():
    corpus = framed("Australia", "Zealand", *["New Zealand"] * 9)
    thesaurus = lx.Thesaurus.fit(corpus, phrases=["new zealand"])
    assert len({"zealand", "new zealand"} & set(thesaurus.neighbors("australia", 99).words)) == 1


@pytest.mark.parametrize("threads", [1, 2])
def test_a_batch_of_queries_gives_what_each_gives_alone(model, threads):
    queries = [*model.words[10:26], "young dog"]
    together = model.thesaurus.neighbors_many(queries, 30, min_score=0, threads=threads)
    assert together == [model.neighbors(query, 30, min_score=0) for query in queries]
    assert all(together)


def test_a_model_that_is_given_for_a_corpus_is_told_what_to_pass(model):
    with pytest.raises(lx.UsageError, match=r"pass its text, model\.corpus"):
        lx.compare(model, by="year")


def test_what_counts_as_a_function_word():
    corpus, phrases = framed("France", "US", "of them", "for him"), ["of them", "for him"]
    thesaurus = lx.Thesaurus.fit(corpus, terms=lx.Terms(lowercase=False), phrases=phrases)
    assert {"US", *phrases} & set(thesaurus.neighbors("France", 99).words) == {"US"}
    assert "for him" in thesaurus.neighbors("of them", 99).words


@pytest.mark.parametrize(
    ("frame", "nouns", "context"),
    [
        ("il a vu {} dans une rue et il est parti", ["le chat", "le loup", "la poule"], "-1:le|la"),
        ("und dann ist {} nicht mit uns da", ["der Hund", "der Wolf", "die Katze"], "-1:der|die"),
    ],
)
def test_gender_makes_no_difference(frame, nouns, context, tmp_path):
    lx.Thesaurus.fit(lx.Corpus.from_texts(map(frame.format, nouns * 5))).save(tmp_path / "t.lex")
    thesaurus = lx.load(tmp_path / "t.lex")
    (_, noun), (one, same), (another, other) = map(str.split, nouns)
    assert thesaurus.score(noun, other) == thesaurus.score(noun, same) > 0
    assert dict(thesaurus.neighbors(noun))[other.lower()] == thesaurus.score(noun, other)
    assert context in thesaurus.explain(noun, other).shared.column("context")
    assert list(thesaurus.neighbors(one)) == list(thesaurus.neighbors(another))


def test_function_words_are_listed_only_for_a_function_word():
    thesaurus = lx.Thesaurus.fit(framed("dog", "cat", "them", "him"))
    assert not {"them", "him", ",", "."} & set(thesaurus.neighbors("dog", 99).words)
    assert "him" in thesaurus.neighbors("them", 3).words


def test_french_inflections_and_function_words():
    lines = [
        f"il a vu le {word} dans la rue et il est parti" for word in ("chien", "chiens", "chat")
    ]
    found = lx.Thesaurus.fit(lx.Corpus.from_texts(lines * 5)).neighbors("chien").words
    assert found[0] == "chat"
    assert not {"chiens", "le", "dans"} & set(found)


def test_stop_words_are_contexts_but_not_entries():
    corpus = framed("dog", "cat", "fox")
    whole = lx.Thesaurus.fit(corpus)
    stopped = lx.Thesaurus.fit(corpus, terms=lx.Terms(stop_words=["the", "fox"]))
    assert stopped.score("dog", "cat") == whole.score("dog", "cat")
    assert "fox" not in stopped.neighbors("dog").words
    with pytest.raises(lx.UnknownWordError, match="stop list"):
        stopped.neighbors("fox")
    assert set(whole) - set(stopped) == {"the", "fox"}
    assert len(stopped.neighbors_many(stopped.words)) == len(stopped)


def test_a_model_answers_from_its_thesaurus_unless_a_measure_is_named(model):
    found = model.neighbors("Dog", 4)
    assert (found.measure, found.title) == ("thesaurus", "neighbors of dog (seen 30 times)")
    assert found == model.thesaurus.neighbors_many(["cat", "dog"], 4, threads=2)[1]
    assert found.scores == [model.score("dog", word, "thesaurus") for word in found.words]
    assert model.neighbors("dog", 4, "cosine") == model.space.neighbors("dog", 4)
    assert "too seldom" in model.neighbors("cider").title


@pytest.mark.parametrize(
    "chosen", [{"context": lx.Window(2)}, {"weight": "log"}, {"max_contexts": 9}]
)
def test_chosen_contexts_or_weights_give_the_neighbours(chosen):
    model = lx.build(lx.sample_corpus(), hypernymy=False, **chosen)
    assert model.neighbors("dog") == model.space.neighbors("dog")


def test_an_explanation_adds_up_to_the_score(model):
    why = model.explain("dog", "cat", "thesaurus")
    assert sum(why.contributions.values()) == pytest.approx(why.score)
    assert why.score == model.score("dog", "cat", "thesaurus")
    assert "-1:young" in why.shared.column("context")
    assert why.lines


def test_what_is_unknown_is_an_error(model):
    with pytest.raises(lx.UnknownWordError, match='did you mean "dog"'):
        model.neighbors("dogg")
    with pytest.raises(lx.UnknownWordError, match="does not occur"):
        model.neighbors("dog cider")
    assert np.isnan(model.score_pairs([("dog", "dog cider")], "thesaurus", missing="nan")[0])


def test_threads_change_no_byte(tmp_path):
    lines = np.random.default_rng(0).zipf(1.3, (30_000, 10)).clip(max=2000).astype(str).tolist()
    corpus = lx.Corpus.from_tokens(lines)
    for threads in (1, 3):
        lx.Thesaurus.fit(corpus, phrases=["1 2"], threads=threads).save(tmp_path / f"{threads}.lex")
    assert (tmp_path / "1.lex").read_bytes() == (tmp_path / "3.lex").read_bytes()


def test_the_commands_answer_from_a_saved_thesaurus(tmp_path):
    as_json("build", SAMPLE, "--no-hypernymy", "-o", tmp_path)
    model = lx.load(tmp_path)
    for query in ("dog", "a young"):
        assert as_json("neighbors", tmp_path, query) == model.neighbors(query).to_records()
    why = as_json("explain", tmp_path, "dog", "cat", "-m", "thesaurus")
    assert why["score"] == lx.load(tmp_path / "thesaurus.lex").score("dog", "cat")
    assert as_json("explain", tmp_path / "thesaurus.lex", "dog", "cat")["shared"] == why["shared"]
