"""Open questions to the hypernymy model: discovery, taxonomies, and precision by score.

It needs `--data` with gold/discovery/, gold/taxonomy/ and text/music-bios.txt.xz, and WordNet.
Constants were chosen on the first, third, fifth... query or term of each set, so the targets are
for the others.
"""

from functools import cache
from itertools import pairwise

import numpy as np

from .. import texts
from ..harness import print_table, target, wanted
from .hypernymy import COMMON, is_noun, short

DISCOVERY = {"1A.english": 15, "2A.medical": 31, "2B.music": 20}
TAXONOMIES = {"food": 0.40, "science": 0.42}
BANDS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.7, 1.0)
NOUNS, ANY_STEPS = 500, 20


def run(args):
    import lexspace as lx

    @cache
    def model(domain="general"):
        music = args.data / "text" / "music-bios.txt.xz"
        path = music if domain == "music" else texts.joined(args).raw()
        return lx.Hypernymy.fit(lx.Corpus.read(path))

    jobs = {"Discovery": discovery, "Taxonomies": taxonomies, "Precision by score": precision}
    for title, job in jobs.items():
        if args.data and wanted(args, title):
            job(title, model, args.data / "gold")


def discovery(title, model, gold):
    import lexspace as lx

    rows = []
    for name in DISCOVERY:
        queries = lx.read_gold(gold / "discovery" / f"{name}.training.gold.txt")
        fitted = model("music") if name == "2B.music" else model()
        terms = [term for term in queries.words[:, 0].tolist() if term in fitted]
        answers = {term: fitted.broader(term, 15).words for term in terms}
        rows.append([name, *(mean_precision(queries, answers, half) for half in (0, 1))])
    header = ["MAP", "the tuned half", "the untuned half"]
    print_table(title, header, [[name, *map("{:.1f}".format, figures)] for name, *figures in rows])
    for name, _, untuned in rows:
        target(name, untuned, at_least=DISCOVERY[name], unit="")


def mean_precision(queries, answers, half):
    """MAP over every second query, from the first (0) or the second (1)."""
    import lexspace as lx

    chosen = queries.take(np.arange(len(queries)) % 2 == half)
    report = lx.evaluate(answers, chosen, resamples=0)
    return report.metrics[report.metric]


def taxonomies(title, model, gold):
    import lexspace as lx

    rows = []
    for name in TAXONOMIES:
        edges = lx.read_gold(gold / "taxonomy" / f"gold_{name}.taxo")
        terms = sorted(set(edges.words.ravel().tolist()))
        found = model().taxonomy(terms).edges
        untuned = set(terms[1::2])
        half = edges.take(np.array([term in untuned for term in edges.words[:, 0].tolist()]))
        whole = lx.evaluate(found, edges, resamples=0).metrics
        other = lx.evaluate([edge for edge in found if edge.narrower in untuned], half, resamples=0)
        rows.append([name, whole["precision"], whole["recall"], whole["f1"], other.metrics["f1"]])
    header = ["", "precision", "recall", "F1", "F1 of the untuned half"]
    print_table(title, header, [[name, *map(short, figures)] for name, *figures in rows])
    for name, *_, untuned in rows:
        target(name, untuned, at_least=TAXONOMIES[name], unit="")


def precision(title, model, _):
    """How many of the answers that WordNet lists are ancestors there, in any sense."""
    import lexspace as lx

    wordnet, fitted, judged = lx.WordNet(), model(), []
    common = [word for word in fitted.words[:COMMON] if is_noun(wordnet, word)]
    for noun in np.random.default_rng(1).permutation(common)[:NOUNS].tolist():
        above = wordnet.related(noun, "hypernym", "n", steps=ANY_STEPS)
        above = {word.replace("_", " ").lower() for word in above}
        answers = fitted.broader(noun, min_score=BANDS[0])
        judged += [(score, word in above) for word, score in answers if wordnet.synsets(word, "n")]
    scores, right = np.array(judged).T
    bands = {f"{low} to {high}": (low <= scores) & (scores < high) for low, high in pairwise(BANDS)}
    rows = [
        [name, f"{band.sum():,}", short(right[band].mean())]
        for name, band in bands.items()
        if band.any()
    ]
    print_table(title, ["score", "answers", "precision"], rows)
