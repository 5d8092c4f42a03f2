"""The possible parents of each term of a list, with the clues to which is the nearest."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array, csr_array, diags_array

from ... import _core
from .accidents import without_accidents
from .analogous import by_parts
from .answers import WEAK, Found, read, search
from .company import Company
from .headings import fitting_parts, under_headings
from .wording import Wording

# How many parents are offered to a term for their scores, and how many for each other reason.
_SCORED = 12
_GUESSED = 8
# A term with this many kinds is a group.
_GROUP = 2
# So many of the largest groups are offered to every term.
_LARGEST = 20
# An answer with a lower score is not offered at all.
_FAINT = 0.01
# Two phrases need this score from their parts.
_BY_PARTS = 0.1
# Inference does not move a term away from a head with this score.
_SURE_HEAD = 0.5
# A heading displaces the parents that have less than this share of its score.
_CLEARLY = 0.9
# With links this strong, a term gets no guess: the text would have said if it were so.
_WELL_DESCRIBED = 10
# With links this strong, it is not offered a doubtful head.
_OVERRULING = 2
# A term that fewer passages mention is rare.
_RARE = 20
# Weak evidence is used only if this share of the terms are rare, and of the others have a parent.
_SOME = 0.1
# A shorter or a longer list is weighed as if it had this many terms.
_SHORTEST_AND_LONGEST = (30, 300)

Floats = NDArray[np.float64]
Places = NDArray[np.intp]
Matrix = csr_array


@dataclass(frozen=True)
class Offers:
    """Pairs of places in a list of `size` terms. Each array has an entry for each pair.

    Attributes:
        rows: The model's answer for the pair, if it has one.
        guessed: Whether nothing but the rest of the list, or weak inference, speaks for it.
        clues: What speaks for it or against it, by the names that have weights.
    """

    size: int
    narrower: Places
    broader: Places
    rows: list[Found | None]
    guessed: NDArray[np.bool_]
    clues: dict[str, Floats]

    def matrix(self, values: Floats) -> Matrix:
        return csr_array((values, (self.narrower, self.broader)), (self.size, self.size))

    def pick(self, matrix: Matrix) -> Floats:
        """Each pair's cell of a matrix."""
        if not self.rows:
            return np.zeros(0)
        matrix.sort_indices()
        return np.asarray(matrix[self.narrower, self.broader], dtype=np.float64).ravel()


def gather_offers(core: _core.Hypernymy, terms: Sequence[str]) -> Offers:
    """The model's best answers among the terms, and guesses from their wording and passages."""
    listed = _List(core, terms)
    if listed.invites_guesses():
        evidenced = {pair for pair in listed.found if listed.is_evidenced(*pair)}
        guesses = {pair for pair in listed.guesses() if listed.may_guess(*pair)} | listed.compounds
    else:
        evidenced, guesses = listed.likely_pairs(), set()
    offered = evidenced | guesses
    offered -= listed.outside_headings(offered)
    pairs = sorted(pair for pair in offered if listed.keeps_heads(*pair))
    narrower, broader = np.array(pairs, dtype=np.intp).reshape(-1, 2).T.copy()
    rows = [listed.found.get(pair) for pair in pairs]
    guessed = np.array([pair not in evidenced for pair in pairs], dtype=bool)
    offers = Offers(len(terms), narrower, broader, rows, guessed, {})
    return replace(offers, clues=listed.clues(offers))


class _List:
    """What the text shows of some terms, which are given by their places."""

    def __init__(self, core: _core.Hypernymy, terms: Sequence[str]) -> None:
        self._core, self._likely = core, core.min_score()
        self._listed = listed = read(core, terms)
        keys = listed.keys()
        heads = [key.rpartition(" ")[2] for key in keys]
        as_member, as_kind = _strengths(core, heads)
        self._wording = Wording(keys, as_kind >= as_member)
        answers = search(core, listed, "narrower", _SCORED, _FAINT, listed, {})
        answers = [fitting_parts(core, *own) for own in zip(terms, answers, strict=True)]
        self.found = {(term, row.place): row for term, rows in enumerate(answers) for row in rows}
        self._by_parts = {
            (term, row.place): row for term, row in by_parts(core, keys, _SCORED, _BY_PARTS)
        }
        self._headed = {
            (term, row.place): row for term, row in under_headings(core, terms, listed, _SCORED)
        }
        self._by_parts |= self._headed
        for pair, row in self._by_parts.items():
            own = self.found.get(pair)
            if own is None or (own.evidence == "inferred" and own.score < row.score):
                self.found[pair] = row
        self._heads = {
            term: row.place
            for term, rows in enumerate(answers)
            for row in reversed(rows)
            if row.evidence != "inferred"
            and row.score >= _SURE_HEAD
            and self._wording.contains(term, row.place)
        }
        self._answers = answers
        self._has_stated_parent = [
            any(row.evidence == "stated" and row.score >= self._likely for row in rows)
            for rows in answers
        ]
        self._kinds = _count_kinds(answers, self._likely)
        self._described, _ = _strengths(core, terms)
        self._last_known = read(core, heads).known()
        self._company = Company(core, listed)
        self.compounds = {
            (term, ending)
            for term, ending in enumerate(core.endings(listed))
            if ending is not None and self._is_obscure(term)
        }

    def _is_obscure(self, term: int) -> bool:
        """Whether the text says too little of a term to overrule its letters, as in *seahorse*."""
        is_rare = self._company.mentions[term] < _RARE and self._described[term] < _OVERRULING
        return is_rare and not self._has_stated_parent[term]

    def invites_guesses(self) -> bool:
        """Whether the list looks like a hierarchy that the text is too thin to show.

        If nearly all terms are common, the text would have said what is so. If hardly any of the
        common ones has a parent, heads aside, they only share a topic, as key terms do.
        """
        common = np.flatnonzero(self._company.mentions >= _RARE).tolist()
        placed = sum(
            any(
                row.score >= self._likely and not self._wording.ends_in(term, row.place)
                for row in self._answers[term]
            )
            for term in common
        )
        # The constants keep a few terms from deciding.
        size = len(self._answers)
        return min((size - len(common)) / (size + 10), (placed + 1) / (len(common) + 4)) >= _SOME

    def likely_pairs(self) -> set[tuple[int, int]]:
        """The likely answers, without accidents. Inference counts only where there is no other."""
        answers = without_accidents(self._core, self._listed, self._answers)
        likely = {
            (term, row.place): row
            for term, rows in enumerate(answers)
            for row in rows
            if row.score >= self._likely
        }
        firm = {pair for pair, row in likely.items() if row.evidence != "inferred"}
        firm.update(self._headed)
        settled = {term for term, _ in firm}
        return firm | {pair for pair in likely if pair[0] not in settled}

    def is_evidenced(self, term: int, parent: int) -> bool:
        """Whether one of the model's answers is likely, or weak but stated or a head."""
        row = self.found[term, parent]
        if row.score >= self._likely or (term, parent) in self._by_parts:
            return True
        reverse = self.found.get((parent, term))
        if reverse is not None and reverse.score > row.score:
            return False
        # A doubtful head gives way to what the term is stated to be: a sea lion is no lion.
        if row.evidence == "head":
            return row.score >= WEAK and self._described[term] < _OVERRULING
        # "Plants and other animals" is written now and then, and would misplace every plant.
        is_top = self._kinds[term] >= _GROUP and self._described[term] >= _WELL_DESCRIBED
        return row.evidence == "stated" and row.score >= WEAK and not is_top

    def keeps_heads(self, term: int, parent: int) -> bool:
        """False if a head would go under its own phrase, or a phrase leave its head unstated."""
        wording, row = self._wording, self.found.get((term, parent))
        if parent in self._heads and wording.ends_in(parent, term):
            return False
        is_inferred = row is None or row.evidence == "inferred"
        head = self._heads.get(term)
        return head is None or not is_inferred or wording.ends_in(parent, head)

    def outside_headings(self, offered: set[tuple[int, int]]) -> set[tuple[int, int]]:
        """The offers that would take a term away from a heading with a clearly higher score.

        A heading's edge is inferred only in name, and would lose to any that is stated.
        """
        headings: dict[int, Found] = {}
        for (term, _), row in sorted(self._headed.items(), key=lambda item: item[1].score):
            if (term, row.place) in offered and self.keeps_heads(term, row.place):
                headings[term] = row
        return {
            (term, parent)
            for term, parent in offered & self.found.keys()
            if (heading := headings.get(term))
            and self.found[term, parent].score < _CLEARLY * heading.score
            and not self._wording.ends_in(term, parent)
            and (parent, heading.place) not in self._headed
        }

    def guesses(self) -> set[tuple[int, int]]:
        """The parents that the list suggests. Each is a group or a topic."""
        is_group, wording = self._kinds >= _GROUP, self._wording
        largest = np.argsort(-self._kinds, kind="stable")[: min(_LARGEST, is_group.sum())]
        pairs = {pair for pair in self.found if is_group[pair[1]]}
        pairs.update(product(range(len(is_group)), largest.tolist()))
        groups = csr_array(diags_array(1.0 * is_group))
        for matrix in (wording.repeated_of(groups), wording.topical):
            pairs.update(_best_cells(_off_diagonal(matrix)))
        return pairs.union(self._company.closest(np.flatnonzero(is_group), _GUESSED))

    def may_guess(self, term: int, parent: int) -> bool:
        """Whether the model has left the pair open."""
        wording = self._wording
        if (parent, term) in self.found and self.is_evidenced(parent, term):
            return False
        # It has judged a term by its last word, if it knows that: a tree house is no tree.
        is_judged = wording.contains(term, parent) and self._last_known[term]
        is_judged = is_judged or wording.ends_in(term, parent) or wording.contains(parent, term)
        # An oboe that is stated to be a wind instrument is not to be guessed a flute.
        is_settled = self._has_stated_parent[term] or self._described[term] >= _WELL_DESCRIBED
        return not is_judged and not is_settled

    def clues(self, offers: Offers) -> dict[str, Floats]:
        """What speaks for each offer, apart from the other offers."""
        u, v, size = offers.narrower, offers.broader, offers.size
        scores = np.array([row.score if row else 0.0 for row in offers.rows])
        is_weak = scores < self._likely
        is_inferred = [row is not None and row.evidence == "inferred" for row in offers.rows]
        pairs = list(zip(u.tolist(), v.tolist(), strict=True))
        endings = np.array([self._wording.ending_length(*pair) for pair in pairs])
        best = np.array([rows[0].score if rows else 0.0 for rows in self._answers])[u]
        return {
            "base": np.ones(len(u)),
            "length of the list": np.full(len(u), np.log(np.clip(size, *_SHORTEST_AND_LONGEST))),
            "guessed": 1.0 * offers.guessed,
            "score": scores,
            "log score": np.log1p(scores / 0.02),
            "share of the best score": scores / (np.maximum(best, scores) + 0.05),
            "inferred score": scores * is_inferred,
            "sentences": np.log1p([row.sentences if row else 0 for row in offers.rows]),
            "weak for a group": is_weak * np.log1p(self._kinds[u]),
            "weak where many are placed": is_weak * np.log((self._kinds.sum() + 0.5) / (size + 2)),
            "no kinds": 1.0 * (self._kinds[v] == 0),
            "described": np.log1p(self._described[v]),
            "ending": np.log1p(endings),
            "compound": offers.guessed
            * np.array([pair in self.compounds for pair in pairs], float),
            "repeated": self._wording.repeated(u, v),
            "topical": offers.pick(self._wording.topical),
            "mentions": np.log1p(self._company.mentions[v]),
            "lift of a guess": offers.guessed * self._company.lift(u, v),
            "accompanies": self._company.closeness(u, v),
        }


def _strengths(core: _core.Hypernymy, terms: Sequence[str]) -> tuple[Floats, Floats]:
    """How much the text says of what each term is, and of what is one: its links' strengths."""
    doubled = read(core, [term for term in terms for _ in range(2)])
    sides = [pair["parts"]["narrower"] for pair in json.loads(core.parts(doubled))]
    as_member, as_kind = (
        np.array([side[key] for side in sides]) for key in ("as_member", "as_kind")
    )
    return as_member, as_kind


def _count_kinds(answers: Sequence[Sequence[Found]], likely: float) -> Places:
    """For each term, how many others have it as their best answer that is not inferred."""
    firm = (
        [row.place for row in rows if row.evidence != "inferred" and row.score >= likely]
        for rows in answers
    )
    best = np.array([places[0] for places in firm if places], dtype=np.intp)
    return np.bincount(best, minlength=len(answers))


def _best_cells(matrix: Matrix) -> list[tuple[int, int]]:
    """The places of the largest cells in each row."""
    cells = coo_array(matrix)
    order = np.lexsort((cells.col, -cells.data, cells.row))
    rows = cells.row[order]
    order = order[np.arange(len(order)) - np.searchsorted(rows, rows) < _GUESSED]
    return list(zip(cells.row[order].tolist(), cells.col[order].tolist(), strict=True))


def _off_diagonal(matrix: Matrix) -> Matrix:
    return csr_array(matrix - diags_array(matrix.diagonal()))
