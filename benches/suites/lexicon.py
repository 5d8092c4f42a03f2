"""The quality of grown lexicons on Hu and Liu's lists, and of supervised entailment."""

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.preprocessing import normalize

import lexspace as lx
from lexspace.lexicon import read_words

from .. import texts, trained
from ..harness import print_table, target, wanted

# Turney and Littman's paradigm words.
GOOD = ["good", "nice", "excellent", "positive", "fortunate", "correct", "superior"]
BAD = ["bad", "nasty", "poor", "negative", "unfortunate", "wrong", "inferior"]
ENTAILMENT_SETS = ["bless", "eval", "leds", "wbless"]


def run(args):
    if args.data is None:
        print("The lexicon suite needs --data.")
        return
    text = texts.joined(args)
    for title, job in {"Polarity": polarity, "Supervised entailment": entailment}.items():
        if wanted(args, title):
            job(f"{title}: {text.name}", trained.space(text), trained.embedding(text), args.data)


def polarity(title, space, embedding, data):
    folder = data / "gold/sentiment"
    labels = {name: read_words(folder / f"{name}-words.txt") for name in ("positive", "negative")}
    lexicons = {
        "embedding": lx.Lexicon.grow(embedding, labels),
        "embedding, no spelling": lx.Lexicon.grow(embedding, labels, spelling=False),
        "embedding, network": lx.Lexicon.grow(embedding, labels, classifier="network"),
        "space": lx.Lexicon.grow(space, labels),
    }
    figures = {name: grown.validation["accuracy"] for name, grown in lexicons.items()}
    given = lexicons["embedding"].labelled
    vectors, truth = embedding.vectors[embedding.vocabulary.ids(given)], np.array([*given.values()])
    folds = StratifiedKFold(5, shuffle=True, random_state=0)
    plain = {"scikit-learn": vectors, "scikit-learn, unit rows": normalize(vectors)}
    for name, rows in plain.items():
        guesses = cross_val_predict(LogisticRegression(max_iter=1000), rows, truth, cv=folds)
        figures[name] = np.mean(guesses == truth)
    seeded = lx.Lexicon.from_seeds(embedding, GOOD, BAD)
    others = [word for word in given if word not in GOOD + BAD]
    figures["14 seeds"] = np.mean([seeded[word] == given[word] for word in others])
    figures["commoner label"] = lexicons["embedding"].validation["majority_accuracy"]
    apart = {name: grown.validation.get("accuracy_new_stems") for name, grown in lexicons.items()}
    rows = [
        (name, f"{figure:.3f}", f"{apart[name]:.3f}" if apart.get(name) else "")
        for name, figure in figures.items()
    ]
    print_table(f"{title}, {len(given):,} words", ["", "accuracy", "on new stems"], rows)
    gain = figures["embedding"] - max(figures[name] for name in plain)
    target("above plain logistic regression", gain, at_least=0, unit="")
    target("accuracy", figures["embedding"], at_least=0.91, unit="")


def entailment(title, space, embedding, data):
    rows = []
    for name in ENTAILMENT_SETS:
        gold = lx.read_gold(data / f"gold/hypernymy/{name}.tsv")
        known = gold.take(np.array([all(word in space for word in pair) for pair in gold.pairs]))
        unsupervised = lx.evaluate(space, known, "weeds_prec").metrics["average_precision"]
        choices = [space, embedding, [space, embedding]]
        figures = [lx.EntailmentClassifier.fit(models, known).validation for models in choices]
        cells = [figures[0]["chance"], unsupervised, *(row["average_precision"] for row in figures)]
        rows.append((name, *(f"{cell:.3f}" for cell in cells)))
    print_table(title, ["", "chance", "weeds_prec", "space", "embedding", "both"], rows)
