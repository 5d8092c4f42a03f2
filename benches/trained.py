"""The models that quality is measured with. Each is made once and kept on disk."""

import lexspace as lx

from . import texts

DIM = 300


def corpus(text):
    def write(path):
        lx.Corpus.read(text.sources, document="block").save(path)

    return lx.load(texts.cached(text.folder / "trained.corpus.lex", write))


def make_space(text, terms=None):
    """PPMI with context smoothing, in a window of 5."""
    return corpus(text).count(terms=terms).weight("ppmi", context_power=0.75)


def space(text):
    path = text.folder / "trained.space.lex"
    return lx.load(texts.cached(path, lambda path: make_space(text).save(path)))


def embedding(text):
    path = text.folder / "trained.embedding.lex"
    return lx.load(texts.cached(path, lambda path: space(text).svd(DIM).save(path)))
