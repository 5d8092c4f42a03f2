"""The cosines of many words with each other, against dense and sparse matrix products."""

from functools import partial

import numpy as np

from .. import texts
from ..harness import Job, compare, least, target

# The ranks of frequency that the words are drawn from, how many there are, and the target.
WORDS = {"commonest": (0, 1000, 1000, 1), "middling": (100, 20_000, 3000, 3)}


def run(args):
    for text in texts.each(args):
        for name, (*choice, floor) in WORDS.items():
            contenders = {
                "lexspace": partial(ours, text, choice),
                "BLAS": partial(product, text, choice, dense=True),
                "SciPy": partial(product, text, choice, dense=False),
            }
            title = f"Cosines of {choice[2]:,} {name} words: {text.name}"
            results = compare(args, title, contenders)
            fastest = least(results[peer].seconds for peer in ("BLAS", "SciPy"))
            target("against the faster peer", fastest / results["lexspace"].seconds, at_least=floor)


def chosen(words, start, stop, count):
    pool = np.arange(len(words))[start:stop]
    return np.sort(np.random.default_rng(0).choice(pool, min(count, len(pool)), replace=False))


def sample(scores):
    return scores[::37, ::41].astype(np.float64)


def ours(text, choice):
    import lexspace as lx

    matrix, words = text.ppmi()
    space = lx.Space.from_matrix(matrix, words=words)
    some = [words[row] for row in chosen(words, *choice)]
    return Job(lambda: space.without_counts().score_matrix(some, some, "cosine"), sample)


def product(text, choice, dense):
    """The rows are normalised, cut to the columns in use and made dense beforehand, untimed."""
    from sklearn.preprocessing import normalize

    matrix, words = text.ppmi()
    rows = normalize(matrix[chosen(words, *choice)]).astype(np.float32)
    rows = rows[:, np.unique(rows.indices)]
    if dense:
        rows = rows.toarray()
        return Job(lambda: rows @ rows.T, sample)
    columns = rows.T.tocsr()
    return Job(lambda: (rows @ columns).toarray(), sample)
