"""Short ways to count a small text and to look at every cell of the result."""

import lexspace as lx


def cells(matrix):
    """`{(word, context): value}` for every stored cell, as the reference gives its results."""
    stored = matrix.to_scipy().tocoo()
    names = [(matrix.words[i], matrix.contexts[j]) for i, j in zip(*stored.coords, strict=True)]
    return dict(zip(names, stored.data.tolist(), strict=True))


def row(matrix, word):
    """`{context: value}` for one word."""
    return {context: value for (target, context), value in cells(matrix).items() if target == word}


def count(text, size=5, terms=None, min_count=1, **window):
    """Window counts of one raw document."""
    corpus = lx.Corpus.from_texts([text])
    return corpus.count(lx.Window(size, **window), min_count=min_count, terms=terms)
