"""Analogies: the questions that every model takes, and their answers from sparse rows."""

import math
from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from ._arrays import Ids
from ._options import one_of, resources, several, to_json, whole
from .errors import UsageError
from .measures import checked
from .results import Ranking
from .scoring import Scoring
from .search import SearchOptions, allowed_rows, describe_bounds
from .vocabulary import WordModel

Method: TypeAlias = Literal["add", "mul"]
Found: TypeAlias = tuple[NDArray[np.int64], NDArray[np.float64]]
METHODS = {"add": "3CosAdd", "mul": "3CosMul"}

# About how many cosines are held at once.
_COSINES = 1 << 24


class Analogies(WordModel):
    """The part of `Space` and `Embedding` that takes analogy questions."""

    def analogy(
        self,
        a: str,
        b: str,
        c: str,
        k: int = 10,
        method: Method = "add",
        **options: Unpack[SearchOptions],
    ) -> Ranking:
        """`a` is to `b` as `c` is to what? The answer is never one of the three.

        `"add"` ranks by the cosine with b - a + c, each at unit length (3CosAdd). `"mul"` ranks by
        s(b) s(c) / (s(a) + 0.001) (3CosMul; Levy and Goldberg 2014), where s is (1 + cosine) / 2,
        or the cosine itself in a `Space` without negative weights. A `Space` leaves out the words
        whose cosines with all three are 0.
        """
        k, name = whole(k, "k"), METHODS[one_of(method, "method", METHODS)]
        checked("cosine", options.get("top"))
        question, rows = self.vocabulary.ids([a, b, c]), allowed_rows(self.vocabulary, options)
        ids, scores = self._ranked_answers(question, k, method, rows, options.get("threads"))
        hits = zip(self.vocabulary.names(ids), scores.tolist(), strict=True)
        a, b, c = self.vocabulary.names(question)
        return Ranking(hits, name, f"{a} is to {b} as {c} is to{describe_bounds(options)}")

    def analogies(
        self,
        triples: Iterable[Sequence[str]],
        method: Method = "add",
        limit: int | None = None,
        *,
        threads: int | None = None,
    ) -> list[str | None]:
        """The best answer to each `analogy`, among the first `limit` words.

        It is None where a word of the question is unknown or not among the first `limit`.
        """
        one_of(method, "method", METHODS)
        limit = len(self) if limit is None else min(whole(limit, "limit"), len(self))
        questions = [tuple(several(triple, "a triple")) for triple in several(triples, "triples")]
        if any(len(question) != 3 for question in questions):
            raise UsageError("an analogy is three words: a is to b as c is to the answer")
        ids = self.vocabulary.find(chain.from_iterable(questions)).reshape(-1, 3)
        known = ((ids >= 0) & (ids < limit)).all(axis=1)
        answers, rows = np.full(len(ids), -1), np.arange(limit, dtype=np.uint32)
        answers[known] = self._best_answers(ids[known], method, rows, threads)
        words = self.words
        return [words[answer] if answer >= 0 else None for answer in answers.tolist()]

    @abstractmethod
    def _ranked_answers(
        self, question: NDArray[np.int64], k: int, method: Method, rows: Ids, threads: int | None
    ) -> Found:
        """At most `k` of `rows`, best first, and their scores."""

    @abstractmethod
    def _best_answers(
        self, questions: NDArray[np.int64], method: Method, rows: Ids, threads: int | None
    ) -> NDArray[np.int64]:
        """For each question, the best of `rows`, or -1 if none can be the answer."""


class SparseAnalogies(Scoring, Analogies):
    """The part of `Space` that solves analogies."""

    def _ranked_answers(
        self, question: NDArray[np.int64], k: int, method: Method, rows: Ids, threads: int | None
    ) -> Found:
        (scores,) = self._solve(question[None], method, rows, threads)
        best = np.argsort(-scores, kind="stable")[:k]
        best = best[scores[best] > -np.inf]
        if method == "add":
            a, b, c = self.vocabulary.names(question)
            bc, ab, ac = self.score_pairs([(b, c), (a, b), (a, c)], "cosine").tolist()
            scores = scores / (math.sqrt(max(0, 3 + 2 * (bc - ab - ac))) or 1)
        return rows[best].astype(np.int64), scores[best]

    def _best_answers(
        self, questions: NDArray[np.int64], method: Method, rows: Ids, threads: int | None
    ) -> NDArray[np.int64]:
        answers = np.full(len(questions), -1)
        for place, scores in enumerate(self._solve(questions, method, rows, threads)):
            if scores[best := scores.argmax()] > -np.inf:
                answers[place] = rows[best]
        return answers

    def _solve(
        self, questions: NDArray[np.int64], method: Method, rows: Ids, threads: int | None
    ) -> Iterator[NDArray[np.float64]]:
        """For each question, each row's score, or minus infinity if it cannot be the answer."""
        measure = to_json(checked("cosine", None))
        for batch in _batches(questions, _COSINES // max(len(rows), 1)):
            words, places = np.unique(batch.astype(np.uint32), return_inverse=True)
            cosines = self._scorer.score_matrix(words, rows, measure, resources(threads))
            cosines = cosines.reshape(len(words), len(rows))
            apart, own = cosines == 0, [np.flatnonzero(rows == word) for word in words]
            if method == "mul" and self._has_negative_weights:
                cosines = (1 + cosines) / 2
            for a, b, c in places.reshape(-1, 3):
                if method == "add":
                    scores = cosines[b] - cosines[a] + cosines[c]
                else:
                    scores = cosines[b] * cosines[c] / (cosines[a] + 0.001)
                scores[apart[a] & apart[b] & apart[c]] = -np.inf
                scores[np.concatenate([own[a], own[b], own[c]])] = -np.inf
                yield scores

    @cached_property
    def _has_negative_weights(self) -> bool:
        return bool(self._core.values().min(initial=0) < 0)


def _batches(questions: NDArray[np.int64], most_words: int) -> Iterator[NDArray[np.int64]]:
    """Runs of questions, each ending as soon as it has `most_words` distinct words."""
    start, words = 0, set()
    for end, question in enumerate(questions.tolist(), 1):
        words.update(question)
        if len(words) >= most_words or end == len(questions):
            yield questions[start:end]
            start, words = end, set()
