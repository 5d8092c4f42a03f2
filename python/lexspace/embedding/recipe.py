"""`embed`: the best vectors that a text can give, with no settings to choose."""

import math
from typing import Any

from .. import _core
from .._base.options import resources, whole
from ..counting.contexts import Unit, Window
from ..counting.counts import CONTEXT_POWER
from ..errors import InputError, LimitError
from ..text.corpus import Corpus, checked_corpus
from ..text.phrases import Phrases, phrase_list
from ..text.terms import Terms, terms_or_default
from .embedding import Embedding

_LARGE = 16_000_000
_MOST_DIMENSIONS = 5000
# Words and phrases times dimensions. The work takes about 30 bytes for each, and minutes in all.
_MOST_NUMBERS = 250_000_000
_MOST_PLACED_CONTEXTS = 50_000
# The components are joined and reduced again, so they need not be exact.
_TOLERANCE = 0.05


def embed(
    corpus: Corpus,
    dim: int = 300,
    *,
    min_count: int = 5,
    terms: Terms | None = None,
    phrases: Phrases = False,
    within: Unit = "line",
    seed: int = 0,
    threads: int | None = None,
) -> Embedding:
    """Word vectors from this text alone, which join counting, prediction and spelling.

    The recipe follows the text's size, and is in the result's `settings["embed"]`.

    Args:
        dim: Dimensions. A small text cannot fill them all, and leaves the last ones at 0.
        min_count: Words that occur less often get no vector. `Embedding.infer` can make one.
        phrases: Phrases that get vectors too, as in `Corpus.count`. The words' stay the same.
        within: What a window never leaves.
        threads: With 1, the same seed always gives the same vectors. With more, they vary.
    """
    terms, use = terms_or_default(terms), resources(threads)
    text, dim = terms._text(checked_corpus(corpus)._core), whole(dim, "dim")
    if dim > _MOST_DIMENSIONS:
        raise LimitError(f"dim must be at most {_MOST_DIMENSIONS}, not {dim}")
    words = terms._settings(text)
    if set(words["target_pos"]) != set(words["context_pos"]):
        raise InputError("embed has one vocabulary: give target_pos and context_pos the same value")
    listed = phrase_list(text, phrases, words, use)
    _check_size(corpus, terms, min_count, len(listed), dim)
    shared: dict[str, Any] = {"min_count": min_count, "terms": terms, "phrases": listed}
    recipe = _recipe(corpus.info()["tokens"], dim)

    def reduced(context: Window, dim: int, power: float, most: int | None = None) -> Embedding:
        space = (
            corpus.count(context, **shared, max_contexts=most, threads=threads)
            .weight("ppmi", context_power=CONTEXT_POWER, threads=threads)
            .without_counts()
        )
        if not space.nnz:
            raise InputError("no word has a context that tells it from the others: give more text")
        return space.svd(dim, power=power, seed=seed, tolerance=_TOLERANCE, threads=threads)

    svd = recipe["svd"]
    wide = Window(
        svd["window"],
        decay="linear",
        close_gaps=True,
        within=within,
        subsample=svd["subsample"],
        seed=seed,
    )
    topics = reduced(wide, svd["dim"], svd["power"])
    training = recipe["sgns"] | {"min_count": min_count, "within": within, "seed": seed}
    predicted = _core.train_sgns(text, words, listed, training, use)
    places = Window(2, mark="offset", within=within)
    kinds = reduced(places, recipe["sgns"]["dim"], 0, _MOST_PLACED_CONTEXTS)
    options: _core.BlendOptions = {
        "dim": dim,
        "within": within,
        "terms": topics.settings["terms"],
        "weights": recipe["weights"],
        "strengths": recipe["strengths"],
        "recipe": recipe | {"min_count": min_count, "seed": seed},
    }
    return Embedding._wrap(_core.blend([topics._core, predicted, kinds._core], text, options, use))


def _check_size(corpus: Corpus, terms: Terms, min_count: int, phrases: int, dim: int) -> None:
    frequencies, most = corpus.vocabulary(terms, min_count).frequencies, _MOST_NUMBERS // dim
    if len(frequencies) + phrases > most:
        room = most - phrases
        remedy = f"raise min_count to {frequencies[room] + 1}" if room > 0 else "give fewer phrases"
        raise LimitError(
            f"embed makes at most {most:,} vectors of {dim} dimensions, not "
            f"{len(frequencies) + phrases:,}: {remedy}, or lower dim"
        )


def _recipe(tokens: int, dim: int) -> dict[str, Any]:
    """The settings of each step, for a text of this size."""
    tokens = max(tokens, 1)
    # 1 for a text that is large enough, 2 for a 16th of that, 4 for a 256th, and no more.
    shortage = min(max(_LARGE / tokens, 1) ** 0.25, 4)
    plenty = max(2 - shortage, 0)

    def between(small: float, large: float) -> float:
        return round(small + plenty * (large - small), 3)

    # Few tokens cannot fill many dimensions, nor spare as many of their common words.
    rank = min(dim, max(math.isqrt(tokens) // 3, 2))
    subsample = min(100 / tokens, 0.01)
    return {
        "svd": {
            "dim": rank,
            "window": 10,
            "subsample": max(subsample, 1e-4),
            # Only in a large text are the later components sure enough to get more than their due.
            "power": between(0, -0.15),
        },
        "sgns": {
            # In very few dimensions, a word's two vectors can cancel.
            "dim": max(math.ceil(rank / min(shortage, 2)), 4),
            "window": round(between(3, 2)),
            "negatives": 5,
            "subsample": max(subsample, 1e-5),
            "epochs": round(10 * math.sqrt(min(shortage, max(_LARGE / tokens, 0.25)))),
            "learning_rate": between(0.06, 0.035),
            "variant": {"negative_weight": 2},
        },
        # Of the wide SVD, of skip-gram and of the SVD of places.
        "weights": [1, between(0.7, 1), between(0.5, 0.75)],
        # Sharpening a vector helps only once it holds more than noise.
        "strengths": {
            "endings": between(1.6, 1.25),
            "spelling": between(10, 1),
            "centring": between(0, 0.3),
            "contrast": between(0.7, 2.3),
            # In a smaller text, too many ordinary words are rare.
            "rarity": 3 if shortage == 1 else 0,
        },
    }
