"""The Google analogy set on the same vectors, beside gensim. Reading the questions is timed too."""

import sys
from functools import partial

from .. import texts
from ..harness import Job, compare, target

QUESTIONS = "gold/analogy/questions-words.txt"


def run(args):
    if args.data is None:
        sys.exit(f"This suite needs --data, a folder that has {QUESTIONS}.")
    questions = lower_cased(args.data / QUESTIONS, args.work)
    for text in texts.each(args):
        for limit in (30_000, 300_000):
            contenders = {
                "lexspace": partial(with_lexspace, text, questions, limit),
                "gensim": partial(with_gensim, text, questions, limit),
            }
            title = f"Google analogies among the first {limit:,} words: {text.name}"
            results = compare(args, title, contenders, lambda a, b: abs(a - b) < 0.0005)
            speed = results["gensim"].seconds / results["lexspace"].seconds
            target("against gensim", speed, at_least=10)


def lower_cased(path, work):
    """A lower-case copy of a gold file, to match the tokenised text."""
    lines = (line.lower() for line in path.read_text(encoding="utf-8").splitlines())
    return texts.cached(work / "lower" / path.name, lambda copy: texts.write_lines(copy, lines))


def embedding_of(text):
    import lexspace as lx

    def write(path):
        lx.Space.from_matrix(*text.ppmi()).svd(300).save(path)

    return lx.load(texts.cached(text.folder / "svd-300.lex", write))


def with_lexspace(text, questions, limit):
    from lexspace import evaluate

    embedding = embedding_of(text)
    return Job(
        lambda: evaluate(embedding, questions, limit=limit, resamples=0),
        lambda report: report.metrics["accuracy"],
    )


def with_gensim(text, questions, limit):
    from gensim.models import KeyedVectors

    embedding = embedding_of(text)
    vectors = KeyedVectors(embedding.dim)
    vectors.add_vectors(list(embedding.words), embedding.vectors)
    return Job(
        lambda: vectors.evaluate_word_analogies(questions, restrict_vocab=limit),
        lambda result: result[0],
    )
