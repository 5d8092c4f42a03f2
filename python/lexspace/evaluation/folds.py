"""Keeping the rows that choose a setting apart from the rows that judge it."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from .._base.options import refusing_surrogates
from ..errors import InputError
from .gold import Gold

# In these tasks a pair and its reverse are one question.
_UNORDERED = ("similarity", "direction")


def with_folds(gold: Gold, seed: int) -> Gold:
    """The set with its own folds, or halved into `val` and `test` by a hash of its words."""
    if "fold" in gold.columns:
        return gold
    # Sorted, so that a pair, its repeats and its reverse fall in the same half.
    keys = ("\t".join([str(seed), *sorted(words)]).encode() for words in gold.pairs)
    with refusing_surrogates():
        halves = [("val", "test")[hashlib.sha256(key).digest()[0] % 2] for key in keys]
    return replace(
        gold,
        columns={**gold.columns, "fold": np.array(halves, dtype=object)},
        notes=(*gold.notes, f"the file has no folds, so it was halved at random (seed {seed})"),
    )


def divide(
    sets: list[Gold], validation: str | Collection[str], test: str | Collection[str]
) -> tuple[list[Gold], list[Gold], dict[str, int]]:
    """The rows that choose, the rows that judge, and how many were taken out of the first."""
    tuning, testing = ([one.select(fold) for one in sets] for fold in (validation, test))
    for seen, unseen in zip(tuning, testing, strict=True):
        if shared := set(seen.columns["fold"]) & set(unseen.columns["fold"]):
            raise InputError(f"the fold {min(shared)!r} cannot serve for validation and for test")
    clean = [(one, without(one, testing)) for one in tuning]
    dropped = {one.name: len(one) - len(left) for one, left in clean}
    tuning = [left for one, left in clean if len(left) == len(one) or _can_rank(left)]
    if not tuning:
        raise InputError(
            f"{sum(dropped.values()):,} validation rows are also in a test fold, and too few "
            "remain to choose by; give gold sets or folds that overlap less"
        )
    return tuning, testing, dropped


def without(gold: Gold, others: Sequence[Gold]) -> Gold:
    """The rows whose words, in any case, are not a row of one of the `others`."""
    taken: set[tuple[str, ...]] = set()
    for other in others:
        rows = _folded(other)
        taken.update(rows)
        if gold.task in _UNORDERED or other.task in _UNORDERED:
            taken.update(row[::-1] for row in rows)
    return gold.take(np.array([row not in taken for row in _folded(gold)], dtype=bool))


def _can_rank(gold: Gold) -> bool:
    """Whether the rows can tell a good model from a bad one."""
    if gold.task == "analogy":
        return len(gold) > 0
    return bool(gold.values.any()) if gold.task == "direction" else len(set(gold.values)) > 1


def _folded(gold: Gold) -> list[tuple[str, ...]]:
    return [tuple(map(str.casefold, words)) for words in gold.pairs]
