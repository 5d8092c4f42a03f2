"""Every weight but PPMI, beside its NumPy formula and a plain copy of the values."""

from functools import partial

from .. import jobs, summaries, texts
from ..harness import Job, compare, target
from ..peers import weighting


def run(args):
    for text in texts.each(args):
        for name in weighting.FORMULAS:
            contenders = {
                "lexspace": partial(jobs.weight, text, name),
                "NumPy": partial(numpy_weight, text, name),
                "copying the values": partial(copy_values, text),
            }
            title = f"Weighting by {name}: {text.name}"
            results = compare(args, title, contenders, summaries.weights_agree)
            ours, formula, copy = (results[contender].seconds for contender in contenders)
            # Either target will do, since no weight can be much faster than a copy.
            if formula / ours < 3 and ours / copy <= 2:
                target("of the time of a copy", ours / copy, at_most=2)
            else:
                target("against NumPy", formula / ours, at_least=3)


def numpy_weight(text, name):
    counts, _ = text.counts()
    return Job(lambda: weighting.weight(counts, name), summaries.of_weights)


def copy_values(text):
    counts, _ = text.counts()
    return Job(counts.data.copy)
