"""From a model's answers to a hierarchy."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from ... import _core
from .answers import Found, read, search
from .evidence import quote
from .taxonomy import Edge, Taxonomy
from .wording import LONG_HEAD, Wording, with_compounds

# How many broader terms are weighed for each term.
_CHOICES = 8
# A term moves down to a nearer parent that has at least this share of its best parent's score.
_NEARER = 0.5
# So it does to a shorter form of itself that has this score, such as "genetic disease".
_FORM = 0.5
# A list is one field's if this share of its terms have a likely parent in it.
_ONE_FIELD = 1 / 3
# An edge in such a list needs only this score.
_IN_FIELD = 0.07
# Inference seldom finds the nearest parent there, so its score is multiplied by this.
_INFERRED = 0.2
# One sentence may be an accident, and its score is multiplied by this.
_SAID_ONCE = 0.6
# With this many branches below it, a parent's score counts half.
_BRANCHES = 20
# An edge with this score is worth having, however far up it leads.
_SURE = 0.6
# The model reads words alone, but C++ is not C, nor a CD4+ cell a CD4- cell.
_SIGN = re.compile(r"[^\w\s.,'\u2019-]|-(?!\w)")


def distinct(core: _core.Hypernymy, terms: Sequence[str], by_signs: bool = False) -> list[str]:
    """The terms, without those that repeat an earlier one in another spelling or number."""
    first: dict[tuple[str, ...], str] = {}
    for key, term in zip(read(core, terms).keys(), terms, strict=True):
        first.setdefault((key or term, *(_SIGN.findall(term) if by_signs else ())), term)
    return list(first.values())


def arrange(
    core: _core.Hypernymy, terms: Sequence[str], root: str | None, min_score: float | None
) -> Taxonomy:
    """Give each of some distinct terms its nearest likely parent among the others.

    Without `min_score`, a list that is largely placed is taken for one field's terms. The rest
    then probably have their parents in it too, so that less evidence will do.
    """
    listed, likely = read(core, terms), core.min_score()
    lowest = _IN_FIELD if min_score is None else min_score
    choices = search(core, listed, "narrower", _CHOICES, lowest, listed, {})
    keys = listed.keys()
    choices = with_compounds(choices, keys)
    if root is not None:
        choices[terms.index(root)] = []
    parents = choose_parents(choices, likely if min_score is None else min_score)
    if min_score is None and len(parents) >= _ONE_FIELD * len(terms):
        choices = _keeping_trees_apart(choices, parents, likely)
        choices = [[row for row in rows if not _is_overruled(row, likely)] for rows in choices]
        parents = choose_parents(choices, _IN_FIELD, _branches(parents))
        last_words = read(core, [key.rpartition(" ")[2] for key in keys])
        wording = Wording(keys, last_words.known(), parents)
        for term, rows in enumerate(choices):
            if term not in parents and terms[term] != root:
                # A distant parent that the text states is better than none.
                stated = (row for row in rows if row.evidence == "stated" and row.score >= likely)
                _adopt(parents, term, chain(wording.suggest(term), stated))
    edges = (_edge(core, terms[term], terms[row.place], row) for term, row in parents.items())
    return Taxonomy(terms, edges)


def choose_parents(
    choices: Sequence[Sequence[Found]], least: float, branches: Mapping[int, int] | None = None
) -> dict[int, Found]:
    """One of each term's choices, the surest first, such that no term comes to be below itself.

    A term with many `branches` below it is an ancestor of most, and so seldom the nearest.
    """

    def merit(row: Found) -> float:
        if branches is None or row.evidence == "head":
            return row.score
        trust = _INFERRED if row.evidence == "inferred" else _SAID_ONCE if row.sentences == 1 else 1
        return trust * row.score / (1 + (branches.get(row.place, 0) / _BRANCHES) ** 4)

    parents: dict[int, Found] = {}
    offers = [
        (term, row)
        for term, rows in enumerate(choices)
        for row in rows
        if merit(row) >= least or row.score >= max(least, _SURE)
    ]
    offers.sort(key=lambda offer: -merit(offer[1]))
    for term, row in offers:
        if term not in parents:
            _adopt(parents, term, [row])
    # A poodle is surely an animal, but belongs under dog if dog is under animal.
    best = {term: merit(row) for term, row in parents.items()}
    for term, row in offers:
        if term not in parents or (parents[term].evidence, row.evidence) == ("head", "inferred"):
            continue
        if row.score >= _FORM if row.evidence == "head" else merit(row) >= _NEARER * best[term]:
            above = list(_lineage(parents, row.place))
            if parents[term].place in above[1:] and term not in above:
                parents[term] = row
    return parents


def _is_overruled(row: Found, likely: float) -> bool:
    """Whether the text speaks against a term's short ending, as for "selfish" and "fish"."""
    return row.evidence == "head" and row.score < likely and len(row.name) < LONG_HEAD


def _keeping_trees_apart(
    choices: Sequence[Sequence[Found]], parents: Mapping[int, Found], likely: float
) -> list[list[Found]]:
    """Without the unlikely choices that would hang one whole tree on another's top.

    "Plants and other animals" is written now and then, and would misplace every plant.
    """
    kinds = Counter(row.place for row in parents.values())
    tops = {term for term, count in kinds.items() if count > 1 and term not in parents}
    return [
        [row for row in rows if row.score >= likely or not {term, row.place} <= tops]
        for term, rows in enumerate(choices)
    ]


def _adopt(parents: dict[int, Found], term: int, rows: Iterable[Found]) -> None:
    """Give a term the first of these parents that is not below it."""
    for row in rows:
        if term not in _lineage(parents, row.place):
            parents[term] = row
            return


def _lineage(parents: Mapping[int, Found], term: int) -> Iterator[int]:
    yield term
    while term in parents:
        yield (term := parents[term].place)


def _branches(parents: Mapping[int, Found]) -> Counter[int]:
    """For each term, how many terms below it have kinds of their own."""
    groups = {row.place for row in parents.values()}
    return Counter(above for group in groups for above in list(_lineage(parents, group))[1:])


def _edge(core: _core.Hypernymy, narrower: str, broader: str, row: Found) -> Edge:
    routes = core.routes(narrower, broader)[:3] if row.evidence == "inferred" else []
    quoted = quote(core, narrower, broader, routes) if routes or row.sentences else []
    example, source = quoted[0][2:] if quoted else (None, None)
    return Edge(
        narrower, broader, row.score, row.evidence, row.sentences, row.documents, example, source
    )
