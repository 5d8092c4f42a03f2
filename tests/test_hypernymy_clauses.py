"""Sentences that have a pattern's words, but state something else or nothing."""

import pytest

from test_hypernymy_phrases import fit

# This shows that "reduce" is a verb.
GRAMMAR = "We can reduce it, to reduce it, and reduced it."


def stated(*texts):
    return {f"{narrower}>{broader}" for narrower, broader, _ in fit(GRAMMAR, *texts).links()}


@pytest.mark.parametrize(
    "text",
    [
        "Mice were weighed and tissues were frozen.",
        "When times are dreadful, people can.",
        "The part that follows the rule is a processor.",
        "So playing the piano is a hobby.",
        "Atop these mountains is a glacier.",
        "The gap between a viola and a violin is a sound.",
        "Iron(II) oxide, also called rust, is a compound.",
        "Patients with gout can. It is a disease.",
        "Unix is a system. So a system Microsoft purchased can.",
        "Unix is a system. So the most stable system Microsoft had can.",
    ],
)
def test_a_clause_that_only_looks_like_a_definition_states_nothing(text):
    assert stated(text) <= {"unix>system"}


@pytest.mark.parametrize(
    ("text", "pair"),
    [
        ("Poodles are graceful and friendly dogs.", "poodles>dogs"),
        ("He said the piano is an instrument.", "piano>instrument"),
        ("A viola is large and a violin is an instrument.", "violin>instrument"),
        ("A puma or cougar is a cat.", "cougar>cat"),
        ("Trinidad and Tobago is a country.", "tobago>country"),
        ("They went to study the kakko, a drum.", "kakko>drum"),
        ("Iron (Fe), also called steel, is a metal.", "iron>metal"),
        ("Cats opened in May. It is a musical.", "cats>musical"),
        ("Unix is a system. So the system Linux had bugs.", "linux>system"),
        ("Sports such as swimming and ice hockey.", "swimming>sports"),
        ("They like eating apples and other fruits.", "apples>fruits"),
    ],
)
def test_one_that_is_much_like_it_still_does(text, pair):
    assert pair in stated(text)


def test_a_modifier_that_shares_the_last_noun_of_a_list_is_no_entry():
    assert stated("Arms such as biological and toxin weapons.") == {"toxin weapons>arms"}


@pytest.mark.parametrize("rank", ["largest", "fifth", "21st", "thirty-ninth", "twentieth"])
def test_a_rank_names_one_thing_and_no_kind(rank):
    assert stated(*[f"Perth is the {rank} city. It grew larger."] * 30) == {"perth>city"}


def test_a_phrase_with_of_is_broader_only_if_its_first_noun_names_the_kind():
    assert stated(*["The spread of weapons, such as rifles."] * 3) == {"rifles>weapons"}
    assert "waltz>piece of music" in stated(*["The waltz is a piece of music."] * 3)


def test_a_word_is_no_kind_of_a_phrase_that_it_modifies():
    assert stated("GNU/Linux is a Linux distribution.") == {"linux>distribution"}


def test_the_object_of_an_action_is_hardly_said_to_be_what_the_action_is():
    model = fit(GRAMMAR, "Aims such as reducing poverty. Aims such as peace.")
    assert model.explain("poverty", "aim").stated < 0.2 * model.explain("peace", "aim").stated
