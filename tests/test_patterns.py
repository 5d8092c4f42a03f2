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
    return " ".join(sorted(f"{u}>{v}" for u, v, _ in model.links() if " " not in v))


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
    counted = {(u, v): sentences for u, v, sentences in model.links()}
    assert counted == reference.sentences(lines, GERMAN, ["der"])
    matches = reference.matches(lines, GERMAN, ["der"])
    assert sum(model.patterns.column("matches")) == matches.total()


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
        ('Birds such as "wrens", "owls" and "the rook".', "owl rook wren > bird"),
        ('The "okapi" is a mammal.', "okapi > mammal"),
        ("We saw oaks (Quercus), elms and other trees.", "elm oak > tree"),
        ("In the winter, wolves and other animals starve.", "wolf > animal"),
        ("The okapi has stripes and it is a mammal.", ""),
        ("In short, Salem is a city.", "salem > city"),
        ("Salem, the capital is a city.", "capital > city"),
        ("Oddly, as in Maine, Salem is a city.", "salem > city"),
        ("The tail of the big red fox is a brush.", ""),
        ("The tail of the meat-eating fox is a brush.", ""),
        ("Heidi is a film starring Temple.", "heidi > film"),
        ("Heidi is a book printed paperback.", "heidi > book"),
        ("Heidi is a book sold worldwide.", "heidi > book"),
        ("Rex is a dog Ann.", "rex ann > dog"),
        ("Rex is a police Labrador puppy.", "rex > puppy"),
        ("Rex is a Kent Labrador.", "rex > labrador"),
        ("Rex is a guard dog.", "rex > dog"),
        ("Rex is a police dog-like robot.", "rex > robot"),
        ("Rex is a famous sheep-herding dog.", "rex > dog"),
        ("Rex is a well-known.", ""),
        ("Rex is a famous, loyal dog.", "rex > dog"),
        ("Rex is a famous and lovely dog.", "rex > dog"),
        ("Rex is a dog of Kent.", "rex > dog"),
        ("Pugs are among many of the dogs.", "pug > dog"),
        ("Pugs are among very many of those dogs.", "pug > dog"),
        ("Rex is a prize lovely dog.", "rex > dog"),
        ("Rex is a , dog.", ""),
        ("Rex is a sled.", "rex > sled"),
        ("The okapi" + " so" * 70 + ". It is a mammal.", ""),
        ("Long ago. The puma, so called, is a cat.", "puma > cat"),
        ("Rex is a type with curls.", "rex > type"),
        ("Rex is one of the many dogs.", "rex > dog"),
        ("The Elise is a sports car.", "elise > car"),
        ("Animals such as cats chase mice.", "cat > animal"),
        ("Teams such as the Kent Lions club.", "club > team"),
        ("The pug is a dog 1990.", "pug > dog"),
        ("Flocks of birds such as gulls.", "gull > bird"),
        ("A tale of a bird such as the gull.", "gull > bird"),
        ("Kinds of bird such as the gull.", "gull > bird"),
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
    heads = {(u.split()[-1], v) for u, v, _ in model.links() if " " not in v}
    wanted = model.vocabulary.pair_ids(product(narrower.split(), broader.split()))
    assert sorted(model.vocabulary.pair_ids(heads).tolist()) == sorted(wanted.tolist())


def test_the_corpus_tells_adjectives_from_nouns():
    definition = "The kiwi is a bird native to the islands."
    assert links(definition) == "kiwi>native"
    assert links(definition + " We like native plants." * 100) == "kiwi>bird"


@pytest.mark.parametrize(
    ("use", "is_noun"),
    [
        ("The painting is", True),
        ("Much of painting.", True),
        ("Much of painting the", False),
        ("The painting wall", False),
        ("The painting, the", False),
        ("We were painting.", False),
    ],
)
def test_a_word_that_is_a_phrase_alone_is_a_noun(use, is_noun):
    found = links(f"The fresco is a painting, too.\n{use}", english=True)
    assert found == "fresco>painting" * is_noun


@pytest.mark.parametrize(("others", "expected"), [(150, "kiwi>native"), (200, "kiwi>bird")])
def test_a_noun_is_alone_in_more_than_one_use_of_a_hundred(others, expected):
    text = "The kiwi is a bird native to us. A native can. The native can."
    assert links(text + " We like native plants." * others) == expected


@pytest.mark.parametrize(("superlatives", "expected"), [(4, "elm>tree"), (5, "elm>tallest")])
def test_a_comparative_gives_a_superlative_away(superlatives, expected):
    text = "The elm is a tree tallest of all. " + "The tallest. " * (superlatives - 1)
    assert links(text + "Grow taller, taller.") == expected


@pytest.mark.parametrize("word", ["first", "known", "dog's"])
def test_some_modifiers_stand_alone_and_are_no_nouns(word):
    assert links(f"The elm is the {word}.", english=True) == ""


@pytest.mark.parametrize(
    ("text", "pair", "weight"),
    [
        ("The lion is a seal.", "lion seal", 1),
        ("Threats such as the spread of flu.", "spread threat", 0.25),
        ("The famous lion is a seal.", "lion seal", 0.25 * 0.5),
        ("The poet is an Italian.", "poet italian", 0.25),
        ("Italians such as the poet.", "poet italian", 1),
        ("A lion roars, a lion runs. Lion is a cat.", "lion cat", 1),
        ("The wheel is a part.", "wheel part", 0.25),
        ("The pug is a dog and a pet.", "pug pet", 0.5),
    ],
)
def test_a_doubtful_match_counts_for_less(text, pair, weight):
    model = lx.Hypernymy.fit(lx.Corpus.from_texts([text]), english=True)
    assert model.explain(*pair.split()).stated == pytest.approx(log(1 + weight))


def test_what_is_stated_of_a_phrase_only_hints_at_its_head():
    model = lx.Hypernymy.fit(lx.Corpus.from_texts(["The sea lion is a seal."]), english=True)
    whole, head = model.explain("sea lion", "seal"), model.explain("lion", "seal")
    assert (whole.stated, head.stated, head.matches) == (pytest.approx(log(2)), 0, 0)
    assert head.support == pytest.approx(0.3 * log(1.5) / (log(1.5) + 2))


def test_a_list_is_read_to_twenty_items():
    items = ", ".join(f"x{n}" for n in range(25))
    for text in (f"Dogs such as {items}.", f"{items} and other dogs."):
        assert len(links(text, english=True).split()) == 20


def test_a_stop_word_is_in_no_link():
    terms = lx.Terms(stop_words=["thing"])
    assert links("The pug is a thing. The pug is a dog.", terms=terms) == "pug>dog"


def test_a_little_english_does_not_make_a_text_english():
    model = lx.Hypernymy.fit(lx.Corpus.from_texts(["das Haus " * 50 + "the Who"]), min_count=1)
    assert "does not look English" in model.lacking[0]
    assert "hau" not in model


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


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Tiere/NOUN wie/ADP Hund/NOUN sowohl/CCONJ Katze/NOUN", "hund>tiere katze>tiere"),
        ("Tiere/NOUN wie/ADP Hund/NOUN weil/SCONJ Katze/NOUN", "hund>tiere"),
        ("Tiere/NOUN wie/ADP Eisbär/NOUN Knut/PROPN", "knut>tiere"),
        ("Tiere/NOUN laut/ADJ wie/ADP Hund/NOUN", ""),
        ("Tiere/NOUN wie/ADP Hund/NOUN jagt/VERB Katze/NOUN", "hund>tiere"),
        ("Fell/NOUN vom/ADP Hund/NOUN ist/AUX Haar/NOUN", ""),
    ],
)
def test_tags_end_phrases_and_lists(text, expected, tmp_path):
    assert links(tagged(tmp_path, text), patterns=["Y wie X", "S ist Y"]) == expected


def test_a_tagged_participle_may_stand_in_a_phrase(tmp_path):
    text = "The/DET kiwi/NOUN is/AUX a/DET {}/VERB bird/NOUN"
    assert links(tagged(tmp_path, text.format("nesting"))) == "kiwi>bird"
    assert links(tagged(tmp_path, text.format("sees"))) == ""


def test_function_words_by_language():
    text = "Tiere wie der Hund, die Katze und das Pferd."
    found = links(text, patterns=["Y wie X"], function_words="german")
    assert found == "hund>tiere katze>tiere pferd>tiere"


def test_fixed_words_outside_the_slots():
    patterns = ["solche Y wie X hier"]
    assert links("Solche Tiere wie Hunde hier", patterns=patterns) == "hunde>tiere"
    assert links("Nur solche Tiere wie Hunde", patterns=["nur solche Y wie X"]) == "hunde>tiere"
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
        (["Y wie|etwa: X"], InputError, "write 'etwa :' in a pattern of its own"),
        (["Y wie etwa:? X"], InputError, "is 2 tokens"),
        (["X ,? Y"], InputError, "a fixed word between"),
        ({"Y wie X": 0}, InputError, "weight"),
        ([3], InputError, "patterns"),
        ("Y wie X", UsageError, "bare str"),
    ],
)
def test_bad_patterns(patterns, error, message):
    with pytest.raises(error, match=message):
        links("Tiere wie Hunde", patterns=patterns)
