"""Counting by loops over tokens. A result maps (word, context) to its total."""

from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations

import numpy as np

DECAYS = {
    "flat": lambda d, n: Fraction(1),
    "harmonic": lambda d, n: Fraction(1, d),
    "linear": lambda d, n: Fraction(n - d + 1, n),
}

MARKS = {
    None: lambda word, offset: word,
    "side": lambda word, offset: f"{'L' if offset < 0 else 'R'}:{word}",
    "offset": lambda word, offset: f"{offset:+d}:{word}",
}


def vocabulary(lines, min_count=1, dropped=()):
    """The words that get a row, by descending frequency and then by code point."""
    frequency = Counter(word for line in lines for word in line)
    kept = [word for word, n in frequency.items() if n >= min_count and word not in dropped]
    return sorted(kept, key=lambda word: (-frequency[word], word))


def window(
    lines,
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
    """Each token counts its neighbours in the line. Sums are exact and rounded once."""
    left = size if left is None else left
    right = size if right is None else right
    words = vocabulary(lines, min_count, dropped)
    targets, contexts = set(words), set(words[:max_contexts])
    totals = defaultdict(Fraction)
    for line in lines:
        slots = [word for word in line if word in targets] if close_gaps else line
        for i, word in enumerate(slots):
            for j in range(max(0, i - left), min(len(slots), i + right + 1)):
                if j != i and word in targets and slots[j] in contexts:
                    share = DECAYS[decay](abs(j - i), left if j < i else right)
                    totals[word, MARKS[mark](slots[j], j - i)] += share
    return {cell: float(total) for cell, total in totals.items()}


def documents(texts, *, min_count=1, dropped=()):
    """How often each word occurs in each document. A context is the document's index."""
    words = set(vocabulary(texts, min_count, dropped))
    return dict(
        Counter((word, i) for i, text in enumerate(texts) for word in text if word in words)
    )


def baskets(records, *, min_count=1, max_contexts=None, dropped=()):
    """In how many records two different words occur together."""
    words = vocabulary(records, min_count, dropped)
    targets, contexts = set(words), set(words[:max_contexts])
    pairs = (pair for record in records for pair in permutations(set(record) & targets, 2))
    return dict(Counter((word, context) for word, context in pairs if context in contexts))


def to_matrix(cells, words, contexts):
    """The cells as a dense table with the given rows and columns."""
    table = np.zeros((len(words), len(contexts)))
    for (word, context), total in cells.items():
        table[words.index(word), contexts.index(context)] = total
    return table
