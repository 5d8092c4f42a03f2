"""The main job: text to counts, counts to PPMI, and PPMI to entailment scores."""

import subprocess
import sys
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path

import numpy as np

from .. import jobs, summaries, texts
from ..harness import Job, compare, least, target
from ..texts import MIN_COUNT, WINDOW

PAIRS = 100_000
NARROWER_RANKS, BROADER_RANKS = (100, 20_000), (100, 5_000)


def run(args):
    for text in texts.each(args):
        text.raw()  # Both files are written now, so that no contender pays for them.
        text.tokenised()
        for part in (counting, open_gaps, ppmi, pairs, threads, command_line):
            part(args, text)


def counting(args, text):
    peers = {
        "NumPy": partial(numpy_counts, text),
        "DuckDB": partial(duckdb_counts, text),
        "vectorizers": partial(vectorizers_counts, text),
    }
    ours = {
        "lexspace": partial(tokenised_counts, text),
        "lexspace, raw text": partial(raw_counts, text),
        "lexspace, counting again": partial(counts_again, text),
    }
    results = compare(args, f"File to counts: {text.name}", ours | peers)
    tokenised, raw, again = (results[name] for name in ours)
    fastest = least(results[name].seconds for name in peers)
    smallest = least(results[name].peak_bytes for name in peers)
    print_totals(tokenised)
    target("pre-tokenised, against the fastest peer", fastest / tokenised.seconds, at_least=12)
    target("peak memory, of the smallest peer's", tokenised.peak_bytes / smallest, at_most=1)
    target("raw text, against the fastest peer", fastest / raw.seconds, at_least=7)
    target("raw text, of the pre-tokenised time", raw.seconds / tokenised.seconds, at_most=1.5)
    target("counting again, against the fastest peer", fastest / again.seconds, at_least=20)


def open_gaps(args, text):
    contenders = {
        "lexspace": partial(tokenised_counts, text, close_gaps=False),
        "NumPy": partial(numpy_counts, text, close_gaps=False),
    }
    print_totals(compare(args, f"Rare words keep their slots: {text.name}", contenders)["lexspace"])


def print_totals(measurement):
    if measurement.summary:
        print(f"- {measurement.summary}")


def ppmi(args, text):
    contenders = {
        "lexspace": partial(jobs.weight, text, "ppmi"),
        "NumPy": partial(numpy_ppmi, text),
    }
    results = compare(args, f"PPMI: {text.name}", contenders, summaries.weights_agree)
    target("against NumPy", results["NumPy"].seconds / results["lexspace"].seconds, at_least=3)


def pairs(args, text):
    seconds = {}
    for measure in ("clarke_de", "weeds_prec", "balapinc"):
        forms = ["batched", "grouped"] if measure != "balapinc" else []
        peers = {f"SciPy, {form}": partial(scipy_scores, text, measure, form) for form in forms}
        contenders = {"lexspace": partial(scores, text, measure), **peers}
        results = compare(args, f"{PAIRS:,} pairs, {measure}: {text.name}", contenders)
        seconds[measure] = results["lexspace"].seconds
        for name in peers:
            target(f"against {name}", results[name].seconds / seconds[measure], at_least=10)
    target("of the clarke_de time", seconds["balapinc"] / seconds["clarke_de"], at_most=5)


def threads(args, text):
    stages = {
        "pre-tokenised file to counts": partial(tokenised_counts, text),
        "raw text to counts": partial(raw_counts, text),
        "PPMI": partial(jobs.weight, text, "ppmi"),
        "clarke_de": partial(scores, text, "clarke_de"),
    }
    for stage, job in stages.items():
        contenders = {f"lexspace, threads={n}": partial(job, threads=n) for n in (2, 1)}
        results = compare(args, f"Threads, {stage}: {text.name}", contenders)
        two, one = (results[name].seconds for name in contenders)
        target("2 threads against 1", one / two, at_least=1.7)


def command_line(args, text):
    contenders = {"lexspace score": partial(score_command, text), "import numpy": import_numpy}
    results = compare(args, f"Command line: {text.name}", contenders)
    extra = results["lexspace score"].seconds - results["import numpy"].seconds
    target("beyond importing NumPy", extra, at_most=0.25, unit=" s")


def tokenised_counts(text, close_gaps=True, threads=None):
    return Job(
        lambda: jobs.count(jobs.read_tokenised(text, threads), close_gaps, threads=threads),
        summaries.of_model,
    )


def raw_counts(text, threads=None):
    import lexspace as lx

    # Unicode word boundaries differ from the peers' tokens, so there is nothing to compare.
    return Job(lambda: jobs.count(lx.Corpus.read(text.raw(), threads=threads), threads=threads))


def counts_again(text):
    import lexspace as lx

    corpus = jobs.read_tokenised(text)
    corpus.count(lx.Window(2), min_count=MIN_COUNT)
    return Job(lambda: jobs.count(corpus), summaries.of_model)


def numpy_counts(text, close_gaps=True):
    from ..peers.counting import with_numpy

    return Job(
        lambda: with_numpy(text.tokenised(), WINDOW, MIN_COUNT, close_gaps),
        lambda result: summaries.of_counts(*result),
    )


def duckdb_counts(text):
    from ..peers.counting import fetch_duckdb, with_duckdb

    return Job(
        lambda: with_duckdb(text.tokenised(), WINDOW, MIN_COUNT),
        lambda database: summaries.of_counts(*fetch_duckdb(database)),
    )


def vectorizers_counts(text):
    from ..peers.counting import with_vectorizers

    def count(lines=None):
        with texts.open_text(text.tokenised()) as file:
            return with_vectorizers(islice(file, lines), WINDOW, MIN_COUNT)

    count(lines=1000)  # Numba compiles on first use.
    return Job(count, lambda result: summaries.of_counts(*result))


def numpy_ppmi(text):
    from ..peers import weighting

    counts, _ = text.counts()
    return Job(lambda: weighting.ppmi(counts), summaries.of_weights)


def random_pairs(words):
    """Pairs of words of middling frequency, with the broader word usually the commoner."""
    random = np.random.default_rng(0)
    narrower, broader = (
        random.choice(words[low:high] or words, PAIRS).tolist()
        for low, high in (NARROWER_RANKS, BROADER_RANKS)
    )
    return list(zip(narrower, broader, strict=True))


def scores(text, measure, threads=None):
    import lexspace as lx

    # Both sides score the same matrix: one cell rounded across 0 would change weeds_prec.
    matrix, words = text.ppmi()
    space = lx.Space.from_matrix(matrix, words=words)
    chosen = random_pairs(words)
    return Job(lambda: space.score_pairs(chosen, measure, threads=threads), np.asarray)


def scipy_scores(text, measure, form):
    from ..peers import scoring

    matrix, words = text.ppmi()
    scorer = scoring.Scorer(matrix, measure)
    chosen, ids = random_pairs(words), {word: i for i, word in enumerate(words)}

    def score():
        narrower = np.array([ids[word] for word, _ in chosen])
        broader = np.array([ids[word] for _, word in chosen])
        return getattr(scorer, form)(narrower, broader)

    return Job(score, np.asarray)


def python(*arguments):
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)


def score_command(text):
    import lexspace as lx

    folder = tempfile.TemporaryDirectory(dir=text.work)
    python("-m", "lexspace", "build", text.raw(), "-o", Path(folder.name, "model"))
    words = lx.load(Path(folder.name, "model", "space.lex")).words
    pair = words[len(words) // 20], words[len(words) // 100]
    return Job(
        lambda: python("-m", "lexspace", "score", Path(folder.name, "model"), *pair), external=True
    )


def import_numpy():
    return Job(lambda: python("-c", "import numpy"), external=True)
