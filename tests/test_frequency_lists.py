"""Frequency lists as people and tools save them."""

import gzip

import pandas as pd
import polars as pl
import pytest

import lexspace as lx
from lexspace.text.frequency_lists import frequency_list, is_frequency_list

COUNTS = {"the": 1234567, "of": 12345, "1990": 987, "cat": 12}


def lines(layout, mark=""):
    """`layout` for each entry, with `mark` between the thousands."""
    return "".join(
        layout.format(word=word, count=f"{count:,}".replace(",", mark), rank=rank) + "\n"
        for rank, (word, count) in enumerate(COUNTS.items(), 1)
    )


@pytest.mark.parametrize(
    "content",
    [
        lines("{word} {count}"),
        lines("{count:>8} {word}"),
        lines("{rank}\t{word}\t{count}"),
        lines("{rank} {count} {word}"),
        lines("{word}\t{rank}\t{count}"),
        lines("{word}\tnoun\t{count}"),
        "word,doc_count,frequency\n" + lines("{word},7,{count}"),
        "pos,word,freq_rank,count\n" + lines("n,{word},1{rank},{count}"),
        "Wort;Anzahl\n" + lines("{word};{count}", "."),
        lines('{word},"{count}"', ","),
        lines("{word};{count}", "\u202f"),
        lines("{word}\t{count}", "'"),
        "My list\n\nword,frequency\n" + lines("{word},{count}") + "Total,1247911\n",
        lines("{word},{count}").replace("\n", "\r"),
        lines("{word}\t{count}").encode("utf-16"),
    ],
)
def test_every_layout_gives_the_same_counts(saved, content):
    assert is_frequency_list(saved(content))
    assert frequency_list(saved(content)) == COUNTS


def test_a_compressed_list_is_not_taken_for_text(saved):
    path = saved(gzip.compress(lines("{word} {count}").encode()), "list.txt.gz")
    assert is_frequency_list(path)
    assert frequency_list(path) == COUNTS


def test_rates_keep_their_decimals(saved):
    assert frequency_list(saved("the;1,250\nof;2,5\ncat;0,25\n")) == {"the": 5, "of": 10, "cat": 1}


def test_phrases_and_hashtags_are_entries(saved):
    path = saved("#source BNC\nnew 9\nnew york 4\ncat 2\ntotal 1\n")
    assert frequency_list(path) == {"new": 9, "new york": 4, "cat": 2, "total": 1}
    assert frequency_list(saved("#word\tcount\n#calm\t3\ncat\t2\n")) == {"#calm": 3, "cat": 2}


@pytest.mark.parametrize("cell", ["NaN", "n/a", "about 12", ""])
def test_a_row_without_its_number_is_not_lost(saved, cell):
    with pytest.raises(lx.InputError, match="line 2: expected a word and its frequency"):
        frequency_list(saved(f"word,frequency\nthe,{cell}\nof,5\ncat,2\n"))


@pytest.mark.parametrize(
    "text",
    [
        "The dog barked 3 times.\nThen it slept.\n",
        "id,text\n1,the dog barked at me\n2,and then it went to sleep\n",
        "1 In the beginning was the dog\n2 And the dog was very good\n",
        "id,text\n" + f"1,{'今天天气很好' * 5}\n" * 2,
        "one long line of words " * 50_000,
        b"PK\x03\x04\0\0",
    ],
    ids=["prose", "posts", "verses", "unspaced", "long", "binary"],
)
def test_text_is_no_frequency_list(saved, text):
    assert not is_frequency_list(saved(text))


@pytest.mark.parametrize(
    "content",
    [
        "rank\tword\n1\tthe\n2\tof\n3\tand\n",
        "1 the\n2 of\n3 and\n4 to\n5 in\n",
        "id,text\n7,hello there\n12,good day\n31,nice\n",
    ],
)
def test_the_numbers_of_rows_are_no_frequencies(saved, content):
    assert not is_frequency_list(saved(content))
    with pytest.raises(lx.InputError, match="expected a word and its frequency"):
        frequency_list(saved(content))


def test_a_column_that_is_named_frequency_may_count_up(saved):
    counts = {word: count for count, word in enumerate(["ant", "bee", "cat", "dog", "elk"], 1)}
    rows = "".join(f"{word},{count}\n" for word, count in counts.items())
    assert frequency_list(saved(f"word,frequency\n{rows}")) == counts


@pytest.mark.parametrize("library", [pd, pl])
def test_a_data_frame_is_a_frequency_list(library):
    frame = library.DataFrame({"word": list(COUNTS), "frequency": list(COUNTS.values())})
    assert frequency_list(frame) == COUNTS
