"""What the hypernymy model takes for a term, a name and a verb, as entailment.md describes them."""

import pytest

import lexspace as lx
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
    model = fit(*["The great ape can, as an ape will."] * uses, "The pug is a dog.")
    assert (side(model, "great ape")["frequency"] == uses) == is_kept


@pytest.mark.parametrize(("others", "is_kept"), [(1980, True), (1981, False)])
def test_such_a_phrase_needs_a_hundredth_of_the_mean_frequency_of_its_ends(others, is_kept):
    model = fit(
        *["The great ape can, as an ape will."] * 20,
        "It is great. " * others,
        "An ape can. " * (others - 20),
    )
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


@pytest.mark.parametrize(("uses", "is_kept"), [(4, True), (3, False)])
def test_such_a_phrase_is_kept_too_if_writers_keep_repeating_it_whole(uses, is_kept):
    model = fit("A hot dog can. " * uses, "so " * 200, "The dog is a pet.")
    assert (side(model, "hot dog")["frequency"] == uses) == is_kept
    assert (model.score("hot dog", "dog") < 0.65) == is_kept


def test_a_subject_and_its_verb_are_no_phrase():
    model = fit(*FORMS, *["So players walk.", "So the player walks.", "So a moon walk."] * 3)
    assert model.narrower("walk").words == ["moon walk"]


@pytest.mark.parametrize(("text", "shown"), [("The Otters are", "otters"), ("Otters are", "otter")])
def test_a_name_keeps_its_plural(text, shown):
    model = fit(*[f"{text} a band."] * 4, "An otter can.")
    assert model.narrower("band").words == [shown]
    assert model.broader("otter").title == f"broader than {shown}"
    assert model.explain(shown, "band").matches == 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Types of cloud, including cirrus.", {("cirrus", "cloud")}),
        ("A type of cloud, including cirrus.", set()),
        ("Optics is a subfield of physics.", {("optics", "physics")}),
        ("Optics is a field of physics.", {("optics", "field"), ("optics", "physics")}),
        ("Fields of physics, including optics.", {("optics", "field"), ("optics", "physics")}),
        ("Soho is an area of London.", {("soho", "area")}),
        ("A lobe is an area of the brain.", {("lobe", "area")}),
        ("Trees (e.g. oaks) can.", {("oak", "tree")}),
        ("Countries such as ours, or such as mine.", set()),
        ("Sites such as mine shafts.", {("mine shaft", "site")}),
        ("The Ay Nations, including the Bee Council.", set()),
        ("Towns in the Ay States, such as Bee.", {("bee", "town")}),
        ("Diseases affecting the liver such as typhoid.", {("typhoid", "disease")}),
        ("It is in the mouse such as a virus.", set()),
        ("It is in a town such as Bee.", {("bee", "town")}),
    ],
)
def test_what_a_list_or_definition_is_about(text, expected):
    found = pairs(fit(text, "oak . tree . town . site . shaft . disease . field"))
    assert {(u, v) for u, v in found if " " not in v} == expected


def test_a_common_noun_with_a_capital_is_no_name_after_a_noun():
    uses = ["So the Union is here."] * 4
    model = fit(
        "Zed is a world.", "So the world Union is old, as the world Zog is.", "A union.", *uses
    )
    assert {u for u, v in pairs(model) if v == "world"} == {"zed", "zog"}


@pytest.mark.parametrize(
    ("text", "is_plural"),
    [
        ("Zorics is a game.", False),
        ("So, fluid zorics is a game.", False),
        ("Zorics are games.", True),
        ("Using zorics is a game.", True),
        ("The art of zorics is a game.", True),
        ("Zorics is a game. A zoric is a move.", True),
        ("We like zorics\nis a game", True),
        ("Zorics is a game. Zorics are moves.", True),
        ("Zorics is a game. So it is a zoric.", True),
        ("Acme Zorics is a firm.", True),
        ("Trade in tin, and zorics is a crime.", True),
        ("Zorics is a game. " + "So zorics can. " * 1000, True),
    ],
)
def test_a_word_in_ics_is_no_plural_if_the_text_says_what_it_is(text, is_plural, tmp_path):
    fit(text, "So zorics can. So a zoric wall can.").save(tmp_path / "model.lex")
    taxonomy = lx.load(tmp_path / "model.lex").taxonomy(["zorics", "zoric"])
    assert taxonomy.terms == (["zorics"] if is_plural else ["zorics", "zoric"])


@pytest.mark.parametrize(
    ("compound", "subject"),
    [("hydrozorics", "zorics"), ("geozorics", "zorics"), ("neoethics", "ethics")],
)
def test_a_compound_of_a_subject_ends_in_that_subject(compound, subject):
    model = fit("Zorics is a game. Ethics is a field. So hydrozorics can. So a zoric wall can.")
    assert model.explain(f"wall {compound}", subject).head > 0


def test_the_settings_spell_out_no_subject_that_is_too_rare_to_be_counted():
    model = fit("Zorics is here. Quorics is here. So quorics can.", min_count=2)
    assert model._settings["terms"]["acronyms"] == ["quorics"]


def test_an_acronym_and_the_word_that_it_spells_are_two_terms():
    model = fit("TRIPS is a treaty. " * 6, "A trip is a journey.")
    assert model.taxonomy(["TRIPS", "trip"]).terms == ["TRIPS", "trip"]
