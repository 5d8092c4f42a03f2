"""Inference that would change a word's sense, or outweigh what the text says."""

import math
from itertools import product

import pytest

from lexspace.models.hypernymy import answers
from test_hypernymy_phrases import fit

NAMES = [f"{a}{b}x" for a, b in product("bcdfgh", "aeiou")]


def facts(model, narrower, broader):
    return answers.parts(model._core, narrower, broader)


def test_an_inferred_phrase_scores_less_than_its_head():
    parties = [f"The {name} is a civic party." for name in NAMES * 3]
    model = fit(*parties, "The zist is a party.", "The zist can. " * 30)
    head, phrase = model.score("zist", "party"), model.score("zist", "civic party")
    assert phrase / (1 - phrase) == pytest.approx(0.4 * head / (1 - head))
    assert model.broader("zist", min_score=0)[:2] == [("party", head), ("civic party", phrase)]
    assert "kept below" in str(model.explain("zist", "civic party"))
    assert facts(model, "bax", "civic party")["ceiling"] is None


def test_it_scores_less_again_if_the_term_is_stated_to_be_another_kind_of_that_head():
    games = [f"The {name} is a video game." for name in NAMES * 3]
    model = fit(*games, *["The zist is a game.", "The zest is a board game."] * 3)
    rivals = [
        facts(model, term, "video game")["parts"]["within"]["rival"] for term in ("zist", "zest")
    ]
    assert rivals == pytest.approx([0, math.log(4)])
    assert (
        facts(model, "zest", "video game")["ceiling"]
        < facts(model, "zist", "video game")["ceiling"]
    )


def test_a_head_that_names_no_kind_alone_sets_no_ceiling():
    model = fit(*(f"The {name} is a growth factor." for name in NAMES * 3), "The zist is a factor.")
    assert facts(model, "zist", "growth factor")["ceiling"] is None


def test_a_common_phrase_takes_nothing_from_the_names_that_end_in_its_head():
    contests = [f"The {name.title()} Cup is a contest." for name in NAMES]
    model = fit(*contests, *["A cup of tea is here."] * 3, "The egg cup is here.")
    assert "contest" in model.broader("Zog Cup").words
    for phrase in ("cup of tea", "tea cup", "egg cup"):
        assert model.broader(phrase).words == ["cup"]


def test_a_common_word_is_no_kind_of_its_ending_unless_it_is_used_like_it():
    unlike = ["The velocity was fast"] * 200
    alike = [f"The {word} is near a river, and a mega plan." for word in ("city", "megacity")]
    model = fit(*unlike, *alike * 200)
    assert not model.broader("velocity")
    assert model.broader("megacity").words == ["city"]


def test_an_ending_counts_for_more_after_a_word_and_if_it_is_long():
    model = fit("The hand is on a cart, and the contract is here.")
    cuts = [("zorcart", 3), ("zorcontract", 3), ("handcart", 4)]
    scores = [facts(model, word, word[cut:])["form"] for word, cut in cuts]
    assert scores == sorted(set(scores))


def test_a_word_that_is_no_noun_is_no_kind_of_its_ending():
    model = fit(*["So widespread ills came of the spread. So did the bedspread."] * 100)
    assert facts(model, "widespread", "spread")["form"] is None
    assert facts(model, "bedspread", "spread")["form"] > 0


@pytest.mark.parametrize(
    ("text", "word", "ending", "counts"),
    [
        ("So midsize cars can. The size is here.", "midsize", "size", False),
        ("So midsize cars can. The size is here.", "big midsize", "size", False),
        ("The outmolar is here, and so molar teeth are.", "outmolar", "molar", False),
        ("The laws of biochemistry are those of chemistry.", "biochemistry", "chemistry", True),
        ("So handcarts can, and the cart is here.", "handcart", "cart", True),
        ("An art of icesailing. An art of sailing.", "icesailing", "sailing", True),
        ("So hardrock can. Styles such as hardrock, and the rock.", "hardrock", "rock", True),
    ],
)
def test_a_few_uses_show_whether_a_word_and_its_ending_are_nouns(text, word, ending, counts):
    assert (facts(fit(*[text] * 10), word, ending)["form"] is not None) == counts


def test_a_very_rare_word_in_ing_may_name_an_activity_but_one_in_ed_may_not():
    model = fit("So icesailing can, if icesailed.", "The sailing is here, and the sailed is too.")
    assert facts(model, "icesailing", "sailing")["form"] > 0
    assert facts(model, "icesailed", "sailed")["form"] is None


def test_a_phrase_that_only_titles_capitalise_is_a_term_and_no_name():
    titles = ["So the Institute of Marine Law can. The law is here, and the law can."] * 8
    term, name = (
        facts(fit(*titles, *["So the marine law can."] * plain), "marine law", "law")
        for plain in (2, 0)
    )
    assert [it["parts"]["form"]["named"] for it in (term, name)] == [False, True]
    assert term["score"] > name["score"]


@pytest.mark.parametrize(("titles", "named"), [(8, False), (10, True)])
def test_a_phrase_with_a_common_head_is_a_name_from_nine_uses_in_ten(titles, named):
    texts = ["So the Marine Law can. The law is here, and the law can."] * titles
    model = fit(*texts, "So the marine law can.")
    assert facts(model, "marine law", "law")["parts"]["form"]["named"] == named


@pytest.mark.parametrize("word", ["dysfunction", "malfunction", "nonfunction"])
def test_a_prefix_that_denies_a_word_makes_no_kind_of_it(word):
    model = fit(f"The {word} is here, and the function is too.")
    assert facts(model, word, "function")["form"] is None


def bands(names, *texts):
    """A model of a text that calls so many names bands."""
    return fit(*(f"Zo{'a' * size}r is a band." for size in range(names)), *texts)


def test_a_kind_has_a_share_of_common_nouns_among_its_members():
    model, weight = bands(9, "The week is a band."), math.log(2) ** 2
    share = facts(model, "week", "band")["parts"]["common_members"]
    assert share == pytest.approx((1 + weight) / (1 + 10 * weight))
    assert facts(model, "Zoar", "band")["parts"]["common_members"] is None


def test_a_common_noun_is_seldom_a_kind_of_something_whose_members_have_names():
    named = bands(60, "The week is a band.")
    common = fit(*(f"The zo{'a' * size}r is a band." for size in range(60)), "The week is a band.")
    assert named.score("week", "band") < 0.3 < common.score("week", "band")
    assert named.score("Zoar", "band") > 0.3
    asked = [(named, "week"), (common, "week"), (named, "Zoar")]
    notes = [" ".join(model.explain(word, "band").lacking) for model, word in asked]
    assert ["are names" in note for note in notes] == [True, False, False]


def test_a_human_noun_fits_a_human_kind_whose_members_have_names():
    trades = [f"A {name}er is a mortal who can. The {name}er who is. " * 2 for name in NAMES]
    model = bands(60, *trades, *["So a band who can."] * 2, "The week is here.")
    assert facts(model, "baxer", "band")["parts"]["common_members"] is None
    assert facts(model, "week", "band")["parts"]["common_members"] < 0.2
