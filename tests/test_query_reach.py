"""Where a query's gaps and its `near` words may lie: on both sides of a hit, and in its line."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from reference import concordance as reference

seeds = st.integers(0, 2**32)


def dense_lines(seed):
    """So few words and such short lines that every query meets many ends of lines."""
    rng = np.random.default_rng(seed)
    return [rng.choice(list("abc"), size).tolist() for size in rng.integers(1, 9, 40)]


def spans(lines, query, **options):
    found = lx.Corpus.from_tokens(lines).concordance(query, width=9, limit=None, **options)
    return [
        (number, start := len(left.split()), start + len(word.split()))
        for left, word, *_, number in found
    ]


@pytest.mark.parametrize(
    ("query", "alternatives"),
    [
        ("a|a b c", [["a"], ["a", "b", "c"]]),
        ("a b|a {1,3} c", [["a", "b"], ["a", range(1, 4), "c"]]),
    ],
)
@given(seed=seeds)
def test_a_match_that_would_cross_a_line_gives_way_to_a_shorter_one(query, alternatives, seed):
    lines = dense_lines(seed)
    assert spans(lines, query) == reference.hits(lines, alternatives)


@given(seeds, st.sampled_from(["b", "b c"]), st.integers(1, 3))
def test_a_near_phrase_reaches_into_the_window_on_either_side(seed, near, window):
    lines, words = dense_lines(seed), near.split()

    def is_near(number, start, end):
        line, size = lines[number], len(words)
        firsts = [
            *range(max(start - window - size + 1, 0), start - size + 1),
            *range(end, end + window),
        ]
        return any(line[first : first + size] == words for first in firsts)

    expected = [hit for hit in reference.hits(lines, [["a"]]) if is_near(*hit)]
    assert spans(lines, "a", near=near, window=window) == expected


def test_a_shorter_match_is_taken_far_into_a_long_text():
    corpus = lx.Corpus.from_tokens([["a", "b"], ["c"]] * 100_000)
    assert corpus.concordance("a|a b c", limit=None).column("word") == ["a"] * 100_000
