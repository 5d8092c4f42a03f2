"""The evidence behind one pair's score."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ..._base.results import Table
from ...errors import UnknownWordError
from ...text.corpus import Corpus
from ...text.terms import Terms

if TYPE_CHECKING:
    from .model import Hypernymy

# How far apart a line's two words may be.
_NEAR = 10
_PARTS = ("stated", "support", "reverse", "generality", "inclusion", "commonness")


@dataclass(frozen=True, repr=False)
class Evidence:
    """Why one word is, or is not, taken for a kind of another.

    Attributes:
        stated: The strength of the link between these very words: ln(1 + its matches' weights).
        support: What patterns say for the pair, directly and by other words.
        reverse: The same for the pair in reverse, which lowers the score.
        generality: Below 1 if patterns name the broader word more as a member than as a kind.
        inclusion: How far the narrower word's strongest contexts are the broader's too.
        commonness: The broader word's share of the two words' occurrences.
        matches: How often a pattern links these very words.
        routes: `(route, via, support)` for the largest parts of `support`. A route is `stated`,
            a `chain` through a word in between, or through a `similar` word.
        sentences: `(narrower, broader, sentence, source)` for the pair and then for its routes.
        together: The corpus's first lines with both words, if a corpus was given.
        lacking: The evidence that is missing, in plain sentences.
    """

    narrower: str
    broader: str
    score: float
    stated: float
    support: float
    reverse: float
    generality: float
    inclusion: float
    commonness: float
    matches: int
    routes: Table[tuple[str, str | None, float]]
    sentences: Table[tuple[str, str, str, str]]
    together: Table[tuple[str, str]]
    lacking: list[str]

    def to_dict(self) -> dict[str, Any]:
        """Everything as plain data."""
        plain = {
            k: it.to_records() if isinstance(it, Table) else it for k, it in vars(self).items()
        }
        return {"measure": "hypernymy", **plain}

    def __repr__(self) -> str:
        facts = [(name, getattr(self, name)) for name in _PARTS]
        title = f"hypernymy({self.narrower}, {self.broader}) = {self.score:.4f}"
        parts = Table(("part", "value"), [*facts, ("matches", self.matches)], title)
        quoted = [(f"{u} > {v}", f"{text} ({source})") for u, v, text, source in self.sentences]
        lines = [(f"{text} ({source})",) for text, source in self.together]
        tables = (
            parts,
            self.routes,
            Table(("link", "sentence"), quoted),
            Table(("together",), lines),
        )
        return "\n\n".join([*(str(table) for table in tables if table), *self.lacking])


def gather(
    model: "Hypernymy", narrower: str, broader: str, k: int, corpus: Corpus | None
) -> Evidence:
    """The evidence for a pair."""
    u, v = model.vocabulary.ids([narrower, broader]).tolist()
    facts = json.loads(model._core.explain([u, v]))

    def name(word: int) -> str:
        return model.vocabulary.names([word])[0]

    def quotes(*link: int) -> list[tuple[str, str, str, str]]:
        return [(name(link[0]), name(link[1]), *it) for it in model._core.quotes(link)[1]]

    routes, sentences = [], quotes(u, v)
    for route, support in facts["routes"][:k]:
        via = route.get("via")
        routes.append((route["kind"], None if via is None else name(via), support))
        if via is not None:
            sentences += quotes(u, via)[: route["kind"] == "chain"] + quotes(via, v)[:1]
    matches = model._core.quotes([u, v])[0]
    rest = "other words and inclusion" if routes else "inclusion alone"
    unstated = [] if matches else [f"No sentence states this pair: its score rests on {rest}."]
    lines = (
        [] if corpus is None else _together(corpus, name(u), name(v), model._settings["terms"], k)
    )
    return Evidence(
        name(u),
        name(v),
        facts["score"],
        **facts["parts"],
        matches=matches,
        routes=Table(("route", "via", "support"), routes),
        sentences=Table(("narrower", "broader", "sentence", "source"), dict.fromkeys(sentences)),
        together=Table(("line", "source"), lines),
        lacking=unstated + model.lacking,
    )


def _together(
    corpus: Corpus, word: str, near: str, terms: dict[str, Any], k: int
) -> list[tuple[str, str]]:
    try:
        hits = corpus.concordance(
            word,
            near=near,
            window=_NEAR,
            width=_NEAR,
            limit=k,
            first=True,
            terms=Terms.from_settings(terms),
        )
    except UnknownWordError:
        return []  # Another corpus than the model's need not have both words.
    return [(" ".join(hit[:3]).strip(), hit[3]) for hit in hits]
