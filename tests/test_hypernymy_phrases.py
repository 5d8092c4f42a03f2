"""Phrases on both sides of a pair, the evidence in a ranking, and verbs."""

import json
import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.errors import InputError, UnknownWordError, UsageError
from reference import hypernymy as reference

MUSIC = [
    "The guitar is a musical instrument. Musical instruments such as the flute and the drum.",
    "The guitar is a stringed musical instrument. The cello is a famous musical instrument.",
    "The bass guitar is here. A bass guitar is long.",
]


def fit(*texts, **options):
    return lx.Hypernymy.fit(
        lx.Corpus.from_texts(texts), **{"min_count": 1, "english": True, **options}
    )


@pytest.fixture(scope="module")
def music():
    return fit(*MUSIC)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The sea lion is a marine mammal.", "sea lion>mammal, sea lion>marine mammal"),
        ("The famous lion is a different cat.", "lion>cat"),
        ("A poet such as John Keats can.", "john keats>poet"),
        ("The Rolling Stones are a band.", "rolling stones>band"),
        ("A hair cell or any other sensory cell.", "hair cell>cell, hair cell>sensory cell"),
        ("Rex is a New York dog.", "rex>dog, rex>new york dog"),
        ("Threats such as, perhaps, none.", ""),
        ("A bay is a body of water. " * 3, "bay>body, bay>body of water"),
        ("A bay is a body of water. " * 2, "bay>body"),
    ],
)
def test_patterns_take_whole_phrases(text, expected):
    assert ", ".join(sorted(f"{u}>{v}" for u, v, _ in fit(text).links())) == expected


def test_an_answer_may_be_a_phrase(music):
    assert {"instrument", "musical instrument"} <= set(music.broader("guitar").words)
    assert {"guitar", "flute", "drum", "cello"} <= set(music.narrower("Musical Instruments").words)


def test_a_phrase_is_a_kind_of_its_head_and_of_what_that_is(music):
    for phrase in ("bass guitar", "the Electric Guitars", "guitar of my aunt", "lap-guitar"):
        answers = music.broader(phrase, min_score=0)
        assert answers.to_records()[0]["evidence"] == "head"
        assert answers.words[0] == "guitar"
        assert "musical instrument" in answers.words
    assert music.explain("electric guitar", "instrument").routes[0][:2] == ("part", "guitar")
    assert music.narrower("guitar").words == ["bass guitar"]


def test_a_phrase_inherits_what_is_firmly_stated_of_its_head():
    music = fit(*MUSIC, *MUSIC[:2] * 3)
    for phrase in ("bass guitar", "old lap guitar"):
        steps = music.explain(phrase, "guitar").head * music.score("guitar", "instrument")
        evidence = music.explain(phrase, "instrument")
        assert evidence.score == evidence.inherited == pytest.approx(0.65 * steps)
        assert ("instrument", evidence.score) in list(music.broader(phrase))
    assert "bass guitar" in music.narrower("instrument", 20).words
    assert music.explain("guitar", "instrument").inherited is None


def test_a_shorter_form_is_offered_once(music):
    assert music.broader("guitar the flute", min_score=0).words.count("flute") == 1
    assert music.broader("guitar the sitar", min_score=0).words.count("sitar") == 1


def test_an_acronym_is_not_the_plural_that_it_spells():
    model = fit("AIDS is a disease. The aid is a gift.")
    assert (model.broader("AIDS").words, model.broader("aid").words) == (["disease"], ["gift"])


def test_a_shorter_form_need_not_have_been_seen(music):
    assert {"steel sitar", "sitar"} <= set(music.broader("long steel sitar").words)
    assert music.score("long steel zither", "long zither") == 0
    assert "long zither" in music
    with pytest.raises(UnknownWordError, match="steel zither"):
        music.broader("steel zither")


def test_an_unknown_head_that_ends_like_no_word_is_no_answer(music):
    assert not music.broader("guitar asdfgh", min_score=0)
    assert music.broader("guitar asdfgh", candidates=["asdfgh"]).words == ["asdfgh"]


def test_a_hyphenated_word_is_not_taken_for_a_kind_of_its_last_part():
    assert not fit("The full-length one has the length.").broader("full-length")


def test_two_terms_joined_by_and_draw_on_both(music):
    assert music.explain("flute and drum", "drum").head is None
    assert music.explain("flute and zither", "instrument").routes[0][:2] == ("part", "flute")


def test_the_text_can_overrule_a_head():
    seals = "The sea lion is a seal. " + "A sea lion can swim. " * 12
    storms = "The ice storm is a hazard. " + "An ice storm came. The storm has gone. " * 12
    model = fit(seals + "so " * 200, "The lion is a cat.", storms)
    assert model.broader("sea lion").words == ["seal"]
    assert "lion" not in model.broader("young sea lion").words
    assert "cat" not in model.broader("sea lion").words + model.broader("young sea lion").words
    assert "storm" in model.broader("ice storm").words
    assert "seal" not in model.broader("lion").words


def test_a_name_is_a_kind_of_its_head_only_if_such_names_are():
    rivers = [
        f"The {name} River is a river. A river runs, as a river will."
        for name in ("Ay", "Bee", "Cee")
    ]
    smiths = [f"{name} Smith is a poet." for name in ("Ann", "Bob", "Cy")]
    model = fit(*rivers, *smiths)
    assert model.broader("Dee River").words[0] == "river"
    assert model.broader("Dee Smith", min_score=0).words[0] == "poet"
    assert "smith" not in model.broader("Dee Smith").words


def test_no_head_is_guessed_in_a_language_without_tags():
    model = fit("le chien de chasse court", english=False)
    assert not model.broader("chien de chasse", min_score=0)
    assert (
        fit("le chien de chasse", english=False, head="first").broader("chien de chasse").words[0]
        == "chien"
    )


def test_rows_are_pairs_that_print_their_evidence(music):
    answers = music.broader("guitar", candidates=["musical instrument", "Musical instruments"])
    [(word, score)] = answers
    assert (word, score) == answers[0] == ("musical instrument", music.score("guitar", word))
    assert answers == answers[:1] == list(dict(answers).items())
    assert answers.to_records() == [
        {"word": word, "hypernymy": score, "evidence": "stated", "sentences": 2, "documents": 2}
    ]
    assert str(answers).split()[-3:] == ["stated", "2", "2"]
    assert pickle.loads(pickle.dumps(answers)).column("documents") == [2]


def test_vague_words_are_no_answers():
    model = fit(
        "The pug is an example. The pug is a factor. The pug is a dog. Dogs such as a number."
    )
    assert model.broader("pug", min_score=0).words[0] == "dog"
    assert {"example", "factor"}.isdisjoint(model.broader("pug", min_score=0).words)
    assert model.narrower("dog").words == ["pug"]
    assert model.broader("pug", candidates=["example"]).words == ["example"]


def test_one_match_among_many_uses_is_not_trusted():
    uses = [f"The security of w{n} is here." for n in range(300)]
    model = fit(*uses, "So security is a calumny.")
    assert model.explain("security", "calumny").matches == 1
    assert (
        str(model.broader("security"))
        == "broader than security: not known; min_score=0 shows the guesses"
    )
    assert model.broader("security", min_score=0).words[0] == "calumny"


def test_searches_give_the_best_pair_scores_among_phrases():
    model = lx.Hypernymy.fit(lx.sample_corpus())
    terms = sorted({term for link in model.links() for term in link[:2]})
    for query in ("poodle", "toy poodle", "animal", "eat"):
        for search, order in ((model.broader, 1), (model.narrower, -1)):
            scores = model.score_pairs([(query, term)[::order] for term in terms if term != query])
            assert search(query, 5, candidates=terms).scores == sorted(scores[scores > 0])[::-1][:5]
            found = search(query, 5, min_score=0)
            assert found == search(query, 10_000, min_score=0)[:5]


def test_pairs_of_words_and_phrases_mix(music):
    pairs = [
        ("guitar", "instrument"),
        ("xx", "guitar"),
        ("bass guitar", "guitar"),
        ("xx yy", "drum"),
    ]
    scores = music.score_pairs(iter(pairs), missing="nan")
    assert np.isnan(scores).tolist() == [False, True, False, True]
    assert scores[::2].tolist() == [music.score(*pair) for pair in pairs[::2]]
    assert music.score_pairs([]).shape == (0,)


@pytest.mark.parametrize(
    "text", ["", " ", "?!", "the", "of", "guitar " * 5000, "é́ ß İ guitar", "-"]
)
def test_any_text_is_answered_or_unknown(music, text):
    if text in music:
        assert all(0 < score <= 1 for score in music.broader(text, min_score=0).scores)
    else:
        with pytest.raises(UnknownWordError):
            music.broader(text)


def test_bad_options(music):
    with pytest.raises(InputError, match="min_score must be"):
        music.broader("guitar", min_score=30)
    with pytest.raises(UsageError, match="must be a string"):
        music.broader("guitar", candidates=[3])


def test_a_model_of_version_1_gives_its_old_answers():
    saved = Path(__file__).parent / "saved" / "v1"
    model = lx.load(saved / "hypernymy.lex")
    for opened in (model, pickle.loads(pickle.dumps(model))):
        broader = {
            "dog": 0.9212191830102219,
            "animal": 0.3599379726929561,
            "drink": 0.0772992397594736,
        }
        narrower = {
            "poodle": 0.9212191830102219,
            "bark": 0.3341789896837282,
            "cat": 0.2277982019575192,
        }
        assert dict(opened.broader("poodle", 3)) == pytest.approx(broader, rel=1e-12)
        assert dict(opened.narrower("dog", 3)) == pytest.approx(narrower, rel=1e-12)
        assert opened.broader("poodle").column("documents")[0] is None


VERBS = ["walk", "stroll", "paint", "cook"]
verbs = st.sampled_from(VERBS)
clauses = st.tuples(
    verbs, st.sampled_from([None, "along", "with"]), st.sampled_from(["road", "wall", "meal"])
)
lists = st.tuples(verbs, st.sampled_from(["and", "or"]), verbs)
# Each verb is seen as an infinitive and as a participle, where it has no arguments.
FORMS = [f"can {verb}" for verb in VERBS * 2] + [f"{verb}ed" for verb in VERBS]


@given(st.lists(clauses, min_size=1, max_size=20), st.lists(lists, max_size=8))
def test_verbs_agree_with_the_reference(clauses, pairs):
    lines = [f"they {verb} {link or ''} the {noun}" for verb, link, noun in clauses]
    model = fit(*FORMS, *lines, *(f"they {' '.join(pair)}" for pair in pairs))
    expected = reference.verb_parts(clauses, pairs, "stroll", "walk")
    # The weights are kept to 15 bits.
    assert model.explain("stroll", "walk").verbs == pytest.approx(expected, rel=1e-3)


def test_a_verb_entails_one_that_has_all_its_arguments():
    lines = ["they stroll along the road", "they walked along the road", "they walk to the wall"]
    model = fit(*FORMS, *lines * 3, *["they paint the wall", "they cook the meal"] * 3)
    assert model.broader("stroll", candidates=VERBS).words[0] == "walk"
    assert model.score("stroll", "walk") > model.score("walk", "stroll")
    evidence = model.explain("stroll", "walk")
    assert ", as verbs" in str(evidence)
    assert json.loads(json.dumps(evidence.to_dict()))["verbs"]["arguments"] > 1


@pytest.mark.parametrize(
    "text",
    [
        "To stroll is to walk.",
        "So strolling is a way of walking.",
        "They stroll or otherwise walk.",
    ],
)
def test_verbs_have_patterns_of_their_own(text):
    model = fit(*FORMS, text)
    assert model.links() == [("stroll", "walk", 1)]
    assert model.explain("stroll", "walk").sentences[0][2] == text


def test_a_pattern_links_two_nouns_or_two_verbs():
    with pytest.raises(InputError, match="links a noun with a verb"):
        fit("The end.", patterns=["Xv means Y"])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("So the poet John Keats can.", "john keats>poet"),
        ('So the poet "The Man in Grey" can.', "man in grey>poet"),
        ("So the poets Keats and Mary Lamb can.", "keats>poet, mary lamb>poet"),
        ("So the poets Keats can.", ""),
        ("So of poet Keats can.", ""),
        ("So that year Keats can.", ""),
        ("So the poet Keats's can.", ""),
        ("So the poet Roman statue can.", ""),
        ("So the poet Rain can. The rain is here, and the rain will be.", ""),
    ],
)
def test_a_noun_before_a_name_says_what_it_is_if_it_is_stated_of_other_names(text, expected):
    links = fit("Byron is a poet.", text).links()
    assert ", ".join(sorted(f"{u}>{v}" for u, v, _ in links if u != "byron")) == expected


def test_a_list_before_a_human_noun_may_be_its_modifiers():
    cues = ["An actor who can. A singer who can."] * 2 + ["The stage which is."] * 5
    links = fit(*cues, "Ann is a stage, screen and voice actor. Bob is a singer and actor.").links()
    assert {("ann", "actor"), ("bob", "singer")} <= {link[:2] for link in links}
    assert ("ann", "stage") not in {link[:2] for link in links}


@pytest.mark.parametrize(("trades", "is_known"), [(30, True), (29, False)])
def test_nouns_that_take_who_are_kinds_of_the_texts_noun_for_them_all(trades, is_known):
    nouns = [f"{a}{b}ster" for a in "bcdfgh" for b in "aeiou"][:trades]
    model = fit(
        *(f"A {noun} is a mortal who can. The {noun} who is. " * 2 for noun in nouns),
        "The pug who can.",
        *["Ann Lee is a poet. The poet who is.", "The Tay is a river. The river which is."] * 2,
    )
    for term in ("Ann Lee", "poet", "young poet"):
        assert (model.score(term, "mortal") > 0.4) == is_known
    assert ("ann lee" in model.narrower("mortal", 50).words) == is_known
    assert model.score("pug", "mortal") < 0.3
    assert model.score("Tay", "mortal") < 0.3
    assert (model.explain("poet", "mortal").human or 0) >= 0.5 * is_known


def test_a_phrase_that_its_head_mostly_means_shares_its_members():
    def routes(in_full):
        lines = [f"The {letter}ist is a party." for letter in "bcdfghjklm"]
        full = [line.replace("party", "civic party") for line in lines[:in_full]]
        model = fit(*lines * 3, *full, "The zist is a party.")
        return [row[:2] for row in model.explain("zist", "civic party", k=20).routes]

    assert ("chain", "party") in routes(5)
    assert ("chain", "party") not in routes(4)


def test_an_unknown_head_draws_on_a_word_that_ends_like_it():
    model = fit("The silicosis is a disease. The lung is here.")
    assert model.explain("lung mycosis", "disease").routes[0][:2] == ("part", "silicosis")
    assert not model.explain("lung mycelium", "disease").routes


def test_what_is_stated_of_two_nouns_does_not_count_for_the_verbs():
    lines = [*FORMS, *["they stroll the road", "they paint the road"] * 9]
    plain, stated = fit(*lines), fit(*lines, "So stroll is a paint.")
    assert stated.explain("stroll", "paint").matches == 1
    assert stated.score("stroll", "paint") < 1.5 * plain.score("stroll", "paint")


def test_a_lone_surrogate_is_refused(music):
    term = "gui\ud800tar"
    for ask in (music.broader, music.narrower, lambda term: music.taxonomy([term])):
        with pytest.raises(InputError, match="how the text was decoded"):
            ask(term)
    with pytest.raises(InputError):
        music.score_pairs([(term, "guitar")], missing="nan")


def test_unlikely_rows_are_left_out_however_short_the_list():
    model = fit(*["The pug is a dog.", "The dog is a beast."] * 2, "The oak is a tree. " * 10_000)
    assert 0.12 < model.score("pug", "beast") < 0.3
    assert model.broader("pug").words == ["dog"]


def test_a_noun_that_names_a_role_counts_for_less():
    uses = ["The sprog is here.", "The blick of it stays.", "The snag is that it stays."]
    model = fit(*uses * 100, *(f"The pug is a {noun}." for noun in ("sprog", "blick", "snag")))
    plain, completed, announcing = (model.score("pug", noun) for noun in ("sprog", "blick", "snag"))
    assert plain > completed > announcing


def test_a_phrase_is_not_inferred_to_be_another_with_its_head():
    cells = ["The blood cell is a white blood cell.", "The T cell is a white blood cell."]
    model = fit(*cells * 3, "The red blood cell is here.")
    assert model.score("red blood cell", "white blood cell") < 0.2
    assert model.score("T cell", "white blood cell") > 0.5
    assert model.broader("red blood cell").words == ["cell", "blood cell"]


def test_a_surname_is_no_plural():
    people = [f"Ann is a {trade}. A {trade} who can." for trade in ("poet", "singer")] * 2
    trades = [
        f"A {a}{b}ster is a mortal who can. The {a}{b}ster who is."
        for a in "bcdfgh"
        for b in "aeiou"
    ]
    model = fit(
        *people, *trades * 2, *["An oak is a tree. The Ay Oak is an oak. The Tay is a river."] * 3
    )
    assert model.score("Ann Oaks", "oak") < 0.3 < model.score("Tay Oaks", "oak")
    assert "tree" not in model.broader("Ann Oaks").words


def test_an_acronym_that_takes_an_article_is_no_name_after_a_noun():
    mice = ["Rex is a mouse. Max is a mouse.", "So the mouse CNS is small, as the mouse Zed is."]
    links = {link[:2] for link in fit(*mice, "It is in the CNS.").links()}
    assert ("zed", "mouse") in links
    assert ("cns", "mouse") not in links


def test_the_kinds_that_are_most_often_stated_come_first():
    stated = ["The cat is an animal."] * 2 + ["The dog is an animal."] * 5
    model = fit(*stated, *["A farm animal is here, and the animal is there."] * 5)
    assert model.narrower("animal").words == ["dog", "cat", "farm animal"]
    assert model.narrower("animal", 1).words == ["dog"]
    assert model.narrower("animal", 2**63 - 1).words == model.narrower("animal").words
    assert model.narrower("animal", min_score=0.3) == model.narrower("animal")
    by_score = model.narrower("animal", 3, min_score=0)
    assert by_score.scores == sorted(model.narrower("animal").scores, reverse=True)
    assert model.taxonomy(root="animal", k=2).terms == ["animal", "dog", "cat"]


@pytest.mark.parametrize(
    ("term", "ending"),
    [("nonmetal", "metal"), ("non-metal", "metal"), ("clothing", "thing"), ("of the", "the")],
)
def test_not_every_ending_is_a_shorter_form(term, ending):
    model = fit("The metal of the thing. A nonmetal, a non-metal and the clothing, or a gunmetal.")
    assert model.explain(term, ending).head is None
    assert model.explain("gunmetal", "metal").head > 0


@given(st.integers(0, 200), st.integers(0, 70))
def test_a_sentence_says_the_same_at_any_place_in_its_line(before, after):
    sentence = "So the sea lion is a marine mammal, like the poet Keats and other animals."
    shifted = "; " * before + ". " + sentence + " ;" * after
    assert list(fit(*[shifted] * 3).links()) == list(fit(*[". " + sentence] * 3).links()) != []
