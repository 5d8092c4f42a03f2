"""What the hypernymy model takes for a term, a name and a verb, as entailment.md describes them."""

import pytest

from lexspace.models.hypernymy import answers
from test_hypernymy_phrases import FORMS, fit


def pairs(model):
    return {link[:2] for link in model.links()}


def side(model, term):
    """What the score knows of a term."""
    return answers.parts(model._core, term, term)["parts"]["narrower"]


def test_a_phrase_with_a_vague_head_is_an_answer():
    model = fit("The sox is a transcription factor.")
    assert model.broader("sox").words == ["transcription factor"]


@pytest.mark.parametrize(
    ("term", "is_phrase"), [("lion", False), ("sea lion", True), ("old lion", True)]
)
def test_a_phrase_is_one_whether_or_not_it_was_seen(term, is_phrase):
    assert side(fit("The sea lion is a seal. The lion is a cat."), term)["phrase"] == is_phrase


@pytest.mark.parametrize(
    ("spellings", "capitals"),
    [(["red fox"], 0), (["Red fox"], 0.5), (["Red Fox"], 1), (["Red Fox", "red fox"], 0.5)],
)
def test_a_phrases_capitals_are_the_mean_of_its_first_word_and_its_head(spellings, capitals):
    model = fit(*(f"The {phrase} is a band." for phrase in spellings))
    assert side(model, "red fox")["capitals"] == capitals


@pytest.mark.parametrize(
    ("names", "nouns", "shown"), [(3, 1, "rolling stones"), (1, 3, "rolling stone")]
)
def test_a_phrase_keeps_its_plural_only_if_it_is_mostly_a_name(names, nouns, shown):
    model = fit(
        *["The Rolling Stones are a band."] * names,
        *["The rolling stones are a band.", "The rolling stone is a band."] * nouns,
    )
    assert model.narrower("band", 1).words == [shown]


@pytest.mark.parametrize(("uses", "is_kept"), [(20, True), (19, False)])
def test_a_phrase_keeps_a_gradable_adjective_if_it_occurs_twenty_times(uses, is_kept):
    model = fit(*["The great ape can."] * uses, "The pug is a dog.")
    assert (side(model, "great ape")["frequency"] == uses) == is_kept


@pytest.mark.parametrize(("others", "is_kept"), [(1980, True), (1981, False)])
def test_such_a_phrase_needs_a_hundredth_of_the_mean_frequency_of_its_ends(others, is_kept):
    model = fit(*["The great ape can."] * 20, "It is great, and the ape can. " * others)
    assert (side(model, "great ape")["frequency"] == 20) == is_kept


def test_a_verb_after_an_article_is_a_noun():
    assert pairs(fit(*FORMS, "They stroll or otherwise walk the road.")) == {("stroll", "walk")}
    assert pairs(fit(*FORMS, "The stroll or otherwise walk.")) == set()


@pytest.mark.parametrize("ending", ['" can.', '," can.', '."'])
def test_a_quoted_name_may_have_a_mark_inside_its_quotes(ending):
    assert ("grey man", "poet") in pairs(fit("Byron is a poet.", f'So the poet "Grey Man{ending}'))


@pytest.mark.parametrize(
    "statement", ["The Silicosis is a disease.", "The silicosis is a disease."]
)
def test_an_unknown_head_draws_on_no_name(statement):
    model = fit(statement, "The lung is here.")
    assert bool(model.explain("lung mycosis", "disease").routes) == ("silicosis" in statement)


@pytest.mark.parametrize("query", ["Mary Zork", "mary smith"])
def test_an_unknown_name_draws_on_its_first_word(query):
    model = fit("So Mary Lamb is a poet. So Mary Shelley is a poet. So Adam Smith is a judge.")
    assert ("part", "mary") in [route[:2] for route in model.explain(query, "poet").routes]


@pytest.mark.parametrize(("capitals", "is_name"), [(6, False), (7, True)])
def test_a_word_is_a_name_if_over_six_uses_in_ten_have_a_capital(capitals, is_name):
    model = fit(*["The Lion can."] * capitals, *["The lion can."] * (10 - capitals))
    assert answers.parts(model._core, "sea lion", "lion")["parts"]["form"]["named"] == is_name


def test_a_phrase_is_counted_only_where_it_stands_whole():
    model = fit(*["The harbour sea lion can."] * 3, *["The sea lion can."] * 2)
    assert [side(model, term)["frequency"] for term in ("harbour sea lion", "sea lion")] == [3, 2]
