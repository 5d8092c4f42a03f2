"""From a model's answers to a hierarchy."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence

from ... import _core
from ...errors import LimitError
from .accidents import without_accidents
from .answers import Found, parts, read, search
from .evidence import quote
from .taxonomy import Edge, Taxonomy

# Every term is compared with every other.
_MOST_TERMS = 10_000
# How many broader terms are weighed for each term.
_CHOICES = 8
# A term moves down to a nearer parent that has at least this share of its best parent's score.
_NEARER = 0.5
# So it does to a shorter form of itself that has this score, such as "genetic disease".
_FORM = 0.5
# The model reads words alone, but C++ is not C, nor a CD4+ cell a CD4- cell. It also passes over
# abbreviations in brackets, and "types of".
_SIGN = re.compile(r"\([^()]*?(?=s?\))|\bof\b|[^\w\s.,'\u2019-]|-(?!\w)")


def distinct(core: _core.Hypernymy, terms: Sequence[str], by_signs: bool = False) -> list[str]:
    """The terms, without those that repeat an earlier one in another spelling or number."""
    first: dict[tuple[str, ...], str] = {}
    for key, term in zip(read(core, terms).keys(), terms, strict=True):
        words = key.replace("-", " ") or term
        first.setdefault((words, *(_SIGN.findall(term.casefold()) if by_signs else ())), term)
    return list(first.values())


def check_size(terms: int) -> None:
    if terms > _MOST_TERMS:
        raise LimitError(
            f"a taxonomy is limited to {_MOST_TERMS:,} terms, not {terms:,}: "
            "arrange one field at a time"
        )


def arrange(
    core: _core.Hypernymy,
    given: Sequence[str],
    root: str | None,
    min_score: float | None,
    groups: Container[str] = (),
) -> Taxonomy:
    """Give each of some distinct terms its nearest likely parent among the others.

    With `min_score`, the scores alone decide. Without it, the terms are taken to belong together,
    so that the list as a whole is evidence too. `groups` are the terms that were added as parents.
    """
    check_size(len(given))
    # Ties go to the earlier term, and must not depend on the order of the list.
    terms = sorted(given)
    if min_score is None:
        # These load SciPy, which the other queries do without.
        from .offers import gather_offers
        from .weighing import chances, likeliest

        offers = gather_offers(core, terms)
        choices = likeliest(terms, offers, chances(offers), core.min_score())
    else:
        listed = read(core, terms)
        answers = search(core, listed, "narrower", _CHOICES, min_score, listed, {})
        answers = without_accidents(core, listed, answers)
        choices = [(term, row) for term, rows in enumerate(answers) for row in rows]
        choices.sort(key=lambda choice: -choice[1].score)

    def may_go_below(term: str, row: Found) -> bool:
        # One stray sentence about an added parent would misplace all its kinds.
        is_thin = term in groups and row.sentences < 2
        return term != root and (not is_thin or parts(core, term, terms[row.place])["form"])

    choices = [(term, row) for term, row in choices if may_go_below(terms[term], row)]
    parents = choose_parents(choices)
    if min_score is not None:
        parents = moved_down(parents, choices)
    edges = (_edge(core, terms[term], terms[row.place], row) for term, row in parents.items())
    return Taxonomy(given, edges)


def choose_parents(choices: Sequence[tuple[int, Found]]) -> dict[int, Found]:
    """For each term, the first of its choices that does not put it below itself."""
    parents: dict[int, Found] = {}
    for term, row in choices:
        if term not in parents and term not in _lineage(parents, row.place):
            parents[term] = row
    return parents


def moved_down(best: Mapping[int, Found], choices: Sequence[tuple[int, Found]]) -> dict[int, Found]:
    """A poodle is surely an animal, but belongs under dog if dog is under animal."""
    parents = dict(best)
    for term, row in choices:
        if term not in parents:
            continue
        if row.evidence == "inferred" and parents[term].evidence != "inferred":
            continue
        if row.score >= (_FORM if row.evidence == "head" else _NEARER * best[term].score):
            above = list(_lineage(parents, row.place))
            if parents[term].place in above[1:] and term not in above:
                parents[term] = row
    return parents


def _lineage(parents: Mapping[int, Found], term: int) -> Iterator[int]:
    yield term
    while term in parents:
        yield (term := parents[term].place)


def _edge(core: _core.Hypernymy, narrower: str, broader: str, row: Found) -> Edge:
    routes = core.routes(narrower, broader)[:3] if row.evidence == "inferred" else []
    quoted = quote(core, narrower, broader, routes) if routes or row.sentences else []
    example, source = quoted[0][2:] if quoted else (None, None)
    return Edge(
        narrower, broader, row.score, row.evidence, row.sentences, row.documents, example, source
    )
