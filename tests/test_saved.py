"""Files that earlier versions saved must open, whole, in this one.

The files in `saved` are never rewritten. A new format version adds a folder of its own. The model
folders among them are asked in test_model.py.
"""

import pickle
from pathlib import Path

import pytest

import lexspace as lx

QUESTIONS = {
    "corpus": lambda it: (it.text(1), it.metadata["year"], it.count(min_count=1)["poodle", "dog"]),
    "counts": lambda it: (it.shape, it["poodles", "dog"], it.settings["context"]["decay"]),
    "space": lambda it: (
        round(it.score("poodle", "dog", "clarke_de"), 4),
        it.top_contexts("dog", k=1, min_count=1)[0][0],
    ),
    "embedding": lambda it: (it.vectors.shape, round(it.score("poodle", "dog"), 4)),
    "hypernymy": lambda it: it.broader("poodle", k=1).words,
    "senses": lambda it: (it.pick("dog", "Cats purr and dogs bark."), it.vectors.words),
    "lexicon": lambda it: (it.label("poodle"), it.label("wine")),
    "entailment_classifier": lambda it: round(it.score("poodle", "dog"), 4),
}
ANSWERS = {
    "corpus": ("Café owners pour cider, wine and other drinks.", [1850, 1900, 1950, None], 1),
    "counts": ((22, 22), 0.3333333333333333, "harmonic"),
    "space": (0.5538, "of"),
    "embedding": ((22, 4), 0.997),
    "hypernymy": ["dog"],
    "senses": ("dog#2", ["dog#1", "dog#2"]),
    "lexicon": ("animal", "drink"),
    "entailment_classifier": 0.7786,
}


@pytest.mark.parametrize("kind", QUESTIONS)
def test_a_saved_file_opens_and_answers(kind):
    model = lx.load(Path(__file__).parent / "saved" / "v1" / f"{kind}.lex")
    assert QUESTIONS[kind](model) == ANSWERS[kind]
    # Pickling reads every array, and so checks every checksum.
    assert QUESTIONS[kind](pickle.loads(pickle.dumps(model))) == ANSWERS[kind]


VERSION_2 = {
    "model/corpus": (lambda it: it.metadata["year"], [1850, 1900, 1950, None]),
    "model/counts": (lambda it: (it.words[-1], it["eat meat", "cats"]), ("eat meat", 1)),
    "embedding": (
        lambda it: round(float(it.infer("pug", ["The pug barks at the cats."])[0]), 3),
        0.806,
    ),
    "senses": (lambda it: it.vectors.words, ["dogs#1", "dogs#2"]),
    "lexicon": (lambda it: (it.label("poodle"), it.label("wine")), ("animal", "drink")),
    "entailment_classifier": (lambda it: round(it.score("poodle", "dog"), 4), 0.7583),
}


@pytest.mark.parametrize("name", VERSION_2)
def test_a_file_of_version_2_opens_and_answers(name):
    model = lx.load(Path(__file__).parent / "saved" / "v2" / f"{name}.lex")
    ask, answer = VERSION_2[name]
    assert ask(model) == ask(pickle.loads(pickle.dumps(model))) == answer
