"""Terms as people type them in glossaries and parts lists."""

import pytest

from lexspace.models.hypernymy.answers import Found
from lexspace.models.hypernymy.headings import fitting_parts
from test_hypernymy_phrases import fit
from test_taxonomy import pairs

FACTS = ["The zorin is a protein.", "The butterfly is an insect.", "So K2 is a mountain."] * 3


@pytest.fixture(scope="module")
def model():
    adjectives = ["So mild days can. So small days can, if smaller. So coldest days can."] * 100
    nouns = "So ice is a solid. So p53 can. So zorin-10 can. So 4mm can. The cold is here."
    return fit(*FACTS, nouns, *adjectives)


@pytest.mark.parametrize(
    "term",
    [
        *(f"zorin {label}" for label in ["6", "3.5", "B", "K2", "k2", "VIII", "2b", "alpha", "β"]),
        *(f"Zorin {label}" for label in ["type IV", "4 mm", "12 V", "DN50", "6061-T6", "(1949)"]),
        *(f"zorin{label}" for label in ["-10", " (VIII)", ", A", " 4mm", " 1/2"]),
        "Zorin (Mild) (MZ)",
        "Red zorin (Fe)",
        "Red zorin (ICE, BF)",
        "cold, red zorin",
        "Butterfly zorin (ICE)",
        "Butterfly (BF) zorins",
        "Zorin (mild)",
        "Zorin, butterfly",
        "Zorin, butterfly, mild",
        "mild, small zorin",
        "butterfly (zorin)",
    ],
)
def test_the_head_is_found_however_a_term_is_typed(model, term):
    assert model.broader(term).words[0] == "zorin"
    assert not {"insect", "mountain", "solid"} & set(model.broader(term).words)
    assert model.explain(term, "zorin").score == model.score(term, "zorin")
    assert term in dict(pairs(model.taxonomy([term, "zorins"])))


@pytest.mark.parametrize("term", ["Zorin(s)", "Types Of Zorins", "zorin (ZRN)"])
def test_a_heading_stands_for_its_noun_and_keeps_its_own_spelling(model, term):
    assert list(model.broader(term)) == list(model.broader("zorin"))
    assert pairs(model.taxonomy([term, "red zorin"])) == {("red zorin", term)}
    assert model.taxonomy(["zorin", term]).terms == ["zorin", term]


@pytest.mark.parametrize("label", ["B", "K2", "VIII", "alpha"])
def test_a_phrase_that_the_text_has_is_a_kind_of_what_its_label_follows(label):
    model = fit(*FACTS, *[f"{label} is a mountain.", f"Zorin {label} is a cure."] * 2)
    answers = model.broader(f"zorin {label}").words
    assert {"zorin", "protein", "cure"} <= set(answers)
    assert not {label.lower(), "mountain"} & set(answers)
    assert f"zorin {label.lower()}" in model.narrower("zorin").words


@pytest.mark.parametrize("phrase", ["zorin p53", "zorin P53", "small K2", "zorin 1960s"])
def test_a_noun_that_looks_like_a_label_stays_the_head(phrase):
    model = fit(*FACTS, "So p53 can in the 1960s.", *["So small days can, if smaller."] * 100)
    first, last = phrase.split()
    assert model.explain(phrase, last).head
    assert not model.explain(phrase, first).head


def test_common_words_before_an_acronym_make_a_kind_of_it_and_no_name():
    model = fit(*["So MRI can. So Smith can. So static can."] * 5)
    assert model.score("static MRI", "MRI") > 0.5 > model.score("static Smith", "Smith")
    assert model.explain("static MRI", "MRI").score == model.score("static MRI", "MRI")


@pytest.mark.parametrize(("uses", "heads"), [(20, ["tea", "type"]), (19, ["mint", "blood"])])
def test_a_set_phrase_of_the_text_decides_what_the_head_is(uses, heads):
    model = fit(*["The mint tea is here. The blood type is here."] * uses, "The mint is a blood.")
    for term, head in zip(["tea (mint)", "blood type A"], heads, strict=True):
        assert model.explain(term, head).head


def test_terms_that_differ_only_in_case_or_number_are_one_whatever_else_they_have(model):
    terms = ["art of war", "Art Of War", "Zorin (element)", "zorin (Elements)"]
    assert model.taxonomy(terms).terms == terms[::2]


def test_terms_that_differ_only_in_a_hyphen_are_one():
    assert fit("So a T-cell or a T cell can.").taxonomy(["T-cell", "T cell"]).terms == ["T-cell"]


def test_a_term_that_denies_another_is_no_kind_of_it():
    model = fit("Developed countries can. So terrorism can. So counter-terrorism can.")
    terms = ["developed countries", "less developed countries", "terrorism", "counter-terrorism"]
    assert not model.taxonomy(terms).edges


@pytest.mark.parametrize("heading", ["Taxes and duties", "taxes & duties", "Taxes/duties"])
def test_a_heading_of_plurals_takes_the_kinds_of_each(heading):
    model = fit("So a tax can. So a duty can.", *["The tithe is a tax."] * 3)
    kinds = ["carbon tax", "stamp duties", "tithe"]
    assert pairs(model.taxonomy([heading, *kinds])) == {(kind, heading) for kind in kinds}
    assert heading in model.taxonomy([heading, "tax", *kinds]).unplaced


def test_a_heading_of_two_fields_takes_the_kinds_of_those_that_are_not_listed():
    fields = ["So botany is a field.", "So zoology is a field.", "So mycology is a botany."]
    model, heading = fit(*fields * 3), "Botany and zoology"
    kinds = ["marine zoology", "mycology"]
    assert pairs(model.taxonomy([heading, *kinds])) == {(kind, heading) for kind in kinds}
    listed = pairs(model.taxonomy([heading, "zoology", *kinds]))
    assert listed == {("marine zoology", "zoology"), ("mycology", heading)}


def test_a_heading_keeps_its_kinds_from_a_broader_term():
    facts = ["The tithe is a tax."] * 9 + ["The tithe is a payment.", "So a duty can."] * 2
    found = pairs(fit(*facts).taxonomy(["Taxes and duties", "payment", "tithe"]))
    assert ("tithe", "Taxes and duties") in found


def test_a_heading_is_inferred_to_be_only_what_all_its_parts_are():
    model = fit(*["So a tax is a payment.", "So a duty is a payment.", "So a tax is a burden."] * 5)
    both, one = (Found(name, 0, 0.5, "inferred", 0, 0) for name in ("payment", "burden"))
    assert fitting_parts(model._core, "Taxes and duties", [one, both]) == [both]
    assert fitting_parts(model._core, "tithe", [one, both]) == [one, both]


def test_one_field_makes_no_heading():
    model = fit(*["So botany is a field.", "So mycology is a botany.", "So tea can."] * 3)
    assert not model.taxonomy(["botany and tea", "mycology"]).edges


def test_a_dish_is_no_heading():
    model = fit("So chips can.", *["The cod is a fish."] * 3)
    assert not model.taxonomy(["fish and chips", "cod"]).edges


def test_an_inverted_term_is_no_heading():
    model = fit("So a car can.", *["The tennis is a sport."] * 3)
    assert not model.taxonomy(["Cars, sports", "tennis"]).edges


def test_unplaced_terms_with_commas_are_told_apart(model):
    assert repr(model.taxonomy(["Valve, gate", "wombat"])).endswith("Valve, gate; wombat")
