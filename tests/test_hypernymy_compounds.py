"""Compounds whose words are also verbs or adjectives, and words that change what a match says."""

import math

import pytest

from test_hypernymy_clauses import stated
from test_hypernymy_phrases import fit
from test_hypernymy_terms import side

# These show that "board" and "limit" take objects, and are nouns too.
OBJECTS = ["We board the ship and limit the load. So the board can, as the limit will."] * 3


@pytest.mark.parametrize(
    "text",
    [
        "Chess is a board game.",
        "Chess is a famous board game.",
        "We talk of board games such as chess.",
        "Ludo is a board game. Shops stocked board games such as chess.",
    ],
)
def test_a_noun_that_is_also_a_verb_opens_a_compound(text):
    assert any(pair.startswith("chess>board game") for pair in stated(*OBJECTS, text))


def test_where_it_may_be_the_verb_it_does_not():
    assert stated(*OBJECTS, "We want to board ships such as ferries.") == {"ferries>ship"}


@pytest.mark.parametrize(("text", "uses"), [("A time limit can.", 5), ("So time limit the.", 0)])
def test_it_ends_a_compound_if_it_has_no_object(text, uses):
    assert side(fit(*OBJECTS, *[text] * 5), "time limit")["frequency"] == uses


@pytest.mark.parametrize("definitions", [1, 2])
def test_a_word_that_is_never_alone_is_a_noun_if_it_is_defined_twice(definitions):
    pairs = stated(*["So hockey teams can."] * 100, *["Ice hockey is a sport."] * definitions)
    assert ("ice hockey>sport" in pairs) == (definitions == 2)


@pytest.mark.parametrize(("uses", "subject"), [(4, "playing card"), (3, "card")])
def test_a_phrase_that_is_defined_keeps_its_loose_word_from_five_uses(uses, subject):
    texts = ["So the playing card can, as a card will."] * uses
    assert stated("A playing card is a toy.", *texts) == {f"{subject}>toy"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Some elements are called metals.", "metals>elements"),
        ("These elements are often termed metals.", "metals>elements"),
        ("The elements were named metals.", ""),
        ("Roses are cultivated plants.", "roses>plants"),
        ("Risks associated with warfare, such as famine.", "famine>risks"),
        ("Parts of these machines, such as gears.", "gears>parts"),
        ("All of these machines, such as lathes.", "lathes>machines"),
        ("Rights such as lawful, religious and other freedoms.", "freedoms>rights"),
    ],
)
def test_the_right_phrases_are_linked_in_the_right_order(text, expected):
    assert stated(text) == set(filter(None, expected.split(", ")))


@pytest.mark.parametrize(
    ("text", "weight"),
    [
        ("Nations that fight for freedom, such as Zist.", 0.25),
        ("They want a kind of freedom, such as Zist.", 1),
        ("They fight for a freedom, such as Zist.", 1),
        ("They fight for freedoms, such as Zist.", 1),
        ("So he whose zist is a freedom.", 0.25),
    ],
)
def test_a_phrase_that_completes_another_counts_for_less(text, weight):
    assert fit(text).explain("zist", "freedom").stated == pytest.approx(math.log1p(weight))


@pytest.mark.parametrize("word", ["least", "less"])
def test_a_denied_adjective_makes_no_kind(word):
    model = fit(
        *[f"The {word} developed countries, such as Lesotho."] * 20,
        *["The developed countries, such as Japan."] * 20,
    )
    assert model.explain("lesotho", "developed country").matches == 0
    assert model.explain("lesotho", f"{word} developed country").matches == 20
    for term in (f"{word} developed country", f"old {word} developed country"):
        assert model.explain(term, "developed country").head is None
        assert model.explain(term, "country").head


@pytest.mark.parametrize(
    ("other", "matches"), [("Natal is a regime.", 1), ("Natal is one regime.", 0)]
)
def test_only_a_noun_that_is_counted_is_a_title(other, matches):
    model = fit(other, "They trade with regime South Africa.")
    assert model.explain("south africa", "regime").matches == matches


@pytest.mark.parametrize(("lists", "is_answer"), [(1, False), (2, True)])
def test_a_phrase_made_up_for_one_sentence_is_no_answer(lists, is_answer):
    model = fit(*["Seals, gulls and other island fauna."] * lists, *["So the fauna can."] * 100)
    assert ("island fauna" in model.broader("seal", min_score=0).words) == is_answer
    assert model.explain("seal", "island fauna").matches == lists


def test_a_shorter_form_with_a_conjunction_is_no_answer():
    model = fit("Radio is a technology. The press is a medium. A club is a society.")
    for term in ("family, life course, and society", "radio technology and new society"):
        assert not [word for word in model.broader(term, min_score=0).words if " and " in word]


@pytest.mark.parametrize(("uses", "is_form"), [(1, False), (2, True)])
def test_an_ending_that_is_hardly_ever_a_word_is_no_shorter_form(uses, is_form):
    model = fit(
        *["So the ology can."] * uses, "Parasitology is a science.", *["so " * 100] * 20_000
    )
    assert (model.explain("parasitology", "ology").head is not None) == is_form


def test_an_unknown_word_is_cut_at_its_underscores():
    model = fit("The sea lion is a seal. So snake_case is a style.")
    assert model.broader("sea_lion") == model.broader("sea lion")
    assert model.score("sea_lion", "seal") == model.score("sea lion", "seal")
    assert model.explain("snake_case", "style").matches == 1
    assert "_" not in model


def test_an_explanation_gives_its_verdict_and_sentences_and_then_says_what_its_parts_mean():
    verdict, sentences, *details = str(fit("A pug is a dog.").explain("pug", "dog")).split("\n\n")
    assert verdict.endswith(": stated in 1 sentence of 1 document")
    assert "A pug is a dog." in sentences
    assert "the broader term's share of the two terms' uses" in details[1]


def test_a_verdict_claims_nothing_for_a_pair_in_the_wrong_order():
    verdict = str(fit("A pug is a dog.").explain("dog", "pug")).splitlines()[0]
    assert verdict.endswith(": stated in no sentence")


@pytest.mark.parametrize(("articles", "uses"), [(0, 0), (1, 50)])
def test_a_verb_with_its_object_is_no_phrase_unless_it_takes_an_article(articles, uses):
    texts = ["We talk of reducing agents."] * 49 + ["So the reducing agents can."] * articles
    model = fit("We can reduce it, to reduce it.", *(f"{text} The agents can." for text in texts))
    assert side(model, "reducing agent")["frequency"] == uses
