"""Answering analogies from sparse rows."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._base.arrays import Ids
from .._base.options import resources
from ..measures import checked
from .analogies import Found, Method

if TYPE_CHECKING:
    from .space import Space

# About how many cosines are held at once.
_COSINES = 1 << 24


def ranked_answers(
    space: "Space",
    question: NDArray[np.int64],
    k: int,
    method: Method,
    rows: Ids,
    threads: int | None,
) -> Found:
    """At most `k` of `rows`, best first, and their scores."""
    (scores,) = _solve(space, question[None], method, rows, threads)
    best = np.argsort(-scores, kind="stable")[:k]
    best = best[scores[best] > -np.inf]
    if method == "add":
        a, b, c = space.vocabulary.names(question)
        bc, ab, ac = space.score_pairs([(b, c), (a, b), (a, c)], "cosine").tolist()
        scores = scores / (math.sqrt(max(0, 3 + 2 * (bc - ab - ac))) or 1)
    return rows[best].astype(np.int64), scores[best]


def best_answers(
    space: "Space", questions: NDArray[np.int64], method: Method, rows: Ids, threads: int | None
) -> NDArray[np.int64]:
    """For each question, the best of `rows`, or -1 if none can be the answer."""
    answers = np.full(len(questions), -1)
    for place, scores in enumerate(_solve(space, questions, method, rows, threads)):
        if scores[best := scores.argmax()] > -np.inf:
            answers[place] = rows[best]
    return answers


def _solve(
    space: "Space", questions: NDArray[np.int64], method: Method, rows: Ids, threads: int | None
) -> Iterator[NDArray[np.float64]]:
    """For each question, each row's score, or minus infinity if it cannot be the answer."""
    measure = checked("cosine", None)
    for batch in _batches(questions, _COSINES // max(len(rows), 1)):
        words, places = np.unique(batch.astype(np.uint32), return_inverse=True)
        cosines = space._scorer.score_matrix(words, rows, measure, resources(threads))
        cosines = cosines.reshape(len(words), len(rows))
        apart, own = cosines == 0, [np.flatnonzero(rows == word) for word in words]
        shifted = method == "mul" and space._has_negative_weights
        for a, b, c in places.reshape(-1, 3):
            three = cosines[a], cosines[b], cosines[c]
            scores = _core.analogy_scores(method == "mul", shifted, three)
            scores[apart[a] & apart[b] & apart[c]] = -np.inf
            scores[np.concatenate([own[a], own[b], own[c]])] = -np.inf
            yield scores


def _batches(questions: NDArray[np.int64], most_words: int) -> Iterator[NDArray[np.int64]]:
    """Runs of questions, each ending as soon as it has `most_words` distinct words."""
    start, words = 0, set()
    for end, question in enumerate(questions.tolist(), 1):
        words.update(question)
        if len(words) >= most_words or end == len(questions):
            yield questions[start:end]
            start, words = end, set()
