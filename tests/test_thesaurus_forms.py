"""Which forms a thesaurus counts as one word, and which of them it lists."""

import pytest

import lexspace as lx
from lexspace.models.restoring import restore
from test_thesaurus import framed, french


@pytest.mark.parametrize(
    ("first", "second", "are_one"), [("sac", "sacs", True), ("ob", "obs", False)]
)
def test_inflections_begin_with_the_same_three_letters(first, second, are_one):
    assert (f"with {second}" in french(first, second).neighbors(first).title) == are_one


@pytest.mark.parametrize("stored", [True, False])
@pytest.mark.parametrize(("query", "answer"), [("wild dog", "cat"), ("wild dogs", "cats")])
def test_answers_to_a_phrase_are_inflected_as_its_last_word_is(query, answer, stored):
    corpus = framed("wild dog", "wild dogs", "cat", "cats", "cats")
    thesaurus = lx.Thesaurus.fit(corpus, phrases=[query] * stored)
    assert thesaurus.neighbors(query, 1).words == [answer]


@pytest.mark.parametrize("part", ["beside", "near"])
def test_the_contexts_of_another_thesaurus_are_refused(part):
    own, other = (lx.Thesaurus.fit(framed(*nouns))._record() for nouns in (["cat"], ["cat", "dog"]))
    with pytest.raises(lx.LexspaceError, match="entries"):
        restore(own.with_part(part, other.part(part)))


def test_a_stored_name_has_the_same_answers_beside_a_phrase_that_is_not_stored():
    corpus = framed("South Wales", "South Wales", "New South Wales", "Chad", "wild dog")
    thesaurus = lx.Thesaurus.fit(corpus, phrases=["South Wales", "New South Wales"])
    alone = thesaurus.neighbors("south wales")
    assert "chad" in alone.words
    assert thesaurus.neighbors_many(["south wales", "wild dog"])[0] == alone
