"""Which words are used differently in different corpora."""

import numbers
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from .._base.arrays import Floats, Ints
from .._base.options import flag, one_of, several, whole
from .._base.results import Table
from ..counting.contexts import WINDOW, Window
from ..errors import InputError
from ..text.corpus import Corpus
from ..text.phrases import Phrases
from ..text.profile.groups import Step
from ..text.terms import Terms
from ..text.units import FEWEST
from .documents import REMEDY, phrases_among, phrases_for
from .explanation import ChangeEvidence
from .groups import grouped
from .keyness import Statistic, keyness
from .kinds import KINDS, diffuse, kinds, ranking
from .periods import span
from .significance import judge
from .study import Study, enough_units
from .words import ByWord

_PREVIEW = 20
# How many collocates of each side a summary names.
_NAMED = 3


def compare(
    a: Corpus | Mapping[Any, Corpus],
    b: Corpus | None = None,
    *,
    by: str | None = None,
    step: Step = None,
    order: Iterable[Any] | None = None,
    ordered: bool | None = None,
    words: Iterable[str] | None = None,
    phrases: Phrases = True,
    context: Window = WINDOW,
    terms: Terms | None = None,
    min_count: int = 10,
    min_documents: int = FEWEST,
    independent: bool = False,
    unit: str | None = None,
    fdr: float = 0.05,
    shuffles: int = 127,
    seed: int = 0,
    threads: int | None = None,
) -> "Comparison":
    """Rank words and phrases by their change in use, against what shuffling documents gives.

    Groups whose labels are numbers or dates are a series, and a word is scored at the cut where
    before and after differ most. Among others, it is scored in the group that differs most.

    Args:
        a: The first corpus, a corpus to divide `by` a field, or a dict `{label: corpus}`.
        b: The second corpus. No document may be on two sides.
        by: The field whose values are the groups.
        step: The length of a period: a number such as 10, or `"year"`, `"month"` or `"day"`.
        order: The labels in order of time, which makes a series of groups with names.
        ordered: `False` for numbers that are only codes, `True` for a series in the order given.
        words: Score only these words and phrases, which is much quicker.
        phrases: Those found in the text, `False` for none, or your own list or file.
        context: A `Window` without decay, mark or subsample.
        terms: How tokens become words.
        min_count: A word is scored only if it occurs this often on each side,
        min_documents: and in this many documents of each side.
        independent: Take every document as evidence of its own, copies and parts of one work too.
        unit: A field such as `"author"`. Documents with one value count as one piece of evidence.
        fdr: The false discovery rate: the share of `changed` that may be there by chance.
        shuffles: How often each word's documents are dealt out anew.
        seed: The seed for shuffling.
        threads: How many threads to use. The default is one for each core.
    """
    if not (isinstance(fdr, numbers.Real) and 0 < fdr < 1):
        raise InputError(f"fdr must be above 0 and below 1, such as 0.05, not {fdr!r}")
    if (whole(shuffles, "shuffles") + 1) * fdr < 1:
        raise InputError(f"{shuffles} shuffles can find nothing at fdr={fdr}: use at least 1/fdr")
    groups = grouped(a, b, by, step, order, ordered)
    units = enough_units(groups, flag(independent, "independent"), unit, threads)
    if words is None:
        asked, listed = None, phrases_for(phrases, groups.corpus, terms, threads)
    else:
        asked = list(several(words, "words"))
        listed = phrases_among(asked, groups.corpus, terms)
    study = Study(
        groups,
        units,
        context,
        terms,
        listed,
        min_count=whole(min_count, "min_count"),
        min_documents=whole(min_documents, "min_documents", 2),
        shuffles=int(shuffles),
        seed=whole(seed, "seed", 0),
        threads=threads,
    )
    return Comparison(study, asked, float(fdr))


class Comparison:
    """What `compare` found.

    Attributes:
        scores: Each scored word's effect over its noise, in the order of `table`.
        changed: The words that pass the false discovery rate, in the same order.
        labels: The groups' labels: `a` and `b` for two corpora.
        ordered: Whether the groups are a series.
        copies: How many documents were left out as copies.
    """

    def __init__(self, study: Study, words: list[str] | None, fdr: float) -> None:
        self._study, self.vocabulary = study, study.vocabulary
        self.labels, self.fdr, self.copies = study.groups.labels, fdr, study.units.copies
        self.ordered = study.groups.ordered
        asked = None if words is None else self.vocabulary.ids(words)
        self._changes, scores, q = judge(study, asked, fdr)
        (scored,) = np.nonzero(self._changes.divisions >= 0)
        if words is None and not len(scored):
            raise InputError(
                f"no word occurs min_count={study.min_count} times and in "
                f"min_documents={study.min_documents} documents on both sides"
                f"{study.units.note}: lower them, or {REMEDY}"
            )
        # Kinds take a pass over the text, which one word's explanation can do without.
        self._rows, self._score, self._q = scored, scores, q
        if len(scored) > 1:
            order = ranking(scores, self._kinds[scored], q <= fdr)
            self._rows, self._score, self._q = scored[order], scores[order], q[order]
        names = self.vocabulary.names(self._changes.ids[self._rows])
        self.scores: dict[str, float] = ByWord(
            zip(names, self._score.tolist(), strict=True),
            self.vocabulary,
            "has no score: `unscored` says why" if words is None else "was not scored",
        )
        self.changed: list[str] = list(compress(names, self._q <= fdr))

    def table(self, kind: str | None = None) -> Table[tuple[Any, ...]]:
        """Every scored word: the changed words and phrases, other changed kinds, and the rest.

        `effect` is half the squared distance between its mean context vectors on the two sides,
        less what chance gives. `q` is the lowest false discovery rate that would list the word.
        `before` and `after` are its frequencies, and `at` is the first label after its cut. Groups
        without an order have `others`, `own` and `group` instead.

        Args:
            kind: Only the rows of this kind, such as `"phrase"`.
        """
        places = self._places(kind)
        columns = self._columns(places, kind=[KINDS[at] for at in self._kinds[self._rows[places]]])
        return Table(
            columns, zip(*columns.values(), strict=True), self._title(kind), p_values=["q"]
        )

    def summary(self, k: int = _PREVIEW, kind: str | None = None) -> Table[tuple[Any, ...]]:
        """The first `k` rows of `table`, each with the content words that it lost and gained.

        Args:
            kind: Only the rows of this kind, such as `"phrase"`.
        """
        places = self._places(kind)[: whole(k, "k")]
        columns = self._columns(places)
        del columns["changed"]
        tables = [evidence.collocates(_NAMED) for evidence in self._evidence(places)]
        verdicts = self._study.groups.verdicts
        for verdict in verdicts:
            sides = ([word for word, own, *_ in table if own == verdict] for table in tables)
            columns[verdict] = [
                ", ".join(word for word in words if word not in self._study.grammar)
                for words in sides
            ]
        title = self._title(kind)
        if not all(map(any, zip(*map(columns.__getitem__, verdicts), strict=True))):
            title += ". A row names no collocate if no single content word surely differs"
        return Table(columns, zip(*columns.values(), strict=True), title, p_values=["q"])

    @cached_property
    def unscored(self) -> dict[str, str]:
        """Why each other word has no score. Words below `min_count` in all are not listed."""
        (rows,) = np.nonzero(self._changes.divisions < 0)
        reasons = map(self._reason, self._changes.sums[rows, :, :2].tolist())
        found = zip(self.vocabulary.names(self._changes.ids[rows]), reasons, strict=True)
        return ByWord(found, self.vocabulary, "has a score")

    def keyness(
        self,
        at: Any = None,
        *,
        side: Any = None,
        sort: Statistic = "log_likelihood",
        kind: str | None = None,
    ) -> Table[tuple[Any, ...]]:
        """Change in frequency, for scored and unscored words alike. Those with a sure `q` lead.

        `log_ratio` is log2 of the later rate over the earlier, or of `side`'s over the other's.
        `z` and `q` take documents as the unit. `pm_` is a rate per million words, and `docs_` the
        documents that have the word.

        Args:
            at: A series is cut before this label, or else in the middle.
            side: Only the words that are commoner in this group, or `"before"` or `"after"`.
            sort: `log_likelihood`, `log_ratio`, `simple_maths` or `z`.
            kind: `"word"` for single words alone, or `"phrase"`.
        """
        return keyness(self._study, self._changes, at, side, sort, kind, self.fdr)

    def explain(self, word: str) -> ChangeEvidence:
        """The collocates, neighbours, lines and plot of a word, or of any phrase in the text."""
        study = self._study
        if word not in self.scores and word not in self.unscored:
            if word not in self.vocabulary:
                study = replace(
                    study, phrases=phrases_among([word], study.groups.corpus, study.terms)
                )
            return Comparison(study, [word], self.fdr).explain(word)
        (word,) = self.vocabulary.names([self.vocabulary.id(word)])
        if word in self.unscored:
            raise InputError(
                f"{word!r} has no score, as it is {self.unscored[word]}: "
                "see its keyness or a concordance instead"
            )
        (evidence,) = self._evidence(np.array([list(self.scores).index(word)]))
        return evidence

    def to_dict(self) -> dict[str, Any]:
        """The results as plain values."""
        return {
            "labels": self.labels,
            "fdr": self.fdr,
            "copies": self.copies,
            "changed": self.changed,
            "words": self.table().to_records(),
            "unscored": self.unscored,
        }

    def __repr__(self) -> str:
        return str(self.summary())

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    @cached_property
    def _kinds(self) -> Ints:
        scores, places = np.zeros(len(self._changes.ids)), np.zeros(len(self._changes.ids), int)
        scores[self._rows], places[self._rows] = self._score, np.arange(len(self._rows))
        found = kinds(self._study, self._changes, scores)

        def shifts(rows: Ints) -> Iterator[float]:
            return (evidence._largest_shift() for evidence in self._evidence(places[rows]))

        phrases = self._rows[(found[self._rows] == KINDS.index("phrase")) & (self._q <= self.fdr)]
        phrases = phrases[np.argsort(-scores[phrases], kind="stable")]
        found[diffuse(self._study, self._changes, phrases, shifts)] = KINDS.index("diffuse")
        return found

    def _places(self, kind: str | None) -> Ints:
        """The places in the list of the words of one kind, or of all."""
        if kind is None:
            return np.arange(len(self._rows))
        return np.flatnonzero(self._kinds[self._rows] == KINDS.index(one_of(kind, "kind", KINDS)))

    def _title(self, kind: str | None) -> str:
        return (
            f"Change in use {self._study.groups.scope}: {len(self.changed):,} of "
            f"{len(self.scores):,} scored words changed, "
            f"at a false discovery rate of {100 * self.fdr:g}%"
            + self._study.units.note
            + f". Only the kind {kind} is listed" * (kind is not None)
            + ". None is sure; the first are still the likeliest" * (not self.changed)
        )

    def _evidence(self, places: Ints) -> Iterator[ChangeEvidence]:
        """The evidence for the words at these places in the list."""
        columns, rows = self._columns(places), self._rows[places]
        ids = sorted(self._changes.ids[rows].tolist())
        cells = dict(zip(ids, self._study.index.rows(ids), strict=True))
        for number, row in enumerate(rows):
            facts = {name: column[number] for name, column in columns.items()}
            own = cells[self._changes.ids[row]]
            yield ChangeEvidence(self._study, facts, self._changes, row, self.fdr, own)

    def _columns(self, places: Ints, **more: list[Any]) -> dict[str, list[Any]]:
        """Some rows of the table, with `more` columns before the frequencies."""
        groups, rows = self._study.groups, self._rows[places]
        divisions, counts = self._changes.divisions[rows], self._changes.sums[rows, :, 0]
        second: Floats = (counts * groups.second_side(divisions)).sum(axis=1)
        columns = {
            "word": self.vocabulary.names(self._changes.ids[rows]),
            "score": self._score[places].tolist(),
            "effect": self._changes.effects[rows, divisions, 0].tolist(),
            "q": self._q[places].tolist(),
            "changed": (self._q[places] <= self.fdr).tolist(),
            **more,
            groups.side_names[0]: (counts.sum(axis=1) - second).astype(int).tolist(),
            groups.side_names[1]: second.astype(int).tolist(),
        }
        if len(self.labels) > 2:
            columns["at" if groups.ordered else "group"] = list(map(groups.label_at, divisions))
        return columns

    def _reason(self, sizes: list[list[float]]) -> str:
        names = [span([label]) for label in self.labels]
        if len(sizes) > 2:
            found = [name for name, (count, _) in zip(names, sizes, strict=True) if count]
            where = (
                "on a side of every cut"
                if self._study.groups.ordered
                else "in every group or in the rest"
            )
            return f"only in {found[0]}" if len(found) == 1 else f"too rare {where}"
        problems = []
        for name, (count, documents) in zip(names, sizes, strict=True):
            if count == 0:
                return f"missing from {name}"
            if count < self._study.min_count:
                problems.append(f"too rare in {name}")
            elif documents < self._study.min_documents:
                problems.append(f"in too few documents of {name}")
        return " and ".join(problems)
