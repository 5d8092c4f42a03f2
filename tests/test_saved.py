"""Files that earlier versions saved must open, whole, in this one.

The files in `saved` are never rewritten. A new format version adds a folder of its own. The model
folders among them are asked in test_model.py.
"""

import pickle
from pathlib import Path

import pytest

import lexspace as lx

QUESTIONS = {
    "corpus": lambda saved: (
        saved.text(1),
        saved.metadata["year"],
        saved.count(min_count=1)["poodle", "dog"],
    ),
    "counts": lambda saved: (
        saved.shape,
        saved["poodles", "dog"],
        saved.settings["context"]["decay"],
    ),
    "space": lambda saved: (
        round(saved.score("poodle", "dog", "clarke_de"), 4),
        saved.top_contexts("dog", k=1, min_count=1)[0][0],
    ),
    "embedding": lambda saved: (saved.vectors.shape, round(saved.score("poodle", "dog"), 4)),
    "hypernymy": lambda saved: saved.broader("poodle", k=1).words,
    "senses": lambda saved: (saved.pick("dog", "Cats purr and dogs bark."), saved.vectors.words),
    "lexicon": lambda saved: (saved.label("poodle"), saved.label("wine")),
    "entailment_classifier": lambda saved: round(saved.score("poodle", "dog"), 4),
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
    "model/corpus": (lambda saved: saved.metadata["year"], [1850, 1900, 1950, None]),
    "model/counts": (lambda saved: (saved.words[-1], saved["eat meat", "cats"]), ("eat meat", 1)),
    "packed_space": (
        lambda space: list(space.top_contexts("small dog", 2)),
        [
            ("that", pytest.approx(1.2867, abs=1e-4), 3),
            ("barks", pytest.approx(1.2443, abs=1e-4), 6),
        ],
    ),
    "embedding": (
        lambda saved: round(float(saved.infer("pug", ["The pug barks at the cats."])[0]), 3),
        0.727,
    ),
    "senses": (lambda saved: saved.vectors.words, ["dogs#1", "dogs#2"]),
    "lexicon": (lambda saved: (saved.label("poodle"), saved.label("wine")), ("animal", "drink")),
    "entailment_classifier": (lambda saved: round(saved.score("poodle", "dog"), 4), 0.7583),
}


@pytest.mark.parametrize("name", VERSION_2)
def test_a_file_of_version_2_opens_and_answers(name):
    model = lx.load(Path(__file__).parent / "saved" / "v2" / f"{name}.lex")
    ask, answer = VERSION_2[name]
    assert ask(model) == ask(pickle.loads(pickle.dumps(model))) == answer
