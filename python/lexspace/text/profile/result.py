"""A profile as a table, with its evidence, its figure and its page."""

import re
import warnings
from collections.abc import Iterable
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from ... import _core
from ..._base.figures import save_figure
from ..._base.options import Path, flag, several, whole
from ..._base.outputs import write_output
from ..._base.results import KeywordLines, Table
from ...errors import InputError, LimitError, UnknownWordError, UsageError, in_brief
from ..concordance.search import neighbourhood, search_options
from ..terms import Terms
from .axes import interval_text, rounded
from .groups import Step, divide
from .page import Origin, page
from .usage import Companion, Design, Quote, Usage

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from ..corpus import Corpus

MOST_ROWS = 100_000

# A comma that may be meant to separate terms, unlike those of `{0,3}` and `1,000`.
_LIST_COMMA = re.compile(r"(?<![\d{]),|,(?![\d}])")
_FIGURES = (
    "frequency", "per_million", "low", "high", "documents", "all_documents", "words", "copied",
)  # fmt: skip


class Profile(Table[tuple[Any, ...]]):
    """A row for each query and group. `Corpus.profile` makes one.

    The columns are `term`, `group`, `label`, `frequency`, `per_million`, its 95% interval `low` and
    `high`, the `documents` that have the term, `all_documents`, `words`, the hits that are
    `copied`, the `collocates` that set the group apart, and other `typical` ones.

    Attributes:
        by: The field that gives the groups.
        copies: How many documents repeat another of their group.
    """

    def __init__(
        self, usages: dict[str, list[Usage]], by: str, origin: Origin, design: Design, window: int
    ) -> None:
        self._usages, self._window, self._scope = usages, window, design.scope
        self.by, self.copies, self._origin = by, design.copies, origin
        figures = attrgetter(*_FIGURES)
        rows = [
            (
                query,
                usage.group.value,
                usage.group.label,
                *figures(usage),
                _listed(usage.distinctive),
                _listed(usage.typical),
            )
            for query, usage in self._each()
        ]
        title = f"by {by}: {self._scope}"
        super().__init__(
            ("term", "group", "label", *_FIGURES, "collocates", "typical"), rows, title
        )

    @property
    def collocates(self) -> Table[tuple[str, Any, str, str, int, float, float]]:
        """The evidence for each collocate that sets a group apart.

        `documents` have it near the term, where `expected` would if the groups were alike. `p` is
        the chance of that, multiplied by the number of tests. The title says which documents count
        as one. `phrase` has the words that it usually stands in.
        """
        rows = [
            (query, usage.group.value, *found[:5])
            for query, usage in self._each()
            for found in usage.distinctive
        ]
        columns = "term", "group", "collocate", "phrase", "documents", "expected", "p"
        return Table(columns, rows, p_values=["p"])

    @property
    def lines(self) -> Table[tuple[Any, ...]]:
        """Lines of each term in each group, drawn at random."""
        rows = [
            (query, usage.group.value, *line)
            for query, usage in self._each()
            for line in usage.lines
        ]
        return KeywordLines(("term", "group", *Quote._fields), rows)

    def plot(self, path: Path | None = None, *, force: bool = False) -> "Figure":
        """A figure with a panel for each term, also saved to any `path` (PDF, SVG or PNG)."""
        from ...plot.profile import profile_figure

        figure = profile_figure(self._usages, self.by)
        save_figure(figure, path, force)
        return figure

    def to_html(self, path: Path | None = None, *, force: bool = False) -> str:
        """A page that needs no other file and no network, also written to any `path`."""
        text = page(self._usages, self.by, self._origin, self._scope, self._window)
        if path is not None:
            write_output(path, text.encode(), force)
        return text

    def __str__(self) -> str:
        return str(self._readable())

    def _repr_html_(self) -> str:
        return self._readable()._repr_html_()

    def _readable(self) -> Table[Any]:
        def right_aligned(name: str, cells: list[str]) -> list[str]:
            width = max(map(len, [name, *cells]))
            return [cell.rjust(width) for cell in [name, *cells]]

        rows = self.to_records()
        has_many_copies = any(100 * row["copied"] > row["frequency"] for row in rows)
        columns = [
            ["term", *self.column("term")],
            [self.by, *self.column("label")],
            *(
                right_aligned(name, [f"{row[name]:,}" for row in rows])
                for name in ["frequency", *["copied"] * has_many_copies]
            ),
            right_aligned("per million", [rounded(row["per_million"]) for row in rows]),
            right_aligned("95% interval", [interval_text(row["low"], row["high"]) for row in rows]),
            right_aligned(
                "documents", [f"{row['documents']:,} of {row['all_documents']:,}" for row in rows]
            ),
            self._company(),
        ]
        names, *cells = zip(*columns, strict=True)
        return Table(names, cells, self.title)

    def _company(self) -> list[str]:
        """The printed column of collocates, under a heading that says what kind they are."""
        sure, typical = self.column("collocates"), self.column("typical")
        if not any(sure):
            if any(typical):
                return ["typical collocates (none sets a group apart)", *typical]
            return ["collocates (none is in three independent documents)", *typical]
        cells = (
            f"{own} ({others})".lstrip() if others else own
            for own, others in zip(sure, typical, strict=True)
        )
        return ["collocates that set it apart (and other typical ones)", *cells]

    def _each(self) -> Iterable[tuple[str, Usage]]:
        return ((query, usage) for query, usages in self._usages.items() for usage in usages)


def _listed(companions: Iterable[Companion]) -> str:
    phrases = (companion.phrase for companion in companions)
    return ", ".join(f'"{phrase}"' if "," in phrase else phrase for phrase in phrases)


def _hits(corpus: "Corpus", searches: dict[str, "_core.SearchOptions"]) -> dict[str, _core.Hits]:
    """Each query's hits. One that finds nothing is reported, but does not stop the others."""
    hits, unknown = {}, {}
    for query, search in searches.items():
        try:
            hits[query] = _core.Hits(corpus._core, search, None)
        except UnknownWordError as error:
            unknown[query] = error
        if _LIST_COMMA.search(query) and not hits.get(query):
            raise InputError(
                f"{query!r} has no hits, as a comma is searched for like a word: give each term "
                "by itself, or join alternatives with |"
            )
    if not hits:
        raise next(iter(unknown.values()))
    for query in searches:
        if query in unknown:
            warnings.warn(f"left out {query!r}: {unknown[query]}", stacklevel=4)
        elif not hits[query]:
            warnings.warn(f"{query!r} has no hits", stacklevel=4)
    return hits


def profile(
    corpus: "Corpus",
    queries: str | Iterable[str],
    by: str,
    *,
    step: Step,
    ordered: bool | None,
    window: int,
    within: str,
    k: int,
    lines: int,
    seed: int,
    deduplicate: bool,
    unit: str | None,
    terms: Terms | None,
) -> Profile:
    """The work of `Corpus.profile`."""
    if not isinstance(by, str):
        raise UsageError(
            f"by= takes one field, not {in_brief(by)}: select by the other, and profile each"
        )
    queries = [queries] if isinstance(queries, str) else list(several(queries, "queries"))
    if not queries:
        raise InputError("give at least one word or phrase to profile")
    searches = {query: search_options(corpus, query, terms, within) for query in queries}
    sizes = whole(k, "k", 0), whole(lines, "lines", 0), whole(seed, "seed", 0)
    groups, membership = divide(by, corpus._metadata.column(by), step, ordered)
    if len(groups) * len(searches) > MOST_ROWS:
        raise LimitError(
            f"a profile has at most {MOST_ROWS:,} rows, but {by!r} gives {len(groups):,} groups "
            "for each term: choose a longer step, or select some documents"
        )
    hits = _hits(corpus, searches)
    settings = searches[queries[0]]["terms"]
    around = neighbourhood(corpus, settings, window)
    design = Design(corpus, settings, groups, membership, flag(deduplicate, "deduplicate"), unit)
    usages = {
        query: design.usages(searches[query], found, around, *sizes)
        for query, found in hits.items()
    }
    return Profile(usages, by, Origin.of(corpus), design, window)
