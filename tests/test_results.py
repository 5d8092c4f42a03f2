"""Tables print, convert and keep users' text as text."""

import csv
import html
import re

import pytest

from lexspace import Hypernymy, InputError, Ranking, Table, sample_corpus
from lexspace._base.results import KeywordLines


@pytest.mark.parametrize(
    "word", ["=1+1", " @x", "-a", "007", "1e5", "TRUE", "march1", "3/4", "#n/a"]
)
def test_what_a_spreadsheet_would_change_is_marked_as_text(word):
    lines = Table(["word", "score"], [(word, -0.5)]).to_csv().splitlines()
    assert list(csv.reader(lines))[1] == [f"'{word}", "-0.5"]


def test_ordinary_words_are_written_as_they_are():
    words = ["march", "b52", "don't", "a,b"]
    lines = Table(["word"], [(word,) for word in words]).to_csv().splitlines()
    assert [row[0] for row in csv.reader(lines)][1:] == words


def test_markup_and_control_characters_stay_text():
    ranking = Ranking([("<b>\x1b[2J", 0.25)], "cosine", title="<i>")
    assert "<b>" not in ranking._repr_html_()
    assert "<i>" not in ranking._repr_html_()
    assert "\x1b" not in str(ranking)


def test_columns_line_up_with_wide_characters():
    assert str(Ranking([("日本語", 1.0), ("a", 0.5)], "lin")).splitlines() == [
        "word       lin",
        "日本語  1.0000",
        "a       0.5000",
    ]


def test_a_long_table_is_previewed_but_holds_every_row():
    table = Table(["n"], [(n,) for n in range(60)])
    assert repr(table).endswith("10 more rows")
    assert table.to_pandas()["n"].tolist() == list(range(60))


def test_an_unknown_column_is_explained():
    with pytest.raises(InputError, match="choose word, cosine"):
        Ranking([], "cosine").column("score")


def test_a_title_names_the_word_as_the_model_holds_it():
    assert Hypernymy.fit(sample_corpus()).broader("Poodles").title == "broader than poodle"


def test_no_formula_begins_after_a_semicolon():
    assert Table(["left"], [("so;=1+1; a;@b",)]).to_csv().split("\r\n")[1] == "so;'=1+1; a;'@b"


@pytest.mark.parametrize(
    ("table", "cells"),
    [
        (Table(("year", "uses"), [(1990, 11704), (1991, 1303)]), "1990 11,704 1991 1,303"),
        (Table(("uses", "known"), [(1303, True), (None, False)]), "1303 True False"),
        (Table(("left", "p"), [(10393, 0.0)]), "10,393 0.0000"),
        (KeywordLines(("left", "document"), [("a", 10393)]), "a 10393"),
        (
            Table(("z", "q"), [(0.0, 0.0), (0.5, 2e-9)], p_values=["q"]),
            "0.0000 <1e-300 0.5000 2.0e-09",
        ),
    ],
)
def test_a_column_prints_its_numbers_in_one_way(table, cells):
    columns, cells = table.columns, cells.split()
    assert str(table).split() == [*columns, *cells]
    assert re.findall("<td>([^<]+)", table._repr_html_()) == list(map(html.escape, cells))
