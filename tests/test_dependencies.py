"""Both dependency schemes: against the reference, the lecture's table, and broken input."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.errors import InputError
from reference import dependencies as reference
from reference.dependencies import Word
from tables import cells, row

RELATIONS = (
    "nsubj nsubj:pass nsubjpass obj dobj attr cop case case nmod obl:agent prep prep pobj pobj "
    "conj conj cc cc cc:preconj amod advmod det"
)
POS = ["NOUN", "VERB", "VERB", "ADP", "ADP", "ADJ", "ADV", "PRON", "DET"]
BARK = "dogs/NOUN/2/nsubj bark/VERB/0/root"


@st.composite
def trees(draw):
    order = draw(st.permutations(range(1, draw(st.integers(2, 12)) + 1)))
    heads = {word: draw(st.sampled_from(order[:i] or [0])) for i, word in enumerate(order)}
    form, pos, relation = map(st.sampled_from, ("abcde", POS, RELATIONS.split()))
    return [Word(draw(form), draw(pos), heads[word], draw(relation)) for word in sorted(order)]


def parse(sentence):
    return [Word(*word.split("/")) for word in sentence.split()]


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    def read(*sentences):
        path = tmp_path_factory.getbasetemp() / "trees.conllu"
        with path.open("w") as file:
            for words in sentences:
                for i, (form, pos, head, relation) in enumerate(words, 1):
                    lemma = form.replace("acknowledged", "acknowledge")
                    print(i, form, lemma, pos, *"__", head, relation, *"__", sep="\t", file=file)
                print(file=file)
        return lx.Corpus.read(path)

    return read


def count(corpus, scheme="joint", **terms):
    return corpus.count(lx.Dependencies(scheme), min_count=1, terms=lx.Terms(**terms))


@given(st.lists(trees(), min_size=3, max_size=6), st.sets(st.sampled_from("ab")))
def test_both_schemes_match_the_reference(treebank, sentences, dropped):
    sentences = [*sentences, [Word("dogs", "NOUN", 2, "nsubj"), Word("bark", "VERB", 0, "root")]]
    corpus = treebank(*sentences)
    assert cells(count(corpus)) == reference.joint(sentences)
    assert cells(count(corpus, "arcs", stop_words=dropped)) == reference.arcs(sentences, dropped)


def test_the_lectures_minister(treebank):
    sentence = parse(
        "The/DET/3/det prime/ADJ/3/amod minister/NOUN/4/nsubj acknowledged/VERB/0/root "
        "the/DET/6/det question/NOUN/4/obj ./PUNCT/4/punct"
    )
    counts = count(treebank(sentence), lemma=True, tag=True)
    assert row(counts, "minister_n") == {"prime_a": 1, "acknowledge_v+question_n": 1}
    assert row(counts, "acknowledge_v") == {"minister_n+question_n": 1}
    assert row(counts, "prime_a") == {"minister_n": 1}
    arcs = count(treebank(sentence), "arcs", lemma=True)
    assert row(arcs, "minister") == {"det:the": 1, "amod:prime": 1, "nsubj^-1:acknowledge": 1}
    nouns = count(treebank(sentence), "arcs", target_pos="v", context_pos="n")
    assert cells(nouns) == {("acknowledged", it): 1 for it in ("nsubj:minister", "obj:question")}


@pytest.mark.parametrize(
    ("universal", "spacy", "expected"),
    [
        (
            "we/PRON/2/nsubj utter/VERB/0/root words/NOUN/2/obj softly/ADV/2/advmod",
            "we/PRON/2/nsubj utter/VERB/0/ROOT words/NOUN/2/dobj softly/ADV/2/advmod",
            "we utter_v+words_n, words pron+utter_v, utter pron+words_n, utter softly_r, "
            "softly utter_v",
        ),
        (
            "syllable/NOUN/0/root of/ADP/3/case word/NOUN/1/nmod",
            "syllable/NOUN/0/ROOT of/ADP/1/prep word/NOUN/2/pobj",
            "word syllable_n+of_p, syllable of_p+word_n",
        ),
        (
            "word/NOUN/0/root and/CCONJ/3/cc phrase/NOUN/1/conj",
            "word/NOUN/0/ROOT and/CCONJ/1/cc phrase/NOUN/1/conj",
            "word and_c+phrase_n, phrase and_c+word_n",
        ),
        (
            "tea/NOUN/3/nsubj is/AUX/3/cop hot/ADJ/0/root",
            "tea/NOUN/2/nsubj is/AUX/0/ROOT hot/ADJ/2/acomp",
            "tea is_v+hot_a, hot tea_n+is_v, is tea_n+hot_a",
        ),
        (
            "ann/PROPN/4/nsubj is/AUX/4/cop in/ADP/4/case rome/PROPN/0/root",
            "ann/PROPN/2/nsubj is/AUX/0/ROOT in/ADP/2/prep rome/PROPN/3/pobj",
            "ann is_v, is ann_n, is in_p+rome_n, rome is_v+in_p",
        ),
    ],
)
def test_both_sets_of_labels_give_the_lectures_table(treebank, universal, spacy, expected):
    expected = {tuple(pair.split()): 1 for pair in expected.split(",")}
    assert cells(count(treebank(parse(universal)))) == expected
    assert cells(count(treebank(parse(spacy)))) == expected


@pytest.mark.parametrize(
    "sentence",
    [
        "syllable/NOUN/0/root of/ADP/3/case word/NOUN/1/nmod",
        "syllable/NOUN/0/ROOT of/ADP/1/prep word/NOUN/2/pobj",
    ],
)
def test_an_arc_takes_the_name_of_its_preposition(treebank, sentence):
    assert cells(count(treebank(parse(sentence)), "arcs")) == {
        ("syllable", "prep_of:word"): 1,
        ("word", "prep_of^-1:syllable"): 1,
    }


def test_rare_contexts_are_left_out(treebank):
    corpus = treebank(*[parse(BARK)] * 3, parse("dogs/NOUN/2/nsubj run/VERB/0/root"))
    counts = corpus.count(lx.Dependencies("arcs"), min_count=2)
    assert counts.contexts == ["nsubj:dogs", "nsubj^-1:bark"]
    assert counts.context_vocabulary.frequencies.tolist() == [4, 3]


def test_subsets_name_a_stem_as_the_whole_does(treebank):
    terms, arcs = lx.Terms(stem="english"), lx.Dependencies("arcs")
    rare = parse("dogs/NOUN/2/nsubj barked/VERB/0/root")
    whole = treebank(parse(BARK), parse(BARK), rare).count(arcs, terms=terms, min_count=1)
    part = treebank(rare).count(arcs, terms=terms, vocabulary=whole)
    assert row(part, "dogs") == {"nsubj^-1:bark": 1}


@pytest.mark.parametrize(
    ("sentence", "message"),
    [
        ("a/X/2/dep b/X/1/dep c/X/0/root", r":4: .*a b c.*cycle"),
        ("a/X/7/dep b/X/0/root", r":4: .*word 1 is outside"),
        ("a/X/3/dep b/X/0/root", r":4: .*begins .a b. .*word 1 is outside"),
        ("a/X/0/root b/X/_/dep", r":4: .*word 2 has no head"),
        ("a/X/1/dep", "line 4: .*its own head"),
    ],
)
def test_a_broken_tree_names_its_sentence(treebank, sentence, message):
    with pytest.raises(InputError, match=message):
        count(treebank(parse(BARK), parse(sentence)))


def test_missing_layers_and_foreign_labels_are_named(treebank):
    with pytest.raises(InputError, match="no dependency layer"):
        count(lx.Corpus.from_texts(["dogs bark"]))
    with pytest.raises(InputError, match="no POS layer"):
        count(treebank(parse("dogs/_/2/nsubj bark/_/0/root")))
    with pytest.raises(InputError, match="Universal Dependencies"):
        count(treebank(parse("Hunde/NOUN/2/sb bellen/VERB/0/ROOT")))
