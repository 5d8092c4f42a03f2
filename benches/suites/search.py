"""Searching the whole vocabulary: cosine neighbours, and broader and narrower words."""

import os
from functools import partial

import numpy as np

from .. import texts
from ..harness import Job, compare, least, target

K, QUERIES, SINGLE_QUERIES = 10, 1000, 20
# Queries are drawn from these ranks of frequency. A commoner word has more contexts.
RANKS = {"middling words": (100, 20_000), "any words": (0, None)}
INCLUSION = (
    *("weeds_prec", "weeds_rec", "clarke_de", "invcl", "lin", "bal_prec", "cos_weeds"),
    *("apinc", "apinc_potts", "balapinc", "balapinc_potts", "slqs"),
)
SCANNED = ("weeds_prec", "clarke_de", "invcl")


def run(args):
    for text in texts.each(args):
        many_neighbors(args, text)
        one_query(args, text)


def many_neighbors(args, text):
    for name, ranks in RANKS.items():
        peers = {peer: partial(product, text, ranks, peer) for peer in PRODUCTS}
        contenders = {"lexspace": partial(neighbors_many, text, ranks), **peers}
        results = compare(args, f"Cosine top {K} of {QUERIES:,} {name}: {text.name}", contenders)
        fastest = least(results[peer].seconds for peer in peers)
        target("against the faster peer", fastest / results["lexspace"].seconds, at_least=3)


def one_query(args, text):
    title = f"{SINGLE_QUERIES} queries, one at a time: {text.name}"
    cosine = {"lexspace": partial(searches, text, "neighbors", "cosine")}
    cosine = compare(args, f"Cosine, {title}", cosine)["lexspace"].seconds
    for way in ("broader", "narrower"):
        others = {it: partial(searches, text, way, it) for it in INCLUSION if it not in SCANNED}
        results = compare(args, f"{way}, {title}", others)
        seconds = {measure: result.seconds for measure, result in results.items()}
        for measure in SCANNED:
            contenders = {
                "lexspace": partial(searches, text, way, measure, checked=True),
                "NumPy scan": partial(scans, text, way, measure),
            }
            results = compare(args, f"{way}, {measure}, {title}", contenders)
            seconds[measure] = results["lexspace"].seconds
            target("against NumPy", results["NumPy scan"].seconds / seconds[measure], at_least=20)
        slowest = -least(-it for it in seconds.values())
        target(f"the slowest measure of {way}, of the cosine time", slowest / cosine, at_most=5)


def queries(words, count, ranks=RANKS["middling words"]):
    pool = np.arange(len(words))[slice(*ranks)]
    return np.random.default_rng(0).choice(pool, min(count, len(pool)), replace=False)


def scores_of(rankings):
    """Scores are compared, not words: peers round in float32 and break ties their own way."""
    return np.array([padded(ranking.scores) for ranking in rankings])


def padded(scores):
    return np.pad(scores, (0, K - len(scores)))


def best(scores):
    top = np.partition(scores, -K)[-K:] if len(scores) > K else scores
    return padded(np.sort(top)[::-1])


def neighbors_many(text, ranks):
    import lexspace as lx

    matrix, words = text.ppmi()
    chosen = [words[row] for row in queries(words, QUERIES, ranks)]
    space = lx.Space.from_matrix(matrix, words=words)
    # Each run starts from a space that has worked nothing out yet.
    return Job(lambda: space.without_counts().neighbors_many(chosen, K), scores_of)


def with_similaripy(rows, columns):
    import similaripy

    return similaripy.dot_product(rows, columns, k=K + 1, verbose=False)


def with_sparse_dot_topn(rows, columns):
    from sparse_dot_topn import sp_matmul_topn

    return sp_matmul_topn(rows, columns, K + 1, n_threads=os.cpu_count())


PRODUCTS = {"similaripy": with_similaripy, "sparse_dot_topn": with_sparse_dot_topn}


def product(text, ranks, peer):
    """The peers' matrices are normalised and transposed beforehand, untimed."""
    from scipy import sparse
    from sklearn.preprocessing import normalize

    matrix, words = text.ppmi()
    unit, chosen = normalize(sparse.csr_matrix(matrix)), queries(words, QUERIES, ranks)
    rows, columns = unit[chosen], unit.T.tocsr()

    def summary(found):
        found = zip(sparse.csr_matrix(found), chosen, strict=True)
        return np.array([best(row.data[row.indices != own]) for row, own in found])

    return Job(lambda: PRODUCTS[peer](rows, columns), summary)


def searches(text, way, measure, checked=False):
    """A space without frequencies is searched whole. The warm-up run builds its index."""
    import lexspace as lx

    matrix, words = text.ppmi()
    search = getattr(lx.Space.from_matrix(matrix, words=words), way)
    chosen = [words[row] for row in queries(words, SINGLE_QUERIES)]
    summary = scores_of if checked else lambda result: None
    return Job(lambda: [search(word, K, measure) for word in chosen], summary)


def scans(text, way, measure):
    """Looks every cell up in the dense query and sums by row. Row totals are made untimed."""
    matrix, words = text.ppmi()
    columns, cells = matrix.indices.astype(np.intp), np.empty_like(matrix.data)
    filled = np.flatnonzero(np.diff(matrix.indptr))
    totals = np.add.reduceat(matrix.data, matrix.indptr[filled])

    def scan(row):
        query = matrix[[row]].toarray()[0]
        if measure == "weeds_prec" and way == "narrower":
            query = np.sign(query)
        np.take(query, columns, out=cells, mode="wrap")
        if measure != "weeds_prec":
            np.minimum(cells, matrix.data, out=cells)
        elif way == "narrower":
            np.multiply(cells, matrix.data, out=cells)
        shared = np.add.reduceat(cells, matrix.indptr[filled])
        own = totals[filled == row]
        u, v = (own, totals) if way == "broader" else (totals, own)
        scores = shared / u
        if measure == "invcl":
            scores = np.sqrt(np.maximum(scores * (1 - shared / v), 0))
        return best(scores[filled != row])

    return Job(lambda: [scan(row) for row in queries(words, SINGLE_QUERIES)], np.array)
