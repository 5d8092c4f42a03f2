"""How tokens as written become the words that are counted."""

import pickle
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from tables import cells, count, row

MINISTER = "The prime minister acknowledged the question."
AS_GIVEN = ["Dog", "dog", ",", "_x_", "cafe\u0301", "don’t"]


def words(text, **terms):
    return set(count(text, terms=lx.Terms(**terms)).words)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Dog DOG dog cat", {"dog", "cat"}),
        ("ΟΔΟΣ οδος Ärger", {"οδος", "ärger"}),
        ("हिन्दी भाषा", {"हिन्दी", "भाषा"}),
        ("café cafe\u0301 CAFE\u0301", {"café"}),
        ("don't don’t", {"don't"}),
        ("co\u00adoperate cooperate \u200ecooperate\u200f", {"cooperate"}),
        ("_very_ very snake_case", {"very", "snake_case"}),
        ("'tis “quoted” (so) — yes!", {"tis", "quoted", "so", "yes"}),
        ("3.14 1,000 well-known", {"3.14", "1,000", "well-known"}),
        ("a\u00a0b\tc\u2003d", set("abcd")),
        ("1;2 a.b 1,2 1.2 isn't", {"1", "2", "a.b", "1,2", "1.2", "isn't"}),
        ('צה"ל', {'צה"ל'}),
        ("nan null true None", {"nan", "null", "true", "none"}),
    ],
)
def test_raw_text_is_split_and_normalised(text, expected):
    assert words(text) == expected


def test_punctuation_takes_no_slot():
    assert cells(count('a, -- "b"!', 1)) == cells(count("a b", 1))


@given(st.text("aeEoñéÅ한글ệ'’ ,.", max_size=30))
def test_composed_and_decomposed_text_count_alike(text):
    composed, decomposed = (unicodedata.normalize(form, f"x y {text}") for form in ("NFC", "NFD"))
    assert cells(count(composed)) == cells(count(decomposed))


@given(st.lists(st.text(min_size=1, max_size=4), min_size=2, max_size=8))
def test_given_tokens_are_counted_exactly(tokens):
    counts = lx.Corpus.from_tokens([tokens]).count(min_count=1)
    assert set(counts.words) == set(tokens)


def test_whitespace_tokens_are_counted_exactly(tmp_path):
    path = tmp_path / "tokens.txt"
    path.write_text(" \t".join([*AS_GIVEN, "<unk>"]), encoding="utf-8")
    counts = lx.Corpus.read(path, split="whitespace").count(min_count=1)
    assert set(counts.words) == {*AS_GIVEN, "<unk>"}


def test_terms_change_only_what_they_name():
    corpus = lx.Corpus.from_tokens([AS_GIVEN])
    counts = corpus.count(min_count=1, terms=lx.Terms(lowercase=True))
    assert set(counts.words) == set(AS_GIVEN) - {"Dog"}
    assert words("Dog, dog, _Café_", lowercase=False) == {"Dog", "dog", "Café"}


def test_the_lectures_stop_list():
    counts = count(MINISTER, 2, lx.Terms(stop_words="english"))
    assert row(counts, "minister") == {"prime": 1, "acknowledged": 1}
    assert counts["minister", "question"] == 0


def test_the_lectures_lemmas():
    terms = lx.Terms(stop_words="english", lemma={"acknowledged": "acknowledge"})
    assert row(count(MINISTER, 2, terms), "minister") == {"prime": 1, "acknowledge": 1}


def test_a_lemma_mapping_is_folded_like_the_text():
    assert words("Mice don't", lemma={"Mice": "mouse", "don’t": "do"}) == {"mouse", "do"}


def test_lemmas_from_a_function():
    assert words("Dogs dog cats", lemma=lambda word: word.removesuffix("s")) == {"dog", "cat"}


@pytest.mark.parametrize(("close_gaps", "together"), [(False, 0), (True, 1)])
def test_a_stop_word_keeps_its_slot_unless_gaps_close(close_gaps, together):
    counts = count("a the b", 1, lx.Terms(stop_words=["the"]), close_gaps=close_gaps)
    assert counts.words == ["a", "b"]
    assert counts["a", "b"] == together


def test_stop_words_are_normalised_like_the_text():
    assert words("The dog don't bark", stop_words=["THE", "don’t"]) == {"dog", "bark"}


@pytest.mark.parametrize("content", [b"the\nof\n", b"\xef\xbb\xbfThe\r\n\r\nof "])
def test_a_stop_list_from_a_file(tmp_path, content):
    path = tmp_path / "stop.txt"
    path.write_bytes(content)
    assert words("the king of spain", stop_words=path) == {"king", "spain"}


def test_the_english_stop_list_holds_only_function_words():
    content = "dog computer fire system interest good people won"
    assert words(f"the of and isn't {content}", stop_words="english") == set(content.split())


def test_a_stem_is_shown_by_its_commonest_form():
    counts = count("running runs running run ponies", terms=lx.Terms(stem="english"))
    assert counts.words == ["running", "ponies"]
    assert counts.frequencies.tolist() == [4, 1]


def test_stop_words_are_matched_before_stemming():
    found = words("very owned dogs does", stop_words="english", stem="english")
    assert found == {"owned", "dogs"}


def test_plural_folding_leaves_other_endings():
    text = "dog dog dogs city city cities glass running"
    assert words(text, stem="plural") == {"dog", "city", "glass", "running"}


def test_min_count_applies_after_folding():
    counts = count("Dog dogs cat cat bird", terms=lx.Terms(stem="plural"), min_count=2)
    assert counts.frequencies.tolist() == [2, 2]


@pytest.fixture
def annotated(tmp_path):
    def read(text):
        (tmp_path / "a.vrt").write_text(text.replace(" ", "\n").replace("/", "\t"))
        return lx.Corpus.read(tmp_path / "a.vrt")

    return read


def test_penn_tags_get_the_same_letters_as_universal_ones(annotated):
    letters = {"NNS": "n", "VBD": "v", "MD": "v", "JJR": "a", "RBS": "r", "IN": "p", "CC": "c"}
    letters |= {"SCONJ": "c", "PRP": "pron", "PRON": "pron", "DT": "dt"}
    corpus = annotated(" ".join(f"w{n}/{tag}" for n, tag in enumerate(letters)))
    expected = {f"w{n}_{letter}" for n, letter in enumerate(letters.values())}
    assert set(corpus.vocabulary(lx.Terms(tag=True))) == expected


@pytest.mark.parametrize(
    "terms", [{"lemma": True}, {"tag": True}, {"target_pos": "n"}, {"context_pos": "n"}]
)
def test_terms_that_need_a_missing_layer_are_refused(terms):
    with pytest.raises(lx.InputError, match=r"no (lemma|POS) layer"):
        words("a b", **terms)


def test_a_form_finds_its_lemma_and_a_stop_word_finds_itself(annotated):
    corpus = annotated("the/DT/the mice/NNS/mouse saw/VBD/see a/DT/a mouse/NN/mouse")
    terms = lx.Terms(lemma=True, stop_words=["the", "saw"])
    assert corpus.vocabulary(terms).words == ["mouse", "a"]
    assert corpus.concordance("Mice", terms=terms).column("word") == ["mice", "mouse"]
    assert corpus.concordance("the", terms=terms).column("word") == ["the"]
    ambiguous = annotated("saw/VBD/see sees/VBZ/see saws/NNS/saw")
    assert ambiguous.concordance("saw", terms=lx.Terms(lemma=True)).column("word") == ["saws"]


def test_punctuation_may_be_kept_but_not_white_space():
    assert words("a,\u2003b", punctuation=True) == {"a", ",", "b"}


def test_a_stop_list_holds_where_case_is_kept():
    assert words("The Dog barks", lowercase=False, stop_words=["the"]) == {"Dog", "barks"}


def test_an_underscore_is_no_tag():
    assert words("hot_dogs hot_dog hot_dog", stem="english") == {"hot_dog"}


@pytest.mark.parametrize(
    ("singular", "plural"),
    [("box", "boxes"), ("tie", "ties"), ("fly", "flies"), ("hero", "heroes")],
)
def test_regular_plurals_are_folded(singular, plural):
    assert words(f"{singular} {singular} {plural}", stem="plural") == {singular}


PLURALS = """
    status/statuses fetus/fetuses genius/geniuses retrovirus/retroviruses minibus/minibuses
    hypothesis/hypotheses meta-analysis/meta-analyses diagnosis/diagnoses matrix/matrices
    chairman/chairmen spokeswoman/spokeswomen midwife/midwives grandchild/grandchildren
    use/uses land-use/land-uses abuse/abuses refuse/refuses house/houses cause/causes
    base/bases dose/doses price/prices specimen/specimens
"""


@pytest.mark.parametrize("pair", PLURALS.split())
def test_latin_greek_and_compound_plurals_are_folded(pair):
    singular, plural = pair.split("/")
    assert words(f"{singular} {singular} {plural}", stem="plural") == {singular}


def test_a_corpus_of_version_1_keeps_its_stems():
    old = lx.load(Path(__file__).parent / "saved" / "v1" / "corpus.lex")
    counts = old.count(terms=lx.Terms(stem="plural"), vocabulary=["status", "dog"])
    assert "dogs" in counts
    assert "statuses" not in counts


def test_what_only_looks_plural_is_not_folded():
    text = "it its new news statu status 1990 1990s omen oman yemen yeman"
    assert words(text, stem="plural") == set(text.split())


@pytest.mark.parametrize("length", range(1, 34))
def test_words_that_differ_in_one_byte_are_told_apart(length):
    tokens = [
        "a" * at + letter + "a" * (length - at - 1) for at in range(length) for letter in "bc"
    ]
    text = " ".join(tokens * 2)
    assert dict(lx.Corpus.from_texts([text]).frequencies()) == dict.fromkeys(tokens, 2)


def test_unicode_white_space_divides_whitespace_tokens(tmp_path):
    (tmp_path / "a.txt").write_text("a\u2003é\u3000b,c", encoding="utf-8")
    assert lx.Corpus.read(tmp_path, split="whitespace").vocabulary().words == ["a", "b,c", "é"]


TREATY = "TRIPS, " * 6 + "but they are no trips or trip. DOGS! A dog. AIDS needs aid."


def test_capitals_show_which_words_are_acronyms_and_no_plurals():
    corpus, terms = lx.Corpus.from_texts([TREATY]), lx.Terms(stem="plural")
    found = dict(corpus.frequencies(terms))
    assert (found["trips"], found["trip"], found["dog"], found["aids"]) == (7, 1, 2, 1)
    assert corpus.concordance("TRIPS", terms=terms).total == 7
    assert dict(corpus.frequencies(lx.Terms(stem="plural", acronyms=[])))["trip"] == 8


@pytest.mark.parametrize("change", [str.upper, str.lower])
def test_a_text_in_one_case_has_only_the_well_known_acronyms(change):
    found = dict(lx.Corpus.from_texts([change(TREATY)]).frequencies(lx.Terms(stem="plural")))
    assert (found["trip"], found["dog"], found["aids"]) == (8, 2, 1)


def test_an_acronym_that_a_model_lacks_is_not_looked_up_as_a_plural():
    corpus = lx.Corpus.from_texts(["AIDS"] + ["aid for a dog or dogs"] * 5)
    counts = corpus.count(terms=lx.Terms(stem="plural"))
    assert "AIDS" not in counts
    assert counts.vocabulary.id("DOGS") == counts.vocabulary.id("dog")


def test_counts_line_up_and_add_up_whatever_their_acronyms():
    terms = lx.Terms(stem="plural")
    trade, other = map(lx.Corpus.from_texts, ([TREATY], ["a trip"]))
    counts = trade.count(terms=terms, min_count=1)
    assert other.count(terms=terms, vocabulary=counts).words == counts.words
    added = counts + other.count(terms=terms, min_count=1)
    assert added.words == (trade + other).count(terms=terms, min_count=1).words


def test_a_part_without_the_singular_keeps_its_acronym_in_a_sum():
    parts = map(lx.Corpus.from_texts, (["TRIPS is a law"] * 5, ["a trip"]))
    first, second = (part.count(terms=lx.Terms(stem="plural"), min_count=1) for part in parts)
    assert ((first + second)["trips", "a"], (first + second)["trip", "a"]) == (5, 1)


@pytest.mark.parametrize("form", [list, iter, set, lx.Vocabulary.of])
@pytest.mark.parametrize("text", [TREATY, TREATY.lower()])
def test_a_fixed_list_decides_the_acronyms_whatever_the_text(form, text):
    def frequencies(*words):
        counts = lx.Corpus.from_texts([text]).count(
            terms=lx.Terms(stem="plural"), vocabulary=form(words)
        )
        return dict(zip(counts.words, counts.frequencies, strict=True))

    assert frequencies("trips", "trip", "dog") == {"trips": 7, "trip": 1, "dog": 2}
    assert frequencies("trip", "dog") == {"trip": 8, "dog": 2}


def test_shards_find_the_acronyms_of_the_whole_text(tmp_path):
    files, terms = [tmp_path / f"{name}.txt" for name in "abc"], lx.Terms(stem="plural")
    for file in files:
        file.write_text("TRIPS and TRIPS are no fun on a trip")
    with ThreadPoolExecutor(1) as executor:
        counts = lx.count_sharded(
            files,
            executor=executor,
            folder=tmp_path / "shards",
            shard_size=40,
            terms=terms,
            min_count=1,
        )
    assert (counts["trips", "and"], counts.settings["terms"]["acronyms"]) == (6, ["trips"])


def test_your_own_acronyms_may_be_in_capitals():
    corpus = lx.Corpus.from_texts(["BRICS sell a bric"])
    assert "brics" in corpus.vocabulary(lx.Terms(stem="plural", acronyms=["BRICS"])).words


def test_a_model_without_acronyms_takes_none_from_another_text():
    counts = lx.Corpus.from_texts(["a trip"] * 5).count(terms=lx.Terms(stem="plural"))
    terms = lx.Terms.from_settings(counts.settings["terms"])
    assert dict(lx.Corpus.from_texts([TREATY]).frequencies(terms))["trip"] == 8


def test_your_own_tokens_have_no_acronyms_unless_you_name_them():
    corpus = lx.Corpus.from_tokens([["TRIPS", "a", "trip"]] * 5)
    assert dict(corpus.frequencies(lx.Terms(stem="plural", lowercase=True)))["trip"] == 10


def test_default_counts_name_no_acronym_that_was_too_rare():
    corpus = lx.Corpus.from_texts(["ADAMS"] * 4 + ["adam has a dog"] * 5)
    assert b"adams" not in pickle.dumps(corpus.count(terms=lx.Terms(stem="plural")))


@pytest.mark.parametrize("terms", [lx.Terms(stem="plural"), lx.Terms(lemma=str.title)])
def test_a_saved_embedding_names_no_word_that_it_dropped(terms):
    corpus = lx.Corpus.from_texts(["JONAS"] * 5 + ["jona has a dog", "a cat has eve"] * 6)
    embedding = corpus.count(terms=terms, min_count=6).weight("ppmi").svd(2)
    assert "jonas" in str(embedding.settings)
    assert b"jonas" not in pickle.dumps(embedding)


def test_a_saved_embedding_keeps_the_acronyms_of_its_tagged_words(tmp_path):
    words = enumerate(["TRIPS", "is", "no", "trip"], 1)
    sentence = "".join(f"{n}\t{word}\t_\tNOUN\t_\t_\t0\troot\t_\t_\n" for n, word in words)
    (tmp_path / "a.conllu").write_text(f"{sentence}\n" * 5)
    counts = lx.Corpus.read(tmp_path).count(terms=lx.Terms(stem="plural", tag=True))
    saved = pickle.loads(pickle.dumps(counts.weight("ppmi").svd(2)))
    assert saved.settings["terms"]["acronyms"] == ["trips"]
