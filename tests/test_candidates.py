"""The sequences that could be terms, and the evidence by which phrases are chosen."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import lexspace as lx
from lexspace import _core
from lexspace._base.options import resources
from lexspace.text.candidates import LINKED, LOOSE, PLAIN, Candidates
from reference import candidates as reference
from strategies import names

PIECES = [
    *("ice", "age", "cap", "Nile", "slowly", "melted", "the", "of", "and", "a", "we", ",", "7"),
    *("the ice age", "ice cap", "of the", "to cap the", "in age ,", "earth's ice", "Blue Nile"),
    *("Nile 7", "Nile , 7", "age , Nile , cap", "cap of ice", "ice and the age", "ice melted"),
]
# The last line shows that the text is English.
texts = st.lists(
    st.lists(st.sampled_from(PIECES), min_size=3, max_size=7).map(" ".join).map(str.split),
    min_size=4,
    max_size=8,
).map(lambda lines: [*lines, ["of", "the"] * 15])


def candidates(lines, min_count, words=False):
    corpus = lx.Corpus.from_tokens(lines)
    terms = lx.Terms()._settings(corpus._core)
    return Candidates.of(corpus._core, terms, min_count, resources(), words=words)


@given(texts, st.integers(1, 4))
def test_the_candidates_are_the_noun_phrases(lines, min_count):
    least = (min_count + 1) // 2
    uses = reference.noun_phrases(lines, inner=least == 1)
    sums = {name: reference.evidence(lines, name) for name in uses}
    allowed = {
        name
        for name, own in sums.items()
        if own["frequency"] >= min_count and (least == 1 or own["whole"] >= least)
    }
    # Sequences are tallied by their hashes, so a rare one may get in with another.
    needed = {name for name in allowed if uses[name] >= least}
    assert needed <= set(candidates(lines, min_count).names) <= allowed


@given(texts, st.integers(1, 3), st.booleans())
def test_the_evidence_matches_the_reference(lines, min_count, words):
    found, usage = candidates(lines, min_count, words), reference.usage(lines)
    single = [name for name in found.names if " " not in name]
    assert set(single) == {word for word in usage if words and usage[word]["uses"] >= min_count}
    sums = {name: reference.evidence(lines, name) for name in found.names}
    for place, name in enumerate(found.names):
        parts = name.split()
        longer = [
            own for other, own in sums.items() if other != name and f" {name} " in f" {other} "
        ]
        uses = [usage.get(word, {"verbal": 0, "uses": 0}) for word in parts]
        is_loose = {"and", "the", "earth's"} & set(parts)
        expected = sums[name] | {
            "nested": max((own["frequency"] for own in longer if own["whole"]), default=0),
            "joint": LOOSE if is_loose else LINKED if "of" in parts else PLAIN,
            "verbal": max(
                (own["verbal"] + 0.1) / (own["uses"] + 1)
                for word, own in zip(parts, uses, strict=True)
                if word in usage or word in reference.POSSESSIVES
            ),
        }
        if words:
            listed = [found.names[word] for word in found.words[place] if word >= 0]
            assert listed == [word for word in parts if word in single]
        if len(parts) > 1:
            both = reference.cohesion_and_dice(lines, name, found.names)
            expected["cohesion"], expected["dice"] = both
        assert {key: getattr(found, key)[place] for key in expected} == pytest.approx(expected)


@pytest.mark.parametrize(("distance", "repeated"), [(200, 1), (201, 0)])
def test_a_use_is_a_repeat_within_200_tokens(distance, repeated):
    found = candidates([["ice", "age", *["of"] * (distance - 2), "ice", "age"]], 2)
    assert (found.names, found.repeated.tolist()) == (["ice age"], [repeated])


@pytest.mark.parametrize(("others", "is_nominal"), [(7, True), (6, False)])
def test_a_word_is_a_verb_if_over_three_tenths_of_its_uses_are_a_verbs(others, is_nominal):
    lines = [line.split() for line in [*["ice cap"] * others, *["to cap"] * 3, "of the " * 15]]
    assert ("ice cap" in candidates(lines, 1).names) == is_nominal


@pytest.mark.parametrize("word", ["family", "seed"])
@pytest.mark.parametrize(("others", "is_noun"), [(38, True), (39, False)])
def test_an_ending_gives_way_if_a_twentieth_of_the_uses_stand_alone(word, others, is_noun):
    lines = [["the", word]] * 2 + [["the", "oak", word]] * others + [["of", "the"] * 15]
    assert (f"oak {word}" in candidates(lines, 1).names) == is_noun


@pytest.mark.parametrize(
    ("uses", "expected"), [(10, {"ka lumo", "lumo tesi"}), (11, {"lumo tesi"})]
)
def test_without_a_stop_list_one_word_in_400_is_a_function_word(uses, expected):
    lines = [["ka", "lumo", "tesi"]] * 3 + [["ka"]] * (uses - 3)
    lines += [[word] for word in names(4000 - 6 - uses, "zu")]
    assert set(candidates(lines, 2).names) - {"ka lumo tesi"} == expected


@given(st.integers(0, 2**32), st.sampled_from([0.1, 0.5, 1]))
def test_uses_in_the_nearest_passages_match_the_reference(seed, share):
    rng = np.random.default_rng(seed)
    lines = [[f"w{n}" for n in rng.zipf(1.5, size) % 200] for size in rng.integers(1, 400, 12)]
    weights = dict(zip(names(60), rng.integers(4, size=60).tolist(), strict=True))
    weights |= {"w1 w2": 9, "w1 w1 w1": 0}
    corpus = lx.Corpus.from_tokens(lines)._core
    found = _core.Phrases.in_passages(
        corpus,
        list(weights),
        list(weights.values()),
        share,
        lx.Terms()._settings(corpus),
        resources(),
    )
    assert found.tolist() == reference.in_passages(lines, weights, share)
