"""Which pairs of words the patterns link."""

from itertools import product
from math import log

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lexspace as lx
from lexspace.errors import InputError, UsageError
from reference import hypernymy as reference

GERMAN = ["Y ,? wie|als etwa? X", "X und andere Y"]
PIECES = [*"pqrspqrs,,.", "und", "der", "wie", "als etwa", "und andere", ", wie"]

lines = st.lists(
    st.lists(st.sampled_from(PIECES), min_size=4, max_size=14).map(lambda it: " ".join(it).split()),
    min_size=3,
    max_size=8,
)


def links(corpus, **options):
    if isinstance(corpus, str):
        corpus = lx.Corpus.from_texts([corpus])
    model = lx.Hypernymy.fit(corpus, min_count=1, **options)
    return " ".join(sorted(f"{u}>{v}" for u, v, _ in model.links()))


def tagged(tmp_path, text):
    words = (token.split("/") for token in text.split())
    rows = (f"{i}\t{w}\t{w}\t{tag}\t_\t_\t_\t_\t_\t_\n" for i, (w, tag) in enumerate(words, 1))
    (tmp_path / "text.conllu").write_text("".join(rows), encoding="utf-8")
    return lx.Corpus.read(tmp_path / "text.conllu")


@settings(max_examples=100)
@given(lines)
def test_matches_agree_with_the_reference(lines):
    model = lx.Hypernymy.fit(
        lx.Corpus.from_tokens(lines), min_count=1, patterns=GERMAN, function_words=["der"]
    )
    expected = reference.matches(lines, GERMAN, ["der"])
    assert {(u, v): matches for u, v, matches in model.links()} == expected
    assert sum(model.patterns.column("matches")) == expected.total()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We keep animals such as the cow, the goat and the hen.", "cow goat hen > animal"),
        ("Trees, such as oaks (Quercus), elms, and limes, grow here.", "elm lime oak > tree"),
        ("In tools such as the saw, the blade is thin.", "saw > tool"),
        ("It has such fruits as the fig.", "fig > fruit"),
        ("Birds of the coast such as the gull are loud.", "gull > bird"),
        ("We saw the fox, the wolf and many other mammals.", "fox wolf > mammal"),
        ("In winter, the wolf and other animals starve.", "wolf > animal"),
        ("Sports such as swimming, rowing and golf.", "golf rowing swimming > sport"),
        ("Swimming is a sport.", "swimming > sport"),
        ("Metals, especially the alloy, are dear.", "alloy > metal"),
        ("Like most other birds, the wren can fly.", "wren > bird"),
        ("A poodle is a kind of dog with curls.", "poodle > dog"),
        ("The puma (Puma concolor) is a cat.", "puma > cat"),
        ("The puma, also called so in Peru, is a cat.", "puma > cat"),
        ("The emu is a famous, flightless bird found in Australia.", "emu > bird"),
        ("The lynx is a meat-eating mammal living in woods.", "lynx > mammal"),
        ("The viola is one of the instruments of the band.", "viola > instrument"),
        ("Chekhov was a poet and surgeon.", "chekhov > poet surgeon"),
        ("The okapi has stripes. It is a mammal.", "okapi > mammal"),
        ("Salem, Oregon is a city.", "salem > city"),
        ("The following is a list.", ""),
        ("The capital of France is a city.", ""),
        ("The tail of the well-fed fox is a brush.", ""),
        ("The whale is not a fish.", ""),
        ("The child ran like the wind.", ""),
        ("A rose is a rose.", ""),
        ("We like animals such as\nthe cat.", ""),
    ],
)
def test_english(text, expected):
    model = lx.Hypernymy.fit(lx.Corpus.from_texts([text]), min_count=1, english=True)
    narrower, _, broader = expected.partition(">")
    found = model.vocabulary.pair_ids(link[:2] for link in model.links())
    wanted = model.vocabulary.pair_ids(product(narrower.split(), broader.split()))
    assert sorted(found.tolist()) == sorted(wanted.tolist())


def test_the_corpus_tells_adjectives_from_nouns():
    definition = "The kiwi is a bird native to the islands."
    assert links(definition) == "kiwi>native"
    assert links(definition + " We like native plants." * 100) == "kiwi>bird"


def test_a_common_noun_used_as_a_name_counts_for_little():
    text = "The eagle is a bird. An eagle soars, an eagle dives. The Eagle is a pub."
    model = lx.Hypernymy.fit(lx.Corpus.from_texts([text]))
    strengths = [model.explain("eagle", it).stated for it in ("bird", "pub")]
    assert strengths == pytest.approx([log(2), log(1.2)])


def test_tags_find_the_head(tmp_path):
    text = "The/DET kiwi/NOUN is/AUX a/DET bird/NOUN native/ADJ to/ADP islands/NOUN"
    assert links(tagged(tmp_path, text)) == "kiwi>bird"
    text = "Tiere/NOUN wie/ADP der/DET kleine/ADJ Hund/NOUN und/CCONJ die/DET Katze/NOUN"
    assert links(tagged(tmp_path, text), patterns=["Y wie X"]) == "hund>tiere katze>tiere"
    text = "animaux/NOUN sauvages/ADJ comme/ADP le/DET chien/NOUN loup/NOUN"
    assert links(tagged(tmp_path, text), patterns=["Y comme X"], head="first") == "chien>animaux"


def test_function_words_by_language():
    text = "Tiere wie der Hund, die Katze und das Pferd."
    found = links(text, patterns=["Y wie X"], function_words="german")
    assert found == "hund>tiere katze>tiere pferd>tiere"


def test_fixed_words_outside_the_slots():
    patterns = ["solche Y wie X hier"]
    assert links("Solche Tiere wie Hunde hier", patterns=patterns) == "hunde>tiere"
    assert links("Solche Tiere wie Hunde dort. Alle Tiere wie Hunde hier", patterns=patterns) == ""


@pytest.mark.parametrize("literal", ["z.B.", "e.g.", "c'est-à-dire", "u.a.:"])
def test_fixed_words_are_cut_as_the_text_is(literal):
    patterns = [f"Y ,? {literal} X"]
    assert links(f"Tiere, {literal} Hunde", patterns=patterns) == "hunde>tiere"
    given = lx.Corpus.from_tokens([["Tiere", literal, "Hunde"]])
    assert len(lx.Hypernymy.fit(given, patterns=patterns).links()) == 1


def test_own_patterns_extend_the_english_ones():
    text = "The oak is a tree. The elm counts as a tree."
    patterns = {**lx.Hypernymy.english_patterns(), "X counts as Y": 1}
    assert (links(text), links(text, patterns=patterns)) == ("oak>tree", "elm>tree oak>tree")


@pytest.mark.parametrize(
    ("patterns", "error", "message"),
    [
        (["Y, such as X"], InputError, "one X .* and one Y"),
        (["X and X or Y"], InputError, "one X .* and one Y"),
        (["Y wie|z.B. X"], InputError, r"write 'z\.B \.' in a pattern of its own"),
        (["Y wie z.B.? X"], InputError, "is 2 tokens"),
        (["X ,? Y"], InputError, "a fixed word between"),
        ({"Y wie X": 0}, InputError, "weight"),
        ([3], InputError, "patterns"),
        ("Y wie X", UsageError, "bare str"),
    ],
)
def test_bad_patterns(patterns, error, message):
    with pytest.raises(error, match=message):
        links("Tiere wie Hunde", patterns=patterns)
