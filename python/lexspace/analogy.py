"""Analogies between a space's sparse rows."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from ._options import one_of, resources, several, to_json, whole
from .errors import UsageError
from .measures import checked
from .results import Ranking
from .scoring import Scoring
from .search import Ids, SearchOptions, candidate_rows, describe_bounds
from .vocabulary import Vocabulary

Method: TypeAlias = Literal["add", "mul"]
METHODS = {"add": "3CosAdd", "mul": "3CosMul"}

# About how many cosines are held at once.
_COSINES = 1 << 24


def analogy_ids(vocabulary: Vocabulary, triples: Iterable[Sequence[str]]) -> NDArray[np.int64]:
    """The places of each question's three words, or -1 where one is unknown."""
    questions = [tuple(several(triple, "a triple")) for triple in several(triples, "triples")]
    if any(len(question) != 3 for question in questions):
        raise UsageError("an analogy is three words: a is to b as c is to the answer")
    return vocabulary.find(word for question in questions for word in question).reshape(-1, 3)


class Analogies(Scoring):
    """The part of `Space` that solves analogies."""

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
        s(b) s(c) / (s(a) + 0.001) (3CosMul), where s is the cosine, or (1 + cosine) / 2 if the
        space has negative weights. Words whose cosines with all three are 0 are left out.
        """
        k, name = whole(k, "k"), METHODS[one_of(method, "method", METHODS)]
        checked("cosine", options.get("top"))
        rows = candidate_rows(self.vocabulary, options)
        rows = np.arange(len(self), dtype=np.uint32) if rows is None else rows
        question = self.vocabulary.ids([a, b, c])
        (scores,) = self._solve(question[None], method, rows, options.get("threads"))
        best = np.argsort(-scores, kind="stable")[:k]
        best = best[scores[best] > -np.inf]
        if method == "add":
            pairs = [(b, c), (a, b), (a, c)]
            bc, ab, ac = self.score_pairs(pairs, "cosine").tolist()
            scores = scores / (math.sqrt(max(0, 3 + 2 * (bc - ab - ac))) or 1)
        hits = zip(self.vocabulary.names(rows[best]), scores[best].tolist(), strict=True)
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
        ids = analogy_ids(self.vocabulary, triples)
        known = np.flatnonzero(((ids >= 0) & (ids < limit)).all(axis=1))
        answers: list[str | None] = [None] * len(ids)
        solved = self._solve(ids[known], method, np.arange(limit, dtype=np.uint32), threads)
        for place, scores in zip(known, solved, strict=True):
            best = scores.argmax()
            answers[place] = self.words[best] if scores[best] > -np.inf else None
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
