"""The lexspace jobs that several suites share."""

from . import summaries
from .harness import Job
from .texts import MIN_COUNT, WINDOW


def count(corpus, close_gaps=True, **options):
    """Counts with the window and the threshold that all the peers use."""
    import lexspace as lx

    return corpus.count(lx.Window(WINDOW, close_gaps=close_gaps), min_count=MIN_COUNT, **options)


def read_tokenised(text, threads=None):
    import lexspace as lx

    return lx.Corpus.read(text.tokenised(), split="whitespace", threads=threads)


def weight(text, name, threads=None):
    corpus = read_tokenised(text)
    return Job(
        lambda counts: counts.weight(name, threads=threads),
        lambda space: summaries.of_weights(space.to_scipy()),
        fresh=lambda: (count(corpus),),  # Counts remember their totals, which the peers must sum.
    )
