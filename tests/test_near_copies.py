"""Where a copy ends and another text begins, as "What counts as a copy" in comparing.md says."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace.text.copies import cut_to_comments, originals
from strategies import names


def share_of_copies(first, second, tries=12):
    """A pair is compared only if its sketches agree, so it is tried with several vocabularies."""
    documents = [
        [word if word == "not" else f"{word}x{turn}" for word in text]
        for turn in range(tries)
        for text in (first, second)
    ]
    found = originals(lx.Corpus.from_tokens(documents))
    return (found[::2] == found[1::2]).mean()


@pytest.mark.parametrize(
    ("most", "too_many"),
    [
        pytest.param((8, 0, 1), (7, 0, 1), id="eight words quoted"),
        pytest.param((20, 0, 20), (20, 0, 21), id="half of the other"),
        pytest.param((10, 1, 1), (9, 1, 1), id="ten words shared"),
        pytest.param((24, 1, 8), (24, 1, 9), id="three quarters of the longer"),
        pytest.param((140, 0, 55), (140, 0, 56), id="16 and a fifth, added"),
        pytest.param((200, 30, 32), (200, 31, 32), id="16 and a fifth, changed"),
    ],
)
def test_each_limit_is_the_documented_one(most, too_many):
    def copies(shared, first, second):
        return share_of_copies(
            names(shared) + names(first, "a"), names(shared) + names(second, "b")
        )

    assert copies(*most) > 0.5
    assert copies(*too_many) == 0


@given(st.integers(0, 59), st.integers(0, 59), st.booleans(), st.booleans())
def test_only_a_negation_that_one_text_lacks_tells_them_apart(place, edit, is_shared, in_shorter):
    text = names(60)
    denial = [*text[:place], "not", *text[place:]]
    first, second = denial, denial if is_shared else text
    # Words are added to the other text, or to this one. They may leave a short run at either end.
    if in_shorter:
        second = [*second[:edit], "x", "y", *second[edit:]]
    else:
        first = [*first[:edit], "x", "y", *first[edit:]]
    if is_shared:
        assert share_of_copies(first, second, 1) == 1
    elif place > 0 and edit > 0:
        assert share_of_copies(first, second, 1) == 0


def test_a_refrain_between_two_changes_is_shared_with_its_negation():
    refrain = ["we", "shall", "not", "be", "moved"]
    verses = [names(12, prefix) for prefix in "abc"]
    first = [*verses[0], *refrain, *verses[1], *refrain, *verses[2]]
    second = [*verses[0], "oh", *refrain, *verses[1], "oh", *refrain, *verses[2]]
    assert share_of_copies(first, second) == 1
    assert share_of_copies([*first, "amen", "amen2", "amen3"], second) == 1


def test_a_comment_that_ends_as_the_quotation_does_is_not_shared():
    text = names(20)
    assert share_of_copies(text, ["so", *text, *names(10, "a"), text[-1]]) > 0.5


@pytest.mark.parametrize("ending", [["not"], ["not", "so"]])
def test_a_short_run_at_the_end_is_shared_with_its_negation(ending):
    text = names(40)
    assert share_of_copies([*text, "a", *ending], [*text, "b", "c", *ending]) == 1


@given(
    st.lists(st.tuples(st.integers(0, 5), st.integers(0, 5), st.sampled_from(" \n")), max_size=4)
)
def test_a_copy_is_cut_down_to_what_it_adds_if_that_is_three_words(additions):
    post = " ".join(f"word{n}" for n in range(20))
    texts, expected = [post], [post]
    for copy, (before, after, gap) in enumerate(additions):
        ends = [
            [f"{end}{copy}x{n}" for n in range(size)] for end, size in [("a", before), ("b", after)]
        ]
        texts.append(gap.join(map(" ".join, [ends[0], [post], ends[1]])).strip())
        expected.append("\n".join(" ".join(end) for end in ends if len(end) >= 3) or texts[-1])
    text, is_comment = cut_to_comments(lx.Corpus.from_texts(texts), np.zeros(len(texts), int))
    assert list(map(text.text, range(len(text)))) == expected
    assert is_comment.tolist() == [post not in own for own in expected]
