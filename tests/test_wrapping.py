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


def is_wrapped(lines):
    return bool(lx.Corpus.from_texts(["\n".join(lines)]).info()["wrapped"])


def spoiled(spoil, share):
    """Wrapped prose, with `spoil` done to so many lines in ten."""
    lines = textwrap.wrap(" ".join(f"{it}." if len(it) == 7 else it for it in WORDS[:1200]), 60)
    return [spoil(line) if number % 10 < share else line for number, line in enumerate(lines)]


@pytest.mark.parametrize(
    ("spoil", "harmless", "telling"),
    [
        (lambda line: line[:20] + "x", 1, 4),
        (lambda line: line + ".", 4, 7),
        (lambda line: "A" + line, 5, 7),
        (lambda line: line + ",", 2, 4),
        (lambda line: line.replace(" ", "_", line.count(" ") - 1), 4, 6),
        (lambda line: "the " + line, 9, 10),
    ],
    ids=["short", "sentences", "capitals", "pauses", "two words", "same start"],
)
def test_one_sign_of_a_list_or_verse_is_enough_if_it_is_common(spoil, harmless, telling):
    assert is_wrapped(spoiled(spoil, harmless))
    assert not is_wrapped(spoiled(spoil, telling))


def test_text_without_stops_is_wrapped_only_if_a_program_filled_its_lines():
    lines = textwrap.wrap(" ".join(word for word in WORDS[:900] if word.isalpha()), 60)
    assert is_wrapped(lines)
    assert not is_wrapped(lines[:5])
    assert not is_wrapped(line.rpartition(" ")[0] for line in lines)
    assert not is_wrapped(" ".join([f"{number:05}"] * 9) for number in range(60))


def test_a_short_line_ends_a_paragraph_and_lines_keep_their_numbers(tmp_path):
    lines = spoiled(None, 0)[:30]
    ends, runs_on = "okapi " * 7 + "ends.", "okapi " * 7 + "runs"
    lines += ["zebra.", "A heading", ends, runs_on, "on", "", "lynx"]
    (tmp_path / "a.txt").write_text("\n".join(lines))
    corpus = lx.Corpus.read(tmp_path)
    assert corpus.text(0).split("\n")[1:] == ["A heading", ends, f"{runs_on} on", "lynx"]
    assert corpus.concordance("lynx")[0][3].endswith(":37")
    counts = corpus.count(lx.Window(9, within="paragraph"), min_count=1)
    assert (counts["ends", "on"], counts["on", "lynx"]) == (1, 0)


def test_lines_of_chinese_are_joined_without_a_space():
    text = "".join(random.Random(0).choices(["我们喜欢音乐。", "他学习语言，", "猫吃鱼。"], k=200))
    assert lx.Corpus.from_texts([textwrap.fill(text, 31)]).text(0) == text
    assert lx.Corpus.from_texts(["猫\ncat\n猫"], wrapped=True).text(0) == "猫 cat 猫"


def test_the_caller_has_the_last_word():
    assert lx.Corpus.from_texts(["a\nb\n\nc"], wrapped=True).text(0) == "a b\nc"
    text = textwrap.fill(" ".join(PARAGRAPHS), 70)
    assert lx.Corpus.from_texts([text], wrapped=False).text(0) == text
