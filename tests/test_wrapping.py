"""What is taken for hard-wrapped prose, and what is not."""

import random
import textwrap

import pytest

import lexspace as lx
from tables import cells

SAMPLE = lx.sample_corpus()
PARAGRAPHS = [line for i in range(len(SAMPLE)) for line in SAMPLE.text(i).split("\n")]
WORDS = " ".join(PARAGRAPHS).lower().replace(".", "").replace(",", "").split()


def generated(length, ending=lambda line: ""):
    choose = random.Random(0).choices
    return "\n".join(" ".join(choose(WORDS, k=length)) + ending(line) for line in range(60))


@pytest.mark.parametrize("width", [35, 72, 120])
@pytest.mark.parametrize("indent", ["", "    "])
def test_wrapped_prose_counts_as_unwrapped(width, indent):
    wrapped = "\n\n".join(textwrap.fill(it, width, initial_indent=indent) for it in PARAGRAPHS)
    corpora = [lx.Corpus.from_texts([text]) for text in (wrapped, "\n".join(PARAGRAPHS))]
    assert [corpus.info()["wrapped"] for corpus in corpora] == [1, 0]
    assert cells(corpora[0].count()) == cells(corpora[1].count())


@pytest.mark.parametrize(
    "text",
    [
        generated(1),
        generated(10),
        generated(10, lambda line: " ."),
        generated(8, lambda line: ",;,."[line % 4]),
        generated(8, lambda line: "" if line % 4 else ".").title(),
    ],
    ids=["list", "generated", "sentences", "verse", "capitalised verse"],
)
def test_other_short_lines_are_left_alone(text):
    assert lx.Corpus.from_texts([text]).info()["lines"] == 60


def test_the_caller_has_the_last_word():
    assert lx.Corpus.from_texts(["a\nb\n\nc"], wrapped=True).text(0) == "a b\nc"
    text = textwrap.fill(" ".join(PARAGRAPHS), 70)
    assert lx.Corpus.from_texts([text], wrapped=False).text(0) == text
