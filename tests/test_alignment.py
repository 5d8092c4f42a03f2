"""An alignment's rotation, which is found in steps that Ctrl-C can end."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx


@given(dim=st.integers(1, 12), rank=st.integers(0, 12), seed=st.integers(0, 99))
def test_the_rotation_is_the_best_one_at_any_rank(dim, rank, seed):
    random, words = np.random.default_rng(seed), [f"w{row}" for row in range(20)]
    flat = random.normal(size=(20, dim)) * (np.arange(dim) < rank)
    source, target = lx.Embedding(random.normal(size=(20, dim)), words), lx.Embedding(flat, words)

    def unit(vectors):
        return vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-30)

    x, y, turned = map(unit, (source.vectors, target.vectors, source.align(target).vectors))
    np.testing.assert_allclose(turned @ turned.T, x @ x.T, atol=1e-5)
    best = np.linalg.svd(x.T @ y, compute_uv=False).sum()
    np.testing.assert_allclose((turned * y).sum(), best, atol=1e-4)
