"""Statements that are too few for how often their two terms meet."""

from collections.abc import Sequence

import numpy as np

from ... import _core
from .answers import Found, parts

# Two terms that share this many passages will fit a pattern once by accident.
_PASSAGES = 100


def without_accidents(
    core: _core.Hypernymy, terms: "_core.TermList", answers: Sequence[Sequence[Found]]
) -> list[list[Found]]:
    """Each term's answers among the others, without those that only such statements support.

    A phrase's own head stays, however seldom it is stated.
    """
    names, (_, passages) = terms.names(), core.passages(terms)

    def is_accident(term: int, row: Found) -> bool:
        few, many = sorted((passages[term], passages[row.place]), key=len)
        most = _PASSAGES * row.sentences
        if row.evidence != "stated" or len(few) <= most:
            return False
        meetings = np.isin(few, many, kind="table").sum()
        return meetings > most and not parts(core, names[term], names[row.place])["form"]

    return [
        [row for row in rows if not is_accident(term, row)] for term, rows in enumerate(answers)
    ]
