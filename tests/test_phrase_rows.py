"""Phrases get rows of their own, and take nothing from their words."""

import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import lexspace as lx
from lexspace.counting.counts import WEIGHTS
from reference import contexts, weights
from reference import phrases as reference
from tables import cells, row

pytestmark = pytest.mark.filterwarnings("ignore:.*phrases got no row")

words = st.sampled_from("abcd")
corpora = st.lists(st.lists(words, max_size=25), min_size=1, max_size=5).filter(any)
phrase_lists = st.lists(st.lists(words, min_size=1, max_size=3).map(" ".join), min_size=1)
stop_lists = st.lists(words, max_size=2)
windows = st.fixed_dictionaries(
    {
        "size": st.sampled_from([1, 2, 5, 8, 9, 17]),
        "left": st.none() | st.integers(0, 4),
        "decay": st.sampled_from(list(contexts.DECAYS)),
        "close_gaps": st.booleans(),
        "mark": st.sampled_from(list(contexts.MARKS)),
    }
)


def count(lines, context, dropped=(), min_count=1, **options):
    corpus, terms = lx.Corpus.from_tokens(lines), lx.Terms(stop_words=dropped)
    return corpus.count(context, terms=terms, min_count=min_count, **options)


@settings(max_examples=10 * settings().max_examples)
@given(corpora, phrase_lists, windows, st.integers(1, 3), st.none() | st.integers(1, 3), stop_lists)
def test_rows_match_the_reference(lines, phrases, window, min_count, max_contexts, dropped):
    options = {"min_count": min_count, "max_contexts": max_contexts, "dropped": dropped}
    single = contexts.vocabulary(lines, min_count, dropped)
    assume(single)
    counts = count(lines, lx.Window(**window), phrases=phrases, **options)
    assert counts.words == single + reference.rows(lines, phrases, min_count)
    assert cells(counts) == {
        **contexts.window(lines, **window, **options),
        **reference.window(lines, phrases, **window, **options),
    }


@given(corpora, phrase_lists)
def test_documents_match_the_reference(lines, phrases):
    expected = {**contexts.documents(lines), **reference.documents(lines, phrases)}
    found = cells(count(lines, lx.Documents(), phrases=phrases))
    assert {(word, int(number)): often for (word, number), often in found.items()} == expected


@pytest.mark.parametrize("weight", WEIGHTS)
@given(corpora, phrase_lists, windows, stop_lists, st.none() | st.just(0.1))
def test_words_keep_their_weights(weight, lines, phrases, window, dropped, subsample):
    assume(contexts.vocabulary(lines, 1, dropped))
    window = lx.Window(**window, subsample=subsample)
    options = {"context_power": 0.75, "discount": True} if weight == "ppmi" else {}
    plain, rich = (count(lines, window, dropped, phrases=listed) for listed in (False, phrases))
    assert rich.total == plain.total
    plain, rich = (counts.weight(weight, **options) for counts in (plain, rich))
    assert rich.contexts == plain.contexts
    assert np.array_equal(rich.to_scipy().toarray()[: len(plain)], plain.to_scipy().toarray())


@given(corpora, phrase_lists, st.sampled_from(["pmi", "t_score", "log_dice", "local_mi"]))
def test_phrases_are_weighted_against_the_words_totals(lines, phrases, weight):
    counts = count(lines, lx.Window(2), phrases=phrases)
    table, single = counts.to_scipy().toarray(), len(counts.contexts)
    totals = table.sum(axis=1, keepdims=True), table[:single].sum(axis=0), table[:single].sum()
    with np.errstate(all="ignore"):
        expected = np.where(table > 0, weights.WEIGHTS[weight](table, *totals), 0)
    assert counts.weight(weight).to_scipy().toarray() == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("phrases", [["a b", "a b c", "c c c c", "b a"], ["c c a"]])
def test_phrases_that_straddle_pieces_of_work(phrases):
    ids = np.random.default_rng(0).integers(3, size=140_000)
    lines = [list(map("abc".__getitem__, part)) for part in np.array_split(ids, 5000)]
    counts = count(lines, lx.Window(2), phrases=phrases, memory="64MB")
    expected = reference.window(lines, phrases, 2)
    assert {cell: often for cell, often in cells(counts).items() if " " in cell[0]} == expected


def test_a_phrase_is_folded_and_never_crosses_punctuation():
    corpus = lx.Corpus.from_texts(["The Statue of Liberty stands.", "A statue, of liberty!"])
    terms = lx.Terms(stop_words="english", stem="plural")
    counts = corpus.count(terms=terms, min_count=1, phrases=["STATUES  of liberty", "statue"])
    assert counts.words[-1] == "statues of liberty"
    assert counts.frequencies[-1] == 1
    assert row(counts, "statues of liberty") == {"stands": 1}
    assert counts["Statues of Liberty", "stands"] == 1


def test_a_rare_phrase_says_why_it_has_no_row():
    counts = count([["a", "b", "b", "a"]], lx.Window(1), min_count=2, phrases=["a b"])
    with pytest.raises(lx.UnknownWordError, match="min_count"):
        counts["a b", "b"]


def test_a_token_with_a_space_stays_a_word():
    counts = count([["new york", "is", "new", "york"]], lx.Window(1), phrases=["new york"])
    assert counts.words == ["is", "new", "new york", "york"]


@given(corpora, corpora, phrase_lists, windows)
def test_counts_with_one_list_add_up(first, second, phrases, window):
    whole, *parts = (
        count(lines, lx.Window(**window), phrases=phrases)
        for lines in (first + second, first, second)
    )
    total = lx.Counts.sum(parts)
    assert (total.words, cells(total)) == (whole.words, cells(whole))
    assert total.settings == whole.settings


def test_counts_with_different_lists_do_not_add_up():
    parts = [count([["a", "b", "c"]], lx.Window(1), phrases=[it]) for it in ("a b", "b c")]
    with pytest.raises(lx.InputError, match="different phrases"):
        lx.Counts.sum(parts)


@pytest.mark.parametrize("as_list", [False, True])
def test_a_vocabulary_brings_its_phrases(as_list):
    model = lx.Corpus.from_texts(["hot ice cream melts"]).count(min_count=1, phrases=["ice cream"])
    counts = lx.Corpus.from_texts(["Ice cream melts"]).count(
        vocabulary=model.words if as_list else model
    )
    assert counts.words == model.words
    assert row(counts, "ice cream") == {"melts": 1}


@pytest.mark.parametrize("fixed", [{}, {"vocabulary": ["dog", "the", "a"]}])
def test_shards_add_up(tmp_path, fixed):
    corpus, path = lx.sample_corpus(), tmp_path / "text.txt"
    path.write_text("\n".join(map(corpus.text, range(len(corpus)))), encoding="utf-8")
    options = {"phrases": ["The dog", "of the", "a cup of", "no such", "is a"], **fixed}
    whole = lx.Corpus.read(path).count(min_count=3, **options)
    with ThreadPoolExecutor(2) as executor:
        how = {"executor": executor, "folder": tmp_path / "shards", "shard_size": 500}
        sharded = lx.count_sharded(path, min_count=3, **how, **options)
    assert whole.settings["phrases"] >= 2
    assert (sharded.words, cells(sharded)) == (whole.words, cells(whole))
    assert sharded.settings == whole.settings


@pytest.mark.parametrize("terms", [lx.Terms(), lx.Terms(stem="plural")])
@pytest.mark.parametrize("vocabulary", [["we", "love"], ["we", "love", "hair cell"]])
def test_typed_phrases_beside_a_vocabulary_are_folded_and_distinct(terms, vocabulary):
    corpus = lx.Corpus.from_texts(["We love hair cell", "we love hair cells"])
    listed = ["Hair   Cell", "hair cell", "HAIR CELLS"]
    counts = corpus.count(vocabulary=vocabulary, phrases=listed, terms=terms)
    expected = {"hair cell": 2} if terms.stem else {"hair cell": 1, "hair cells": 1}
    assert dict(zip(counts.words[2:], counts.frequencies[2:], strict=True)) == expected


def test_listed_phrases_that_get_no_row_are_named():
    corpus = lx.sample_corpus()
    with pytest.warns(UserWarning, match=r"2 of 4 phrases got no row \('purple dog', 'the_dog'\)"):
        corpus.count(phrases=["The Dog", "purple dog", "the_dog", "cat"])
    with warnings.catch_warnings(action="error"):
        corpus.count(phrases=True, min_count=10)
        lx.build(corpus, phrases=["the dog", "THE DOG"], hypernymy=False)


@pytest.mark.parametrize("kind", ["triples", "glove"])
def test_weights_survive_export_and_import(tmp_path, kind):
    counts = lx.sample_corpus().count(min_count=1, phrases=["the dog", "a cat", "in the"])
    paths = [tmp_path / "cells", tmp_path / "words"][: 1 + (kind == "glove")]
    getattr(counts, f"to_{kind}")(*paths)
    getattr(lx.Counts, f"from_{kind}")(*paths).save(tmp_path / "back.lex")
    back = lx.load(tmp_path / "back.lex")
    assert (back.total, (back + back).total) == (counts.total, 2 * counts.total)
    assert back.weight().settings["phrases"] == 3
    assert back.weight().row("dog").to_dict() == counts.weight().row("dog").to_dict()


def test_a_sweep_counts_its_gold_sets_phrases(tmp_path):
    corpus = lx.sample_corpus()
    words = corpus.count().words[5:45]
    rows = (f"{('the dog', 'a_cat')[n % 2]}\t{word}\t{n / 4}\n" for n, word in enumerate(words))
    (gold := tmp_path / "gold.tsv").write_text("".join(rows))
    options = {"contexts": [lx.Window(2)], "task": "similarity", "min_count": 2}
    assert set(lx.sweep(corpus, gold, **options).model.words[-2:]) == {"the dog", "a cat"}
