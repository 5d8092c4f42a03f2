"""Asking a model for its key terms, a term's hypernyms or a taxonomy, and marking its answers."""

import inspect
import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

from .._base.arrays import Floats
from .._base.results import Table
from ..errors import UsageError
from ..text.word_lists import WORD_COLUMNS, only_utf8, read_words
from .gold import Gold
from .labels import folded
from .list_files import first_cells, read_answers, read_taxonomy
from .scorers import Measure

DISCOVERY_LIMIT = 15
"""How many hypernyms count for each term."""

# Asked for, so that enough remain among the allowed answers.
_ASKED = 300
_PRECISION_RANKS = (1, 3, 5, 15)


class Marks(NamedTuple):
    """A score for each gold row, further numbers for each, and what the model answered."""

    scores: Floats
    details: dict[str, Floats]
    answers: list[tuple[Any, ...]]


def mark(model: Any, gold: Gold, measure: Measure, reference: Any) -> Marks:
    """The marks of a model on a gold set of terms, of hypernyms or of a taxonomy."""
    if measure is not None and gold.task != "discovery":
        raise UsageError(f"the {gold.task} task takes no measure")
    if gold.task == "terms":
        return _mark_terms(_key_terms(model, len(set(_folded_rows(gold))), reference), gold)
    model = model._judged(gold.task, measure) if hasattr(model, "_judged") else model
    if gold.task == "taxonomy":
        return _mark_edges(_edges(model, gold), gold)
    return _mark_hypernyms(_hypernyms(model, gold, measure), gold)


def gives_terms(model: Any) -> bool:
    """Whether all that a model can be judged on is a list of terms."""
    if isinstance(model, Table):
        return model.columns[0] in WORD_COLUMNS
    if isinstance(model, list | tuple):
        return bool(model) and all(isinstance(row, str) for row in model)
    return hasattr(model, "key_terms") and not hasattr(model, "neighbors")


def _key_terms(model: Any, size: int, reference: Any) -> list[str]:
    """The model's first `size` different terms."""
    corpus = model if hasattr(model, "key_terms") else getattr(model, "corpus", None)
    if hasattr(corpus, "key_terms"):
        terms = first_cells(corpus.key_terms(reference=reference, k=size))  # type: ignore[union-attr]
    elif reference is not None:
        raise UsageError("reference= applies to a corpus or a model, not to a finished list")
    elif isinstance(model, str | os.PathLike):
        with only_utf8():
            terms = read_words(model)
    elif isinstance(model, Iterable) and not hasattr(model, "vocabulary"):
        terms = first_cells(model)
    else:
        raise _unsuited(model, "a corpus, a Model, or terms in a list, a table or a file")
    return list(islice(dict.fromkeys(map(folded, terms)), size))


def _edges(model: Any, gold: Gold) -> list[tuple[str, ...]]:
    if hasattr(model, "taxonomy"):
        # In the gold file's order, parents would come before their children.
        model = model.taxonomy(sorted(set(gold.words.ravel().tolist())))
    elif hasattr(model, "vocabulary") or not (
        isinstance(model, str | os.PathLike | Iterable) or hasattr(model, "edges")
    ):
        raise _unsuited(model, "a Hypernymy model, a Model, or edges in a list, a table or a file")
    return list(dict.fromkeys(_folded_rows(read_taxonomy(model, None, "utf-8"))))


def _hypernyms(model: Any, gold: Gold, measure: Measure) -> Iterable[Any]:
    """Each term's answers, best first, or None for a term that the model does not know."""
    ask: Callable[[str], Any]
    if hasattr(model, "broader"):
        takes = inspect.signature(model.broader).parameters
        # A ranking is judged, so doubtful answers belong at its end.
        options: dict[str, Any] = {"min_score": 0} if "min_score" in takes else {}
        ask = partial(
            model.broader, k=_ASKED, **options | ({"measure": measure} if measure else {})
        )
    elif measure is not None:
        raise UsageError("measure= applies to a Space, not to ready answers or a function")
    elif isinstance(model, str | os.PathLike):
        words, places = gold.origin or (gold.words, np.arange(len(gold)))
        return map(read_answers(model, len(words)).__getitem__, places)
    elif isinstance(model, Mapping):
        ask = ({folded(term): words for term, words in model.items()} | dict(model)).__getitem__
    elif callable(model):
        ask = model
    else:
        raise _unsuited(model, "a model with broader(), a function, a mapping or a file of answers")

    def answers(term: str) -> Any:
        try:
            return ask(folded(term) if isinstance(model, Mapping) and term not in model else term)
        except KeyError:
            return None

    return map(answers, gold.words[:, 0].tolist())


def _mark_terms(terms: list[str], gold: Gold) -> Marks:
    hits, answers = _compare([(term,) for term in terms], gold)
    return Marks(hits, {"given": np.full(len(gold), len(terms) / len(gold))}, answers)


def _mark_edges(edges: list[tuple[str, ...]], gold: Gold) -> Marks:
    """Each edge that is given counts towards the rows of its narrower term, or else towards all."""
    hits, answers = _compare(edges, gold)
    terms = [term for term, _ in _folded_rows(gold)]
    rows, parents = Counter(terms), Counter(term for term, _ in edges)
    given = np.array([parents[term] / rows[term] for term in terms])
    return Marks(hits, {"given": given + (len(edges) - given.sum()) / len(gold)}, answers)


def _compare(given: list[tuple[str, ...]], gold: Gold) -> tuple[Floats, list[tuple[Any, ...]]]:
    """1 for each gold row that was given, and each answer and missed row with its verdict."""
    rows, answered = _folded_rows(gold), set(given)
    wanted = dict.fromkeys(rows)
    verdicts = [(*answer, "right" if answer in wanted else "wrong") for answer in given]
    verdicts += [(*row, "missed") for row in wanted if row not in answered]
    return np.array([row in answered for row in rows], dtype=np.float64), verdicts


def _mark_hypernyms(lists: Iterable[Any], gold: Gold) -> Marks:
    """SemEval-2018 Task 9's measures, times 100. A term has as many tries as it has hypernyms."""
    hits, known = np.zeros((len(gold), DISCOVERY_LIMIT)), np.zeros(len(gold), dtype=bool)
    right = [set(map(folded, words)) for words in gold.values]
    shown = []
    for row, given in enumerate(lists):
        words = dict.fromkeys(map(folded, () if given is None else first_cells(given)))
        allowed = [word for word in words if gold.candidates is None or word in gold.candidates]
        tries = allowed[: min(DISCOVERY_LIMIT, len(right[row]))]
        hits[row, : len(tries)], known[row] = [word in right[row] for word in tries], bool(words)
        shown.append((gold.words[row, 0], "; ".join(tries), "; ".join(gold.values[row])))
    ranks = np.arange(1, DISCOVERY_LIMIT + 1)
    precision = 100 * hits.cumsum(axis=1) / np.minimum.outer(list(map(len, right)), ranks)
    details = {"mrr": 100 * (hits / ranks).max(axis=1)}
    details |= {f"p@{rank}": precision[:, rank - 1] for rank in _PRECISION_RANKS}
    scores = precision.mean(axis=1)
    answers = [(*shown[row], float(scores[row])) for row in np.argsort(-scores, kind="stable")]
    return Marks(np.where(known, scores, np.nan), details, answers)


def _folded_rows(gold: Gold) -> list[tuple[str, ...]]:
    return [tuple(map(folded, row)) for row in gold.words.tolist()]


def _unsuited(model: Any, suited: str) -> UsageError:
    return UsageError(f"this gold set cannot judge a {type(model).__name__}: pass {suited}")
