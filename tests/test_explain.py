"""Explanations: the contexts behind a score, what each adds, and lines from the corpus."""

import json

import numpy as np
import pytest
from hypothesis import given

import lexspace as lx
from lexspace.measures import MEASURES
from reference import measures as reference
from strategies import names, weighted_matrices

SUMS = {
    *("weeds_prec", "weeds_rec", "clarke_de", "lin", "apinc", "apinc_potts", "apsyn"),
    *("cosine", "dice", "jensen_shannon", "skew"),
}
TEXTS = ["A Poodle barks.", "The dog barks loudly.", "A dog runs."]


@pytest.fixture
def space():
    matrix, contexts = [[2, 1, 0, 5], [4, 3, 2, 0]], ["bark", "<b>", "run", "curly"]
    return lx.Space.from_matrix(matrix, words=["poodle", "dog"], contexts=contexts)


@pytest.mark.parametrize("measure", MEASURES)
@given(matrix=weighted_matrices())
def test_contexts_are_sorted_out_and_contributions_add_up(measure, matrix):
    last = len(matrix) - 1
    found = lx.Space.from_matrix(matrix, words=names(last + 1)).explain("w0", f"w{last}", measure)
    u, v = (matrix != 0 if measure in reference.SEE_NEGATIVE_ENTRIES else matrix > 0)[[0, last]]
    tables = found.shared, found.only_narrower, found.only_broader
    for table, expected in zip(tables, (u & v, u & ~v, ~u & v), strict=True):
        assert sorted(map(int, table.column("context"))) == np.flatnonzero(expected).tolist()
    assert (found.summed == measure) == (measure in SUMS)
    if found.summed and u.any() and v.any():
        total = reference.score(matrix, 0, last, found.summed)
        assert sum(found.contributions.values()) == pytest.approx(total, abs=1e-10)


def test_each_contribution_is_the_formulas_term(space):
    found = space.explain("poodle", "dog", "clarke_de")
    assert found.score == 3 / 8
    assert found.shared == [("bark", 2, 4, 2 / 8), ("<b>", 1, 3, 1 / 8)]
    assert found.only_narrower == [("curly", 5, 0, 0)]
    assert found.only_broader == [("run", 0, 2, 0)]
    assert space.explain("poodle", "dog", "apinc").contributions == pytest.approx(
        {"bark": 1 / 2 * 3 / 4 / 3, "<b>": 2 / 3 * 2 / 4 / 3}
    )


def test_a_balanced_measure_shows_its_parts(space):
    found = space.explain("poodle", "dog", "balapinc")
    assert found.score == pytest.approx(np.sqrt(found.parts["apinc"] * found.parts["lin"]))


def test_your_own_measure_is_explained_without_contributions(space):
    found = space.explain("poodle", "dog", lambda u, v: len(u.shared(v)[0]))
    assert (found.score, found.summed) == (2, None)
    assert found.shared == [("bark", 2, 4, None), ("<b>", 1, 3, None)]


def test_it_prints_and_converts(space):
    found = space.explain("poodle", "dog", k=1)
    assert "clarke_de" in str(found)
    assert "2 contexts shared, the first 1" in str(found)
    assert "<b>" not in space.explain("poodle", "dog")._repr_html_()
    assert len(json.loads(json.dumps(found.to_dict()))["shared"]) == 2


@pytest.mark.parametrize("window", [lx.Window(1), lx.Window(1, mark="side")])
def test_lines_quote_each_word_with_a_shared_context(window):
    corpus = lx.Corpus.from_texts(TEXTS)
    space = corpus.count(window, min_count=1).weight("frequency")
    assert space.explain("poodle", "dog").lines is None
    lines = space.explain("poodle", "dog", corpus=corpus).lines
    quoted = {(context.split(":")[-1], left.strip(), word) for context, left, word, *_ in lines}
    assert quoted == {
        *(("a", "A", "Poodle"), ("a", "A", "dog")),
        *(("barks", "A", "Poodle"), ("barks", "The", "dog")),
    }


@pytest.mark.parametrize(("mark", "context"), [("offset", "-2:became"), ("side", "L:became")])
def test_a_quoted_line_has_its_context_on_the_right_side(mark, context):
    texts = ["queen became", "king became", "She became our queen.", "He became their king."]
    corpus = lx.Corpus.from_texts(texts)
    counts = corpus.count(lx.Window(left=2, right=0, mark=mark), min_count=1)
    lines = counts.weight("ppmi").explain("queen", "king", corpus=corpus).lines
    assert [line[:4] for line in lines] == [
        (context, "She became our", "queen", "."),
        (context, "He became their", "king", "."),
    ]


def test_a_word_is_not_quoted_as_a_piece_of_the_phrase_that_it_is_compared_with():
    corpus = lx.Corpus.from_texts(["a hot dog bun", "my dog bun", "some other words here"])
    space = corpus.count(lx.Window(1), min_count=1, phrases=["hot dog"]).weight("ppmi")
    lines = space.explain("hot dog", "dog", corpus=corpus).lines
    assert [line[1:3] for line in lines if line[0] == "bun"] == [("a", "hot dog"), ("my", "dog")]
