"""The pattern matcher for untagged text that is not English, and the hypernymy score."""

from collections import Counter

import numpy as np

from . import contexts, measures, weights

CONJUNCTION = "und"


def matches(lines, patterns, function_words=()):
    """How often each (narrower, broader) pair is matched by patterns `slot fixed... slot`."""
    found = Counter()
    for line in lines:
        reader = Reader(line, function_words)
        for place in range(len(line)):
            pairs = (reader.pairs(pattern.split(), place) for pattern in patterns)
            found.update((u, v) for u, v in next(filter(None, pairs), []) if u != v)
    return found


class Reader:
    def __init__(self, line, function_words):
        self.line, self.function_words = line, function_words

    def at(self, place):
        return self.line[place] if 0 <= place < len(self.line) else "."

    def is_content(self, place):
        return self.at(place) not in (".", ",", CONJUNCTION, *self.function_words)

    def skip(self, place, step):
        while self.at(place) in self.function_words:
            place += step
        return place

    def follow(self, steps, place, direction):
        for step in steps:
            if self.at(place) in step.removesuffix("?").split("|"):
                place += direction
            elif not step.endswith("?"):
                return None
        return place

    def pairs(self, pattern, place):
        """The pairs of the pattern whose first required word is at `place`."""
        first, *steps, _ = pattern
        anchor = [step.endswith("?") for step in steps].index(False)
        left = self.follow(steps[:anchor][::-1], place - 1, -1)
        right = self.follow(steps[anchor:], place, 1)
        if right is None or not (self.is_content(left) and self.is_content(self.skip(right, 1))):
            return []
        right = self.skip(right, 1)
        if first == "X":
            return [(self.at(it), self.at(right)) for it in self.list_before(left)]
        return [(self.at(it), self.at(left)) for it in self.list_after(right)]

    def list_before(self, place):
        yield place
        link = self.skip(place - 1, -1)
        if self.at(link) in (",", CONJUNCTION) and self.is_content(link - 1):
            yield from self.list_before(link - 1)

    def list_after(self, place):
        yield place
        link = place + 1 + (self.at(place + 1) == ",")
        if self.at(link) == CONJUNCTION:
            yield from filter(self.is_content, [self.skip(link + 1, 1)])
        elif link > place + 1:
            item = self.skip(link, 1)
            if self.is_content(item) and not self.is_content(item + 1):
                yield from self.list_after(item)


def largest(rows, most):
    """Each row with all but its `most` largest cells set to 0."""
    ranks = np.argsort(np.argsort(-rows, axis=1, kind="stable"), axis=1)
    return np.where(ranks < most, rows, 0)


def scaled(rows, totals):
    return rows / np.where(totals > 0, totals, 1)[:, None]


def parts(lines, links, not_nouns=()):
    """The words, and a matrix for each part of the score. `links` maps pairs to summed weights."""
    words = contexts.vocabulary(lines)

    def table(cells):
        return np.array([[float(cells.get((u, v), 0)) for v in words] for u in words])

    ppmi = weights.weight(table(contexts.window(lines, 2)), "ppmi", context_power=0.75)
    rows = largest(ppmi.astype(np.float32), 200).astype(np.float64)
    stated = np.log1p(table(links))
    as_member, as_kind = stated.sum(axis=1), stated.sum(axis=0)
    shares = scaled(stated, as_member + 2)

    own = np.eye(len(words))
    alike = rows @ scaled(rows, np.linalg.norm(rows, axis=1)).T * (as_member > 0) * (1 - own)
    alike = largest(alike, 50) ** 2 * np.array([[word not in not_nouns] for word in words])
    alike = scaled(alike, alike.sum(axis=1))
    onward = (2 * shares + 0.5 * alike.T) * np.outer(as_kind > 0, as_kind > 0)
    support = (alike + 0.3 * own) @ shares @ (own + onward)

    frequency = Counter(word for line in lines for word in line)
    often = np.array([frequency[word] for word in words])
    generality = np.minimum(1, (1 + as_kind) ** 0.5 / (1 + as_member) ** 0.75)
    return words, {
        "stated": stated,
        "support": support,
        "reverse": support.T,
        "generality": np.tile(generality, (len(words), 1)),
        "inclusion": measures.score_matrix(rows, "bal_prec"),
        "commonness": often / (often[:, None] + often),
    }


def score(stated, support, reverse, generality, inclusion, commonness):
    inferred = np.sqrt(support * generality / np.sqrt(1 + reverse / 0.0003))
    direction = support / np.where(support > 0, support + 3 * reverse, 1)
    confirmed = 120 * stated * support * np.sqrt(inclusion) * direction**2
    odds = inferred + confirmed + 0.1 * inclusion * commonness**2
    return odds / (1 + odds)
