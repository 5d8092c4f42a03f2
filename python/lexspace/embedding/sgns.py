"""Skip-gram with negative sampling: word2vec's vectors, from a `Corpus`."""

from .. import _core
from .._base.options import resources, whole
from ..counting.contexts import Unit
from ..text.corpus import Corpus, checked_corpus
from ..text.phrases import Phrases, phrase_list
from ..text.terms import Terms, terms_or_default
from .embedding import Embedding


def train_sgns(
    corpus: Corpus,
    dim: int = 300,
    *,
    window: int = 5,
    negatives: int = 5,
    subsample: float | None = 1e-4,
    epochs: int = 5,
    min_count: int = 5,
    learning_rate: float = 0.035,
    terms: Terms | None = None,
    phrases: Phrases = False,
    within: Unit = "line",
    seed: int = 0,
    threads: int | None = None,
) -> Embedding:
    """Train vectors that tell a word's real contexts from random words (Mikolov et al. 2013).

    For a word w, a context c and negative samples n, the loss is
    `-log s(w . c) - sum(log s(-w . n))`, where s is the logistic function. Each epoch's mean loss
    is in the result's `settings["loss"]`.

    Args:
        window: Each word looks between 1 and this many words to each side, at random. Words that
            are dropped give up their slots.
        negatives: Random words for each real one, drawn by their frequency to the power 0.75.
        subsample: Words that make up more of the text than this are thinned out. 0 keeps all,
            which suits a small corpus.
        learning_rate: The rate at the start. It falls in a straight line to nearly 0.
        phrases: Phrases that get vectors too, as in `Corpus.count`. The words' stay the same.
        within: What a window never leaves.
        threads: With 1, the same seed always gives the same vectors. With more, they vary.
    """
    terms, use = terms_or_default(terms), resources(threads)
    text = terms._text(checked_corpus(corpus)._core)
    options: _core.SgnsOptions = {
        "dim": whole(dim, "dim"),
        "window": whole(window, "window"),
        "negatives": whole(negatives, "negatives"),
        "epochs": whole(epochs, "epochs"),
        "subsample": subsample or 0,
        "min_count": whole(min_count, "min_count", 0),
        "learning_rate": learning_rate,
        "within": within,
        "seed": whole(seed, "seed", 0),
    }
    words = terms._settings(text)
    listed = phrase_list(text, phrases, words, use)
    return Embedding._wrap(_core.train_sgns(text, words, listed, options, use))
