"""Word senses: their time beside the SVD's, SCWS, and pseudo-words, which need WordNet."""

import hashlib
from collections import Counter, defaultdict
from functools import partial

import numpy as np
from scipy.optimize import linear_sum_assignment

import lexspace as lx
from lexspace.models.senses.similarity import MEASURES
from lexspace.wordnet.database import Part, locate

from .. import texts, trained
from ..harness import Job, compare, print_table, target, wanted

WORDS, PAIRS = 1000, 50
# A pseudo-word's nouns occur this often, and have a cosine below this.
FREQUENCIES, UNRELATED = range(500, 5001), 0.2


def run(args):
    text = texts.joined(args)
    contenders = {"lexspace senses": partial(induce, text), "lexspace SVD": partial(svd, text)}
    times = compare(args, f"Senses of {WORDS:,} words: {text.name}", contenders)
    senses, decomposition = (times[name].seconds for name in contenders)
    target("of the SVD's time", senses / decomposition, at_most=1)
    if args.data is None:
        return
    for title, job in {"Ambiguous words": show, "SCWS": scws, "Pseudo-words": pseudo}.items():
        if wanted(args, title):
            job(f"{title}: {text.name}", text, args.data)


def induce(text):
    corpus, embedding = trained.corpus(text), trained.embedding(text)
    return Job(lambda: lx.Senses.induce(corpus, embedding, embedding.words[:WORDS]))


def svd(text):
    return Job(partial(trained.space(text).svd, trained.DIM))


def show(title, text, _data):
    words = ["bank", "crane", "bass", "plant"]
    table = lx.Senses.induce(trained.corpus(text), trained.embedding(text), words).table()
    print_table(title, table.columns, [(name, f"{share:.0%}", it) for name, share, it in table])


def scws(title, text, data):
    gold, embedding = lx.read_gold(data / "gold/senses/scws-ratings.txt"), trained.embedding(text)
    words = [word for word in gold.words.ravel() if word in embedding]
    senses = lx.Senses.induce(trained.corpus(text), embedding, words)
    reports = {"no senses": lx.evaluate(embedding, gold, "cosine")}
    reports |= {measure: lx.evaluate(senses, gold, measure) for measure in MEASURES}
    figures = {name: report.metrics["spearman"] for name, report in reports.items()}
    rows = [(name, f"{figures[name]:.3f}", f"{it.coverage:.1%}") for name, it in reports.items()]
    print_table(title, ["", "Spearman", "coverage"], rows)
    target("above no senses", figures["avg_sim_c"] - figures["no senses"], at_least=0, unit="")
    target("avg_sim_c", figures["avg_sim_c"], at_least=0.66, unit="")


def pseudo(title, text, _data):
    """Two nouns are counted as one word, in the embedding too, and their senses must part them."""
    groups = noun_pairs(trained.embedding(text))
    merged = {noun: "+".join(pair) for pairs in groups.values() for pair in pairs for noun in pair}
    terms, corpus = lx.Terms(lemma=merged), trained.corpus(text)

    def write(path):
        trained.make_space(text, terms).svd(trained.DIM).save(path)

    stamp = hashlib.sha256(repr(merged).encode()).hexdigest()[:12]
    embedding = lx.load(texts.cached(text.folder / f"pseudo-{stamp}.lex", write))
    results = {}
    for name, pairs in groups.items():
        words = ["+".join(pair) for pair in pairs]
        two = confusions(corpus, lx.Senses.induce(corpus, embedding, words, senses=2))
        free = confusions(corpus, lx.Senses.induce(corpus, embedding, words))
        results[name] = [
            np.mean([it.sum(axis=0).max() for it in two]),
            np.mean([it[linear_sum_assignment(it, maximize=True)].sum() for it in two]),
            np.mean([it.max(axis=1).sum() for it in free]),
            np.mean([len(it) for it in free]),
        ]
    header = ["nouns", "commoner noun", "two senses", "senses chosen", "how many"]
    rows = [
        (name, *(f"{it:.1%}" for it in row[:3]), f"{row[3]:.1f}") for name, row in results.items()
    ]
    print_table(title, header, rows)
    for name, row in results.items():
        target(f"{name}, two senses", 100 * row[1], at_least=90, unit="%")
        target(f"{name}, senses chosen", 100 * row[2], at_least=90, unit="%")


def noun_pairs(embedding):
    """Random pairs of common nouns that are no other part of speech, by their WordNet senses."""
    nouns, *others = (Part(locate(None), pos) for pos in "nvar")
    groups = {"with one sense": [], "with several": []}
    waiting = {}
    for row in np.random.default_rng(0).permutation(len(embedding)):
        word = embedding.words[row]
        if int(embedding.frequencies[row]) not in FREQUENCIES or nouns.base_forms(word) != [word]:
            continue
        senses = nouns.senses(word)
        if any(it.base_forms(word) for it in others) or not all(word in it.words for it in senses):
            continue
        name = "with one sense" if len(senses) == 1 else "with several"
        if name not in waiting:
            waiting[name] = word
        elif len(groups[name]) < PAIRS and embedding.score(waiting[name], word) < UNRELATED:
            groups[name].append((waiting.pop(name), word))
    return groups


def confusions(corpus, senses):
    """For each pseudo-word, the share of its occurrences for each sense (rows) and noun."""
    counts = defaultdict(Counter)
    for sense, _, _, written, _, _ in senses.concordance(corpus, width=0, limit=None):
        word, number = sense.split("#")
        counts[word][int(number) - 1, int(word.startswith(f"{written.lower()}+"))] += 1
    tables = []
    for cells in counts.values():
        table = np.zeros((max(cells)[0] + 1, 2))
        table[tuple(zip(*cells, strict=True))] = list(cells.values())
        tables.append(table / table.sum())
    return tables
