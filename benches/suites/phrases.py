"""Phrases: finding them beside gensim, counting with them, asking about any, and ACTER's terms."""

import subprocess
import sys
import tarfile
from functools import partial

import numpy as np

import lexspace as lx
from lexspace._base.options import resources
from lexspace.text import key_terms
from lexspace.text.candidates import Candidates, token_count

from .. import texts, trained
from ..harness import Job, compare, print_table, target, wanted

DOMAINS = ("corp", "equi", "wind")
# The signs whose weights are not fitted.
CHOSEN = ("modifier", "numbered", "spread", "fragment", "label")


def run(args):
    text = texts.joined(args)
    contenders = {"lexspace": partial(find, text), "gensim": partial(gensim, text)}
    ours, theirs = compare(args, f"Finding phrases: {text.name}", contenders).values()
    target("against gensim's Phrases", theirs.seconds / ours.seconds, at_least=30)

    contenders = {"lexspace words": partial(count, text, False)}
    contenders["lexspace with phrases"] = partial(count, text, True)
    plain, rich = compare(args, f"Counting with found phrases: {text.name}", contenders).values()
    target("as long as without", rich.seconds / plain.seconds, at_most=1.5)

    contenders = {f"lexspace {query}": partial(ask, text, query) for query in ("city", "the city")}
    word, phrase = compare(args, f"Neighbours of any phrase: {text.name}", contenders).values()
    target("more than a word's", phrase.seconds - word.seconds, at_most=0.3, unit=" s")

    if args.data is not None and wanted(args, "ACTER"):
        with tarfile.open(args.data / "gold/terms/acter.tar.xz") as archive:
            archive.extractall(args.work / "acter", filter="data")
        acter(args.work / "acter", trained.corpus(text))


def find(text):
    # A fresh corpus each time, since one remembers its table of words.
    corpus = trained.corpus(text)
    return Job(lx.Corpus.phrases, fresh=lambda: (corpus.select(range(len(corpus))),))


def gensim(text):
    from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases

    corpus = trained.corpus(text)
    documents = map(corpus.text, range(len(corpus)))
    lines = [line.lower().split() for document in documents for line in document.splitlines()]
    return Job(lambda: Phrases(lines, connector_words=ENGLISH_CONNECTOR_WORDS))


def count(text, with_phrases):
    corpus = trained.corpus(text)
    return Job(partial(corpus.count, phrases=with_phrases and corpus.phrases().column("phrase")))


def ask(text, query):
    if not (model := text.folder / "phrases-model").exists():
        lx.build(trained.corpus(text), hypernymy=False).save(model)
    command = [sys.executable, "-m", "lexspace", "neighbors", model, query]
    return Job(partial(subprocess.run, command, check=True, capture_output=True), external=True)


def acter(folder, reference):
    """Precision among as many terms as the gold list has, with weights from the other domains."""
    for title, other in {"with a reference": reference, "without": None}.items():
        domains = {name: Domain(folder, name, other) for name in DOMAINS}
        held_out = [
            domain.precision(fit([rest for rest in domains.values() if rest is not domain]))
            for domain in domains.values()
        ]
        shipped = [domain.shipped for domain in domains.values()]
        rows = {"weights from the other two": held_out, "key_terms": shipped}
        cells = [(name, *(f"{x:.3f}" for x in (*row, np.mean(row)))) for name, row in rows.items()]
        print_table(f"ACTER {title}", ["", *DOMAINS, "mean"], cells)
        print({name: round(float(weight), 2) for name, weight in fit(domains.values()).items()})
        if other is not None:
            target("held out", np.mean(held_out), at_least=0.38, unit="")


class Domain:
    """One domain's candidates, with their signs and whether each is a gold term."""

    def __init__(self, folder, name, reference):
        (listed,) = folder.rglob(f"{name}_en_terms.tsv")
        gold = {line.split("\t")[0] for line in listed.read_text(encoding="utf-8").splitlines()}
        corpus, terms, use = lx.Corpus.read(listed.parent / "texts"), lx.Terms(), resources()
        ranked = corpus.key_terms(reference, k=None).column("term")
        self.size, self.shipped = len(gold), np.mean([term in gold for term in ranked[: len(gold)]])
        found = Candidates.of(corpus._core, terms._settings(corpus._core), 1, use, words=True)
        signs, self.weights = key_terms.own_signs(found, len(corpus)), key_terms.WITHOUT_REFERENCE
        if reference is not None:
            tokens, self.weights = token_count(corpus._core), key_terms.WITH_REFERENCE
            signs |= key_terms.reference_signs(found, tokens, reference, terms, use)
        kept = np.isin(found.names, ranked)
        self.signs = {name: signs[name][kept] for name in self.weights}
        self.is_term = np.isin(found.names, list(gold))[kept]

    def precision(self, fitted):
        weights = self.weights | fitted
        scores = sum(weight * self.signs[name] for name, weight in weights.items())
        return self.is_term[np.argsort(-scores)[: self.size]].mean()


def fit(domains):
    from sklearn.linear_model import LogisticRegression

    names = [name for name in next(iter(domains)).weights if name not in CHOSEN]
    signs = np.hstack([[domain.signs[name] for name in names] for domain in domains]).T
    labels = np.concatenate([domain.is_term for domain in domains])
    weights = LogisticRegression(max_iter=1000).fit(signs, labels).coef_[0]
    return dict(zip(names, weights, strict=True))
