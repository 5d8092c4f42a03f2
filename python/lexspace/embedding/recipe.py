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
# From this many tokens, the words just before and after a word are a third source.
_ENOUGH_FOR_PLACES = 8_000_000
_MOST_PLACED_CONTEXTS = 50_000
# Of the wide SVD, skip-gram and the SVD of places.
_WEIGHTS = [0.9, 1.0, 0.6]
# The components are joined and reduced again, so they need not be exact.
_TOLERANCE = 0.05
_NEGATIVE_WEIGHT = 2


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
        min_count: Words that occur less often get no vector. `Embedding.infer` gives them one.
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
    shared: dict[str, Any] = {"min_count": min_count, "terms": terms, "phrases": listed}
    tokens = corpus.info()["tokens"]
    counting, training, strengths = _recipe(tokens, dim)

    window = Window(
        counting["window"],
        decay="linear",
        close_gaps=True,
        within=within,
        subsample=counting["subsample"],
        seed=seed,
    )

    def reduced(context: Window, power: float, max_contexts: int | None = None) -> Embedding:
        space = (
            corpus.count(context, **shared, max_contexts=max_contexts, threads=threads)
            .weight("ppmi", context_power=CONTEXT_POWER, threads=threads)
            .without_counts()
        )
        if not space.nnz:
            raise InputError("no word has a context that tells it from the others: give more text")
        return space.svd(
            counting["dim"], power=power, seed=seed, tolerance=_TOLERANCE, threads=threads
        )

    parts = [reduced(window, counting["power"])._core]
    skip_gram: Any = {**training, "min_count": min_count, "within": within, "seed": seed}
    parts.append(_core.train_sgns(text, words, listed, skip_gram, use))
    if tokens >= _ENOUGH_FOR_PLACES:
        places = Window(2, mark="offset", within=within)
        parts.append(reduced(places, 0, _MOST_PLACED_CONTEXTS)._core)
    weights = _WEIGHTS[: len(parts)]
    options: _core.BlendOptions = {
        "dim": dim,
        "within": within,
        "terms": Embedding._wrap(parts[0]).settings["terms"],
        "weights": weights,
        "strengths": strengths,
        "recipe": {
            "svd": counting,
            "sgns": training,
            "weights": weights,
            "strengths": strengths,
            "min_count": min_count,
            "seed": seed,
        },
    }
    return Embedding._wrap(_core.blend(parts, text, options, use))


def _recipe(tokens: int, dim: int) -> tuple[dict[str, Any], dict[str, Any], dict[str, float]]:
    """The settings for counting, for training and for the later steps, on a text of this size."""
    tokens = max(tokens, 1)
    # 1 for a text that is large enough, 2 for a 16th of that, 4 for a 256th, and no more.
    shortage = min(max(_LARGE / tokens, 1) ** 0.25, 4)
    # 1 for a text that is large enough, and 0 for a 16th of that or less.
    plenty = max(2 - shortage, 0)
    # Few tokens cannot fill many dimensions, nor spare as many of their common words.
    rank = min(dim, max(math.isqrt(tokens) // 3, 2))
    subsample = min(100 / tokens, 0.01)
    counting = {
        "dim": rank,
        "window": 10,
        "subsample": max(subsample, 1e-4),
        # Only in a large text are the later components sure enough to get more than their due.
        "power": round(-0.15 * plenty, 3),
    }
    training = {
        "dim": math.ceil(rank / min(shortage, 2)),
        "window": 2 if plenty else 3,
        "negatives": 5,
        "subsample": max(subsample, 1e-5),
        "epochs": round(10 * math.sqrt(shortage)),
        "learning_rate": round(0.035 * min(shortage, 1.7), 3),
        "variant": {"negative_weight": _NEGATIVE_WEIGHT},
    }
    # Sharpening a vector helps only once it holds more than noise.
    strengths = {
        "endings": 1.8 - 0.4 * plenty,
        "spelling": 8 - 6 * plenty,
        "centring": 0.3 * plenty,
        "contrast": 2,
        "rarity": 6 * plenty,
    }
    return counting, training, {step: round(value, 2) for step, value in strengths.items()}
