"""The thesaurus's weights and scores, for a small text with no function words or inflections."""

from collections import Counter
from math import log, sqrt

PLACES = (-2, -1, 1, 2)
NEAR = 5
DOUBT = 120
SHARES = {PLACES[:2]: 0.4, PLACES[2:]: 0.4, ("near",): 0.2}


def row(lines, entry, min_count):
    """`{(place, word): weight}` for a word or a phrase, given as a list of tokens."""
    frequencies = Counter(word for line in lines for word in line)
    smoothed = {word: n**0.75 for word, n in frequencies.items() if n >= min_count}
    counts, uses = Counter(), 0
    for line in lines:
        for start in range(len(line)):
            if line[start : start + len(entry)] == entry:
                uses += 1
                for step in (*range(-NEAR, 0), *range(1, NEAR + 1)):
                    at = start + step + (len(entry) - 1) * (step > 0)
                    if 0 <= at < len(line) and line[at] in smoothed:
                        counts["near", line[at]] += 1
                        if step in PLACES:
                            counts[step, line[at]] += 1

    def weight(place, word, count):
        chances = uses * (2 * NEAR if place == "near" else 1)
        expected = chances * smoothed[word] / sum(smoothed.values())
        scale = 0.78 if place in (-2, 2) else 1
        return scale * (max(log(count / expected), 0) * count / (count + 1)) ** 0.75

    return {context: weight(*context, count) for context, count in counts.items()}


def score(first, second, shares=SHARES):
    def cosine(places):
        u, v = ({c: w for c, w in own.items() if c[0] in places} for own in (first, second))
        squares = [sum(weight**2 for weight in own.values()) + DOUBT for own in (u, v)]
        return sum(u[c] * v[c] for c in u.keys() & v.keys()) / sqrt(squares[0] * squares[1])

    return sum(share * cosine(places) for places, share in shares.items())
