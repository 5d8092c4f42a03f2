"""The thesaurus beside the cosine of a model's space: WordNet relatives, time and size."""

from functools import partial

import numpy as np

from .. import jobs, texts
from ..harness import Job, compare, print_table, target

RELATIONS = ("synonym", "antonym", "hypernym", "hyponym", "cohyponym")


def run(args):
    for text in texts.each(args):
        contenders = {name: partial(building, text, name) for name in ("thesaurus", "space")}
        results = compare(args, f"Building: {text.name}", contenders, agree=lambda *_: True)
        rows = [[name, *(f"{x:.3f}" for x in own.summary)] for name, own in results.items()]
        header = ["", "relatives", "held out", "size / text's"]
        print_table(f"WordNet relatives among the first five: {text.name}", header, rows)
        if "thesaurus" in results and text.name.startswith("simplewiki"):
            target("relatives", results["thesaurus"].summary[0], at_least=0.28, unit="")


def building(text, name):
    import lexspace as lx

    corpus = jobs.read_tokenised(text)

    def summary(part):
        part.save(path := text.folder / f"{name}.lex")
        return *relatives(part), path.stat().st_size / text.tokenised().stat().st_size

    if name == "space":
        return Job(lambda: corpus.count().weight("ppmi", context_power=0.75), summary)
    return Job(lambda: lx.Thesaurus.fit(corpus), summary)


def relatives(part):
    """The share of WordNet relatives among the first five neighbours, less the word's own forms.

    It is for every third word of ranks 200 to 5,000 that WordNet lists, and for the even ones of
    those, on which no constant was chosen.
    """
    from lexspace import WordNet

    wordnet, shares = WordNet(), []
    words = [word for word in part.words[200:5000:3] if word in wordnet]
    for word, found in zip(words, part.neighbors_many(words, 15), strict=True):
        own = set(wordnet.base_forms(word))
        related = {other for relation in RELATIONS for other in wordnet.related(word, relation)}
        others = [bases for bases in map(wordnet.base_forms, found.words) if own.isdisjoint(bases)]
        shares.append(sum(not related.isdisjoint(bases) for bases in others[:5]) / 5)
    return np.mean(shares), np.mean(shares[1::2])
