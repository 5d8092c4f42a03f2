"""The thesaurus's weights and scores, from their definitions."""

from collections import Counter
from math import log, sqrt

PLACES = (-2, -1, 1, 2)
DOUBT = 150


def row(lines, entry, min_count):
    """`{(place, word): weight}` for a word or a phrase, given as a list of tokens."""
    frequencies = Counter(word for line in lines for word in line)
    smoothed = {word: n**0.75 for word, n in frequencies.items() if n >= min_count}
    counts, uses = Counter(), 0
    for line in lines:
        for start in range(len(line)):
            if line[start : start + len(entry)] == entry:
                uses += 1
                for place in PLACES:
                    at = start + place + (len(entry) - 1) * (place > 0)
                    if 0 <= at < len(line) and line[at] in smoothed:
                        counts[place, line[at]] += 1

    def weight(word, count):
        expected = uses * smoothed[word] / sum(smoothed.values())
        return (max(log(count / expected), 0) * count / (count + 1)) ** 0.75

    return {context: weight(context[1], count) for context, count in counts.items()}


def score(first, second):
    def cosine(places):
        u, v = ({c: w for c, w in own.items() if c[0] in places} for own in (first, second))
        squares = [sum(weight**2 for weight in own.values()) + DOUBT for own in (u, v)]
        return sum(u[c] * v[c] for c in u.keys() & v.keys()) / sqrt(squares[0] * squares[1])

    return (cosine(PLACES[:2]) + cosine(PLACES[2:])) / 2
