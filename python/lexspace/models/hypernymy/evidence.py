"""The evidence behind one pair's score."""

from dataclasses import dataclass
from typing import Any

from ... import _core
from ..._base.results import Table, shown
from ...errors import UnknownWordError
from ...text.concordance.search import counted
from ...text.corpus import Corpus
from ...text.terms import Terms
from . import answers

# How far apart the two words of a corpus line may be.
_NEAR = 10
_PARTS = ("stated", "support", "reverse", "generality", "inclusion", "commonness")
_OPTIONAL = ("sortal", "head", "inherited", "human")
_VERB_PARTS = ("arguments", "frames", "partners", "alternatives")
_MEANINGS = {
    "stated": "strength of the sentences that state this very pair",
    "support": "what patterns say for the pair, by all routes",
    "reverse": "the same for the reverse order, which lowers the score",
    "generality": "below 1 if the broader term is more often a member than a kind",
    "inclusion": "how far the narrower term's contexts are the broader's too",
    "commonness": "the broader term's share of the two terms' uses",
    "sortal": "above 1 if the broader noun names a kind, below 1 if a role",
    "head": "trust in the broader term as a shorter form of the narrower",
    "inherited": "the least score that follows from a shorter form",
    "human": "share of the narrower term's links that lead to people",
    "arguments": "subjects and objects that the verbs share, as a multiple of chance",
    "frames": "the same for the function words that follow them",
    "partners": "how far the verbs that it is listed with are shared",
    "alternatives": "how often 'or' joins the two, as it does opposites",
}
_ROUTES = {
    "stated": "sentences about the pair",
    "chain": "by a term in between",
    "similar": "by a similar word",
    "part": "by a part of the phrase",
}

Route = tuple[str, str | None, float]
Sentence = tuple[str, str, str, str]


@dataclass(frozen=True, repr=False)
class Evidence:
    """Why one term is, or is not, taken for a kind of another.

    Attributes:
        stated: The strength of the link between these very terms: ln(1 + its matches' weights).
        support: What patterns say for the pair, directly and by other terms.
        reverse: The same for the pair in reverse, which lowers the score.
        generality: Below 1 if patterns name the broader term more as a member than as a kind.
        inclusion: How far the narrower head's strongest contexts are the broader's too.
        commonness: The broader head's share of the two heads' occurrences.
        sortal: Above 1 if the broader noun plainly names a kind, and below 1 if it names a role.
        head: If the broader term is a shorter form of the narrower, how far that alone is trusted.
        inherited: If this is stated of a shorter form, the least score that follows from that.
        human: If the broader term is the text's noun for all human beings, the share of the
            narrower term's links that lead to nouns which take *who*.
        verbs: If the two are read as verbs, the parts that then make the score.
        matches: How many sentences state the pair.
        documents: How many documents those are in, if the model knows.
        routes: `(route, via, support)` for the largest parts of `support`. A route is `stated`,
            a `chain` through a term in between, through a `similar` word, or through a `part`
            of the phrase.
        sentences: `(narrower, broader, sentence, source)` for the pair and then for its routes.
        together: The corpus's first lines with both terms, if a corpus was given.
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
    sortal: float | None
    head: float | None
    inherited: float | None
    human: float | None
    verbs: dict[str, float] | None
    matches: int
    documents: int | None
    routes: Table[Route]
    sentences: Table[Sentence]
    together: Table[tuple[str, str]]
    lacking: list[str]

    def to_dict(self) -> dict[str, Any]:
        """Everything as plain data."""
        plain = {
            name: value.to_records() if isinstance(value, Table) else value
            for name, value in vars(self).items()
        }
        return {"measure": "hypernymy", **plain}

    def __repr__(self) -> str:
        facts = {name: getattr(self, name) for name in _PARTS} if self.verbs is None else self.verbs
        facts = facts | {name: getattr(self, name) for name in _OPTIONAL}
        parts = [(name, fact, _MEANINGS[name]) for name, fact in facts.items() if fact is not None]
        routes = [(*route, _ROUTES[route[0]]) for route in self.routes]
        quoted = [(f"{u} > {v}", f"{text} ({source})") for u, v, text, source in self.sentences]
        lines = [(f"{text} ({source})",) for text, source in self.together]
        tables = (
            Table(("narrower > broader", "sentence"), quoted),
            Table(("together",), lines),
            Table((*self.routes.columns, "meaning"), routes),
            Table(("part", "value", "meaning"), parts),
        )
        shown_tables = (str(table) for table in tables if table)
        return "\n\n".join([self._verdict(), *shown_tables, *self.lacking])

    def _verdict(self) -> str:
        line = f"hypernymy({self.narrower}, {self.broader}) = {self.score:.4f}"
        line += "" if self.verbs is None else ", as verbs"
        if not self.matches:
            return shown(f"{line}: stated in no sentence")
        line += f": stated in {counted(self.matches, 'sentence')}"
        return shown(f"{line} of {counted(self.documents, 'document')}" if self.documents else line)


def gather(
    core: _core.Hypernymy,
    typed: tuple[str, str],
    names: tuple[str, str],
    k: int,
    together: list[tuple[str, str]],
    lacking: list[str],
) -> Evidence:
    """The evidence for two terms, with `k` routes. They are scored as typed, capitals and all."""
    narrower, broader = names
    facts = answers.parts(core, *typed)
    parts = facts["parts"]
    verbs = {name: parts["verbs"][name] for name in _VERB_PARTS} if facts["as_verbs"] else None
    sortal = parts["broader"]["sortal"]
    routes = [] if verbs else core.routes(*typed)[:k]
    matches, documents, _ = core.quotes(narrower, broader)
    if parts["sisters"]:
        lacking = ["The two terms have the same head, which lowers the score.", *lacking]
    if facts["membership"] < 1 and not verbs:
        lacking = ["Most stated members of this kind are names, which lowers the score.", *lacking]
    if facts["ceiling"] == facts["score"]:
        lacking = ["The score is kept below that of the broader phrase's head.", *lacking]
    if not matches:
        grounds = {
            "the phrase's head": facts["form"],
            "nouns that take 'who'": parts["human"],
            "other words": routes,
            "inclusion": True,
        }
        rest = (
            "what the verbs are used with" if verbs else " and ".join(filter(grounds.get, grounds))
        )
        lacking = [f"No sentence states this pair: its score rests on {rest}.", *lacking]
    return Evidence(
        narrower,
        broader,
        facts["score"],
        **{name: parts[name] for name in _PARTS},
        sortal=None if verbs or sortal == 1 else sortal,
        head=facts["form"],
        inherited=parts["inherited"] or None,
        human=parts["human"],
        verbs=verbs,
        matches=matches,
        documents=documents,
        routes=Table(("route", "via", "support"), routes),
        sentences=Table(
            ("narrower", "broader", "sentence", "source"), quote(core, narrower, broader, routes)
        ),
        together=Table(("line", "source"), together),
        lacking=lacking,
    )


def quote(
    core: _core.Hypernymy, narrower: str, broader: str, routes: list[Route]
) -> list[Sentence]:
    """The sentences that state a pair, and then one for each step of its routes."""

    def stating(u: str, v: str) -> list[Sentence]:
        return [(u, v, sentence, source) for sentence, source in core.quotes(u, v)[2]]

    sentences = stating(narrower, broader)
    for route, via, _ in routes:
        if via is not None:
            sentences += stating(narrower, via)[: route == "chain"] + stating(via, broader)[:1]
    return list(dict.fromkeys(sentences))


def lines_with_both(
    corpus: Corpus, term: str, near: str, terms: Terms, limit: int
) -> list[tuple[str, str]]:
    """The first lines of a corpus in which two terms are close, with their sources."""
    try:
        hits = corpus.concordance(
            term, near=near, window=_NEAR, width=_NEAR, limit=limit, first=True, terms=terms
        )
    except UnknownWordError:
        return []  # Another corpus than the model's need not have both words.
    return [(" ".join(hit[:3]).strip(), hit[3]) for hit in hits]
