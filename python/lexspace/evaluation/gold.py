"""A gold set: the questions, their right answers, and columns by which to choose rows."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from .._base.options import one_of
from ..errors import InputError
from ..text.delimited import to_number
from . import labels

Task = Literal[
    "detection", "direction", "graded", "similarity", "analogy", "terms", "discovery", "taxonomy"
]
TASKS: tuple[Task, ...] = get_args(Task)

Where = Mapping[str, str | float | Collection[str | float] | Callable[[str], bool]]
Texts = NDArray[np.object_]

# What each task is judged against. Tasks that need the same can share a gold set.
NEEDS = {
    "detection": "labels",
    "direction": "labels",
    "graded": "numbers",
    "similarity": "numbers",
    "analogy": "questions",
    "terms": "terms",
    "discovery": "lists of hypernyms",
    "taxonomy": "edges",
}

LIST_TASKS = ("terms", "discovery", "taxonomy")
"""The tasks in which a model gives lists of its own, and does not score the gold set's rows."""

_FEWEST_CLUSTERS = 20


@dataclass(frozen=True, eq=False, repr=False)
class Gold:
    """Pairs with labels or ratings, analogies, terms, their hypernyms, or edges; see `read_gold`.

    `words` has a row of two words (four for an analogy, one for a term) for each of `values`.
    `tags` holds their parts of speech and `contexts` their sentences, where the file gives them.
    After rows are chosen, `origin` holds the whole set's words and each row's place among them.
    In discovery a value is a term's hypernyms, and `candidates` holds the allowed answers.
    """

    name: str
    task: Task
    words: Texts
    values: NDArray[Any]
    columns: Mapping[str, Texts] = field(default_factory=dict)
    tags: Texts | None = None
    contexts: Texts | None = None
    notes: tuple[str, ...] = ()
    origin: tuple[Texts, NDArray[np.intp]] | None = None
    candidates: frozenset[str] | None = None

    def __len__(self) -> int:
        return len(self.words)

    def __repr__(self) -> str:
        return f"<Gold {self.name}: {self.task}, {len(self):,} rows; {', '.join(self.columns)}>"

    @property
    def pairs(self) -> list[tuple[str, ...]]:
        """The words of each row, without part-of-speech suffixes."""
        return list(map(tuple, self.words.tolist()))

    def column(self, name: str) -> Texts:
        """The cells of a column, whose name is matched without regard to case."""
        if (known := labels.key(str(name))) in self.columns:
            return self.columns[known]
        raise InputError(
            f"{self.name} has no column {name!r}; its columns are {', '.join(self.columns)}"
        )

    def select(
        self, fold: str | Collection[str] | None = None, where: Where | None = None
    ) -> "Gold":
        """The rows in `fold` that meet every condition: a value, several, or a test of a cell."""
        keep = np.ones(len(self), dtype=bool)
        conditions = [*(where or {}).items(), *([] if fold is None else [("fold", fold)])]
        for name, wanted in conditions:
            cells = self.column(name).tolist()
            test = wanted if callable(wanted) else self._one_of(name, wanted, cells)
            passed = {cell: bool(test(cell)) for cell in dict.fromkeys(cells)}
            keep &= np.array([passed[cell] for cell in cells])
        if not keep.any():
            raise InputError(f"{self.name}: no row meets all of {dict(conditions)}")
        return self.take(keep)

    def take(self, rows: NDArray[np.bool_]) -> "Gold":
        """The rows that a mask picks."""
        whole, places = self.origin or (self.words, np.arange(len(self)))
        return replace(
            self,
            origin=(whole, places[rows]),
            words=self.words[rows],
            values=self.values[rows],
            columns={name: cells[rows] for name, cells in self.columns.items()},
            tags=None if self.tags is None else self.tags[rows],
            contexts=None if self.contexts is None else self.contexts[rows],
        )

    def for_task(self, task: Task | None) -> "Gold":
        """The same rows, for another task that they suit."""
        if task is not None and needs(task) != NEEDS[self.task]:
            raise InputError(
                f"the {task} task needs {NEEDS[task]}, but {self.name} holds {NEEDS[self.task]}"
            )
        return replace(self, task=task or self.task)

    def identities(self) -> NDArray[np.intp]:
        """A number for each row, shared by rows that ask the same question."""
        if self.task in LIST_TASKS:
            return _numbered(tuple(map(labels.folded, row)) for row in self.words.tolist())
        parts = [part for part in (self.words, self.tags, self.contexts) if part is not None]
        return _numbered(map(tuple, np.hstack(parts).tolist()))

    def clusters(self) -> list[NDArray[np.intp]]:
        """Ways to number the rows, so that those which a bootstrap takes together share a number.

        A model that misjudges a word tends to misjudge all its pairs, so rows go by their first
        word, or by their last. With too few such words to draw from, only repeats go together.
        """
        first, last = (
            by_word if by_word.max() + 1 >= _FEWEST_CLUSTERS else self.identities()
            for by_word in (_numbered(self.words[:, side].tolist()) for side in (0, -1))
        )
        return [first] if np.array_equal(first, last) else [first, last]

    def _one_of(self, name: str, wanted: Any, cells: list[str]) -> Callable[[str], bool]:
        synonyms = {"fold": labels.FOLDS, "pos": labels.TAGS}.get(labels.key(str(name)), {})

        def plain(value: object) -> str | float:
            text = str(value).casefold()
            return synonyms.get(text, text) if (number := to_number(text)) is None else number

        values = (
            [wanted] if isinstance(wanted, str) or not isinstance(wanted, Collection) else wanted
        )
        present = sorted(set(cells))
        allowed, held = set(map(plain, values)), set(map(plain, present))
        # A range of numbers may have gaps, but a name that never occurs is a slip.
        absent = sorted(value for value in allowed - held if isinstance(value, str))
        if absent:
            raise InputError(
                f"{self.name}: no row has {name} {absent[0]!r}; "
                f"the column holds {', '.join(present[:20])}{', ...' * (len(present) > 20)}"
            )
        return lambda cell: plain(cell) in allowed


def texts(cells: Sequence[Any]) -> Texts:
    return np.array(cells, dtype=object)


def needs(task: str) -> str:
    """What a gold set must hold for this task."""
    return NEEDS[one_of(task, "task", TASKS)]


def _numbered(keys: Iterable[Hashable]) -> NDArray[np.intp]:
    seen: dict[Hashable, int] = {}
    return np.array([seen.setdefault(key, len(seen)) for key in keys], dtype=np.intp)
