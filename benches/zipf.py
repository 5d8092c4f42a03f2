"""Generated text with Zipfian word frequencies, for when no corpus is given."""

import numpy as np

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
# The word of rank r has a probability proportional to (r + OFFSET) ** -EXPONENT. Ranks have no
# upper bound, so the vocabulary keeps growing.
EXPONENT, OFFSET = 1.35, 12
SENTENCE_WORDS, LINE_SENTENCES, DOCUMENT_LINES = 15, 3, 8
BATCH = 1_000_000


def spell(rank):
    """A different word for each rank, and a shorter one for a lower rank."""
    rest, last = divmod(rank, len(SYLLABLES))
    return (spell(rest - 1) if rest else "") + SYLLABLES[last]


def write(path, tokens, seed=0):
    """Write cased, punctuated text: a paragraph a line, and a blank line between documents."""
    random = np.random.default_rng(seed)
    with open(path, "w", encoding="utf-8") as file:
        for done in range(0, tokens, BATCH):
            file.write(_batch(random, min(BATCH, tokens - done)))


def _batch(random, size):
    ranks = np.minimum(OFFSET * random.pareto(EXPONENT - 1, size), 2**53).astype(np.int64)
    distinct, ids = np.unique(ranks, return_inverse=True)
    words = np.array([spell(rank) for rank in distinct.tolist()], dtype=object)[ids]
    # One draw decides what follows each word: the rarer the break, the smaller the number.
    breaks = 1 / np.cumprod([SENTENCE_WORDS, LINE_SENTENCES, DOCUMENT_LINES])[::-1]
    kinds = np.searchsorted(breaks, random.random(size))
    kinds[-1] = 0
    starts = np.roll(kinds < len(breaks), 1)
    words[starts] = [word.capitalize() for word in words[starts]]
    return "".join(words + np.array([".\n\n", ".\n", ". ", " "], dtype=object)[kinds])
