"""Phrases' rows by loops over tokens. A phrase is its words, joined by spaces."""

from collections import Counter, defaultdict
from fractions import Fraction

from .contexts import DECAYS, MARKS, vocabulary


def occurrences(lines, phrases):
    """`(phrase, line, start, end)` for every use of a phrase of several words."""
    return [
        (phrase, number, start, start + len(words))
        for phrase in set(phrases)
        if len(words := phrase.split()) > 1
        for number, line in enumerate(lines)
        for start in range(len(line))
        if line[start : start + len(words)] == words
    ]


def rows(lines, phrases, min_count=1):
    """The phrases that get a row, by descending frequency and then by code point."""
    return vocabulary([[phrase for phrase, *_ in occurrences(lines, phrases)]], min_count)


def window(
    lines,
    phrases,
    size=5,
    *,
    left=None,
    right=None,
    decay="flat",
    close_gaps=False,
    mark=None,
    min_count=1,
    max_contexts=None,
    dropped=(),
):
    """Each use counts the words before its first word and after its last."""
    sizes = {-1: size if left is None else left, 1: size if right is None else right}
    words = vocabulary(lines, min_count, dropped)
    totals = defaultdict(Fraction)
    for phrase, number, start, end in occurrences(lines, rows(lines, phrases, min_count)):
        for sign, side in ((-1, lines[number][:start][::-1]), (1, lines[number][end:])):
            slots = [word for word in side if word in words or not close_gaps]
            for distance, word in enumerate(slots[: sizes[sign]], 1):
                if word in words[:max_contexts]:
                    context = MARKS[mark](word, sign * distance)
                    totals[phrase, context] += DECAYS[decay](distance, sizes[sign])
    return {cell: float(total) for cell, total in totals.items()}


def documents(texts, phrases):
    """How often each phrase occurs in each document."""
    return dict(Counter((phrase, number) for phrase, number, *_ in occurrences(texts, phrases)))
