"""Change in use beside PPMI cosine and aligned SVD, and the bootstrap's speed and honesty.

The corpus needs blank lines between its documents. Planting changes needs WordNet.
"""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy.stats import spearmanr, zscore

import lexspace as lx

from .. import intervals, texts
from ..harness import Job, compare, print_table, target, wanted
from ..planting import BANDS, SHARES, Articles, draw_nouns
from .main import numpy_counts

BOOKS, BOOK_SPLITS = 40, 20
PAIRS = 100
# The baselines' SVD: its dimensions, and how many of the commonest contexts it is made from.
DIMENSIONS, CONTEXTS = 100, 10_000


def run(args):
    text = texts.joined(args)
    jobs = {
        "Random parts": random_parts,
        "Planted change": planted,
        "Halved frequency": halved,
        "Forty books": books,
        "Against reviews": against_reviews,
        "Bootstrap coverage": coverage,
        "Time": times,
    }
    for title, job in jobs.items():
        if wanted(args, title):
            job(args, f"{title}: {text.name}", text)


def methods(args, a, b):
    """The comparison, and each method's scores for the words that it scores."""
    change = lx.compare(a, b, phrases=False)
    words, both = list(change.scores), (a + b).vocabulary(min_count=5)
    scores = {"lexspace": np.array(list(change.scores.values()))}

    def spaces(contexts):
        for side in (a, b):
            counts = side.count(vocabulary=words, contexts=contexts)
            yield counts.weight("ppmi", context_power=0.75)

    if wanted(args, args.only, "PPMI"):
        u, v = (space.to_scipy() for space in spaces(both))
        lengths = np.sqrt(u.power(2).sum(axis=1) * v.power(2).sum(axis=1))
        scores["PPMI cosine"] = 1 - u.multiply(v).sum(axis=1) / np.maximum(lengths, 1e-30)
    if wanted(args, args.only, "aligned"):
        u, v = (space.svd(DIMENSIONS) for space in spaces(both.words[:CONTEXTS]))
        u, v = u.align(v).vectors, v.vectors
        lengths = np.linalg.norm(u, axis=1) * np.linalg.norm(v, axis=1)
        scores["aligned SVD"] = 1 - (u * v).sum(axis=1) / np.maximum(lengths, 1e-30)
    return change, scores


def random_parts(args, title, text):
    for name, share in (("1:1", 1 / 2), ("1:4", 1 / 5)):
        a, b = Articles.of(text).split(share, np.random.default_rng(0))
        change, scores = methods(args, a.corpus(), b.corpus())
        frequencies = change.vocabulary.frequencies[change.vocabulary.ids(change.scores)]
        rho = {method: spearmanr(values, frequencies)[0] for method, values in scores.items()}
        rows = [(method, f"{value:.3f}") for method, value in rho.items()]
        print_table(f"{title}, {name}", ["", "rank correlation with frequency"], rows)
        flagged, scored = len(change.changed), len(change.scores)
        target(f"{flagged} of {scored:,} flagged", 100 * flagged / scored, at_most=1, unit="%")
        target("rank correlation", abs(rho["lexspace"]), at_most=0.1, unit="")


def planted(args, title, text):
    from sklearn.metrics import average_precision_score

    articles, rng = Articles.of(text), np.random.default_rng(1)
    plants, _ = draw_nouns(articles, rng)
    a, b = articles.split(1 / 2, rng)
    b = b.rename([plant[:3] for plant in plants], rng)
    change, scores = methods(args, a.corpus(), b.corpus())
    words = np.array(list(change.scores))
    frequencies = change.vocabulary.frequencies[change.vocabulary.ids(change.scores)]
    for method in list(scores)[1:]:
        scores[f"{method}, standardised by frequency"] = standardised(scores[method], frequencies)
    names = np.array([articles.words[plant[1]] for plant in plants])
    shares, bands = np.array([plant[2:] for plant in plants]).T
    groups = {"all": names}
    groups |= {f"{low:,}+": names[bands == band] for band, (low, _) in enumerate(BANDS)}
    groups |= {f"{share:.0%}": names[shares == share] for share in SHARES}

    def precision(values, group):
        """Other groups' words are left out, and a planted word without a score is a miss."""
        truth = np.isin(words, group)
        kept = truth | ~np.isin(words, names)
        if not truth.any():
            return np.nan
        return average_precision_score(truth[kept], values[kept]) * truth.sum() / len(group)

    rows = [
        [method, *(f"{precision(values, group):.2f}" for group in groups.values())]
        for method, values in scores.items()
    ]
    print_table(f"{title}, average precision among {len(words):,} words", ["", *groups], rows)
    found = np.isin(change.changed, names)
    print(f"- flagged: {found.sum()} of {len(names)} planted words, {(~found).sum()} others")
    target("average precision", precision(scores["lexspace"], names), at_least=0.92, unit="")
    among_phrases(lx.compare(a.corpus(), b.corpus()), names)


def among_phrases(change, planted):
    """How the planted words fare in the default list, where every phrase counts as a miss."""
    from sklearn.metrics import average_precision_score

    truth = np.isin(list(change.scores), planted)
    orders = {"by score": list(change.scores.values()), "as listed": -np.arange(len(truth))}
    for name, values in orders.items():
        precision = average_precision_score(truth, values) * truth.sum() / len(planted)
        print(f"- average precision with phrases, {name}: {precision:.2f}")
    print(f"- phrases flagged: {sum(' ' in word for word in change.changed)}")


def standardised(values, frequencies):
    """Each value in standard deviations among the 500 or so words of like frequency."""
    scores = np.empty(len(values))
    for alike in np.array_split(np.argsort(frequencies, kind="stable"), len(values) // 500 + 1):
        scores[alike] = zscore(values[alike])
    return scores


def halved(args, title, text):
    articles, rng = Articles.of(text), np.random.default_rng(2)
    _, nouns = draw_nouns(articles, rng)
    a, b = articles.split(1 / 2, rng)
    change = lx.compare(a.corpus(), b.thin(nouns, rng).corpus(), phrases=False)
    names = {articles.words[noun] for noun in nouns}
    key = {row[0] for row in change.keyness() if row[5] <= 0.05}
    rows = [
        (kind, len(names & words), len(words - names))
        for kind, words in (("use", set(change.changed)), ("frequency", key))
    ]
    print_table(title, ["flagged for", f"of {len(names)} halved words", "other words"], rows)
    target("halved words flagged", rows[0][1], at_most=0, unit="")


def books(args, title, text):
    """The longest documents are few, and each has a subject of its own."""
    articles, rng = Articles.of(text), np.random.default_rng(3)
    longest = articles.take(np.argsort(np.argsort(-articles.lengths)) < BOOKS)
    used, ids = np.unique(longest.ids, return_inverse=True)
    longest = replace(longest, ids=ids, words=[articles.words[it] for it in used])
    common = np.argsort(-longest.frequencies())[:1000]
    designs = {"20:20": (1 / 2, 0), "8:32": (1 / 5, 0), "20:20, 50 words halved": (1 / 2, 50)}
    rows = []
    for name, (share, thinned) in designs.items():
        flagged = []
        for _ in range(BOOK_SPLITS):
            a, b = longest.split(share, rng)
            b = b.thin(rng.choice(common, thinned, replace=False), rng)
            change = lx.compare(a.corpus(), b.corpus())
            flagged.append(len(change.changed) / len(change.scores))
        rows.append((name, np.count_nonzero(flagged), f"{np.mean(flagged):.3%}"))
    header = [
        "documents",
        f"of {BOOK_SPLITS} random splits, with any word flagged",
        "words flagged",
    ]
    print_table(f"{title}, {longest.lengths.sum():,} words", header, rows)
    power(title, longest, rng)


def power(title, books, rng):
    """In half of the books, one noun takes all the occurrences of another that is as frequent."""
    frequencies, nouns = books.frequencies(), books.nouns()
    rows = []
    for low, high in BANDS[:2]:
        pool = np.flatnonzero(nouns & (low <= frequencies) & (frequencies < high))
        ranks, flagged = [], 0
        for _ in range(BOOK_SPLITS):
            (a, b), (donor, noun) = books.split(1 / 2, rng), rng.choice(pool, 2, replace=False)
            change = lx.compare(a.corpus(), b.rename([(donor, noun, 1)], rng).corpus())
            ranks.append([*change.scores, books.words[noun]].index(books.words[noun]) + 1)
            flagged += books.words[noun] in change.changed
        rows.append((f"{low}+", flagged, sum(rank <= 25 for rank in ranks), np.median(ranks)))
    header = ["occurrences", f"of {BOOK_SPLITS} planted, flagged", "in the first 25", "median rank"]
    print_table(f"{title}, 20:20 with one change", header, rows)


def against_reviews(args, title, text):
    paths = sorted(args.data.glob("text/movie-reviews-*")) if args.data else []
    if paths:
        change = lx.compare(read(text), lx.Corpus.read(paths, document="block", wrapped=False))
        rows = []
        for word, score, effect, *_ in change.table()[:15]:
            found = change.explain(word).collocates(3)
            sides = ([it[0] for it in found if it[1] == side] for side in ("lost", "gained"))
            rows.append((word, f"{score:.1f}", f"{effect:.3f}", *map(", ".join, sides)))
        print_table(title, ["word", "score", "effect", "in the corpus", "in the reviews"], rows)
        print(f"- {change.table().title}")


def coverage(args, title, text):
    intervals.report(title, read(text))


def times(args, title, text):
    contenders = {
        "lexspace, 100 replicates of 100 pairs": partial(bootstrap_job, text),
        "NumPy, counting once": partial(numpy_counts, text),
        "lexspace, comparing two halves": partial(compare_job, text),
        "lexspace, explaining one word": partial(word_job, text),
    }
    results = compare(args, title, contenders)
    ours, peer, *_ = (results[name].seconds for name in contenders)
    target("of the time of NumPy's count", ours / peer, at_most=1)


def read(text):
    return lx.Corpus.read(text.raw(), document="block")


def bootstrap_job(text):
    corpus = read(text)
    words = corpus.vocabulary().words[100:5000]
    pairs = np.random.default_rng(5).choice(words, (PAIRS, 2), replace=False).tolist()
    return Job(lambda: lx.bootstrap(corpus).score_pairs(pairs, "cosine"))


def compare_job(text):
    corpus = read(text)
    a, b = (corpus.select(range(start, len(corpus), 2)) for start in (0, 1))
    return Job(lambda: lx.compare(a, b))


def word_job(text):
    corpus = read(text)
    a, b = (corpus.select(range(start, len(corpus), 2)) for start in (0, 1))
    word = corpus.vocabulary().words[500]
    return Job(lambda: str(lx.compare(a, b, words=[word]).explain(word)))
