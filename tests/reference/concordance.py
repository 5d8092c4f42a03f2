"""Searching lists of words, and the words around the hits."""

from collections import Counter
from fnmatch import fnmatchcase
from itertools import combinations, product


def hits(lines, alternatives):
    """`(line, start, end)` of each hit. A step is a pattern with wildcards, or a gap's range.

    The earliest match is taken, of the longest alternative, with its gaps as short as can be.
    """
    found = []
    for number, line in enumerate(lines):
        start = 0
        while start < len(line):
            ends = [end for steps in alternatives if (end := _end(steps, line, start))]
            found += [(number, start, max(ends))] if ends else []
            start = max(ends, default=start + 1)
    return found


def _end(steps, line, at):
    if not steps:
        return at
    step, *rest = steps
    if isinstance(step, range):
        return next(filter(None, (_end(rest, line, at + gap) for gap in step)), None)
    return at < len(line) and fnmatchcase(line[at], step) and _end(rest, line, at + 1)


def neighbours(lines, found, left, right):
    """`(line, word)` for each token that is in a window and in no hit, and how many there are."""
    inside = {(number, at) for number, start, end in found for at in range(start, end)}
    around = {
        (number, at)
        for number, start, end in found
        for at in range(max(start - left, 0), min(end + right, len(lines[number])))
    }
    return Counter((number, lines[number][at]) for number, at in around - inside)


def chance_in_group(strata, observed):
    """The share of all ways to choose the group within each stratum that give it so many holders.

    A stratum is a list of `(is in the group, has the word)`.
    """
    ways = [
        [sum(has for _, has in chosen) for chosen in combinations(units, sum(g for g, _ in units))]
        for units in strata
    ]
    totals = [sum(counts) for counts in product(*ways)]
    return sum(total >= observed for total in totals) / len(totals)


def usual_continuation(endings):
    """The longest start, of up to six words, that over half of the endings and three have."""
    starts = Counter(tuple(own[:size]) for own in endings for size in range(min(len(own), 6) + 1))
    usual = [start for start, count in starts.items() if 2 * count > len(endings) and count >= 3]
    return max(usual, key=len, default=())
