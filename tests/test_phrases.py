"""Finding a text's phrases and key terms."""

import json
import random
from collections import Counter

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.cli import main
from lexspace.text.candidates import Candidates
from reference import phrases as reference

FRAMES = [
    "We saw the {} on a {} with a {}.",
    "The {} is in a {}, and it was near the {}.",
    "They wrote about the {} for a {} at the {}.",
]
FILLERS = [f"{first}{last}" for first in ("ba", "ko", "mi", "tu") for last in ("nk", "rp", "lt")]


def sentences(terms, count, seed=0):
    draw = random.Random(seed)
    nouns = lambda: (draw.choice(terms), *draw.sample(FILLERS, 2))  # noqa: E731
    return [draw.choice(FRAMES).format(*nouns()) for _ in range(count)]


@pytest.fixture(scope="module")
def city():
    terms = ["Statue of Liberty", "New York Times", "ice cream", "United Nations"]
    lines = sentences(terms, 200) + ["They live in New York.", "It was cold, wet."] * 20
    return lx.Corpus.from_texts(lines)


def test_terms_are_found_and_their_fragments_are_not(city):
    table = city.phrases()
    assert table.columns == ("phrase", "frequency", "documents", "score")
    assert set(table.column("phrase")) == {
        *("statue of liberty", "new york times", "new york", "ice cream", "united nations")
    }
    assert table.column("score") == sorted(table.column("score"), reverse=True)
    assert city.phrases(2) == table[:2] == city.phrases(2, threads=1)


def test_found_phrases_get_rows_with_their_frequencies(city):
    counts = city.count(phrases=True)
    stored = dict(zip(counts.words, counts.frequencies.tolist(), strict=True))
    found = {phrase: frequency for phrase, frequency, *_ in city.phrases()}
    assert {word: often for word, often in stored.items() if " " in word} == found
    assert city.count(phrases=city.phrases()).words == counts.words


@given(st.lists(st.lists(st.sampled_from(["the", "of", ",", "ice", "age", "cap"])), min_size=1))
def test_frequencies_and_spread_match_the_reference(lines):
    lines = [*lines, ["the", "ice", "age", "of", "the", ","], ["the", "ice", "age"]]
    corpus = lx.Corpus.from_tokens(lines)
    for term, frequency, documents, _ in corpus.key_terms(k=None):
        if " " in term:
            uses = [number for _, number, *_ in reference.occurrences(lines, [term])]
        else:
            uses = [number for number, line in enumerate(lines) for word in line if word == term]
        assert (frequency, documents) == (len(uses), len(set(uses)))
        assert "," not in term


def test_verbs_end_a_phrase():
    lines = sentences(["hair cell"], 100)
    lines += ["The hair cell showed a bank.", "It showed the kolt.", "We showed that."] * 20
    assert lx.Corpus.from_texts(lines).phrases().column("phrase") == ["hair cell"]


def test_french_terms_keep_their_elision():
    frames = ["Il a vu le {} dans la {}.", "Le {} est sur une {}.", "Elle parle du {} et de la {}."]
    terms = ["chemin de fer", "maître d'école"]
    lines = [frame.format(term, noun) for frame in frames for term in terms for noun in FILLERS]
    corpus = lx.Corpus.from_texts(lines)
    assert set(corpus.phrases().column("phrase")) == set(terms)
    assert set(terms) < set(corpus.count(phrases=True).words)


def test_tags_decide_where_the_corpus_has_them(tmp_path):
    tagged = [("the", "DET"), ("red", "ADJ"), ("fox", "NOUN"), ("hunts", "VERB"), ("mice", "NOUN")]
    rows = (
        f"{n}\t{word}\t_\t{tag}\t_\t_\t0\tdep\t_\t_\n" for n, (word, tag) in enumerate(tagged, 1)
    )
    (tmp_path / "t.conllu").write_text(("".join(rows) + "\n") * 10)
    assert lx.Corpus.read(tmp_path / "t.conllu").phrases().column("phrase") == ["red fox"]


def test_a_text_without_phrases_has_none():
    corpus = lx.Corpus.from_texts(["the dog, the cat"])
    assert corpus.phrases() == []
    assert corpus.count(min_count=1, phrases=True).words == corpus.count(min_count=1).words


@pytest.fixture(scope="module")
def papers():
    def paper(number):
        lines = sentences(["hair cell", "cochlea"], 12, number)
        hobby = sentences(["zither"], 150, number) if number == 3 else []
        return "\n".join(["Abstract", *lines, *hobby, "It was 42, 42 and 42.", "References"])

    return lx.Corpus.from_texts(map(paper, range(20)))


@pytest.fixture(scope="module")
def general():
    return lx.Corpus.from_texts(sentences(["town", "river"] * 20 + ["cell", "hair"], 3000))


@pytest.mark.parametrize("kind", ["corpus", "model", "counts", "table", "mapping", "file"])
def test_key_terms_are_the_subject_whatever_the_reference(papers, general, kind, tmp_path):
    (tmp_path / "list.csv").write_text(general.frequencies().to_csv())
    reference = {
        "corpus": lambda: general,
        "model": lambda: lx.build(general, hypernymy=False),
        "counts": general.count,
        "table": general.frequencies,
        "mapping": lambda: Counter(dict(general.frequencies())),
        "file": lambda: tmp_path / "list.csv",
    }[kind]()
    found = papers.key_terms(reference=reference, k=None).column("term")
    assert set(found[:2]) == {"hair cell", "cochlea"}
    assert "42" not in found
    assert not {"abstract", "references"} & set(found[:3])


def test_without_a_reference_neither_a_hobby_nor_a_heading_leads(papers):
    assert not {"zither", "abstract", "references"} & set(papers.key_terms(k=5).column("term"))


@pytest.mark.parametrize("reference", [3, ["dog"], {"dog": -1}, {"dog": float("nan")}, {}])
def test_a_bad_reference_is_refused(papers, reference):
    with pytest.raises(lx.LexspaceError, match="reference"):
        papers.key_terms(reference)


def test_text_as_a_reference_must_be_read(papers, tmp_path):
    (path := tmp_path / "text.txt").write_text('He said\n"no more\nand then he left the room\n')
    with pytest.raises(lx.InputError, match=r"Corpus\.read"):
        papers.key_terms(path)


def test_a_reference_in_another_language_is_doubted(papers):
    with pytest.warns(UserWarning, match="same language"):
        papers.key_terms({"le": 90, "chat": 5, "abstract": 1})
    french = ["Il a vu le bank dans la cochlea, et elle est sur une cell avec des hair."] * 50
    with pytest.warns(UserWarning) as caught:  # noqa: PT030
        papers.key_terms(lx.Corpus.from_texts(french))
    assert "the reference is in French" in str(caught[0].message)


@pytest.mark.parametrize("mark", [",", "!", "?", ";", ")", "”", "…", "。"])
def test_punctuation_on_a_token_ends_a_phrase(mark):
    lines = sentences([f"hair cell{mark} blood vessel", "ice cream"], 100)
    corpus = lx.Corpus.from_texts(lines, split="whitespace")
    listed = corpus.phrases().column("phrase") + corpus.key_terms(k=None).column("term")
    assert {"ice cream", "blood vessel"} <= set(listed)
    assert not any(mark in term for term in listed)


@pytest.mark.parametrize(
    ("usual", "variant"), [("wild-type", "wild type"), ("field mice", "field mouse")]
)
def test_the_rarer_spelling_of_a_key_term_moves_down(usual, variant):
    def score(other):
        corpus = lx.Corpus.from_texts(sentences([other], 90) + sentences([variant], 80))
        return {row[0]: row[3] for row in corpus.key_terms(k=None)}[variant]

    assert score(usual) < score(usual + "x") - 0.5


def test_a_german_key_term_is_a_noun():
    lines = ["Und dann ist der Lehrer nicht mit uns da, denn es ist schlimm."] * 20
    assert lx.Corpus.from_texts(lines).key_terms(k=None).column("term") == ["lehrer"]


def test_a_few_capitals_change_nothing_in_german_that_is_typed_without_them():
    lines = ["und dann ist der alte lehrer nicht mit uns da, denn es ist der regen."] * 40

    def terms(country):
        corpus = lx.Corpus.from_texts(lines + [f"das ist in der {country} nicht so."] * 5)
        return set(corpus.key_terms(k=None).column("term"))

    assert terms("Schweiz") == terms("schweiz") >= {"lehrer", "regen", "schweiz"}


def test_a_subject_and_its_verb_are_no_phrase_unless_they_always_go_together():
    lines = [f"The {noun} continues to hope." for noun in FILLERS[:10]] * 10
    lines += ["The quern continues to hope."] * 8 + ["We talk of fossil fuels, too."] * 80
    lines += ["It continues, as we said.", "It fuels, as we said."] * 15
    found = lx.Corpus.from_texts(lines + sentences(["ice cream"], 100)).phrases().column("phrase")
    assert "fossil fuels" in found
    assert "quern continues" not in found


def test_a_stem_makes_no_function_word_a_term():
    lines = sentences(["hair cell"], 100) + ["We saw the ins of a bank in the ons."] * 5
    terms = lx.Corpus.from_texts(lines).key_terms(k=None, terms=lx.Terms(stem="english"))
    assert "hair cell" in terms.column("term")
    assert not {"in", "on", "ins", "ons"} & set(terms.column("term"))


def test_a_term_that_ends_many_longer_ones_is_found():
    terms = [f"{kind} stem cells" for kind in ("neural", "adult", "embryonic")]
    lines = sentences([*terms, "embryonic stem (ES) cells"], 200) + sentences(["stem cells"], 25)
    found = lx.Corpus.from_texts(lines).phrases().column("phrase")
    assert {"stem cells", *terms} <= set(found)
    assert "embryonic stem" not in found


def test_a_short_text_has_its_terms_and_not_their_beginnings():
    text = lx.Corpus.from_texts(
        [
            "An air source heat pump is in the yard. The ground source heat pump is in a shed. "
            "We like the air source heat pump, and the ground source heat pump. It is a heat pump."
        ]
    )
    assert "heat pump" in text.phrases().column("phrase")
    assert not {"source heat", "ground source"} & set(text.key_terms(k=None).column("term"))


def test_labels_citations_and_relational_nouns_follow_the_subject():
    line = "It is in the presence of the {}, as we saw in the {} (Fig. 2), and so did Bank et al."
    lines = [line.format(*pair) for pair in [("cochlea", "retina"), ("retina", "cochlea")] * 20]
    found = lx.Corpus.from_texts(["\n".join(lines)] * 5).key_terms(k=None).column("term")
    assert set(found[:2]) == {"cochlea", "retina"}
    assert not any("al" in term.split() for term in found)


def test_the_commands(city, general, tmp_path):
    def run(*arguments):
        result = CliRunner().invoke(main, [*map(str, arguments), "--json"])
        assert result.exit_code == 0, result.output
        return result.output

    city.save(text := tmp_path / "city.lex")
    (listed := tmp_path / "list.txt").write_text(
        "".join(f"{word} {often}\n" for word, often in general.frequencies())
    )
    printed = json.loads(run("phrases", text))
    assert [tuple(row.values()) for row in printed] == list(city.phrases())
    assert "ice cream" in run("terms", text, "--reference", listed, "-k", 8)
    (own := tmp_path / "own.txt").write_text("the ice\nof liberty\n")
    facts = run("count", text, "--phrase-list", own, "-o", tmp_path / "counts.lex")
    assert json.loads(facts)["phrases"] == 2
    run("build", text, "-o", tmp_path / "model")
    assert "ice cream" in lx.load(tmp_path / "model").words
    assert "united nations" in run("neighbors", tmp_path / "model", "York Times", "-m", "cosine")


def test_a_very_common_word_s_uses_as_a_verb_are_all_counted():
    lines = ["they can walk the dog"] * 70_000 + ["it is the walk of a dog"] * 70_000
    corpus = lx.Corpus.from_texts(lines)._core
    found = Candidates.of(corpus, lx.Terms()._settings(corpus), 5, (1, None, None), words=True)
    assert found.verbal[found.names.index("walk")] == pytest.approx(70_000.1 / 140_001)
