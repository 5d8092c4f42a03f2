"""The contexts and corpus lines behind a score."""

import re
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from functools import partial, reduce
from itertools import islice
from typing import TYPE_CHECKING, Any, TypeAlias

from .._base.options import whole
from .._base.results import KeywordLines, Table, Tables
from ..errors import UnknownWordError
from ..measures import PARTS, Measure, checked, is_distance, name_of
from ..text.concordance.search import literal
from ..text.corpus import Corpus, checked_corpus
from ..text.terms import Terms
from .row import Word

if TYPE_CHECKING:
    from ..models.thesaurus import Thesaurus
    from .space import Space

Evidence: TypeAlias = tuple[str, float, float, float | None]
Line: TypeAlias = tuple[str, str, str, str, str]
Quote: TypeAlias = tuple[str, str, str, str]

_COLUMNS = ("context", "narrower", "broader", "contribution")
# How many of the strongest shared contexts are looked up in the corpus.
_ILLUSTRATED = 3
# How many lines are read in search of one to quote.
_TRIED = 10
_LONGEST_GAP = 9
# Where two pieces of a line, with a newline between them, take no space.
_CLOSE = re.compile(r"(?:^|[(\[]|\b\w['\u2019])\n|\n[.,;:!?)\]]")
# Further than any two words of a sentence or a basket are apart.
_WHOLE_LINE = 1000


@dataclass(frozen=True, repr=False)
class Explanation(Tables):
    """Why two words get their score. It prints the first `k` rows of each table.

    The three tables of contexts hold `(context, narrower, broader, contribution)`: the weight in
    each word's row, and what the context adds to the measure named by `summed`.
    """

    narrower: str
    broader: str
    measure: str
    score: float
    parts: dict[str, float]
    """The scores of the simpler measures that this one is made of."""
    summed: str | None
    """What the contributions add up to: the measure if it is a sum, else its first part, if any."""
    shared: Table[Evidence]
    only_narrower: Table[Evidence]
    only_broader: Table[Evidence]
    lines: Table[Line] | None
    """Each word with the first shared contexts, in the corpus if one was given."""
    k: int = 10

    @property
    def contributions(self) -> dict[str, float]:
        """What each context adds, for those that add anything."""
        rows = (*self.shared, *self.only_narrower, *self.only_broader)
        return {context: added for context, _, _, added in rows if added}

    def to_dict(self) -> dict[str, Any]:
        """Everything, as plain data."""
        return {
            name: value.to_records() if isinstance(value, Table) else value
            for name, value in vars(self).items()
            if name != "k"
        }

    def _tables(self) -> Iterator[Table[Any]]:
        scores = {self.measure: self.score, **self.parts}
        yield Table(("measure", "score"), scores.items(), f"{self.narrower} -> {self.broader}")
        names = ("context", self.narrower, self.broader, f"adds to {self.summed}")
        for table in (self.shared, self.only_narrower, self.only_broader):
            # A column with nothing but zeros says nothing.
            used = [place for place in range(4) if any(row[place] for row in table)]
            rows = [tuple(row[place] for place in used) for row in table[: self.k]]
            if rows:
                title = table.title + (f", the first {self.k}" if len(table) > self.k else "")
                yield Table([names[place] for place in used], rows, title)
        if self.lines is not None:
            yield self.lines


def explain(
    space: "Space",
    narrower: Word,
    broader: Word,
    measure: Measure,
    k: int,
    corpus: Corpus | None,
    top: int | None,
) -> Explanation:
    """See `Space.explain`."""
    scores = {name_of(measure): space.score(narrower, broader, measure, top=top)}
    parts = PARTS[measure] if isinstance(measure, str) else ()
    summed = parts[0] if parts else None
    # Without a sum to show, any measure that sees the same cells will list them.
    listing = checked(summed, top) if summed else checked(_seeing_like(measure), None)
    found = space._scorer.explain(space._query(narrower), space._query(broader), listing)
    contexts = space.context_vocabulary.names([column for column, *_ in found])
    rows: list[Evidence] = [
        (context, u, v, added if summed else None)
        for context, (_, u, v, added) in zip(contexts, found, strict=True)
    ]
    scores |= {part: space.score(narrower, broader, part) for part in parts if part != measure}
    u, v = (space._as_row(word).word for word in (narrower, broader))
    return explanation_of(space, (u, v), scores, summed, rows, k, corpus, not is_distance(measure))


def explanation_of(
    space: "Space | Thesaurus",
    words: tuple[str, str],
    scores: dict[str, float],
    summed: str | None,
    rows: list[Evidence],
    k: int,
    corpus: Corpus | None,
    by_sum: bool = True,
) -> Explanation:
    """`scores` holds the measure and then its parts. A distance's contexts are not shown `by_sum`,
    since those that add most to it are the least alike."""

    def table(chosen: Iterable[Evidence], what: str) -> Table[Evidence]:
        order = sorted(chosen, key=lambda row: (-abs((by_sum and row[3]) or 0), -_strength(row)))
        return Table(_COLUMNS, order, f"{len(order):,} context{'s' * (len(order) != 1)} {what}")

    (u, v), ((measure, score), *parts) = words, scores.items()
    shared = table((row for row in rows if row[1] and row[2]), "shared")
    return Explanation(
        narrower=u,
        broader=v,
        measure=measure,
        score=score,
        parts=dict(parts),
        summed=summed,
        shared=shared,
        only_narrower=table((row for row in rows if not row[2]), f"of {u} only"),
        only_broader=table((row for row in rows if not row[1]), f"of {v} only"),
        lines=None if corpus is None else _lines(space, checked_corpus(corpus), words, shared),
        k=whole(k, "k"),
    )


def _seeing_like(measure: Measure) -> str:
    return "lin" if measure == "slqs" else "cosine"


def _strength(row: Evidence) -> float:
    """The smaller of the weights that the context has."""
    return min(abs(weight) for weight in row[1:3] if weight)


def _lines(
    space: "Space | Thesaurus", corpus: Corpus, words: tuple[str, str], shared: Table[Evidence]
) -> Table[Line]:
    settings = space.settings
    terms = Terms.from_settings(settings["terms"]) if "terms" in settings else None
    kind = settings.get("context", {"kind": "window", "left": 5, "right": 5})
    window = _WHOLE_LINE
    if kind["kind"] == "window" and not kind.get("close_gaps"):
        window = max(kind["left"], kind["right"])
    lines: list[Line] = []
    for context, *_ in shared[:_ILLUSTRATED]:
        near = _word_in(context, kind, space)
        place = _place(context, window) if kind.get("mark") else None
        for word in words:
            try:
                found = _quotes(corpus, word, near, place, window, terms)
            except UnknownWordError:
                continue
            # A word may have a context only as part of the other, as `dog` does in `hot dog bun`.
            apart = (line for line in found if not _is_inside(line, word, words))
            lines += [(context, *line) for line in islice(apart, 1)]
    return KeywordLines(("context", "left", "word", "right", "source"), lines, "in the corpus")


def _place(context: str, window: int) -> tuple[bool, str] | None:
    """Whether a marked context precedes its word, and the query for what stands between them."""
    mark = context.partition(":")[0]
    if mark[0] in "+-":
        return mark[0] == "-", "* " * (abs(int(mark)) - 1)
    gap = f"{{0,{min(window - 1, _LONGEST_GAP)}}} " * (window > 1)
    return (mark == "L", gap) if mark in ("L", "R") else None


def _quotes(
    corpus: Corpus,
    word: str,
    near: str,
    place: tuple[bool, str] | None,
    window: int,
    terms: Terms | None,
) -> list[Quote]:
    """The first lines that have `near` beside `word`, in its `place` if it has one."""
    search = partial(corpus.concordance, limit=_TRIED, first=True, terms=terms)
    if place is None:
        return [line[:4] for line in search(word, near=near, window=window)]
    # A thesaurus joins a context's forms with a bar.
    forms = "|".join(map(literal, near.split("|") if near.strip("|") else [near]))
    (precedes, gap), size = place, len(word.split())
    query = f"({forms}) {gap}{literal(word)}" if precedes else f"{literal(word)} {gap}({forms})"
    quotes = []
    for left, hit, right, source, _ in search(query):
        pieces = hit.split(" ")
        start = max(len(pieces) - size, 0) if precedes else 0
        left, right = _joined(left, *pieces[:start]), _joined(*pieces[start + size :], right)
        quotes.append((left, " ".join(pieces[start : start + size]), right, source))
    return quotes


def _joined(*pieces: str) -> str:
    """Pieces of a line, with no space inside a bracket, after an elision or before a stop."""
    return reduce(
        lambda text, piece: text + " " * (not _CLOSE.search(f"{text}\n{piece}")) + piece,
        filter(None, pieces),
        "",
    )


def _is_inside(line: Quote, word: str, words: Iterable[str]) -> bool:
    """Whether a line has `word` as a piece of a longer one of `words`."""
    left, _, right, _ = (part.casefold() for part in line)
    pieces = (f" {other} ".casefold().partition(f" {word} ".casefold()) for other in words)
    return any(
        found and (before or after) and f" {left}".endswith(before) and right.startswith(after[:-1])
        for before, found, after in pieces
    )


def _word_in(context: str, kind: dict[str, Any], space: Container[str]) -> str:
    """The word to look for near the target, without the marks that a context adds to it."""
    if kind.get("mark"):
        return context.split(":", 1)[-1]
    if kind["kind"] != "dependencies":
        return context
    pieces = re.split("[+:]", context)[::-1]
    forms = (form for piece in pieces for form in (piece, piece.rpartition("_")[0]))
    return next((form for form in forms if form in space), context)
