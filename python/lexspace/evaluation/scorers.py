"""One interface over everything that can be evaluated."""

import inspect
import math
import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from .._base.arrays import Floats, Mask
from ..errors import InputError, UsageError
from ..measures import INCLUSION, MEASURES, is_distance, name_of
from .gold import Gold, Texts
from .reading import read_scores

Measure = str | Callable[..., Any] | None


class Scorer(ABC):
    """Scores that rank the likelier or closer pair higher, with NaN for an unknown pair."""

    name: str
    measure: str | None = None

    @abstractmethod
    def score(self, gold: Gold) -> Floats:
        """A score for each pair."""

    def solve(self, gold: Gold, method: str, limit: int | None) -> Floats:
        """For each analogy, 1 if the answer is right, 0 if it is wrong, NaN if it is unknown."""
        raise UsageError(f"{self.name} cannot answer analogies: pass a Space or an Embedding")

    def frequencies(self, gold: Gold) -> Floats | None:
        """The corpus frequency of each word (NaN if unknown), where the model knows them."""
        return None

    def guesses(self, gold: Gold, limit: int | None) -> tuple[float, Floats | None]:
        """The chance of guessing an analogy, and the outcomes of guessing the commonest word."""
        return math.nan, None


def expand_measures(measures: Iterable[Measure]) -> list[Measure]:
    """The measures, with `"all"` spelled out, and `"default"` as None: the model's own."""
    expanded: list[Measure] = []
    for given in measures:
        meant = MEASURES if given == "all" else [None] if given == "default" else [given]
        expanded += [measure for measure in meant if measure not in expanded]
    return expanded


def model_name(model: Any) -> str:
    """What a report calls a model, a function, or ready-made scores or answers."""
    if isinstance(model, str | os.PathLike | Gold):
        return Path(model.name if isinstance(model, Gold) else model).stem
    if isinstance(model, Mapping | list | tuple):
        return "scores" if isinstance(model, Mapping) else "answers"
    if callable(model):
        return name_of(model).replace("<lambda>", "function")
    return type(model).__name__


def scorer_for(model: Any, measure: Measure, gold: Gold) -> Scorer:
    """Wrap a model, a function of two words, or ready-made scores."""
    if hasattr(model, "_judged"):
        part = model._judged(gold.task, measure)
        # A model works out the rows of phrases that its space does not hold.
        return _Model(part, measure, gold, model.score_pairs if part._kind == "space" else None)
    if hasattr(model, "score_pairs") or hasattr(model, "score_in_context"):
        return _Model(model, measure, gold)
    if measure is not None:
        raise UsageError("measure= applies to a Space or an Embedding, not to scores or a function")
    if isinstance(model, str | os.PathLike):
        return _Listed(read_scores(model))
    if isinstance(model, Gold):
        return _Listed(model)
    if isinstance(model, Mapping):
        return _Function(_look_up(model), model_name(model))
    if callable(model):
        return _Function(model, model_name(model))
    raise UsageError(
        f"cannot evaluate a {type(model).__name__}: pass a Space, an Embedding, a Hypernymy "
        "model, a function of two words, a mapping from pairs to scores, or a file of scores"
    )


def _look_up(scores: Mapping[Any, Any]) -> Callable[..., Any]:
    """Find words as in a file of scores: as written, and otherwise in any case."""
    folded: dict[tuple[str, ...], list[Any]] = {}
    for key in scores:
        if isinstance(key, tuple):
            folded.setdefault(tuple(str(word).casefold() for word in key), []).append(key)

    def find(*words: str) -> Any:
        if words in scores:
            return scores[words]
        keys = folded.get(tuple(map(str.casefold, words)), [])
        if len({scores[key] for key in keys}) > 1:
            raise InputError(f"the scores of {keys} differ, and each could be that of {words}")
        return scores[keys[0]] if keys else None

    return find


class _Function(Scorer):
    def __init__(self, function: Callable[..., Any], name: str) -> None:
        self._function, self.name = function, name

    def score(self, gold: Gold) -> Floats:
        scores = np.empty(len(gold))
        for i, pair in enumerate(gold.pairs):
            score = self._call(pair)
            try:
                scores[i] = math.nan if score is None else float(score)
            except (TypeError, ValueError) as error:
                raise UsageError(f"{self.name} gave {score!r} for {pair}, not a number") from error
        return scores

    def solve(self, gold: Gold, method: str, limit: int | None) -> Floats:
        if limit is not None:
            raise UsageError("limit= needs a Space or an Embedding; a function sets its own")
        outcomes = np.full(len(gold), np.nan)
        for i, (*question, right) in enumerate(gold.pairs):
            if (answer := self._call(tuple(question))) is not None:
                outcomes[i] = str(answer).casefold() == right.casefold()
        return outcomes

    def _call(self, words: tuple[str, ...]) -> Any:
        try:
            return self._function(*words)
        except KeyError:
            return None


class _Listed(Scorer):
    def __init__(self, listed: Gold) -> None:
        self._listed, self.name = listed, model_name(listed)

    def score(self, gold: Gold) -> Floats:
        listed = self._listed
        scores = listed.values.astype(np.float64)
        # Row by row, so a repeated pair may have a score for each context.
        if np.array_equal(listed.words, gold.words):
            return scores
        if gold.origin is not None and np.array_equal(listed.words, gold.origin[0]):
            return scores[gold.origin[1]]
        tagged = listed.tags is not None and gold.tags is not None
        found: dict[tuple[str, ...], set[float]] = {}
        for keys, score in zip(_keys(listed, tagged), scores.tolist(), strict=True):
            for key in keys:
                found.setdefault(key, set()).update(() if math.isnan(score) else (score,))
        result = np.empty(len(gold))
        for i, (exact, folded) in enumerate(_keys(gold, tagged)):
            given = found.get(exact, found.get(folded)) or {math.nan}
            if len(given) > 1:
                raise InputError(
                    f"{listed.name} gives the pair {tuple(gold.words[i])} several scores "
                    f"{sorted(given)}; give one, or one for each gold row in the same order"
                )
            (result[i],) = given
        return result


def _keys(gold: Gold, tagged: bool) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """Each pair as written and case-folded; a leading "" keeps the two kinds apart."""
    rows = np.hstack([gold.words, gold.tags]) if tagged and gold.tags is not None else gold.words
    return [(tuple(row), ("", *map(str.casefold, row))) for row in rows.tolist()]


class _Model(Scorer):
    def __init__(self, model: Any, measure: Measure, gold: Gold, score_pairs: Any = None) -> None:
        self._model, self.name = model, type(model).__name__
        self._in_context = gold.contexts is not None and hasattr(model, "score_in_context")
        if not self._in_context and not hasattr(model, "score_pairs"):
            raise InputError(f"{self.name} scores words in context, and {gold.name} gives none")
        self._method = model.score_in_context if self._in_context else model.score_pairs
        parameter = inspect.signature(self._method).parameters.get("measure")
        if parameter is None and measure is not None:
            raise UsageError(f"{self.name} has its own score and takes no measure")
        if parameter is not None and measure is None:
            usual = "cosine" if gold.task in ("similarity", "analogy") else INCLUSION
            measure = (
                usual if parameter.default in (parameter.empty, INCLUSION) else parameter.default
            )
        self._method = score_pairs or self._method
        self._arguments = {} if measure is None else {"measure": measure}
        self.measure = None if measure is None else name_of(measure)

    def score(self, gold: Gold) -> Floats:
        pairs = list(map(tuple, self._spelling(gold).tolist()))
        if self._in_context and gold.contexts is not None:
            contexts = list(map(tuple, gold.contexts.tolist()))
            scores = self._method(pairs, contexts, **self._arguments)
        else:
            scores = self._method(pairs, missing="nan", **self._arguments)
        measure = self._arguments.get("measure")
        sign = -1.0 if measure is not None and is_distance(measure) else 1.0
        return sign * np.asarray(scores, dtype=np.float64)

    def solve(self, gold: Gold, method: str, limit: int | None) -> Floats:
        if not hasattr(self._model, "analogies"):
            return super().solve(gold, method, limit)
        rows = self._rows(gold.words)
        known = self._answerable(rows, limit)
        triples = list(map(tuple, gold.words[known, :3].tolist()))
        answers = self._model.analogies(triples, method=method, limit=limit) if triples else []
        outcomes = np.full(len(gold), np.nan)
        outcomes[known] = self._rows(np.array([a or "" for a in answers], object)) == rows[known, 3]
        return outcomes

    def frequencies(self, gold: Gold) -> Floats | None:
        counts = self._counts()
        if counts is None:
            return None
        rows = self._rows(self._spelling(gold))
        return np.where((rows >= 0) & (counts[rows] > 0), counts[rows], np.nan)

    def guesses(self, gold: Gold, limit: int | None) -> tuple[float, Floats | None]:
        size = min(len(self._model.words), limit or math.inf)
        chance, counts = 1 / max(size - 3, 1), self._counts()
        if counts is None:
            return chance, None
        rows = self._rows(gold.words)
        commonest = np.argsort(-counts[:limit], kind="stable")[:4]
        allowed = (rows[:, :3, None] != commonest).all(axis=1)
        right = commonest[allowed.argmax(axis=1)] == rows[:, 3]
        return chance, np.where(self._answerable(rows, limit), right, np.nan)

    def _counts(self) -> Floats | None:
        counts = np.asarray(getattr(self._model, "frequencies", ()), dtype=np.float64)
        return counts if counts.any() else None

    def _spelling(self, gold: Gold) -> Texts:
        """`dog`, `dog_n` or `dog-n`: the form in which the model holds its words."""
        if not hasattr(self._model, "vocabulary"):
            return gold.words
        plain = (self._rows(gold.words) >= 0).sum()
        for mark in "" if gold.tags is None else "_-":
            tagged: Texts = gold.words + mark + gold.tags
            if 2 * (self._rows(tagged) >= 0).sum() > plain:
                return tagged
        return self._phrases(gold.words)

    def _phrases(self, words: Texts) -> Texts:
        """`ice cream` or `ice_cream`, whichever the model holds; failing both, the first."""
        spellings = {}
        for word in set(words.ravel().tolist()):
            if re.search(r"[^\W_][ _][^\W_]", word):
                forms = [word, word.replace(" ", "_"), word.replace("_", " ")]
                known = self._model.vocabulary.find(forms) >= 0
                spellings[word] = forms[int(known.argmax()) if known.any() else -1]
        respelled: Texts = np.frompyfunc(lambda word: spellings.get(word, word), 1, 1)(words)
        return respelled

    def _rows(self, words: Texts) -> Any:
        return np.asarray(self._model.vocabulary.find(words.ravel().tolist())).reshape(words.shape)

    @staticmethod
    def _answerable(rows: Any, limit: int | None) -> Mask:
        return np.asarray(((rows >= 0) & (rows < (limit or math.inf))).all(axis=1))
