"""Books as they are really found: with a licence, divided words, double spacing, contents."""

import re
import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

import lexspace as lx
from tables import cells

SAMPLE = lx.sample_corpus()
PARAGRAPHS = [line for i in range(len(SAMPLE)) for line in SAMPLE.text(i).split("\n")]
PROSE = "\n".join(PARAGRAPHS)
WRAPPED = "\n\n".join(textwrap.fill(it, 70) for it in PARAGRAPHS)
LICENCE = "Redistribution is subject to the Gutenberg trademark license.\n" * 300


def counted(text, **options):
    return cells(lx.Corpus.from_texts([text], **options).count(min_count=1))


def gutenberg(body, marker="*** {} OF THE PROJECT GUTENBERG EBOOK DOGS ***"):
    header = "The Project Gutenberg eBook of Dogs\n\nTitle: Dogs\n\n"
    ending = "End of the Project Gutenberg EBook of Dogs"
    return (
        f"{header}{marker.format('START')}\n{body}\n\n{ending}\n{marker.format('END')}\n{LICENCE}"
    )


def divided(paragraph, hyphen, width=60):
    """Fills lines as a printer does, dividing a long word where that fills the line better."""
    lines = [""]
    for word in paragraph.split():
        room = width - len(lines[-1]) - 1
        if len(word) > room:
            if room >= 3 and re.fullmatch(r"[a-z]{6,}\W?", word):
                cut = min(room - 1, len(word) - 3)
                lines[-1], word = f"{lines[-1]} {word[:cut]}{hyphen}", word[cut:]
            lines.append("")
        lines[-1] = f"{lines[-1]} {word}".strip()
    return "\n".join(lines)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    "marker",
    ["*** {} OF THIS PROJECT GUTENBERG EBOOK DOGS ***", "***{} of the Project Gutenberg eBook***"],
)
def test_only_the_book_is_read(tmp_path, marker, newline):
    path = tmp_path / "dogs.txt"
    path.write_text(gutenberg(WRAPPED, marker), "utf-8", newline=newline)
    corpus = lx.Corpus.read(path)
    assert cells(corpus.count(min_count=1)) == counted(PROSE)
    assert corpus.concordance(PROSE.split()[0])[0][3].endswith("dogs.txt:6")
    assert "trademark" in lx.Corpus.read(path, format="text").count().words


def test_joined_books_are_records_however_long(tmp_path):
    path = tmp_path / "books.txt"
    long = "\n\n".join([WRAPPED] * 30)
    path.write_text(gutenberg(long) + gutenberg("Cats purr."), "utf-8")
    corpus = lx.Corpus.read(path)
    assert [corpus.text(0), corpus.text(1)] == [
        lx.Corpus.from_texts([long]).text(0),
        "Cats purr.",
    ]


@pytest.mark.parametrize(
    "after",
    [
        "Cats purr. " * 50,
        "Cats purr. " * 500 + gutenberg("Dogs bark."),
        "Gutenberg printed.\n" * 2000,
    ],
    ids=["at the end", "between books", "about Gutenberg"],
)
def test_other_text_is_not_taken_for_the_licence(tmp_path, after):
    path = tmp_path / "books.txt"
    path.write_text(gutenberg(WRAPPED) + after, "utf-8")
    with pytest.raises(lx.InputError, match=r'books.txt, .*format="text"'):
        lx.Corpus.read(path)


def test_text_that_only_quotes_the_markers_is_read_whole(tmp_path):
    path = tmp_path / "essay.txt"
    path.write_text("Cats purr. " * 50 + "\n" + gutenberg("Dogs bark."), "utf-8")
    assert {"cats", "dogs"} <= set(lx.Corpus.read(path).count(min_count=1).words)
    path.write_text("Cats purr.")
    with pytest.raises(lx.InputError, match="START OF"):
        lx.Corpus.read(path, format="gutenberg")


def test_a_marker_may_be_indented_and_take_two_lines(tmp_path):
    path = tmp_path / "dogs.txt"
    path.write_text(gutenberg("Dogs bark.", " *** {} OF THE PROJECT GUTENBERG EBOOK\nDOGS ***"))
    assert lx.Corpus.read(path).text(0) == "Dogs bark."


@pytest.mark.parametrize("hyphen", ["-", "\u2010", "\u00ad", "¬"])
@pytest.mark.parametrize("wrapped", [None, True])
def test_divided_words_are_rejoined(hyphen, wrapped):
    text = "\n\n".join(divided(it, hyphen) for it in PARAGRAPHS)
    assert text.count(f"{hyphen}\n") > 20
    assert counted(text, wrapped=wrapped) == counted(PROSE)


def test_compounds_that_break_at_their_hyphens_keep_them():
    paragraphs = [re.sub(r"(\w{3,}) (\w{3,}) ", r"\1-\2 ", it) for it in PARAGRAPHS]
    text = "\n\n".join(textwrap.fill(it, 70) for it in paragraphs)
    assert text.count("-\n") > 20
    assert counted(text) == counted("\n\n".join(paragraphs))


def test_only_whole_words_show_that_words_are_divided():
    text = "reformation and cooperation, re-\nform and co-\nop"
    assert {"re-form", "co-op"} <= {word for word, _ in counted(text, wrapped=True)}


@pytest.mark.parametrize("text", ["pre-\nand postwar", "short-\nor long-term", "5-\nto 10-year"])
@pytest.mark.parametrize("divided", ["", "kennel garden: ken-\nnel gar-\nden "])
def test_a_suspended_hyphen_joins_nothing(text, divided):
    one_line = text.replace("\n", " ")
    assert counted(divided + text, wrapped=True) == counted(divided + one_line, wrapped=True)


def test_a_longer_compound_is_never_joined():
    text = "kennel garden: ken-\nnel gar-\nden mother-\nin-law sister-in-\nlaw"
    expected = "kennel garden: kennel garden mother-in-law sister-in-law"
    assert counted(text, wrapped=True) == counted(expected)


@pytest.mark.parametrize("newline", ["\n\n", "\r\r\n"])
def test_double_spacing_counts_as_single(newline):
    assert counted(WRAPPED.replace("\n", newline)) == counted(PROSE)


@pytest.mark.parametrize(("document", "gap"), [("record", ""), ("block", "\n"), ("line", "\n")])
def test_short_paragraphs_are_not_double_spacing(tmp_path, document, gap):
    posts = textwrap.wrap(" ".join(PARAGRAPHS).lower(), 130)
    path = tmp_path / "posts.txt"
    path.write_text("".join(f"{it}\n\n{gap * (n % 9 == 0)}" for n, it in enumerate(posts)), "utf-8")
    assert lx.Corpus.read(path, document=document).info()["lines"] == len(posts)


def test_a_long_table_of_contents_does_not_hide_the_wrapping():
    contents = "".join(f"Chapter {number}\n" for number in range(1200))
    text = "\n\n".join([contents, *[WRAPPED] * 12])
    assert counted(text) == counted("\n".join([contents, *[PROSE] * 12]))


@pytest.mark.parametrize("newline", ["\n", "\n\n"])
def test_shards_read_a_book_as_one_reader_does(tmp_path, newline):
    path = tmp_path / "book.txt"
    text = "\n\n".join(divided(it, "-") for it in PARAGRAPHS)
    path.write_text(text.replace("\n", newline), "utf-8")
    with ThreadPoolExecutor(1) as executor:
        counts = lx.count_sharded(
            path, executor=executor, folder=tmp_path / "shards", shard_size=2000, min_count=1
        )
    assert cells(counts) == counted(PROSE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("wrapped", [None, True])
def test_a_long_file_is_not_cut_inside_a_line(tmp_path, encoding, wrapped):
    path = tmp_path / "novel.txt"
    path.write_text("\n\n".join([WRAPPED] * 70), encoding)
    assert path.stat().st_size > 3 << 18
    corpus = lx.Corpus.read(path, wrapped=wrapped)
    assert corpus.text(0) == lx.Corpus.from_texts(["\n".join([PROSE] * 70)]).text(0)


@pytest.mark.parametrize(
    "layout",
    [
        "{head}{licence}*END*THE SMALL PRINT!*END*\n{book}End of Project Gutenberg Etext",
        "{head}{start}{book}*** START: FULL LICENSE ***\n{licence}",
        "{head}*END THE SMALL PRINT*\n{start}{book}{end}{licence}*END THE SMALL PRINT*\nVersion 3",
    ],
)
def test_older_layouts(tmp_path, layout):
    path = tmp_path / "dogs.txt"
    start, end = (f"*** {it} OF THE PROJECT GUTENBERG EBOOK ***\n" for it in ("START", "END"))
    head, book = "The Project Gutenberg Etext of Dogs\n", "Dogs bark.\n"
    path.write_text(layout.format(head=head, start=start, book=book, end=end, licence=LICENCE))
    corpus = lx.Corpus.read(path)
    assert (len(corpus), corpus.text(0)) == (1, "Dogs bark.")
