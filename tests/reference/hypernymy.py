"""The pattern matcher for untagged text that is not English, and the scores."""

from collections import Counter
from itertools import groupby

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


def sentences(lines, patterns, function_words=()):
    """In how many sentences each pair is matched."""
    found = Counter()
    for line in lines:
        for _, sentence in groupby(line, lambda token: token == "."):
            found.update(set(matches([list(sentence)], patterns, function_words)))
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


def kindred(stated):
    """For each two kinds, the share of the first one's members that are stated to be the second."""
    sure = largest((stated / (stated + 0.5)).astype(np.float32), 8).astype(np.float64)
    members = sure / np.sqrt(1 + stated.sum(axis=1))[:, None]
    weights = members.sum(axis=0)
    shares = scaled(members.T @ sure, weights + 2) * (weights > 1)[:, None]
    np.fill_diagonal(shares, 0)
    return largest(np.where(shares >= 0.01, shares, 0), 20) * (stated >= stated.T)


def short_products(queries, rows):
    """The cosines of each query with each row, with weights and products cut to 16 bits."""

    def steps(matrix):
        # Cutting magnifies the last bit of a weight, so lengths are summed as the core sums them.
        matrix = matrix.astype(np.float32)
        lengths = np.sqrt(np.cumsum(matrix**2, axis=1)[:, -1:])
        return (matrix / np.where(lengths > 0, lengths, 1) * 65_000).astype(np.int64)

    return (steps(queries)[:, None] * steps(rows) // 2**16).sum(axis=2).astype(np.float64)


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
    alike = short_products(largest(rows, 80), rows) * (as_member > 0) * (1 - own)
    alike = largest(alike, 40) ** 2 * np.array([[word not in not_nouns] for word in words])
    alike = scaled(alike, alike.sum(axis=1))
    onward = (2 * shares + 0.5 * alike.T + 2 * kindred(stated)) * np.outer(as_kind > 0, as_kind > 0)
    support = (alike + 0.3 * own) @ shares @ (own + onward)

    frequency = Counter(word for line in lines for word in line)
    often = np.array([frequency[word] for word in words])
    generality = np.minimum(1, (1 + as_kind) ** 0.5 / (1 + as_member) ** 0.75)
    return words, {
        "stated": stated,
        "support": support,
        "lent": alike @ shares @ (own + onward),
        "reverse": support.T,
        "generality": np.tile(generality, (len(words), 1)),
        "inclusion": measures.score_matrix(rows, "bal_prec"),
        "commonness": often / (often[:, None] + often),
        "as_member": as_member,
        "as_kind": as_kind,
        "frequency": often,
    }


def score(stated, support, lent, generality, inclusion, commonness, **words):
    """The matrix of scores for single words without capitals."""
    member, kind, often = (1 + words[name] for name in ("as_member", "as_kind", "frequency"))
    lenders = np.count_nonzero(words["as_member"])
    trust = lenders / (lenders + 500)
    support, lent = np.maximum(support - lent, 0) + trust * lent, trust * lent
    reverse = support.T
    direction = support / np.where(support > 0, support + 3 * reverse, 1)
    related = (
        np.exp(-2.95)
        * (support + 1e-12) ** 0.03
        * (1 + reverse / 0.0003) ** -0.09
        * generality**1.2
        * (inclusion + 0.02) ** 0.15
    )
    inferred = (
        np.exp(-1.22)
        * support**0.39
        * (1 + lent / 0.001) ** 0.12
        * (1 + (support - lent) / 0.01) ** 0.26
        * direction**0.8
        * (inclusion + 0.02) ** 0.16
        * generality**0.65
        * np.outer(often**0.09 * member**-0.13, member**0.42 * kind**-0.19 * often**-0.03)
    )
    confirmed = (
        np.exp(0.6)
        * stated**1.75
        * direction**1.93
        * (inclusion + 0.01 + 1 / (1 + often[:, None])) ** 0.72
        * (often**-0.11 * member**-0.17)[:, None]
        * generality**-0.47
    )
    evidence = related + 0.0032 * commonness**4 + inferred + confirmed
    borrowed = lent / np.where(support > 0, support, 1)
    silence = borrowed * ((member - 1) / (member + 14))[:, None] / (1 + 4 * stated)
    agreement = np.exp(0.05 - 0.9 * silence)
    odds = np.where(support + inclusion > 0, 3.3 * evidence**1.6 * agreement, 0)
    return odds / (1 + odds)


def verb_parts(clauses, pairs, narrower, broader):
    """The parts for two verbs, from `(verb, preposition or None, object)` and `(verb, link, verb)`.

    A clause is the text "they VERB [PREPOSITION] the OBJECT", and a pair "they VERB LINK VERB".
    """
    frames = Counter((verb, link or "the") for verb, link, _ in clauses)
    frames.update((verb, link) for verb, link, _ in pairs)
    objects = Counter((verb, (bool(link), noun)) for verb, link, noun in clauses)
    # The verb before a conjunction stands where the second verb's subject would.
    subjects = Counter((second, ("subject", first)) for first, _, second in pairs)
    partners = Counter(cell for u, _, v in pairs for cell in ((u, v), (v, u)))
    rivals = [(u, v) for u, link, v in pairs if link == "or"]

    def included(cells):
        """The share of the narrower verb's PPMI that the broader has, and the share by chance."""
        verbs = sorted({narrower, broader, *(verb for verb, _ in cells)})
        columns = list({context for _, context in cells})
        if not columns:
            return 0, 0
        counts = np.array([[float(cells[verb, column]) for column in columns] for verb in verbs])
        ppmi = weights.weight(counts, "ppmi", context_power=0.75)
        u, v = ppmi[verbs.index(narrower)], ppmi[verbs.index(broader)] > 0
        return u[v].sum() / (u.sum() or 1), ppmi[:, v].sum() / (ppmi.sum() or 1)

    def lift(cells):
        share, chance = included(cells)
        return (share + 0.01) / (chance + 0.01)

    return {
        "arguments": lift(frames + objects + subjects),
        "frames": lift(frames),
        "partners": included(partners)[0],
        "alternatives": rivals.count((narrower, broader)) + rivals.count((broader, narrower)),
    }


def passages(lines, words):
    """How many passages the lines make, and those that have the words, as far as any does."""
    texts, waiting = [], []
    for line in lines:
        waiting += line
        while len(waiting) >= 32:
            texts.append(waiting[:256])
            waiting = waiting[256:]
    texts += [waiting] * bool(waiting)
    mentions = [{place for place, text in enumerate(texts) if word in text} for word in words]
    found, *others = sorted(filter(None, mentions), key=len) or [set()]
    for other in others:
        found = found & other or found
    return len(texts), sorted(found)
