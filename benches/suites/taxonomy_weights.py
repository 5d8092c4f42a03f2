"""Fit the weights with which `taxonomy` chooses among a term's parents, and print them.

It needs `--data` with gold/taxonomy/, and WordNet. Of the gold taxonomies it uses only the edges
of the first, third, fifth... term, so that the others stay a test.
"""

import random
from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

import lexspace as lx
from lexspace.models.hypernymy.arranging import choose_parents, distinct
from lexspace.models.hypernymy.offers import Offers, gather_offers
from lexspace.models.hypernymy.weighing import WEIGHTS, chances, compete, likeliest, tree_clues

from .. import texts
from ..harness import print_table
from .hypernymy import short

# The tops of WordNet's subtrees, each with the number of its sense.
TOPS = (
    "vehicle,equipment,disease,sport,professional,music,musical instrument,clothing,building,"
    "doctrine,tool,organic process,natural phenomenon,crime,carnivore,literary composition,"
    "protein,geological formation,religion"
)
FIELDS = dict.fromkeys(TOPS.split(","), 0) | {"rock": 1, "medicine": 1, "cell": 1}
# The first two senses of these hold the gold taxonomies' own fields.
WITHHELD = ("discipline", "food")
MEDLEYS = 40
# How much a list from each source counts. The topics are only a test.
IMPORTANCE = {"science": 15, "food": 5, "subtrees": 1, "medleys": 0.7, "topics": 0}


class Lesson(NamedTuple):
    """A list of terms, with the right edges of those that are `taught`."""

    source: str
    terms: list[str]
    taught: set[str]
    edges: set[tuple[str, str]]
    offers: Offers


def run(args):
    if not args.data:
        return
    corpus = lx.Corpus.read(texts.joined(args).raw())
    model = lx.Hypernymy.fit(corpus)
    report(model, list(lessons(corpus, model, args.data / "gold" / "taxonomy")))


def report(model, lessons):
    first, chance = fit_round(lessons, [lesson.offers.clues for lesson in lessons])
    clues = [
        lesson.offers.clues | tree_clues(lesson.offers, own)
        for lesson, own in zip(lessons, chance, strict=True)
    ]
    second, chance = fit_round(lessons, clues)
    rows = [
        [name, f"({first.get(name, 0):.2f}, {second[name]:.2f})", WEIGHTS.get(name)]
        for name in second
    ]
    print_table("Weights in the two rounds", ["clue", "fitted", "in use"], rows)
    in_use = [chances(lesson.offers) for lesson in lessons]
    rows = [
        [source, *(short(f1(model, lessons, each, source)) for each in (chance, in_use))]
        for source in IMPORTANCE
    ]
    print_table("F1 on the edges that are taught", ["lists", "fitted", "in use"], rows)


def lessons(corpus, model, gold):
    def lesson(source, terms, edges, step=1):
        terms, taught = distinct(model._core, terms, by_signs=True), set(terms[::step])
        edges = {edge for edge in edges if edge[0] in taught}
        return Lesson(source, terms, taught, edges, gather_offers(model._core, terms))

    for name in ("science", "food"):
        edges = set(map(tuple, lx.read_gold(gold / f"gold_{name}.taxo").words.tolist()))
        yield lesson(name, terms_of(edges), edges, step=2)
    wordnet, trees = lx.WordNet(), {}
    withheld = {
        term
        for top in WITHHELD
        for sense in (0, 1)
        for term in terms_of(subtree(wordnet, top, sense))
    }
    for top, sense in FIELDS.items():
        trees[top] = {edge for edge in subtree(wordnet, top, sense) if not withheld >= set(edge)}
        yield lesson("subtrees", terms_of(trees[top]), trees[top])
    mixed = {"medleys": medleys(model, wordnet, trees), "topics": topics(corpus, wordnet, trees)}
    for source, lists in mixed.items():
        for terms in lists:
            edges = {(term, parent) for term in terms for parent in nearest(wordnet, term, terms)}
            yield lesson(source, terms, edges)


def terms_of(edges):
    return sorted({term for edge in edges for term in edge})


def subtree(wordnet, top, sense):
    """The edges below one sense of a noun. A synset goes by its first word."""
    waiting, edges = [wordnet.synsets(top, "n")[sense]], set()
    for parent in waiting:
        for pointer in parent.pointers:
            if pointer.relation == "hyponym":
                waiting.append(kind := wordnet._part("n").synset(pointer.offset))
                edges.add((kind.words[0].lower(), parent.words[0].lower()))
    return {(kind, parent) for kind, parent in edges if kind != parent}


def medleys(model, wordnet, trees):
    """Short lists from a few fields, with unrelated nouns and with nouns that only look related."""
    rng, nouns = random.Random(3), wordnet.words("n")
    common = sorted(set(model.words[300:15_000]) & set(nouns))

    def some(words, *counts):
        return rng.sample(words, min(len(words), rng.choice(counts)))

    for _ in range(MEDLEYS):
        terms = some(common, 0, 5, 15, 40)
        for top in some(list(trees), 1, 2, 3):
            sizes = Counter(parent for _, parent in sorted(trees[top]))
            groups = [top, *some([group for group, _ in sizes.most_common(8)], 3)]
            known = [term for term in terms_of(trees[top]) if term in model]
            terms += groups + some(known, 3, 10, 25)
            for group in groups:
                opening = [noun for noun in nouns if noun.startswith(f"{group} ")]
                ending = [noun for noun in nouns if noun[2:].endswith(group) and " " not in noun]
                terms += some(opening, 0, 1, 2) + some(ending, 0, 1, 2)
        yield sorted(set(terms))


def topics(corpus, wordnet, trees):
    """Common nouns that belong together, though few are kinds of one another.

    For each field: those that go with its name, as key terms would; its commonest terms; and the
    commonest of these alone, without their parent.
    """
    nouns, frequencies = set(wordnet.words("n")), dict(row[:2] for row in corpus.frequencies())
    for top, tree in trees.items():
        near = corpus.collocates(top, 300, window=20, deduplicate=False).column("collocate")
        yield sorted({top, *[word for word in near if word in nouns][:120]})
        kinds = sorted(terms_of(tree), key=lambda term: -frequencies.get(term, 0))
        kinds = [term for term in kinds if top in nearest(wordnet, term, [top])]
        yield sorted({top, *kinds[:40]})
        yield sorted(kinds[:8])


def nearest(wordnet, term, terms):
    """The closest of a term's ancestors in WordNet that are among `terms`."""
    levels = (wordnet.related(term, "hypernym", "n", steps=steps) for steps in range(1, 20))
    return next(filter(None, map(set(terms).intersection, levels)), ())


def fit_round(lessons, clues):
    """Multinomial logistic regression with a ridge: the weights, and the chances that they give."""
    names = list(clues[0])
    tables = [np.column_stack([own[name] for name in names]) for own in clues]
    targets = [target(lesson) for lesson in lessons]

    def loss(weights):
        total, slope = weights @ weights, 2 * weights
        for lesson, table, (right, importance) in zip(lessons, tables, targets, strict=True):
            narrower, log_odds = lesson.offers.narrower, table @ weights
            odds = np.exp(log_odds)
            sums = 1 + np.bincount(narrower, odds, lesson.offers.size)
            total += importance @ np.log(sums) - (importance[narrower] * right) @ log_odds
            slope += (importance[narrower] * (odds / sums[narrower] - right)) @ table
        return total, slope

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    weights = dict(zip(names, best, strict=True))
    pairs = zip(lessons, clues, strict=True)
    return weights, [compete(lesson.offers, own, weights) for lesson, own in pairs]


def target(lesson):
    """Each offer's share of its term's right answer, and how much each term counts."""
    terms, narrower = lesson.terms, lesson.offers.narrower
    pairs = zip(narrower, lesson.offers.broader, strict=True)
    right = np.array([(terms[u], terms[v]) in lesson.edges for u, v in pairs], dtype=float)
    taught = np.array([term in lesson.taught for term in terms])
    # A long list counts for more than a short one, but not in proportion.
    importance = IMPORTANCE[lesson.source] * min((200 / taught.sum()) ** 0.5, 1.5)
    return right / np.bincount(narrower, right).clip(1)[narrower], importance * taught


def f1(model, lessons, chances, source):
    """Over all the edges of the lists from one source."""
    right = total = 0
    for (own_source, terms, taught, edges, offers), chance in zip(lessons, chances, strict=True):
        if own_source == source:
            parents = choose_parents(likeliest(terms, offers, chance, model._core.min_score()))
            found = {(terms[u], terms[v.place]) for u, v in parents.items() if terms[u] in taught}
            right, total = right + len(found & edges), total + len(found) + len(edges)
    return 2 * right / total
