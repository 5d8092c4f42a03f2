"""The analogy questions that sparse and dense models both take."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from .._base.arrays import Ids
from .._base.candidates import SearchOptions, allowed_rows, describe_bounds
from .._base.options import one_of, several, whole
from .._base.results import Ranking
from .._base.word_model import WordModel
from ..errors import UsageError
from ..measures import checked

Method: TypeAlias = Literal["add", "mul"]
Found: TypeAlias = tuple[NDArray[np.int64], NDArray[np.float64]]
METHODS = {"add": "3CosAdd", "mul": "3CosMul"}


class Analogies(WordModel):
    """A model that answers analogies: a `Space` or an `Embedding`."""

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
