"""A hierarchy of terms."""

import os
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from ..._base.options import Path
from ..._base.outputs import write_output
from ..._base.results import Table, shown
from .skos import DEFAULT_BASE, check_name, to_turtle


class Edge(NamedTuple):
    """That one term is a kind of another, and why."""

    narrower: str
    broader: str
    score: float
    evidence: str
    """`stated`, `head` or `inferred`. A guess from the rest of the list is `wording` if the two
    terms share a stem, and otherwise `context`."""
    sentences: int
    documents: int | None
    example: str | None
    """The best sentence that states it, or one that it is inferred from."""
    source: str | None

    def describe(self) -> str:
        """The score and the evidence, in a few words."""
        if self.evidence != "stated":
            return f"{self.score:.2f}, {self.evidence}"
        counts = {"sentence": self.sentences, "document": self.documents}
        counted = (f"{n:,} {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n)
        return f"{self.score:.2f}, {' in '.join(counted)}"


class Taxonomy:
    """Terms in trees: each has at most one broader term, so no edge is circular or redundant.

    Attributes:
        terms: All the terms.
        edges: A row for each term that has a broader one, in the order of the printed tree.
        roots: The terms at the top of the trees, the largest tree first.
        unplaced: The terms that are in no edge.
    """

    def __init__(self, terms: Iterable[str], edges: Iterable[Edge]) -> None:
        self.terms = list(terms)
        self._above = {edge.narrower: edge for edge in edges}
        self._below: dict[str, list[str]] = {term: [] for term in self.terms}
        for edge in self._above.values():
            self._below[edge.broader].append(edge.narrower)
        tops = [term for term in self.terms if term not in self._above]
        self.roots = [term for term in tops if self._below[term]]
        self.unplaced = [term for term in tops if not self._below[term]]

        sizes = dict.fromkeys(self.terms, 1)
        for _, term in reversed(list(self.walk())):
            if term in self._above:
                sizes[self._above[term].broader] += sizes[term]
        self.roots.sort(key=lambda term: -sizes[term])
        for kinds in self._below.values():
            kinds.sort(key=lambda term: (-sizes[term], -self._above[term].score))
        rows = (self._above[term] for depth, term in self.walk() if depth)
        self.edges = Table(Edge._fields, rows)

    def walk(self) -> Iterator[tuple[int, str]]:
        """`(depth, term)` for each term in a tree, parents first. A root has depth 0."""
        waiting = [(0, root) for root in reversed(self.roots)]
        while waiting:
            depth, term = waiting.pop()
            yield depth, term
            waiting += [(depth + 1, kind) for kind in reversed(self._below[term])]

    def to_skos(
        self,
        path: Path | None = None,
        *,
        base: str = DEFAULT_BASE,
        language: str | None = None,
        force: bool = False,
    ) -> str:
        """SKOS in Turtle, which is also written to `path` if there is one.

        Args:
            base: What each concept's address starts with.
            language: A tag such as `"en"` for the labels.
            force: Whether to replace a file that exists.
        """
        notes = {edge.narrower: (edge.broader, _note(edge)) for edge in self.edges}
        turtle = to_turtle(self.terms, notes, base, language)
        if path is not None:
            check_name(path)
            write_output(path, turtle.encode(), force)
        return turtle

    def to_dict(self) -> dict[str, Any]:
        """Everything as plain data."""
        return {"edges": self.edges.to_records(), "roots": self.roots, "unplaced": self.unplaced}

    def __repr__(self) -> str:
        lines, stems = [], [""]
        for depth, term in self.walk():
            if depth == 0:
                lines.append(shown(term))
                continue
            edge = self._above[term]
            branch, stem = (
                ("└─ ", "   ") if term == self._below[edge.broader][-1] else ("├─ ", "│  ")
            )
            lines.append(f"{stems[depth - 1]}{branch}{shown(term)}  ({edge.describe()})")
            stems[depth:] = [stems[depth - 1] + stem]
        if self.unplaced:
            comma = "; " if any(", " in term for term in self.unplaced) else ", "
            lines.append(f"Not placed, for lack of evidence: {shown(comma.join(self.unplaced))}")
        return "\n".join(lines)


def _note(edge: Edge) -> str:
    """The evidence for an edge. It names no folder, since SKOS is made to be published."""
    example = f" {edge.example} ({os.path.basename(edge.source or '')})" if edge.example else ""
    return f"A kind of {edge.broader} ({edge.describe()}).{example}"
