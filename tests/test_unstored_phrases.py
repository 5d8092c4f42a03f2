"""Any phrase in the text can be asked about, and answers as it would if it were stored."""

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import lexspace as lx
import lexspace.plot
from lexspace._base.overlaps import overlap
from lexspace.measures import MEASURES
from reference import contexts
from test_phrase_rows import corpora, phrase_lists, stop_lists, windows

pytestmark = pytest.mark.filterwarnings("ignore:.*phrases got no row")


@pytest.fixture(scope="module")
def corpus():
    return lx.sample_corpus()


@settings(max_examples=5 * settings().max_examples)
@given(
    corpora,
    phrase_lists,
    windows,
    stop_lists,
    st.none() | st.integers(1, 3),
    st.sampled_from([{}, {"subsample": 0.1}, {"within": "document"}, None]),
    st.sampled_from(["ppmi", "log_likelihood", "frequency"]),
)
def test_a_row_is_the_stored_one(lines, phrases, window, dropped, max_contexts, more, weight):
    assume(contexts.vocabulary(lines, 2, dropped))
    corpus = lx.Corpus.from_tokens(lines)
    options = {"terms": lx.Terms(stop_words=dropped), "min_count": 2, "max_contexts": max_contexts}
    context = lx.Documents() if more is None else lx.Window(**window, **more)
    options |= {"max_contexts": None} if more is None else {}
    plain, rich = (
        corpus.count(context, phrases=listed, **options).weight(weight)
        for listed in (False, phrases)
    )
    for phrase in rich.words[len(plain) :]:
        assert plain.phrase(phrase, corpus).to_dict() == rich.row(phrase).to_dict()


def test_a_row_may_need_more_than_32_bits_for_its_fractions(corpus):
    window = lx.Window(40, decay="harmonic")
    plain, rich = (corpus.count(window, phrases=listed).weight() for listed in (False, ["the dog"]))
    assert plain.phrase("the dog", corpus).to_dict() == rich.row("the dog").to_dict()


@pytest.mark.parametrize("terms", [lx.Terms(), lx.Terms(stem="english", stop_words="english")])
def test_a_model_answers_as_if_it_were_stored(corpus, terms):
    plain, rich = (
        lx.build(corpus, terms=terms, phrases=listed, hypernymy=False)
        for listed in (False, ["the dog"])
    )
    assert "the dog" in rich.words
    assert plain.neighbors("The Dog", measure="cosine") == rich.neighbors(
        "the dog", measure="cosine"
    )
    assert plain.contexts("the dog") == rich.contexts("the dog")
    assert plain.broader("the dog") == rich.broader("the dog")
    assert plain.explain("the dog", "cat").to_dict() == rich.explain("the dog", "cat").to_dict()
    for measure in MEASURES:
        assert plain.score("the dog", "cat", measure) == rich.score("the dog", "cat", measure)
        assert plain.score("dog", "cat", measure) == rich.score("dog", "cat", measure)


def test_pairs_may_mix_words_phrases_and_unknowns(corpus):
    model = lx.build(corpus, hypernymy=False)
    pairs = [("the dog", "a cat"), ("dog", "cat"), ("cat", "dog the dog"), ("zzz", "the dog")]
    expected = [model.score(*pair, "cosine") for pair in pairs[:2]] + [np.nan] * 2
    assert np.array_equal(model.score_pairs(pairs, "cosine", missing="nan"), expected, True)
    with pytest.raises(lx.UnknownWordError, match="'dog the dog' does not occur"):
        model.score_pairs(pairs, "cosine")


def test_a_selected_space_selects_the_row(corpus):
    plain, rich = (
        corpus.count(phrases=listed).weight().select(most_frequent=40, strongest=5)
        for listed in (False, ["the dog"])
    )
    assert plain.top_contexts(plain.phrase("the dog", corpus)) == rich.top_contexts("the dog")


def test_neighbours_leave_out_the_same_text():
    lines = [f"we love {place} today" for place in ("new york city", "new york", "new jersey")]
    phrases = ["new york", "new york city", "new jersey", "love new york"]
    space = lx.Corpus.from_texts(lines).count(min_count=1, phrases=phrases).weight("frequency")
    found = space.neighbors("new york", 20).words
    assert "new jersey" in found
    assert not {"new", "york", "new york city", "love new york"} & set(found)
    assert "new york" not in space.neighbors("york", 20).words
    assert space.neighbors("new york", candidates=["york"]).words == ["york"]


def test_a_phrase_has_senses(corpus):
    embedding = corpus.count().weight().svd(10)
    senses = lx.Senses.induce(corpus, embedding, ["The dog", "cat"], senses=2)
    assert senses.words == ["the dog", "cat"]
    assert senses.pick("the dog", "Then the dog barks at night.").startswith("the dog#")
    lines = senses.concordance(corpus, "the dog", limit=None)
    assert len(lines) == corpus.count(phrases=["the dog"]).frequencies[-1]
    assert "the dog#1" in senses.relabel(corpus).vocabulary().words


def test_plots_take_a_models_phrases(corpus):
    model = lx.build(corpus, hypernymy=False)
    labels = [text.get_text() for text in lx.plot.neighbors(model, "the dog", 3).axes[0].texts]
    assert labels[1:] == ["the dog", *model.neighbors("the dog", 3).words]
    axes = lx.plot.entailment(model, ["the dog", "cat"], "weeds_prec").axes[0]
    scores = model.score_pairs([("the dog", "cat"), ("cat", "the dog")], "weeds_prec")
    assert [float(text.get_text()) for text in axes.texts] == pytest.approx(scores, abs=0.006)


def test_export_spells_a_phrase_with_underscores(corpus, tmp_path):
    counts = corpus.count(phrases=["the dog"])
    embedding = counts.weight().svd(5)
    embedding.to_word2vec(tmp_path / "vectors.txt")
    vectors = KeyedVectors.load_word2vec_format(tmp_path / "vectors.txt")
    assert np.array_equal(vectors["the_dog"], embedding["the dog"])
    counts.to_glove(tmp_path / "cooccur.bin", tmp_path / "vocab.txt")
    assert (tmp_path / "vocab.txt").read_text().splitlines()[-1].startswith("the_dog ")
    counts.to_triples(tmp_path / "triples.tsv")
    assert (
        lx.Counts.from_triples(tmp_path / "triples.tsv")["the dog", "a"] == counts["the dog", "a"]
    )


def test_export_keeps_a_phrase_apart_from_its_joined_spelling(tmp_path):
    lines = ["the hair cell is here", "a hair_cell was there"] * 5
    embedding = lx.Corpus.from_texts(lines).count(phrases=["hair cell"]).weight().svd(2)
    embedding.to_word2vec(tmp_path / "vectors.txt")
    vectors = KeyedVectors.load_word2vec_format(tmp_path / "vectors.txt")
    assert np.array_equal(vectors["hair_cell"], embedding["hair_cell"])
    assert np.array_equal(vectors["hair__cell"], embedding["hair cell"])


@pytest.mark.parametrize("phrases", [None, False, ["sheep dog"]])
def test_a_default_model_takes_phrases_in_questions_about_kinds(corpus, phrases):
    lines = ["A sheep dog is an animal.", "Animals such as the sheep dog run."] * 6
    model = lx.build(
        lx.Corpus.from_texts([*map(corpus.text, range(len(corpus))), *lines]), phrases=phrases
    )
    score = model.score("sheep dog", "animal")
    assert score > model.score("animal", "sheep dog")
    assert model.score_pairs([("sheep dog", "animal")]).tolist() == [score]
    assert "animal" in model.broader("sheep dog").words
    assert "sheep dog" in str(model.explain("sheep dog", "animal"))


def test_two_spellings_of_a_phrase_both_score(corpus):
    model = lx.build(corpus, terms=lx.Terms(stem="plural"), phrases=False, hypernymy=False)
    scores = model.score_pairs([("the dog", "cat"), ("the dogs", "cat")], "cosine")
    assert scores[0] == scores[1] > 0


def test_an_entry_too_long_for_a_phrase_is_unknown(corpus):
    model = lx.build(corpus, hypernymy=False)
    pairs = [("dog " * 101, "cat"), ("the dog", "cat")]
    assert np.isnan(model.score_pairs(pairs, "cosine", missing="nan")).tolist() == [True, False]
    with pytest.raises(lx.LimitError):
        model.score_pairs(pairs, "cosine")


def test_a_space_refuses_another_corpus(corpus):
    with pytest.raises(lx.InputError, match="another corpus"):
        corpus.count().weight().phrase("the dog", lx.Corpus.from_texts(["the dog barks"] * 9))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("news", "new york", False),
        ("new", "fake news", False),
        ("us", "u boat", False),
        ("dog", "dogs", False),
        ("mouse", "transgenic mice", True),
        ("hair cells", "outer hair cell", True),
        ("école", "maître d'école", True),
        ("running", "the dog runs", True),
    ],
)
def test_overlap_is_by_words(first, second, expected):
    text = lx.Corpus.from_texts(["running runs"])
    assert overlap(first, second, text.vocabulary(lx.Terms(stem="english"))) == expected


def test_dense_neighbours_leave_out_the_same_text(corpus):
    embedding = corpus.count(phrases=["the dog", "a cat"]).weight().svd(10)
    found = embedding.neighbors("the dog", len(embedding)).words
    assert set(embedding.words) - set(found) - {"dogs"} == {"the dog", "the", "dog"}
    assert embedding.neighbors("the dog", candidates=["dog"]).words == ["dog"]
    senses = lx.Senses.induce(corpus, embedding, ["cat", "the dog"], senses=2)
    for word, own in {"cat": {"a cat"}, "the dog": {"the", "dog"}}.items():
        for sense in senses.describe(word, 30):
            assert len(set(sense.neighbors.words) - own) == 30


def test_phrases_do_not_turn_an_alignment(corpus):
    def aligned(phrases):
        spaces = (corpus.count(lx.Window(size), phrases=phrases).weight() for size in (2, 5))
        source, target = (space.svd(10) for space in spaces)
        return source.align(target)["dog"]

    assert aligned(["the dog", "a cat", "of the"]) == pytest.approx(aligned(False), abs=1e-4)
