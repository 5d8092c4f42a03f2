"""How the words of a phrase that the user lists are matched with the text's tokens."""

import pytest

import lexspace as lx
from files import read
from reference import phrases as reference


def conllu(*sentences):
    """Each token is written `form/lemma`."""
    return "\n".join(
        "".join(
            "{}\t{}\t{}\tX\t_\t_\t0\tdep\t_\t_\n".format(place, *token.split("/"))
            for place, token in enumerate(sentence.split(), 1)
        )
        for sentence in sentences
    )


def rows(corpus, phrases, **options):
    counts = corpus.count(min_count=1, phrases=phrases, **options)
    found = zip(counts.words, counts.frequencies.tolist(), strict=True)
    return {word: frequency for word, frequency in found if " " in word}


@pytest.mark.parametrize(
    ("nouns", "verbs", "expected"), [(3, 2, {"saw mouse": 3}), (2, 3, {"see mouse": 3})]
)
def test_a_typed_form_stands_for_its_commonest_lemma(tmp_path, nouns, verbs, expected):
    text = conllu(*["saw/saw mouse/mouse"] * nouns, *["saw/see mice/mouse"] * verbs)
    corpus = read(tmp_path, "text.conllu", text)
    assert rows(corpus, ["saw mice"], terms=lx.Terms(lemma=True)) == expected


def test_given_tokens_are_not_cut_again_in_a_phrase():
    corpus = lx.Corpus.from_tokens(
        [["in", "St.", "Louis"], ["St", ".", "Louis"]] * 2 + [["St.", "Louis"]]
    )
    assert rows(corpus, ["St. Louis"]) == {"St. Louis": 3}


@pytest.mark.parametrize("length", [2, 64, 65, 66, 129, 200])
def test_one_phrase_is_found_at_every_place_of_a_line(length):
    line = ["a", "b", "c"] * 70
    for first in range(3):
        text = [*line[first : first + length - 2], "a", "b"]
        expected = len(reference.occurrences([text], ["a b"]))
        assert rows(lx.Corpus.from_tokens([text]), ["a b"]) == {"a b": expected}
