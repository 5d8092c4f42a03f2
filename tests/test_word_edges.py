"""Text that only just is, or only just is not, one of the kinds of token in words.md."""

import pytest

from test_words import counted


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("10.1000/xyz-1", "10.1000/xyz-1"),
        ("3.1415/radius 10.25/hour", "3.1415 radius 10.25 hour"),
        ("eine*r der*m", "eine*r der*m"),
        ("mass*r width*n", "mass r width n"),
        ("R&D AT&T", "r&d at&t"),
        ("black&blue rock&roll", "black blue rock roll"),
    ],
)
def test_a_mark_joins_only_what_its_rule_names(text, words):
    assert set(counted(text)) == set(words.split())
