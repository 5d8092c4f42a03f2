"""`embed` beside our SVD and skip-gram and beside fastText, for time and for quality.

fastText is `fasttext-new`, or else any other build; `--skip fastText` leaves it out. Constants were
chosen on the odd items of each gold set, so the even ones are scored apart as "held out".
"""

import importlib
import os
import sys
from functools import partial
from importlib.util import find_spec

import numpy as np

from .. import jobs, texts
from ..harness import Job, compare, print_table, target
from .analogy import QUESTIONS

# Each set's file, the column of its ratings, and the lines of its header.
SETS = {
    "WS-353": ("EN-WS-353-ALL.txt", 2, 0),
    "MEN": ("MEN_dataset_natural_form_full", 2, 0),
    "SimLex": ("SimLex-999.txt", 3, 1),
    "Card-660": ("Card-660.txt", 2, 0),
}
FLOORS = {"WS-353": 0.73, "MEN": 0.76, "SimLex": 0.35, "analogies": 0.6}


def run(args):
    if args.data is None:
        sys.exit("This suite needs --data, a folder that has gold/similarity and gold/analogy.")
    for text in texts.each(args):
        contenders = {
            **{name: partial(with_lexspace, text, args.data, name) for name in MAKERS},
            "fastText": partial(with_fasttext, text, args.data),
        }
        results = compare(args, f"Vectors: {text.name}", contenders, agree=lambda *_: True)
        scores = {name: result.summary for name, result in results.items()}
        rows = [
            [name, *(f"{whole:.3f} ({held_out:.3f})" for whole, held_out in own.values())]
            for name, own in scores.items()
        ]
        print_table(f"Quality (held out): {text.name}", ["", *SETS, "analogies"], rows)
        seconds = results["embed"].seconds
        target("against skip-gram", seconds / results["skip-gram"].seconds, at_most=2)
        target("against fastText", results["fastText"].seconds / seconds, at_least=5)
        if "embed" in scores and text.name.startswith("simplewiki"):
            for name, floor in FLOORS.items():
                whole, held_out = scores["embed"][name]
                target(name, whole, at_least=floor, unit="")
                target(f"{name}, held out", held_out, at_least=floor, unit="")
        if {"embed", "fastText"} <= scores.keys():
            lead = scores["embed"]["Card-660"][0] - scores["fastText"]["Card-660"][0]
            target("lead over fastText on Card-660", lead, at_least=0, unit="")


MAKERS = {
    "embed": lambda lx, corpus: lx.embed(corpus),
    "SVD": lambda lx, corpus: corpus.count().weight("ppmi", context_power=0.75).svd(300),
    "skip-gram": lambda lx, corpus: lx.train_sgns(corpus),
}


def with_lexspace(text, data, name):
    import lexspace as lx

    text.tokenised()
    return Job(
        lambda: MAKERS[name](lx, jobs.read_tokenised(text)),
        lambda embedding: quality(data, embedding, embedding.infer),
    )


def with_fasttext(text, data):
    fasttext = importlib.import_module("fasttext_new" if find_spec("fasttext_new") else "fasttext")
    path = str(text.tokenised())
    return Job(
        lambda: fasttext.train_unsupervised(path, dim=300, thread=os.cpu_count(), verbose=0),
        partial(fasttext_quality, data),
    )


def fasttext_quality(data, model):
    from lexspace import Embedding

    def infer(phrase):
        # The mean of its words' unit vectors, which does better than spelling the whole phrase.
        return model.get_sentence_vector(phrase.replace("_", " "))

    words = [word for word in model.words if word != "</s>"]
    return quality(data, Embedding([model[word] for word in words], words), infer)


def quality(data, embedding, infer):
    """For each set, the score on all its items and on the even ones.

    Card-660 has its unknown words inferred. The other sets are scored on the known items.
    """
    from scipy.stats import spearmanr

    def cosine(name, pair):
        if name != "Card-660":
            return embedding.score_pairs([pair], missing="nan")[0]
        try:
            u, v = map(infer, pair)
        except KeyError:
            return 0
        return u @ v / (np.linalg.norm(u) * np.linalg.norm(v) or 1)

    scores = {}
    for name, (file, column, header) in SETS.items():
        lines = (data / "gold/similarity" / file).read_text("utf-8").lower().splitlines()[header:]
        rows = [line.split("\t" if "\t" in line else " ") for line in lines]
        both = np.array([(cosine(name, row[:2]), float(row[column])) for row in rows])
        scores[name] = [spearmanr(part, nan_policy="omit")[0] for part in (both, both[1::2])]
    lines = (data / QUESTIONS).read_text("utf-8").lower().splitlines()
    questions = [line.split() for line in lines if not line.startswith(":")]
    first = set(embedding.words[:30_000])
    answers = embedding.analogies([question[:3] for question in questions], limit=30_000)
    right = np.array(
        [
            answer == question[3] if first.issuperset(question) else np.nan
            for answer, question in zip(answers, questions, strict=True)
        ]
    )
    return scores | {"analogies": [np.nanmean(right), np.nanmean(right[1::2])]}
