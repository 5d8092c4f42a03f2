"""Joining corpora and adding counts."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from test_sharding import assert_same

TEXTS = st.lists(
    st.lists(st.sampled_from("abcdefg"), min_size=1, max_size=9), min_size=1, max_size=4
)
CONTEXTS = [lx.Window(2), lx.Window(3, decay="harmonic"), lx.Window(2, mark="side"), lx.Baskets()]


@given(st.lists(TEXTS, min_size=1, max_size=3), st.sampled_from(CONTEXTS))
def test_joined_corpora_and_added_counts_equal_the_joined_text(texts, context):
    corpora = [lx.Corpus.from_tokens(text) for text in texts]
    whole = lx.Corpus.from_tokens([line for text in texts for line in text])
    expected = whole.count(context, min_count=1)
    assert_same(lx.Corpus.concat(corpora).count(context, min_count=1), expected)
    assert_same(lx.Counts.sum(corpus.count(context, min_count=1) for corpus in corpora), expected)


def test_joining_keeps_text_paragraphs_and_metadata():
    first = lx.Corpus.from_texts(["A b,\nc\n\nd", ""], metadata={"year": [1, 2]})
    joined = first + lx.Corpus.from_texts(["e (a)\n\nf"], metadata={"author": ["x"]})
    assert [joined.text(document) for document in range(3)] == ["A b,\nc\nd", "", "e (a)\nf"]
    assert joined.metadata == {"year": [1, 2, None], "author": [None, None, "x"]}
    counts = joined.count(lx.Window(9, within="paragraph"), min_count=1)
    assert (counts["a", "c"], counts["c", "d"], counts["e", "a"], counts.total) == (1, 0, 1, 8)


def test_joining_names_what_differs_and_counts_what_was_unwrapped(tmp_path):
    (tmp_path / "a.vrt").write_text("a\tDT\ta\n")
    wrapped = lx.Corpus.from_texts(["a\nb"], wrapped=True)
    assert (wrapped + wrapped).info()["wrapped"] == 2 * wrapped.info()["wrapped"] > 0
    with pytest.raises(lx.InputError, match="lemma"):
        wrapped + lx.Corpus.read(tmp_path)


def test_totals_pass_32_bits_and_floats_stay_floats():
    counts = lx.Corpus.from_tokens([["a", "b"]] * 3).count(min_count=1)
    for _ in range(55):
        counts += counts
    assert counts["a", "b"] == 3 * 2**55
    halves = lx.Counts.from_matrix([[0.5, 1]], ["x"], ["p", "q"])
    summed = halves + lx.Counts.from_matrix([[2], [3]], ["y", "x"], ["q"])
    assert (summed["x", "p"], summed["x", "q"], summed["y", "q"]) == (0.5, 4, 2)
    with pytest.raises(lx.LimitError):
        lx.Counts.sum([lx.Counts.from_matrix(np.array([[2**62]]), ["x"])] * 2)


def test_pruned_counts_do_not_pass_for_a_count_of_the_joined_text():
    one, other = (lx.Corpus.from_texts([text]) for text in ("a b a b c", "a b a b c"))
    parts = [one.count(min_count=2), other.count(min_count=2)]
    with pytest.raises(lx.InputError, match="pruned"):
        parts[0] + parts[1]
    approximate = lx.Counts.sum(parts, approximate=True)
    assert approximate.settings["exact"] is False
    assert "c" not in approximate

    fixed = [corpus.count(vocabulary=["b", "a"]) for corpus in (one, other)]
    assert_same(fixed[0] + fixed[1], (one + other).count(vocabulary=["b", "a"]))


def test_stems_are_added_by_stem():
    terms = lx.Terms(stem="english")
    parts = [
        lx.Corpus.from_texts([it]).count(terms=terms, min_count=1)
        for it in ("dog ran", "dogs dogs ran")
    ]
    assert (parts[0] + parts[1]).words == ["dogs", "ran"]
    assert (parts[0] + parts[1])["dog", "ran"] == 3


def test_unlike_things_are_refused():
    raw, tokens = lx.Corpus.from_texts(["a b"]), lx.Corpus.from_tokens([["a", "b"]])
    with pytest.raises(lx.InputError, match="same way"):
        raw + tokens
    counts = raw.count(min_count=1)
    for other, cause in [
        (tokens.count(min_count=1), "tokenisations"),
        (raw.count(lx.Window(2), min_count=1), "contexts"),
        (raw.count(terms=lx.Terms(lowercase=False), min_count=1), "terms"),
        (lx.Counts.from_matrix([[1]], ["a"]), "matrix"),
    ]:
        with pytest.raises(lx.InputError, match=cause):
            counts + other


def test_many_parts_and_lemma_functions_add_up():
    terms = lx.Terms(lemma=lambda word: word.rstrip("s"))
    corpora = [lx.Corpus.from_texts([f"w{n}s w{n + 1} dogs"]) for n in range(40)]
    total = lx.Counts.sum(corpus.count(terms=terms, min_count=1) for corpus in corpora)
    assert_same(total, lx.Corpus.concat(corpora).count(terms=terms, min_count=1))
    with pytest.raises(lx.InputError, match="lemma of"):
        total + corpora[0].count(min_count=1)


def test_a_sum_of_many_pruned_parts_is_approximate_only_if_it_must_be():
    corpus = lx.Corpus.from_texts(["a b a b c"])
    fixed, pruned = corpus.count(vocabulary=["a", "b"]), corpus.count(min_count=2)
    assert lx.Counts.sum([fixed] * 20).settings["exact"]
    assert not lx.Counts.sum([pruned] * 20, approximate=True).settings["exact"]


def test_marked_stems_are_added_only_under_the_same_names():
    def counted(text):
        corpus, terms = lx.Corpus.from_texts([text]), lx.Terms(stem="english")
        return corpus.count(lx.Window(1, mark="side"), terms=terms, min_count=1)

    assert (counted("dogs ran") + counted("dogs ran"))["ran", "L:dogs"] == 2
    with pytest.raises(lx.InputError, match="names its stems"):
        counted("dogs ran") + counted("dog ran")


def test_a_sum_finds_words_by_the_stems_of_all_its_parts():
    terms = lx.Terms(stem="english")
    texts = ("dogs running", "dogs running", "ponies running")
    total = lx.Counts.sum(
        lx.Corpus.from_texts([it]).count(terms=terms, min_count=1) for it in texts
    )
    assert (total["dog", "runs"], total["pony", "run"]) == (2, 1)


def test_words_are_matched_by_their_letters_and_not_by_their_lengths():
    one, other = (lx.Counts.from_matrix([[1], [2]], list(it)) for it in ("ab", "ba"))
    assert (one + other)["a", "0"] == (one + other)["b", "0"] == 3
    one, other = (lx.Counts.from_matrix([[1], [2]], it) for it in (["a", "bc"], ["ab", "c"]))
    assert len((one + other).words) == 4


def test_an_empty_document_of_ids_has_no_line():
    assert lx.Corpus.from_ids([[0], [], [0]], ["a"]).info()["lines"] == 2
