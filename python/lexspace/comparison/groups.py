"""The groups of documents that are compared, and the two sides that each division of them makes."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .._base.arrays import Ints, Mask
from .._base.options import flag
from ..errors import InputError, UsageError
from ..text.corpus import Corpus, checked_corpus
from ..text.profile.groups import Step
from ..text.units import FEWEST
from .overlap import check_apart
from .periods import as_series, divide, in_order, listed, span


@dataclass(frozen=True)
class Groups:
    """Labelled parts of one corpus.

    Attributes:
        of_document: Each document's place in `labels`, or -1 if it is in no group.
        ordered: In a series, division `i` is a cut after group `i`. Otherwise it sets that group
            against all others.
        parts: The groups as corpora, if they came so. Their documents keep their numbers there.
        is_pair: Whether they are two values of a field that has no order. They are still compared
            as a series, so titles say which is `before`.
    """

    corpus: Corpus
    labels: list[Any]
    of_document: Ints
    ordered: bool
    parts: tuple[Corpus, ...] = ()
    is_pair: bool = False

    @property
    def divisions(self) -> range:
        """The number of each division."""
        return range(len(self.labels) - self.ordered)

    @property
    def side_names(self) -> tuple[str, str]:
        """What tables call the two sides."""
        return ("before", "after") if self.ordered else ("others", "own")

    @property
    def verdicts(self) -> tuple[str, str]:
        """What tables call a context that is commoner on each side."""
        return ("lost", "gained") if self.ordered else ("avoided", "favoured")

    @property
    def scope(self) -> str:
        """All groups in words, such as `over 1850..1919`."""
        if len(self.labels) == 2:
            return self.describe(0)
        if self.ordered:
            return f"over {span(self.labels)}"
        return f"among {listed(self.labels)}"

    def document(self, place: int) -> Corpus:
        """One document of `corpus`, numbered as the caller knows it."""
        if not self.parts:
            return self.corpus.select([place])
        group = int(self.of_document[place])
        return self.parts[group].select([place - int(np.searchsorted(self.of_document, group))])

    def second_side(self, division: Any) -> Mask:
        """Whether each group is on the second side of a division, or of each in an array."""
        places, division = np.arange(len(self.labels)), np.asarray(division)[..., None]
        return np.asarray(places > division if self.ordered else places == division)

    def label_at(self, division: int) -> Any:
        """The first label of a division's second side."""
        return self.labels[division + self.ordered]

    def sides(self, division: int) -> tuple[str, str]:
        """A name for each side."""
        if self.ordered:
            return span(self.labels[: division + 1]), span(self.labels[division + 1 :])
        return "the others", str(self.labels[division])

    def describe(self, division: int) -> str:
        """A division in words, such as `from 1850..1899 to 1900..1919`."""
        form = "from {0} to {1}" if self.ordered else "in {1} against {0}"
        if self.is_pair:
            form = 'between {0} ("before") and {1} ("after")'
        return form.format(*self.sides(division))


def grouped(
    a: Corpus | Mapping[Any, Corpus],
    b: Corpus | None,
    by: str | None,
    step: Step,
    order: Iterable[Any] | None,
    ordered: bool | None,
) -> Groups:
    """The groups that these arguments of `compare` name."""
    if isinstance(a, Mapping) + (b is not None) + (by is not None) != 1:
        raise UsageError("give two corpora, one corpus and by=, or a dict of corpora")
    if step is not None and by is None:
        raise UsageError("step= needs by=")
    if ordered is not None and not flag(ordered, "ordered") and order is not None:
        raise UsageError("order= and ordered=False do not go together")
    parts: Mapping[Any, Any] = a if isinstance(a, Mapping) else {"a": a, "b": b}
    if by is not None:
        parts = divide(checked_corpus(a), by, step)
    labels = list(parts) if order is None else in_order(list(parts), order)
    if len(labels) < 2:
        raise InputError(f"comparing needs at least two groups, but the labels are {labels}")
    if ordered is None and order is None and step is None and len(labels) > 2:
        series = as_series(labels)
        labels, ordered = series or labels, series is not None
    has_order = ordered or order is not None or step is not None
    is_pair = len(labels) == 2 and not has_order and as_series(labels) is None
    ordered = ordered is not False or len(labels) == 2
    if by is None:
        corpora = {label: checked_corpus(parts[label]) for label in labels}
        sizes = list(map(len, corpora.values()))
        # Too few documents is the more basic fault, and is reported later.
        if sum(sizes) - max(sizes) >= FEWEST:
            check_apart(corpora)
        of_document = np.repeat(np.arange(len(labels)), sizes)
        joined = Corpus.concat(corpora.values())
        return Groups(joined, labels, of_document, ordered, tuple(corpora.values()))
    of_document = np.full(len(a), -1)
    for place, label in enumerate(labels):
        of_document[parts[label]] = place
    return Groups(checked_corpus(a), labels, of_document, ordered, is_pair=is_pair)
