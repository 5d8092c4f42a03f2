"""Statements that are too few for how often their two terms meet."""

from collections.abc import Sequence

import numpy as np

from ... import _core
from .answers import Found

# Two terms that share this many passages will fit a pattern once by accident.
_PASSAGES = 100


def without_accidents(
    core: _core.Hypernymy, terms: "_core.TermList", answers: Sequence[Sequence[Found]]
) -> list[list[Found]]:
    """Each term's answers among the others, without those that only such statements support."""
    keys, (_, passages) = terms.keys(), core.passages(terms)

    def is_accident(term: int, row: Found) -> bool:
        if row.evidence != "stated" or keys[row.place] in keys[term]:
            return False
        few, many = sorted((passages[term], passages[row.place]), key=len)
        most = _PASSAGES * row.sentences
        return len(few) > most and np.isin(few, many, kind="table").sum() > most

    return [
        [row for row in rows if not is_accident(term, row)] for term, rows in enumerate(answers)
    ]
