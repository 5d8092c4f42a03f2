"""From the clues to the chance that each offer is a term's nearest parent in its list.

The offers to one term compete, with each other and with its having no parent there. They are
weighed once by their own clues, and then again by how they fit the tree that this suggests.
The weights were fitted by multinomial logistic regression. `python -m benches taxonomy_weights`
fits them again.
"""

from collections.abc import Mapping, Sequence

import numpy as np

from .answers import WEAK, Found
from .offers import Floats, Offers

# A weak or an inferred offer needs a chance of being the nearest parent. That falls with a list's
# length, since a long list is mostly one field's, while a short one is often a medley.
_LENGTHS, _CHANCES = (30, 150), (0.4, 0.15)
# A guess has its chance as its score, but stays below the scores that are probably right.
_BEST_GUESS = 0.29
# Each clue's weight in the first round, and in the second.
WEIGHTS = {
    "base": (2.04, 2.25),
    "length of the list": (-0.61, -0.74),
    "guessed": (-1.2, -1.25),
    "score": (-0.66, -0.9),
    "log score": (0.17, 0.18),
    "share of the best score": (1.24, 1.45),
    "inferred score": (0.47, 1.01),
    "sentences": (0.39, 0.62),
    "weak for a group": (-0.34, -0.21),
    "weak where many are placed": (-0.09, -0.22),
    "no kinds": (0.36, 0.08),
    "described": (-0.07, -0.18),
    "ending": (0.41, 0.45),
    "compound": (2.1, 2.33),
    "repeated": (0.5, 0.52),
    "topical": (1.14, 1.42),
    "mentions": (-0.17, -0.04),
    "lift of a guess": (0.56, 0.54),
    "accompanies": (1.19, 1.24),
    "kinds": (0.0, -1.8),
    "kinds where groups are large": (0.0, 0.7),
    "firm kinds": (0.0, 0.57),
    "placed": (0.0, 0.86),
    "grandparent of a guess": (0.0, 1.3),
    "nearer answers": (0.0, -2.6),
}


def likeliest(
    terms: Sequence[str], offers: Offers, chance: Floats, likely: float
) -> list[tuple[int, Found]]:
    """`(term, parent)` for each edge that will do, from the likeliest to be the nearest.

    A stated parent or a head whose score reaches `likely` will do whatever its `chance`.
    """
    needed, choices = np.interp(len(terms), _LENGTHS, _CHANCES), []
    for offer in np.argsort(-chance, kind="stable").tolist():
        row, parent = offers.rows[offer], int(offers.broader[offer])
        if row is None or row.score < WEAK:
            score = min(float(chance[offer]), _BEST_GUESS)
            is_worded = offers.clues["repeated"][offer] + offers.clues["compound"][offer] > 0
            row = Found(terms[parent], parent, score, "wording" if is_worded else "context", 0, 0)
        is_firm = row.evidence in ("stated", "head") and row.score >= likely
        if is_firm or chance[offer] >= needed:
            choices.append((int(offers.narrower[offer]), row))
    return choices


def chances(offers: Offers) -> Floats:
    """Each offer's chance of being its term's nearest parent."""
    first, second = ({name: both[turn] for name, both in WEIGHTS.items()} for turn in (0, 1))
    chance = compete(offers, offers.clues, first)
    return compete(offers, offers.clues | tree_clues(offers, chance), second)


def compete(offers: Offers, clues: Mapping[str, Floats], weights: Mapping[str, float]) -> Floats:
    """The chances in one round. A term's having no parent has odds of 1."""
    odds: Floats = np.exp(sum(weights[name] * clue for name, clue in clues.items()))
    totals = 1 + np.bincount(offers.narrower, odds, offers.size)
    return odds / totals[offers.narrower]


def tree_clues(offers: Offers, chance: Floats) -> dict[str, Floats]:
    """How each offer fits the tree in which every edge has its first `chance`."""
    parents, broader = offers.matrix(chance), offers.broader
    kinds = parents.sum(axis=0)
    other_kinds = np.log(0.3 + (kinds[broader] - chance).clip(0))
    firm_kinds = np.bincount(broader, chance**2, offers.size)[broader] - chance**2
    # Some lists are a few large groups, and others many small ones.
    group_size = np.log((1 + kinds.sum()) / (1 + (1 - np.exp(-kinds)).sum()))
    return {
        "kinds": other_kinds,
        "kinds where groups are large": other_kinds * group_size,
        "firm kinds": np.log(0.05 + firm_kinds.clip(0)),
        "placed": parents.sum(axis=1)[broader],
        "grandparent of a guess": offers.pick(parents @ parents) * offers.guessed,
        "nearer answers": offers.pick(offers.matrix(offers.clues["score"]) @ parents).clip(max=2),
    }
