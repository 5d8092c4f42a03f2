"""Skip-gram from a tokenised file to vectors, beside gensim's `corpus_file` mode."""

import os
from functools import partial

from .. import jobs, texts
from ..harness import Job, compare, print_table, target
from .analogy import QUESTIONS, lower_cased

DIM, NEGATIVES, SUBSAMPLE, EPOCHS = 300, 5, 1e-4, 5
SIMILARITY = {
    "WS-353": "EN-WS-353-ALL.txt",
    "SimLex": "SimLex-999.txt",
    "MEN": "MEN_dataset_natural_form_full",
}


def run(args):
    for text in texts.each(args):
        trainers = {
            "lexspace": with_lexspace,
            "lexspace at gensim's rate": partial(with_lexspace, learning_rate=0.025),
            "gensim": with_gensim,
        }
        # Random training gives no result to agree on: the vectors are saved, and judged below.
        saved = {name: text.folder / f"sgns-{place}.lex" for place, name in enumerate(trainers)}
        contenders = {name: partial(train, text, saved[name]) for name, train in trainers.items()}
        results = compare(args, f"SGNS: {text.name}", contenders)
        ran = list(results)
        speed = results["gensim"].seconds / results["lexspace"].seconds
        target("against gensim", speed, at_least=2)
        if args.data and ran:
            report(text, {name: quality(args.data, args.work, saved[name]) for name in ran})


def report(text, scores):
    rows = [[name, *(f"{score:.3f}" for score in row.values())] for name, row in scores.items()]
    print_table(f"SGNS quality: {text.name}", ["", *SIMILARITY, "analogies"], rows)
    if {"lexspace", "gensim"} <= scores.keys():
        for name, score in scores["lexspace"].items():
            lead = score - scores["gensim"][name]
            target(f"lead over gensim on {name}", lead, at_least=-0.015, unit="")


def with_lexspace(text, output, **others):
    from lexspace import train_sgns

    text.tokenised()
    options = {"dim": DIM, "negatives": NEGATIVES, "subsample": SUBSAMPLE, "epochs": EPOCHS}
    options |= {"window": texts.WINDOW, "min_count": texts.MIN_COUNT, **others}
    return Job(
        lambda: train_sgns(jobs.read_tokenised(text), **options),
        lambda trained: trained.save(output),
    )


def with_gensim(text, output):
    from gensim.models import Word2Vec

    from lexspace import Embedding

    options = {"vector_size": DIM, "negative": NEGATIVES, "sample": SUBSAMPLE, "epochs": EPOCHS}
    options |= {"window": texts.WINDOW, "min_count": texts.MIN_COUNT, "workers": os.cpu_count()}
    path = str(text.tokenised())
    return Job(
        lambda: Word2Vec(corpus_file=path, sg=1, seed=0, **options).wv,
        lambda keyed: Embedding(keyed.vectors, keyed.index_to_key).save(output),
    )


def quality(data, work, saved):
    """Spearman over the known pairs, and accuracy on analogies among the first 30,000 words."""
    from lexspace import evaluate, load

    embedding = load(saved)
    paths = {name: data / "gold/similarity" / file for name, file in SIMILARITY.items()}
    reports = {
        name: evaluate(embedding, lower_cased(path, work), resamples=0)
        for name, path in paths.items()
    }
    scores = {name: report.metrics["spearman"] for name, report in reports.items()}
    analogies = evaluate(embedding, lower_cased(data / QUESTIONS, work), limit=30_000, resamples=0)
    return scores | {"analogies": analogies.metrics["accuracy"]}
