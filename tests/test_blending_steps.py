"""The steps of `embed` that only some vocabularies set to work, against the reference."""

import numpy as np
import pytest

import lexspace as lx
from test_embed import assert_blends_as_the_reference


def assert_blends(lines, group_of, seed):
    """The words of a group get similar vectors."""
    corpus, random = lx.Corpus.from_tokens(lines), np.random.default_rng(seed)
    vocabulary = corpus.count(min_count=1).vocabulary
    groups = np.unique([group_of(word) for word in vocabulary], return_inverse=True)[1]
    size = (len(groups), 8)
    parts = [2 * random.normal(size=size)[groups] + random.normal(size=size) for _ in "ab"]
    embeddings = [lx.Embedding(part, vocabulary) for part in parts]
    assert_blends_as_the_reference(lines, corpus, embeddings, 12)


@pytest.mark.parametrize("seed", range(2))
def test_partners_that_are_nearer_than_their_fields_are_moved_apart(seed):
    """With 210 words a field has three, so a word's nearest neighbour is nearer than its field."""
    words, random = [chr(0x4E00 + n) for n in range(210)], np.random.default_rng(seed)
    lines = [[word] for word in words + words[:50] * 20]
    for first, second in zip(words[50::2], words[51::2], strict=True):
        for link in random.choice(words[:50], 2):
            forward, backward = random.integers(4, size=2)
            lines += [[first, str(link), second]] * forward + [
                [second, str(link), first]
            ] * backward
    assert_blends(lines, lambda word: ord(word) // 2, seed)


@pytest.mark.parametrize("letters", [2, 3])
@pytest.mark.parametrize("ending", ["ation", "ations"])
def test_forms_share_a_stem_of_three_letters_and_differ_in_up_to_five(letters, ending):
    stems = ["".join(chr(0x4E00 + letters * n + at) for at in range(letters)) for n in range(12)]
    lines = [[stem + end] for stem in stems for end in ("", "", ending)]
    assert_blends(lines, lambda word: word[0], 0)
