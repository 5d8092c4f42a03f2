"""The usual ways to score pairs from pattern matches, here from a model's own matches."""

import numpy as np


def counted(model):
    """The number of matches."""
    matches = _matrix(model).todok()
    return _by_words(model, lambda u, v: matches[u, v])


def low_rank(model, rank):
    """The matches' PPMI, smoothed by a truncated SVD (Roller, Kiela and Nickel 2018)."""
    from scipy.sparse.linalg import svds

    import lexspace as lx

    ppmi = lx.Counts.from_matrix(_matrix(model), words=model.words).weight("ppmi").to_scipy()
    left, values, right = svds(ppmi, rank, rng=0)
    return _by_words(model, lambda u, v: (left[u] * values) @ right[:, v])


def _matrix(model):
    from scipy import sparse

    narrower, broader, matches = zip(*model.links(), strict=True)
    # A match has one link to a broader word. What it states of a phrase counts for the last word.
    rows = model.vocabulary.find(term.rpartition(" ")[2] for term in narrower)
    columns = model.vocabulary.find(broader)
    kept = (rows >= 0) & (columns >= 0) & (rows != columns)
    cells = np.array(matches)[kept], (rows[kept], columns[kept])
    return sparse.csr_array(cells, shape=(len(model), len(model)))


def _by_words(model, score):
    def by_words(*pair):
        u, v = model.vocabulary.find(pair)
        return None if min(u, v) < 0 else score(u, v)

    return by_words
