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
        contenders = {
            "lexspace": partial(with_lexspace, text, args.data),
            "lexspace at gensim's rate": partial(
                with_lexspace, text, args.data, learning_rate=0.025
            ),
            "gensim": partial(with_gensim, text, args.data),
        }
        results = compare(args, f"SGNS: {text.name}", contenders, agree=lambda *_: None)
        ours, theirs = results["lexspace"], results["gensim"]
        target("against gensim", theirs.seconds / ours.seconds, at_least=2)
        scores = {name: result.summary for name, result in results.items() if result.summary}
        if scores:
            rows = [[name, *(f"{it:.3f}" for it in row.values())] for name, row in scores.items()]
            print_table(f"SGNS quality: {text.name}", ["", *SIMILARITY, "analogies"], rows)
        for name in ours.summary if ours.summary and theirs.summary else []:
            lead = ours.summary[name] - theirs.summary[name]
            target(f"lead over gensim on {name}", lead, at_least=-0.015, unit="")


def with_lexspace(text, data, **others):
    from lexspace import train_sgns

    text.tokenised()
    options = {"dim": DIM, "negatives": NEGATIVES, "subsample": SUBSAMPLE, "epochs": EPOCHS}
    options |= {"window": texts.WINDOW, "min_count": texts.MIN_COUNT, **others}
    return Job(
        lambda: train_sgns(jobs.read_tokenised(text), **options), partial(quality, data, text.work)
    )


def with_gensim(text, data):
    from gensim.models import Word2Vec

    import lexspace as lx

    options = {"vector_size": DIM, "negative": NEGATIVES, "sample": SUBSAMPLE, "epochs": EPOCHS}
    options |= {"window": texts.WINDOW, "min_count": texts.MIN_COUNT, "workers": os.cpu_count()}
    path = str(text.tokenised())
    return Job(
        lambda: Word2Vec(corpus_file=path, sg=1, seed=0, **options).wv,
        lambda it: quality(data, text.work, lx.Embedding(it.vectors, it.index_to_key)),
    )


def quality(data, work, embedding):
    """Spearman over the known pairs, and accuracy on analogies among the first 30,000 words."""
    from lexspace import evaluate

    if data is None:
        return None
    paths = {name: data / "gold/similarity" / file for name, file in SIMILARITY.items()}
    reports = {
        name: evaluate(embedding, lower_cased(path, work), resamples=0)
        for name, path in paths.items()
    }
    scores = {name: report.metrics["spearman"] for name, report in reports.items()}
    analogies = evaluate(embedding, lower_cased(data / QUESTIONS, work), limit=30_000, resamples=0)
    return scores | {"analogies": analogies.metrics["accuracy"]}
