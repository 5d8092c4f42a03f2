"""Small inputs for property tests. Few distinct values make repeats and ties common."""

import numpy as np
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

# Code-point order differs here from alphabetical order and from UTF-16 order.
WORDS = ["a", "b", "c", "d", "ab", "z", "é", "ж", "\ufa0e", "𐐨"]

words = st.sampled_from(WORDS)


def corpora(max_lines=6, max_length=14):
    """Lists of lines of words. Lines may be empty, but not all of them."""
    return st.lists(st.lists(words, max_size=max_length), min_size=1, max_size=max_lines).filter(
        any
    )


def count_matrices(max_side=6):
    """Dense float64 tables of whole counts, with empty rows and columns but not all empty."""
    cells = st.one_of(st.just(0), st.integers(1, 5), st.integers(1, 1000))
    return _matrices(np.float64, cells, max_side)


def weighted_matrices(max_side=7, negative=True):
    """Dense float32 tables with ties, empty rows and, unless switched off, negative entries."""
    tied = st.sampled_from([1, 2, 0.5, -1] if negative else [1, 2, 0.5])
    cells = st.one_of(st.just(0), tied, st.floats(2**-6, 2**6, width=32))
    return _matrices(np.float32, cells, max_side)


def names(n, prefix="w"):
    """Labels for the rows or columns of a matrix: w0, w1, ..."""
    return [f"{prefix}{i}" for i in range(n)]


def _matrices(dtype, cells, max_side):
    shapes = array_shapes(min_dims=2, max_dims=2, max_side=max_side)
    return arrays(dtype, shapes, elements=cells, fill=st.nothing()).filter(np.any)
