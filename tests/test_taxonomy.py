"""Hierarchies of terms: how they are built and printed."""

from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.cli import main
from lexspace.errors import InputError, LimitError, UnknownWordError, UsageError
from lexspace.models.hypernymy.answers import Found
from lexspace.models.hypernymy.arranging import choose_parents, moved_down
from lexspace.models.hypernymy.offers import gather_offers
from lexspace.models.hypernymy.weighing import chances
from test_hypernymy_phrases import fit

TEXTS = [
    "The poodle is a dog. The pug is a dog. The dog is an animal. The cat is an animal.",
    "The poodle is a dog. The poodle is an animal. The oak is a tree. The elm is a tree.",
]
TERMS = ["Animals", "dog", "poodle", "toy poodle", "cat", "xylophone", "dogs"]


@pytest.fixture(scope="module")
def model():
    return lx.build(lx.Corpus.from_texts(TEXTS), min_count=1)


def pairs(taxonomy):
    return {edge[:2] for edge in taxonomy.edges}


def by_score(answers):
    """The parents that each term's answers give it when scores alone decide."""
    choices = [(term, row) for term, rows in enumerate(answers) for row in rows]
    choices.sort(key=lambda choice: -choice[1].score)
    return moved_down(choose_parents(choices), choices)


def test_each_term_goes_under_its_nearest_parent(model):
    taxonomy = model.hypernymy.taxonomy(TERMS)
    assert taxonomy.edges.columns[:3] == ("narrower", "broader", "score")
    assert [edge[:2] for edge in taxonomy.edges] == [
        ("dog", "Animals"),
        ("poodle", "dog"),
        ("toy poodle", "poodle"),
        ("cat", "Animals"),
    ]
    assert (taxonomy.roots, taxonomy.unplaced) == (["Animals"], ["xylophone"])
    stated = ("stated", 2, 2, "The poodle is a dog.", "document 0")
    assert taxonomy.edges[1][2:] == (model.score("poodle", "dog"), *stated)


def test_it_prints_as_a_tree(model):
    lines = str(model.taxonomy(TERMS)).splitlines()
    assert [line.partition("  (")[0] for line in lines] == [
        "Animals",
        "├─ dog",
        "│  └─ poodle",
        "│     └─ toy poodle",
        "└─ cat",
        "Not placed, for lack of evidence: xylophone",
    ]
    assert lines[2].endswith(", 2 sentences in 2 documents)")
    assert lines[3].endswith(", head)")


def test_below_a_root(model):
    assert pairs(model.taxonomy(root="tree")) == {("oak", "tree"), ("elm", "tree")}
    assert {("poodle", "dog"), ("dog", "animal")} <= pairs(model.taxonomy(root="animal"))
    assert pairs(model.taxonomy(["poodle", "animal"], root="dog")) == {("poodle", "dog")}
    with pytest.raises(UnknownWordError):
        model.taxonomy(root="xylophone")


def test_below_a_root_come_the_kinds_of_its_kinds(model):
    assert model.score("pug", "animal") < 0.3
    assert ("pug", "dog") in pairs(model.taxonomy(root="Animals"))
    assert {len(model.taxonomy(root="animal", k=k).edges) - k for k in (1, 2, 3, 4)} == {0}
    step = max(model.score("pug", "dog"), model.score("dog", "animal"))
    assert "pug" not in model.taxonomy(root="animal", min_score=step**2 + 0.01).terms


def test_a_doubtful_head_does_not_draw_a_phrase_from_its_stated_parent():
    animal = Found("animal", 2, 0.7, "stated", 2, 2)
    choices = [[animal, Found("lion", 1, 0.4, "head", 0, 0)], [animal], []]
    assert by_score(choices)[0] == animal


def test_a_phrase_goes_under_its_longest_shorter_form():
    choices = [
        [Found("", 2, 0.9, "head", 0, 0), Found("", 1, 0.6, "head", 0, 0)],
        [Found("", 2, 0.9, "head", 0, 0)],
        [],
    ]
    assert by_score(choices)[0].place == 1


def test_terms_that_differ_by_a_sign_are_kept_and_blank_ones_are_not(model):
    signed = ["CD4+ dog", "CD4- dog", "CD4 dog", "C", "C#"]
    assert model.taxonomy([*signed, "cd4+ dogs", "CD4-dog", "", " "]).terms == signed


def test_hyphenated_words_stay_whole_in_a_model_that_splits_them():
    corpus = lx.Corpus.from_texts(["The sea-lion is a seal. The lion is a cat."])
    model = lx.build(corpus, terms=lx.Terms(split_hyphens=True), min_count=1)
    assert "sea" in model.space
    found = model.taxonomy(["sea-lion", "lion", "seal", "cat"])
    assert pairs(found) == {("sea-lion", "seal"), ("lion", "cat")}


def test_connecting_adds_the_terms_that_group_others(model):
    assert not model.taxonomy(["oak", "elm", "cat"]).edges
    connected = model.taxonomy(["oak", "elm", "xylophone"], connect=True)
    assert pairs(connected) == {("oak", "tree"), ("elm", "tree")}


@pytest.mark.parametrize(("sentences", "roots"), [(1, ["dog"]), (2, ["pet"])])
def test_an_added_parent_needs_two_sentences_to_go_below_another(sentences, roots):
    model = fit("The pug is a dog. The collie is a dog.", *["The dog is a pet."] * sentences)
    assert model.score("dog", "pet") > 0.5
    assert (
        model.taxonomy(["pug", "collie", "pet"], root="pet", connect=True, min_score=0.5).roots
        == roots
    )


def test_connecting_adds_firmly_stated_kinds(model):
    assert ("poodle", "dog") in pairs(model.taxonomy(["dog"], connect=True))


def test_connecting_adds_a_head_only_if_the_text_states_kinds_of_it():
    model = fit("The pug is a dog.", *["A farm dog is here, and a red arrow is there."] * 3)
    connected = model.taxonomy(["farm dog", "red arrow"], connect=True)
    assert (pairs(connected), connected.unplaced) == ({("farm dog", "dog")}, ["red arrow"])


def test_in_a_list_less_evidence_will_do():
    model = lx.Hypernymy.fit(lx.sample_corpus())
    terms = ["dog", "horse", "animal"]
    assert 0.1 < model.score("dog", "animal") < 0.3
    assert ("dog", "animal") in pairs(model.taxonomy(terms))
    assert "dog" in model.taxonomy(terms, min_score=0.3).unplaced


def in_passages(*lines):
    """A model of a text in which each line is a passage."""
    return fit(*(line + " so" * 32 for line in lines))


def test_connecting_takes_only_firm_edges_and_adds_no_term_that_stays_unplaced():
    model = lx.Hypernymy.fit(lx.sample_corpus())
    terms = model.words[:300]
    assert min(model.taxonomy(terms, connect=True, min_score=0.3).edges.column("score")) < 0.5
    connected = model.taxonomy(terms, connect=True)
    assert min(connected.edges.column("score")) >= 0.5
    assert set(connected.unplaced) <= set(terms)


@pytest.mark.parametrize("min_score", [None, 0.1])
@pytest.mark.parametrize(("meetings", "edges"), [(50, {("zwug", "wug")}), (250, set())])
def test_a_statement_is_an_accident_if_its_terms_meet_far_more_often(min_score, meetings, edges):
    stated = ["The zwug is a wug.", "The red wug is a wug."] * 2
    model = in_passages(*stated, *["A zwug is by a red wug."] * meetings, *["A wug is here."] * 900)
    assert model.score("zwug", "wug") > 0.3
    found = model.taxonomy(["zwug", "red wug", "wug"], min_score=min_score)
    assert pairs(found) == {("red wug", "wug"), *edges}


SOUPS, TOOLS = ([f"{first}{a}{b}o" for a in "aeiou" for b in "dklm"] for first in "bt")
FIELD = ["soup", "tool", *SOUPS, *TOOLS]


@pytest.fixture(scope="module")
def kitchen():
    """A zug is named with soup and a wug with tools, but neither is defined."""
    lines = [f"The {soup} is a soup." for soup in SOUPS] + [
        f"The {tool} is a tool." for tool in TOOLS
    ]
    lines += ["We had soup, so zug was there.", "We had tools, so wug was there."] * 6
    lines += ["A soup spoon is here."] * 3 + ["We are here."] * 2000
    return in_passages(*lines)


def test_a_term_that_is_never_defined_joins_the_group_that_it_is_discussed_with(kitchen):
    edges = {edge.narrower: edge for edge in kitchen.taxonomy([*FIELD, "zug", "wug"]).edges}
    assert edges["zug"][1:] == ("soup", 0.29, "context", 0, 0, None, None)
    assert edges["wug"].broader == "tool"
    assert "zug" in kitchen.taxonomy([*FIELD, "zug"], root="zug").unplaced
    assert "zug" in kitchen.taxonomy([*FIELD, "zug"], min_score=0.2).unplaced


def offered(model, term, others):
    """The parents that a term is offered, with their chances."""
    terms = [term, *others]
    offers = gather_offers(model._core, terms)
    rows = zip(offers.narrower, offers.broader, chances(offers), strict=True)
    return {terms[parent]: chance for narrower, parent, chance in rows if narrower == 0}


def test_no_guess_takes_the_place_of_a_stated_parent(kitchen):
    assert "tool" not in offered(kitchen, SOUPS[0], [term for term in FIELD if term != SOUPS[0]])


def test_a_guess_needs_a_group_or_a_topic(kitchen):
    assert "soup" in offered(kitchen, "zug", FIELD)
    assert not offered(kitchen, "zug", ["soup", "tool"])
    laws = [f"{topic} law" for topic in ("maritime", "tax", "labour", "family", "space")]
    assert list(offered(kitchen, "maritime lien", laws)) == ["maritime law"]
    assert not offered(kitchen, "maritime lien", laws[:4])
    assert not offered(kitchen, "theory of games", [*laws, "theory of law"])


@pytest.mark.parametrize(
    ("text", "offers"), [("A ball is a toy.", []), ("A toy is a ball.", ["golf ball"])]
)
def test_a_topic_needs_a_head_that_has_kinds_more_than_it_is_one(text, offers):
    balls = [f"{game} ball" for game in ("golf", "pool", "polo", "cricket", "croquet")]
    assert list(offered(fit(text, "So a bag can."), "golf bag", balls)) == offers


def test_no_guess_is_made_if_the_terms_are_common_or_only_share_a_topic():
    def is_guessed(common):
        stated = (f"The {soup} is a soup." for soup in SOUPS)
        model = in_passages(*stated, "A zug is here.", *[f"The {word}." for word in common] * 20)
        return bool(offered(model, "zug", sorted({"soup", *SOUPS, *common})))

    assert is_guessed(SOUPS[:10])
    assert not is_guessed(SOUPS)
    assert not is_guessed(TOOLS)


def test_inference_moves_no_term_away_from_a_stated_parent():
    def rows(*answers):
        return [Found("", place, score, evidence, 1, 1) for place, score, evidence in answers]

    below_the_top = rows((0, 0.9, "stated"))
    for evidence, parent in (("stated", 1), ("inferred", 0)):
        answers = [[], below_the_top, rows((0, 0.9, "stated"), (1, 0.6, evidence))]
        assert by_score(answers)[2].place == parent


def test_a_word_of_a_phrase_is_no_guess_if_the_model_knows_its_head(kitchen):
    assert "soup" not in offered(kitchen, "soup spoon", FIELD)
    chance = offered(kitchen, "soup alla zorba", FIELD)
    assert chance["soup"] > 2 * chance["tool"]


def test_a_term_that_the_text_describes_well_gets_no_guess():
    stated = [f"The zug is a {kind}." for kind in TOOLS]
    model = fit(*(f"The {soup} is a soup." for soup in SOUPS), *stated, "The wug is here.")
    assert [bool(offered(model, term, ["soup", *SOUPS])) for term in ("wug", "zug")] == [
        True,
        False,
    ]


def test_a_head_that_the_text_has_overruled_is_not_offered():
    stated = ["The sea lion is a seal.", "The sea lion is a swimmer."] * 2
    model = fit(*stated, "A sea lion can swim. " * 20, "The cub is a lion.")
    assert 0.07 < model.score("sea lion", "lion") < 0.3
    assert "sea lion" in model.taxonomy(["sea lion", "lion", "cub"]).unplaced


def test_an_unknown_compound_goes_under_its_ending():
    model = fit("The hand is on a cart.")
    assert pairs(model.taxonomy(["handcart", "cart", "hand"])) == {("handcart", "cart")}


@pytest.mark.parametrize(
    ("term", "parent"),
    [
        ("myosarcoma", "sarcoma"),
        ("bandsaw", "saw"),
        ("thermonuclear reactor", "nuclear reactor"),
        ("nonsarcoma", None),
        ("assaw", None),
        ("warsaw", None),
        ("zorsaw", None),
        ("паsarcoma", None),
        ("sweetsaw", "place"),
    ],
)
def test_a_rare_word_is_guessed_to_be_what_it_ends_in(term, parent):
    model = in_passages(*["The sweetsaw is a place."] * 2, *["So a war band can in warsaw."] * 20)
    edges = model.taxonomy([term, "sarcoma", "saw", "place", "reactor", "nuclear reactor"]).edges
    assert dict(edge[:2] for edge in edges).get(term) == parent
    assert term != "bandsaw" or (term, parent, 0.29, "wording") in [edge[:4] for edge in edges]


def test_a_stray_plural_of_a_function_word_gives_a_phrase_no_passages():
    core = in_passages("No ifs and ands.", *["Salt and pepper and more."] * 3)._core
    _, (passages,) = core.passages(core.read(["salt and pepper"], False))
    assert passages.tolist() == [1, 2, 3]


def test_a_phrase_may_go_under_another_by_their_parts(model):
    terms = ["poodle food", "dog food", "oak food", "mutant pug", "mutant dog", "mutant tree"]
    found = pairs(model.taxonomy(terms))
    assert {("poodle food", "dog food"), ("mutant pug", "mutant dog")} <= found
    assert not {u for u, _ in found} & {"oak food", "mutant tree"}


def test_inference_takes_no_phrase_from_its_head_nor_a_head_below_its_phrase(model):
    assert list(offered(model.hypernymy, "mutant pug", ["pug", "mutant dog"])) == ["pug"]
    odd = fit(*["The pug is a toy pug.", "A toy pug is here, and the pug is there."] * 3)
    assert pairs(odd.taxonomy(["pug", "toy pug"])) == {("toy pug", "pug")}


terms_of_words = st.lists(
    st.sampled_from(["dog", "poodle", "Animals", "of", "zug", "?"]), min_size=1, max_size=3
).map(" ".join)


@given(st.lists(terms_of_words, min_size=1, max_size=8))
def test_any_list_gives_trees_and_chances_that_add_up_to_less_than_one(model, terms):
    taxonomy = model.taxonomy(terms)
    assert sorted([*(term for _, term in taxonomy.walk()), *taxonomy.unplaced]) == sorted(
        taxonomy.terms
    )
    assert all(0 < edge.score <= 1 for edge in taxonomy.edges)
    first, *others = taxonomy.terms
    assert sum(offered(model.hypernymy, first, others).values()) < 1


@given(st.lists(terms_of_words, min_size=2, max_size=8), st.sampled_from([None, 0.1]))
def test_the_order_of_a_list_changes_no_edge(model, terms, min_score):
    taxonomy = model.taxonomy(terms, min_score=min_score)
    backwards = model.taxonomy(taxonomy.terms[::-1], min_score=min_score)
    assert sorted(backwards.edges) == sorted(taxonomy.edges)


def test_a_model_of_version_1_arranges_a_list():
    model = lx.load(Path(__file__).parent / "saved" / "v1" / "hypernymy.lex")
    assert ("poodle", "dog") in pairs(model.taxonomy(["poodle", "dog", "animal"]))


def test_by_default_it_arranges_the_key_terms(model):
    assert ("poodle", "dog") in pairs(model.taxonomy())
    assert model.taxonomy(k=3).terms[:3] == model.corpus.key_terms(k=3).column("term")


def test_key_terms_may_be_found_against_a_reference(model, tmp_path):
    reference = {"poodle": 10**6, "dog": 10**6, "the": 10**7}
    expected = model.corpus.key_terms(reference, 2).column("term")
    assert model.taxonomy(k=2, reference=reference).terms[:2] == expected
    assert expected != model.corpus.key_terms(k=2).column("term")
    with pytest.raises(UsageError, match="reference"):
        model.taxonomy(TERMS, reference=reference)
    model.save(tmp_path / "model")
    (text := tmp_path / "general.txt").write_text("The poodle saw the dog. " * 1000)
    run = CliRunner().invoke(main, ["taxonomy", str(tmp_path / "model"), "--reference", str(text)])
    assert run.output == f"{model.taxonomy(reference=lx.Corpus.read(text))}\n"


offers = st.dictionaries(st.integers(0, 6), st.sampled_from([0.2, 0.4, 0.5, 0.9]), max_size=4)


@given(st.lists(offers, min_size=7, max_size=7))
def test_parents_never_form_a_cycle_and_none_is_missed(scored):
    choices = [
        [
            Found("", place, score, "stated", 1, 1)
            for place, score in scores.items()
            if place != term
        ]
        for term, scores in enumerate(scored)
    ]
    parents = by_score(choices)

    def top(term):
        for _ in choices:
            term = parents[term].place if term in parents else term
        return term

    for term, rows in enumerate(choices):
        assert top(term) not in parents
        assert (
            parents[term] in rows
            if term in parents
            else all(top(row.place) == term for row in rows)
        )


def test_bad_input(model):
    with pytest.raises(UsageError, match="bare str"):
        model.taxonomy("dog")
    with pytest.raises(UsageError, match="give terms"):
        model.hypernymy.taxonomy()
    with pytest.raises(InputError, match="at least one term"):
        model.taxonomy([])
    assert model.taxonomy(["dog"], root=" animal ").roots == ["animal"]
    with pytest.raises(InputError, match="blank"):
        model.taxonomy(TERMS, root=" ")
    with pytest.raises(InputError, match="k must"):
        model.taxonomy(root="dog", k=0)
    with pytest.raises(LimitError, match="10,000 terms, not 10,001"):
        model.taxonomy([f"dog {number}" for number in range(10_001)])
