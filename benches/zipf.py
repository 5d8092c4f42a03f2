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


# Large corpora follow two power laws, as real text does: r ** -1 for the CORE commonest words and
# r ** -TAIL beyond, so the vocabulary grows as the number of tokens to the power 1 / TAIL.
CORE, TAIL, LINE_WORDS = 5000, 1.8, 25


def write_large(path, tokens, seed=0):
    """Write tokenised text quickly enough for a billion tokens."""
    random = np.random.default_rng(seed)
    core = np.log(CORE)
    total = core + 1 / (TAIL - 1)
    with open(path, "wb") as file:
        for done in range(0, tokens, BATCH):
            mass = total * random.random(min(BATCH, tokens - done))
            ranks = np.exp(mass)
            rare = mass > core
            ranks[rare] = CORE * ((total - mass[rare]) * (TAIL - 1)) ** (-1 / (TAIL - 1))
            file.write(_letters(np.minimum(ranks, 2**32 - 1).astype(np.uint32)))


def _letters(ranks):
    """A letter for every four bits of each rank, then two more and a space or a line end."""
    letters = np.empty((len(ranks), 11), np.uint8)
    for place in range(8):
        rest = ranks >> (4 * place)
        letters[:, place] = np.where(rest, (rest & 15) + ord("a"), 0)
    letters[:, 8:] = np.frombuffer(b"st ", np.uint8)
    letters[LINE_WORDS - 1 :: LINE_WORDS, 10] = ord("\n")
    return letters.tobytes().translate(None, b"\0")
